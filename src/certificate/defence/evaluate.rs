//! Feeds lines to the kernel in an order that keeps every core busy. No order can make a false node.

use std::ops::Range;

use rayon::prelude::*;

use super::Nodes;
use crate::kernel::{Line, LineFault, NumberedBoard, Statements};

/// Nodes are taken in blocks, so that their children are still in the cache.
const BLOCK: usize = 1 << 15;
/// A smaller file starts no threads.
const LARGE_FILE: usize = 1 << 14;
/// A smaller level is not worth waking them for.
const LARGE_LEVEL: usize = 256;

/// Derives nodes a block at a time.
pub(super) struct Evaluation {
    pub statements: Statements,
    blocks_done: usize,
    /// For each block, the nodes to free before the next one.
    expiring: Vec<Vec<u32>>,
}

impl Evaluation {
    /// One that keeps the latest block, its children, and what later blocks need.
    pub fn frugal(board: NumberedBoard, nodes: &Nodes) -> Self {
        let expiring = if is_in_last_block(nodes, 0) { Vec::new() } else { expiring(nodes) };
        Self { expiring, ..Self::keeping_all(board, nodes) }
    }

    pub fn keeping_all(board: NumberedBoard, nodes: &Nodes) -> Self {
        Self { statements: Statements::new(board, nodes.len()), blocks_done: 0, expiring: Vec::new() }
    }

    /// Goes on to the end of a node's block. The error is the first line that makes no node.
    pub fn reach(&mut self, nodes: &Nodes, node: u32) -> Result<(), (u32, LineFault)> {
        while self.blocks_done <= node as usize / BLOCK {
            let expired = self.blocks_done.checked_sub(1).and_then(|previous| self.expiring.get(previous));
            expired.into_iter().flatten().for_each(|&node| self.statements.forget(node));
            let start = self.blocks_done * BLOCK;
            self.derive(nodes, start as u32..nodes.len().min(start + BLOCK) as u32)?;
            self.blocks_done += 1;
        }
        Ok(())
    }

    fn derive(&self, nodes: &Nodes, block: Range<u32>) -> Result<(), (u32, LineFault)> {
        let derive = |line: &mut Line, &node: &u32| {
            nodes.read_into(node, line);
            self.statements.derive(node, line).err().map(|fault| (node, fault))
        };
        let mut line = Line::default();
        let faults = levels(nodes, block).into_iter().filter_map(|level| {
            if nodes.len() >= LARGE_FILE && level.len() >= LARGE_LEVEL {
                level
                    .par_iter()
                    .with_min_len(64)
                    .map_init(Line::default, derive)
                    .flatten()
                    .min_by_key(|fault| fault.0)
            } else {
                level.iter().filter_map(|node| derive(&mut line, node)).min_by_key(|fault| fault.0)
            }
        });
        faults.min_by_key(|fault| fault.0).map_or(Ok(()), Err)
    }
}

/// The nodes of a block, in groups that need only earlier groups and earlier blocks.
fn levels(nodes: &Nodes, block: Range<u32>) -> Vec<Vec<u32>> {
    let (mut levels, mut level_of) = (Vec::<Vec<u32>>::new(), Vec::<usize>::with_capacity(block.len()));
    for node in block.clone() {
        let below =
            nodes.children(node).filter_map(|child| level_of.get(child.checked_sub(block.start)? as usize));
        let level = below.max().map_or(0, |level| level + 1);
        level_of.push(level);
        levels.resize(levels.len().max(level + 1), Vec::new());
        levels[level].push(node);
    }
    levels
}

/// For each block, the nodes that no later block needs.
fn expiring(nodes: &Nodes) -> Vec<Vec<u32>> {
    let mut expiring = vec![Vec::new(); nodes.len().div_ceil(BLOCK)];
    let mut listed = vec![false; nodes.len()];
    for user in (0..nodes.len() as u32).rev() {
        for node in nodes.children(user).filter(|&child| child < user).chain([user]) {
            if !std::mem::replace(&mut listed[node as usize], true) {
                expiring[user as usize / BLOCK].push(node);
            }
        }
    }
    expiring
}

pub(super) fn is_in_last_block(nodes: &Nodes, node: u32) -> bool {
    node as usize / BLOCK == (nodes.len() - 1) / BLOCK
}
