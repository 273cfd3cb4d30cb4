//! Lines: paths down the certificate, given by the index of the child at each step.

use std::cmp::Reverse;

use crate::grid::Cell;
use crate::play::fault::TestedPolicy;
use crate::play::referee::{Referee, Stones};
use crate::play::{IllegalMove, Loss, PolicyMatch};

/// The placed pivots of a line so far, which Maker owns in every game down that line.
pub(super) struct Pivots {
    referee: Referee,
    /// With those that Maker owns at the start, of which there are `given`.
    stones: Stones,
    given: usize,
    /// Each pivot, and whether it is new to the line.
    cells: Vec<(Cell, bool)>,
    /// The number of steps after which they first held a copy of the shape.
    won_after: Option<usize>,
}

impl Pivots {
    pub fn new(policy: &TestedPolicy) -> Self {
        let (referee, given) = (policy.setting.referee.clone(), policy.setting.position.maker_stones());
        let mut stones = Stones::near(policy.setting.home.min);
        given.iter().for_each(|&cell| stones.set(cell, true));
        let won_after = referee.maker_has_won().then_some(0);
        Self { referee, stones, given: given.len(), cells: Vec::new(), won_after }
    }

    #[inline]
    pub fn push(&mut self, pivot: Cell) {
        let new = !self.stones.contains(pivot);
        self.cells.push((pivot, new));
        self.stones.set(pivot, true);
        let copies = self.referee.copies();
        let may_win = new && self.won_after.is_none() && self.given + self.cells.len() >= copies.fewest_cells;
        if may_win && copies.any_through(pivot, &self.stones) {
            self.won_after = Some(self.cells.len());
        }
    }

    /// Takes back the last step, and returns its pivot if the line no longer has that cell.
    #[inline]
    pub fn pop(&mut self) -> Option<Cell> {
        if self.won_after == Some(self.cells.len()) {
            self.won_after = None;
        }
        let (pivot, new) = self.cells.pop()?;
        self.stones.set(pivot, !new);
        new.then_some(pivot)
    }

    pub fn clear(&mut self) {
        while !self.cells.is_empty() {
            self.pop();
        }
    }

    /// Whether the line had its last pivot before, so that the policy makes a replacement.
    #[inline]
    pub fn last_is_repeated(&self) -> bool {
        self.cells.last().is_some_and(|&(_, new)| !new)
    }

    pub fn check_on_board(&self, cell: Cell) -> Result<(), Loss> {
        if self.referee.is_on_board(cell) { Ok(()) } else { Err(Loss::Illegal(IllegalMove::OffBoard(cell))) }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.stones.contains(cell)
    }

    /// No game down the line takes more claims than this, if the pivots hold a copy of the shape.
    #[inline]
    pub fn won_after(&self) -> Option<usize> {
        self.won_after
    }
}

/// Starts the game again, and replies so as to lead the policy down the line. Returns whether it got there.
pub(super) fn follow(game: &mut PolicyMatch, line: &[usize]) -> bool {
    game.rewind(0);
    line.iter().all(|&child| reply_leading_to(game, child).is_some_and(|reply| game.reply(reply).is_ok()))
}

/// The nearest reply that leads to a child.
pub(super) fn reply_leading_to(game: &PolicyMatch, child: usize) -> Option<Cell> {
    let leading =
        game.reply_classes().filter(|&reply| game.policy.choose(game.state(), reply) == Some(child));
    leading.min_by_key(|&reply| game.remoteness(reply))
}

/// Plays the game to its end, each time with a reply that leaves the greatest height.
pub(super) fn finish(game: &mut PolicyMatch) {
    while !game.is_over() {
        let reply = game.reply_classes().max_by_key(|&reply| {
            (game.height_after(reply).unwrap_or(u32::MAX), Reverse(game.remoteness(reply)))
        });
        if reply.is_none_or(|reply| game.reply(reply).is_err()) {
            return;
        }
    }
}
