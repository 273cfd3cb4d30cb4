//! Breaker's search, which finds defences. `docs/breaker-search.md` explains it.

mod defender;
mod game;
mod guide;
mod local;
mod proof;
#[cfg(test)]
mod tests;
mod training;
mod tree;
mod tuning;

pub(crate) use defender::{Defender, Spent, Standing};
pub(crate) use guide::SizeGuide;
pub(crate) use training::Trainer;

use crate::certificate::Nodes;
use crate::grid::{Cell, Size};
use crate::kernel::{Game, NumberedBoard, Safety, Statements};
use game::{Board, FOR_EVER, Position};
use proof::Demand;

/// A position to defend, in the coordinates of the defence's own box.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub game: Game,
    /// Each side is from 1 to 32.
    pub board: Size,
    /// Stones off the board are ignored.
    pub maker: Vec<Cell>,
    pub breaker: Vec<Cell>,
    pub breaker_to_move: bool,
    /// Whether the defence may rest on threats.
    pub breaker_builds: bool,
    /// The number of Maker's claims to stop. `None` is for ever.
    pub moves: Option<u32>,
}

/// A defence for a task, before the kernel has seen it.
#[derive(Clone, Debug)]
pub(crate) struct UncheckedDefence {
    /// Breaker's first stone, if he is to move and needs one.
    pub reply: Option<Cell>,
    /// The last one is the claim.
    pub nodes: Nodes,
}

impl Task {
    fn numbered(&self) -> (Board, Position) {
        let board = Board::new(&self.game, self.board);
        // A bound that outlasts the board is none.
        let moves = self.moves.filter(|&moves| (moves as usize) < board.cell_count).unwrap_or(FOR_EVER);
        let position =
            Position::new(&board, board.set_of(&self.maker), board.open_copies(&self.breaker), moves);
        let breaker = self.breaker_builds.then(|| board.set_of(&self.breaker));
        (board, Position { breaker, ..position })
    }

    /// What the last node states. `None` if a line makes no node, or `should_stop` comes first.
    fn last_statement(&self, nodes: &Nodes, should_stop: &dyn Fn() -> bool) -> Option<Safety> {
        let statements = Statements::new(NumberedBoard::new(&self.game, self.board), nodes.len());
        for node in 0..nodes.len() as u32 {
            if should_stop() || statements.derive(node, &nodes.line(node)).is_err() {
                return None;
            }
        }
        statements.get(nodes.len().checked_sub(1)? as u32).cloned()
    }
}

/// A defence with fewer nodes and pairs, if it can be had before `should_stop`. It stops at least as many
/// moves in the task's position.
pub(crate) fn minimize(
    task: &Task,
    defence: &UncheckedDefence,
    should_stop: &(dyn Fn() -> bool + Sync),
) -> UncheckedDefence {
    let Some(old) = task.last_statement(&defence.nodes, should_stop) else { return defence.clone() };
    let (board, position) = task.numbered();
    let open = position.open.and(&board.open_copies(defence.reply.as_slice()));
    let demand = Demand {
        copies: open.and(old.copies()),
        maker: position.maker.minus(old.zone()),
        moves: old.moves().unwrap_or(FOR_EVER),
        allowed: old.needs().cloned().map(Box::new),
    };
    let nodes = proof::trim(&board, &defence.nodes, defence.nodes.len() as u32 - 1, &demand, should_stop);
    // Only a gain is worth checking once the time is up.
    let new = task.last_statement(&nodes, &|| nodes.len() == defence.nodes.len() && should_stop());
    // With more moves, more copies are live, and the claim could fail on them.
    let holds = new.is_some_and(|new| {
        demand.copies.is_subset(new.copies()) && (new.moves() == old.moves() || open.is_subset(new.copies()))
    });
    if holds { UncheckedDefence { reply: defence.reply, nodes } } else { defence.clone() }
}
