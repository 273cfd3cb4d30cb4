//! What cards that fit a position, but are too slow for it, suggest about it.

use crate::search::board::{Plane, Player, Position, Spot};
use crate::search::guide::times_odds;
use crate::search::maker::library::Library;
use crate::search::maker::library::cover::must_play;
use crate::search::maker::library::matching::Fit;
use crate::search::plumbing::sort_by_number;
use crate::search::tuning::hints::{CLAIM_BONUS, REPLY_BONUS, VALUE_BONUS, VALUE_DECAY};

#[derive(Default)]
pub(crate) struct Hints {
    /// The fewest extra claims with which known cards would win.
    excess: Option<u32>,
    /// For Maker, the pivots of the slow cards.
    pub pivots: Vec<Spot>,
    /// For Breaker, the replies left by ever slower cards.
    regions: Vec<Plane>,
}

impl Hints {
    pub fn new(library: &Library, position: &Position, mut slow: Vec<Fit>, mut region: Plane) -> Self {
        let mut hints = Self::default();
        sort_by_number(&mut slow, |fit| fit.height);
        for level in slow.chunk_by(|a, b| a.height == b.height) {
            if position.to_move == Player::Maker {
                let pivots: Plane = level.iter().map(|fit| library.pivot(library.place(fit))).collect();
                hints.pivots = (pivots & region).iter().collect();
            } else {
                region = must_play(library, level, region, None);
                hints.regions.push(region);
            }
            if position.to_move == Player::Maker || region.is_empty() {
                hints.excess = Some(level[0].height - position.claims_allowed());
                break;
            }
        }
        hints
    }

    /// Raises a chance that Maker wins, the more the nearer the slow cards come.
    pub fn estimate(&self, chance: f32) -> f32 {
        self.excess.map_or(chance, |excess| {
            times_odds(chance, libm::expf(VALUE_BONUS * libm::powf(VALUE_DECAY, excess as f32)))
        })
    }

    /// Adjusts the scores of moves.
    pub fn reorder(&self, moves: &mut Vec<(Spot, f32)>, region: &Plane) {
        let best = moves.iter().map(|&(_, score)| score).fold(f32::MIN, f32::max);
        for &pivot in self.pivots.iter().filter(|&&pivot| region.contains(pivot)) {
            match moves.iter_mut().find(|(spot, _)| *spot == pivot) {
                Some((_, score)) => *score = score.max(best - 1.0) + CLAIM_BONUS,
                None => moves.push((pivot, best)),
            }
        }
        for (spot, score) in moves {
            let survived = self.regions.iter().take_while(|region| region.contains(*spot)).count();
            *score += REPLY_BONUS * survived as f32 / self.regions.len().max(1) as f32;
        }
    }
}
