//! A pairing, and the shape that it is meant to stop.

use crate::grid::{Cell, Size};
use crate::kernel::Game;
use crate::kernel::{Dominoes, Question, Rejection, Verdict};

/// A well-formed periodic set of disjoint dominoes. [`verdict`](Self::verdict) says what they stop.
#[derive(Clone, Debug)]
pub struct Pairing {
    game: Game,
    period: Size,
    listed: Vec<[Cell; 2]>,
    dominoes: Dominoes,
}

impl Pairing {
    pub(crate) fn new(game: &Game, period: Size, listed: Vec<[Cell; 2]>, dominoes: Dominoes) -> Self {
        Self { game: game.clone(), period, listed, dominoes }
    }

    /// The kernel's answer to a question. The dominoes serve against the position's shape, whichever it is.
    pub fn verdict(&self, question: &Question) -> Result<Verdict, Rejection> {
        question.by_pairing(&self.dominoes)
    }

    /// The other cell of a cell's domino, which is Breaker's reply to it.
    pub fn partner(&self, cell: Cell) -> Option<Cell> {
        self.dominoes.partner(cell)
    }

    /// The dominoes of one period, as the file lists them.
    pub fn dominoes(&self) -> &[[Cell; 2]] {
        &self.listed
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
