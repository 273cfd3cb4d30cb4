//! The two bounds on a position, each with its certificate.

use crate::grid::{Bounds, Cell};
use crate::kernel::Player;
use crate::search::Proof;

/// What is proved of a position. Every bound is the kernel's verdict on one of the two certificates.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// The cards with the fewest moves.
    pub maker: Option<Proof>,
    /// The pairing or defence that holds out longest.
    pub breaker: Option<Proof>,
}

impl Solution {
    /// Who wins, if that is known.
    pub fn winner(&self) -> Option<Player> {
        self.maker.iter().chain(&self.breaker).find_map(|proof| proof.verdict.winner())
    }

    /// Maker wins within this many more claims.
    pub fn at_most(&self) -> Option<u32> {
        self.maker.as_ref()?.verdict.at_most()
    }

    /// Maker needs at least this many more claims. `None` if Breaker wins, or nothing is known.
    pub fn at_least(&self) -> Option<u32> {
        self.breaker
            .as_ref()
            .map_or(self.at_most().filter(|&moves| moves == 0), |proof| proof.verdict.at_least())
    }

    /// Whether Breaker wins, or the two bounds meet.
    pub fn is_exact(&self) -> bool {
        self.winner() == Some(Player::Breaker)
            || (self.at_most().is_some() && self.at_most() == self.at_least())
    }

    /// What the player to move should claim, to keep that player's bound.
    pub fn first_move(&self) -> Option<Cell> {
        self.maker.iter().chain(&self.breaker).find_map(|proof| proof.verdict.first_move()).or_else(|| {
            // Breaker's certificate holds even after a pass, so any free cell will do.
            let position = Some(self.breaker.as_ref()?.verdict.position())
                .filter(|position| position.to_move() == Player::Breaker)?;
            let is_free = |cell: &Cell| {
                position.is_on_board(*cell) && !position.maker_owns(*cell) && !position.breaker_owns(*cell)
            };
            let stones = position
                .maker_stones()
                .iter()
                .chain(position.breaker_stones())
                .copied()
                .chain([Cell::default()]);
            stones.flat_map(|stone| Bounds::at(stone).widened(1).cells()).find(is_free)
        })
    }

    /// Keeps a certificate if it is better than the one that its player has.
    pub(crate) fn improve(&mut self, proof: Proof) {
        let strength = |proof: &Proof| {
            proof
                .verdict
                .at_most()
                .map_or(proof.verdict.at_least().unwrap_or(u32::MAX), |moves| u32::MAX - moves)
        };
        let kept = if proof.strategy.player() == Player::Maker { &mut self.maker } else { &mut self.breaker };
        if kept.as_ref().is_none_or(|kept| strength(&proof) > strength(kept)) {
            *kept = Some(proof);
        }
    }
}
