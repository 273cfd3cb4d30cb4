//! What is asserted of a position: who wins, and in how many moves.

use super::Certificate;
use crate::kernel::{Player, Position, Question, Rejection};

/// A winner and bounds on Maker's moves, which make a [`Question`] of any position. The default is that
/// Maker wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Claim {
    /// Pass only if this player wins [default: Maker, or what a built-in certificate says]
    #[cfg_attr(feature = "cli", arg(long = "for", value_name = "PLAYER"))]
    #[serde(rename = "for_")]
    pub winner: Option<Player>,
    /// Pass only if Maker needs at most N moves
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_moves: Option<u32>,
    /// Pass only if Maker needs at least N moves, or never wins
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_moves: Option<u32>,
}

impl Claim {
    /// The question whether this holds in a position.
    pub fn about(self, position: Position) -> Question {
        let Self { winner, max_moves, min_moves } = self;
        let winner = if self == Self::default() { Some(Player::Maker) } else { winner };
        Question { winner, max_moves, min_moves, ..Question::new(position) }
    }
}

impl Certificate {
    /// Whether the last card proves the claim on the empty plane.
    pub fn verify(&self, claim: &Claim) -> Result<(), Rejection> {
        self.verdict(&claim.about(Position::empty(self.game()))).map(drop)
    }
}
