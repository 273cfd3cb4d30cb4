//! Stress tests: a strategy against three kinds of opponent, under the referee.

mod adversarial;
mod line;
mod run;

pub use run::{Counterexample, Coverage, Run};

use super::{Board, Policy};
use crate::format::Certificate;
use crate::grid::Cell;

/// Stands for all the replies outside an envelope.
const FAR_AWAY: Cell = Cell::new(500_000_000, 500_000_000);

/// A kind of opponent. Against a pairing it plays as Maker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Breaker {
    /// Covers every game
    Exhaustive,
    /// Plays seeded games: anywhere, near Maker's stones, and inside the envelope
    Random,
    /// Finds the longest game
    Adversarial,
}

/// Both players' cells in the longest game that a bounded search finds on the default board.
pub(crate) fn longest_game(certificate: &Certificate) -> Vec<Cell> {
    let policy = Policy::new(certificate, Board::around(certificate)).expect("the square holds the envelope");
    adversarial::run(&policy).longest_game
}
