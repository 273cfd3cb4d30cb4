//! A pairing, and the shape that it is meant to stop.

use crate::grid::{Cell, Size};
use crate::kernel::Game;
use crate::kernel::{PeriodicPairs, Question, Rejection, Verdict};

/// A well-formed periodic set of disjoint pairs of cells. [`verdict`](Self::verdict) says what they stop.
#[derive(Clone, Debug)]
pub struct Pairing {
    game: Game,
    period: Size,
    listed: Vec<[Cell; 2]>,
    pairs: PeriodicPairs,
}

impl Pairing {
    pub(crate) fn new(game: &Game, period: Size, listed: Vec<[Cell; 2]>, pairs: PeriodicPairs) -> Self {
        Self { game: game.clone(), period, listed, pairs }
    }

    /// The kernel's answer to a question. The pairs serve against the position's shape, whichever it is.
    pub fn verdict(&self, question: &Question) -> Result<Verdict, Rejection> {
        question.by_pairing(&self.pairs)
    }

    /// The other cell of a cell's pair, which is Breaker's reply to it.
    pub fn partner(&self, cell: Cell) -> Option<Cell> {
        self.pairs.partner(cell)
    }

    /// The pairs of one period, as the file lists them. Their cells need not touch.
    pub fn dominoes(&self) -> &[[Cell; 2]] {
        &self.listed
    }

    /// What its pairs are called.
    pub(crate) fn noun(&self) -> &'static str {
        if self.listed.iter().all(|[one, other]| one.neighbours().contains(other)) {
            "domino"
        } else {
            "pair"
        }
    }

    /// The game that it was read for.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The size of the block that repeats.
    pub fn period(&self) -> Size {
        self.period
    }
}
