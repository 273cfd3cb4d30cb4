//! Which moves of an open position come first.

use super::hints::Hints;
use super::{Choices, Examiner};
use crate::search::board::{Plane, Position, Spot, scramble};
use crate::search::guide::logistic;
use crate::search::maker::library::memo::Memo;
use crate::search::tuning::haste;
use crate::search::tuning::ordering::{NOISE, TRUST, UNSEEN_GAP};
use crate::search::tuning::training::{SHUFFLE, SHUFFLED_TRUST, SHUFFLED_WIDTH};

impl Examiner<'_> {
    /// Lists up to `width` moves of the position that was last consulted.
    pub fn order(&mut self, position: &Position, choices: &mut Choices, width: usize) {
        let count = choices.region.len() as usize;
        if count == 1 {
            choices.moves.extend(choices.region.iter().map(|spot| (spot, 1.0)));
            return;
        }
        let chance = self.judge();
        choices.estimate = Some(self.hints.estimate(chance));
        let (moves, key) = (&mut choices.moves, position.key() ^ self.seed);
        let shuffled = self.shuffled == Some(position.key());
        let blurred = |spot: Spot, score: f32| {
            let chance = scramble(key ^ spot.index() as u64) as u16 as f32 / 65536.0;
            if shuffled {
                score * SHUFFLED_TRUST - SHUFFLE * libm::logf(1.0 - chance)
            } else {
                score * TRUST + NOISE * chance
            }
        };
        let width = if shuffled { width + SHUFFLED_WIDTH } else { width };
        let scores = self.graph.spots.iter().zip(&self.activations.scores);
        let seen = scores.filter(|(spot, _)| choices.region.contains(**spot));
        moves.extend(seen.map(|(&spot, score)| (spot, blurred(spot, *score))));
        if moves.len() < width.min(count) {
            let floor = moves.iter().map(|&(_, score)| score).fold(0.0, f32::min) - UNSEEN_GAP;
            let unseen = choices.region.iter().filter(|&spot| self.graph.vertex(spot).is_none());
            let stones = if position.maker.is_empty() { &choices.region } else { &position.maker };
            moves.extend(unseen.map(|spot| (spot, floor - mean_distance(spot, stones))));
        }
        self.hints.reorder(moves, &choices.region);
        choices.hinted = std::mem::take(&mut self.hints.pivots);
        let best_first = |a: &(Spot, f32), b: &(Spot, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        let best = moves.iter().map(|&(_, score)| score).fold(f32::MIN, f32::max);
        moves.iter_mut().for_each(|(_, score)| *score = libm::expf((*score - best).max(-20.0)));
        let total: f32 = moves.iter().map(|&(_, odds)| odds).sum();
        if moves.len() > width {
            moves.select_nth_unstable_by(width, best_first);
            moves.truncate(width);
        }
        moves.sort_unstable_by(best_first);
        moves.iter_mut().for_each(|(_, odds)| *odds /= total);
    }

    /// Maker's stones that still count, and the claims that the guide likes best.
    pub fn likely_claims(&mut self, position: &Position, count: usize) -> (Plane, Vec<Spot>) {
        self.graph.survey.take(position);
        (self.hints, self.graph.region) = (Hints::default(), Plane::EMPTY);
        let mut choices = Choices::new(position.free(), Memo::default());
        self.order(position, &mut choices, count);
        (self.graph.survey.live_stones, choices.moves.into_iter().map(|(spot, _)| spot).collect())
    }

    /// Whether a copy of Maker's lacks at most one cell.
    pub fn has_threat(&mut self, position: &Position) -> bool {
        let survey = &mut self.graph.survey;
        survey.take(position);
        let cells = |orientation: u16| survey.orientations[usize::from(orientation)].len() as u32;
        survey.copies.iter().any(|copy| copy.owned.count_ones() + 1 >= cells(copy.orientation))
    }

    /// The guide's chance that Maker wins.
    pub fn estimate(&mut self, position: &Position) -> f32 {
        self.graph.survey.take(position);
        self.graph.region = Plane::EMPTY;
        if self.graph.survey.hopeless { 0.0 } else { self.judge() }
    }

    /// The claims that Maker can well do without, in a position that the guide has given this chance.
    pub fn haste(&mut self, position: &Position, chance: f32) -> u8 {
        if !self.hurries || chance < haste::EASY {
            return 0;
        }
        let is_easy = |&haste: &u32| {
            self.estimate(&position.sparing(position.spare_claims + haste)) > haste::STILL_EASY
        };
        (1..position.claims_left.min(haste::MOST_CLAIMS + 1)).take_while(is_easy).count() as u8
    }

    fn judge(&mut self) -> f32 {
        self.guide.judge(self.exact, &mut self.graph, &mut self.activations);
        logistic(self.activations.value)
    }
}

fn mean_distance(spot: Spot, others: &Plane) -> f32 {
    let distance =
        |other: Spot| spot.cell().x.abs_diff(other.cell().x) + spot.cell().y.abs_diff(other.cell().y);
    others.iter().map(distance).sum::<u32>() as f32 / others.len() as f32
}
