//! The positions that are still open.
//!
//! The tree holds only guesses. A position that is won leaves it, and lives on as a card.

pub(crate) mod node;

use rustc_hash::FxHashMap;

use super::examiner::Choices;
use crate::search::board::plane::{Plane, Spot};
use crate::search::board::position::Position;
use crate::search::tuning::tree::FIRST_WIDTH;
use node::{Aim, Edge, Node, Report};

/// Positions by their keys, so that transposed lines meet.
#[derive(Default)]
pub(crate) struct Tree {
    nodes: FxHashMap<u64, Node>,
    edges: usize,
    /// Estimates and their weights, from searches elsewhere. An infinite weight is a loss.
    pub known: FxHashMap<u64, (f32, f32)>,
}

impl Tree {
    pub fn node(&self, position: &Position) -> Option<&Node> {
        self.nodes.get(&position.key())
    }

    /// Plays down to the position that most needs a look, and returns how many moves to list there.
    pub fn descend(&mut self, position: &mut Position, line: &mut Vec<Spot>, aim: Aim) -> usize {
        loop {
            let Some(node) = self.nodes.get_mut(&position.key()) else { return FIRST_WIDTH };
            let Some(spot) = node.choose(position.to_move, aim) else { return node.width() };
            line.push(spot);
            position.play(spot);
        }
    }

    /// Enters a position's moves, and keeps what is known of those that it had.
    pub fn open(&mut self, position: &Position, choices: &Choices) -> Report {
        let node = self.nodes.entry(position.key()).or_default();
        self.edges = self.edges + choices.moves.len() - node.edges.len();
        node.open(position.to_move, choices, self.known.get(&position.key()).copied())
    }

    /// Takes note of what became of the move at `spot`.
    pub fn record(&mut self, position: &Position, spot: Spot, report: Report) -> Report {
        // Another thread may have won the position meanwhile.
        self.nodes
            .get_mut(&position.key())
            .map_or(Report::Chance(1.0), |node| node.record(position.to_move, spot, report))
    }

    /// Drops the replies that miss a winning card's envelope. If none is left, the position needs
    /// another look, with this many moves.
    pub fn close_replies(&mut self, position: &Position, envelope: &Plane) -> Result<Report, usize> {
        let node = self.nodes.get_mut(&position.key()).ok_or(FIRST_WIDTH)?;
        self.edges -= node.edges.len();
        let report = node.close_replies(envelope);
        self.edges += node.edges.len();
        if node.edges.is_empty() { Err(node.width()) } else { Ok(report) }
    }

    pub fn remove(&mut self, position: &Position) {
        self.edges -= self.nodes.remove(&position.key()).map_or(0, |node| node.edges.len());
    }

    /// Forgets the less visited positions: at least half of them.
    pub fn shrink(&mut self) {
        let mut visits: Vec<u32> = self.nodes.values().map(|node| node.visits).collect();
        if !visits.is_empty() {
            let middle = visits.len() / 2;
            let threshold = *visits.select_nth_unstable(middle).1;
            // A new table, because removals would leave the old one full of tombstones.
            self.nodes = std::mem::take(&mut self.nodes)
                .into_iter()
                .filter(|(_, node)| node.visits > threshold)
                .collect();
            self.edges = self.nodes.values().map(|node| node.edges.len()).sum();
        }
    }

    /// The memory in use, with room for the table to double.
    pub fn bytes(&self) -> usize {
        let table = self.nodes.capacity() * size_of::<(u64, Node)>() * 8 / 7;
        let growth = if self.nodes.len() * 4 > self.nodes.capacity() * 3 { 2 * table } else { 0 };
        table + growth + self.edges * size_of::<Edge>() + 16 * self.nodes.len()
    }
}
