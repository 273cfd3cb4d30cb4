//! The positions that are still open.
//!
//! The tree holds only guesses. A position that is won leaves it, and lives on as a card.

pub(crate) mod line;
pub(crate) mod node;

use std::sync::{Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use super::examiner::Choices;
use super::solver::spin;
use crate::search::board::{Plane, Position};
use crate::search::plumbing::POISONED;
use crate::search::tuning::tree::FIRST_WIDTH;
use line::{Line, Move};
use node::{Aim, Edge, Node, Report};

const SHARDS: usize = 256;

/// Positions by their keys, so that transposed lines meet. A thread locks one shard at a time, for one
/// node, so between two calls any node may change or go.
pub(crate) struct Tree {
    shards: Vec<Padded>,
    /// What searches elsewhere found: Maker's chance, and the visits that this is worth. With no chance, Maker has lost.
    pub known: FxHashMap<u64, (f32, f32)>,
}

/// No two locks share a line of the cache.
#[derive(Default)]
#[repr(align(64))]
struct Padded(Mutex<Shard>);

#[derive(Default)]
struct Shard {
    nodes: FxHashMap<u64, Node>,
    edges: usize,
}

impl Padded {
    fn lock(&self) -> MutexGuard<'_, Shard> {
        spin(|| self.0.try_lock().ok()).unwrap_or_else(|| self.0.lock().expect(POISONED))
    }
}

impl Tree {
    pub fn new() -> Self {
        Self { shards: (0..SHARDS).map(|_| Padded::default()).collect(), known: FxHashMap::default() }
    }

    fn shard(&self, key: u64) -> MutexGuard<'_, Shard> {
        self.shards[(key >> 56) as usize % SHARDS].lock()
    }

    pub fn node(&self, position: &Position) -> Option<Node> {
        self.shard(position.key()).nodes.get(&position.key()).cloned()
    }

    /// Plays down to the position that most needs a look, and returns how many moves to list there.
    pub fn descend(&self, line: &mut Line, aim: Aim) -> usize {
        loop {
            let key = line.position.key();
            let mut shard = self.shard(key);
            let Some(node) = shard.nodes.get_mut(&key) else { return FIRST_WIDTH };
            line.memo = node.memo;
            let Some(edge) = node.choose(line.position.to_move, aim) else { return node.width() };
            line.play(&edge, node.visits);
        }
    }

    /// Enters a position's moves, and keeps what is known of those that it had.
    pub fn open(&self, position: &Position, choices: &Choices) -> Report {
        let Shard { nodes, edges } = &mut *self.shard(position.key());
        let node = nodes.entry(position.key()).or_default();
        *edges = *edges + choices.moves.len() - node.edges.len();
        node.open(position.to_move, choices, self.known.get(&position.sparing(0).key()).copied())
    }

    /// Takes note of what became of a move, in so many visits.
    pub fn record(&self, position: &Position, made: &Move, visits: u32, report: Report) -> Report {
        let key = position.key();
        // Another thread may have won the position meanwhile.
        self.shard(key)
            .nodes
            .get_mut(&key)
            .map_or(Report::Chance(1.0), |node| node.record(position.to_move, made, visits, report))
    }

    /// Drops the replies that are no spoilers of a winning card. If none is left, the position needs
    /// another look, with this many moves.
    pub fn close_replies(&self, position: &Position, envelope: &Plane) -> Result<Report, usize> {
        let Shard { nodes, edges } = &mut *self.shard(position.key());
        let node = nodes.get_mut(&position.key()).ok_or(FIRST_WIDTH)?;
        *edges -= node.edges.len();
        let report = node.close_replies(envelope);
        *edges += node.edges.len();
        if node.edges.is_empty() { Err(node.width()) } else { Ok(report) }
    }

    pub fn remove(&self, position: &Position) {
        let Shard { nodes, edges } = &mut *self.shard(position.key());
        *edges -= nodes.remove(&position.key()).map_or(0, |node| node.edges.len());
    }

    pub fn clear(&self) {
        self.shards.iter().for_each(|shard| *shard.lock() = Shard::default());
    }

    /// Forgets the less visited positions: at least half of them.
    pub fn shrink(&self) {
        let mut visits = Vec::new();
        for shard in &self.shards {
            visits.extend(shard.lock().nodes.values().map(|node| node.visits));
        }
        let Some(middle) = visits.len().checked_sub(1).map(|last| last.div_ceil(2)) else { return };
        let threshold = *visits.select_nth_unstable(middle).1;
        for shard in &self.shards {
            let Shard { nodes, edges } = &mut *shard.lock();
            // A new table, because removals would leave the old one full of tombstones.
            *nodes = std::mem::take(nodes).into_iter().filter(|(_, node)| node.visits > threshold).collect();
            *edges = nodes.values().map(|node| node.edges.len()).sum();
        }
    }

    /// The memory in use, with room for the tables that are about to double.
    pub fn bytes(&self) -> usize {
        let bytes = |shard: &Padded| {
            let Shard { nodes, edges } = &*shard.lock();
            let table = nodes.capacity() * size_of::<(u64, Node)>() * 8 / 7;
            let growth = if nodes.len() * 4 > nodes.capacity() * 3 { table } else { 0 };
            table + growth + edges * size_of::<Edge>() + 16 * nodes.len()
        };
        self.shards.iter().map(bytes).sum()
    }
}
