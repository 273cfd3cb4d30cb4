//! Feeds lines to the kernel in an order that keeps every core busy. No order can make a false node.

use rayon::prelude::*;

use super::Nodes;
use crate::kernel::{Line, LineFault, NumberedBoard, Statements};

/// Nodes are taken in blocks, so that their children are still in the cache.
const BLOCK: usize = 1 << 15;
/// A smaller file starts no threads.
const LARGE_FILE: usize = 1 << 14;
/// A smaller level is not worth waking them for.
const LARGE_LEVEL: usize = 256;

/// Which statements outlive the evaluation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    All,
    Last,
}

/// The error is the first line that makes no node.
pub(super) fn evaluate(
    board: NumberedBoard,
    nodes: &Nodes,
    keep: Keep,
) -> Result<Statements, (u32, LineFault)> {
    let count = nodes.len() as u32;
    let mut statements = Statements::new(board, nodes.len());
    let expiring = if keep == Keep::Last && !keeps_all(nodes) { expiring(nodes) } else { Vec::new() };
    for (index, start) in (0..count).step_by(BLOCK).enumerate() {
        let block = start..count.min(start + BLOCK as u32);
        let derive = |line: &mut Line, &node: &u32| {
            nodes.read_into(node, line);
            statements.derive(node, line).err().map(|fault| (node, fault))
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
        if let Some(fault) = faults.min_by_key(|fault| fault.0) {
            return Err(fault);
        }
        expiring.get(index).into_iter().flatten().for_each(|&node| statements.forget(node));
    }
    Ok(statements)
}

/// The nodes of a block, in groups that need only earlier groups and earlier blocks.
fn levels(nodes: &Nodes, block: std::ops::Range<u32>) -> Vec<Vec<u32>> {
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

/// For each block, the nodes that no later block needs. The last node is never among them.
fn expiring(nodes: &Nodes) -> Vec<Vec<u32>> {
    let mut expiring = vec![Vec::new(); nodes.len().div_ceil(BLOCK)];
    let mut listed = vec![false; nodes.len()];
    listed[nodes.len() - 1] = true;
    for user in (0..nodes.len() as u32).rev() {
        for node in nodes.children(user).filter(|&child| child < user).chain([user]) {
            if !std::mem::replace(&mut listed[node as usize], true) {
                expiring[user as usize / BLOCK].push(node);
            }
        }
    }
    expiring
}

/// Whether there are too few nodes to be worth freeing any.
pub(super) fn keeps_all(nodes: &Nodes) -> bool {
    nodes.len() <= BLOCK
}
