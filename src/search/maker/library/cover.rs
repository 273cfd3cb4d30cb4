//! Choosing the children of a new card: placed cards such that every reply misses one of them.

use super::Library;
use super::matching::Fit;
use crate::kernel::Child;
use crate::search::board::Plane;
use crate::search::plumbing::sort_by_number;
use crate::search::tuning::cover::{CANDIDATES, ENVELOPE_CELL_COST, REQUIRED_STONE_COST};

/// A card that a cover may use.
pub(crate) struct Candidate {
    pub child: Child,
    pub requirement: Plane,
    pub envelope: Plane,
    /// What it costs to use, apart from the cells that it adds.
    pub cost: f32,
}

impl Candidate {
    pub fn new(library: &Library, fit: &Fit, cost: f32) -> Self {
        let child = library.place(fit);
        Self { child, requirement: library.requirement(child), envelope: library.index().envelope(fit), cost }
    }
}

/// The free cells that lie in the envelope of every card: the only replies that can save Breaker.
pub(crate) fn must_play(library: &Library, fits: &[Fit], free: Plane) -> Plane {
    fits.iter().fold(free, |region, fit| region & library.index().envelope(fit))
}

/// Children of the lowest possible height, from cards that leave Breaker no reply.
pub(crate) fn lowest_cover(library: &Library, mut fits: Vec<Fit>, free: Plane) -> Vec<Child> {
    sort_by_number(&mut fits, |fit| fit.height);
    let (mut region, mut candidates) = (free, Vec::new());
    for level in fits.chunk_by(|a, b| a.height == b.height) {
        for fit in level {
            let rest = region & library.index().envelope(fit);
            if rest != region || candidates.len() < CANDIDATES {
                candidates.push(Candidate::new(library, fit, 1.0));
            }
            region = rest;
        }
        if region.is_empty() {
            break;
        }
    }
    let chosen = cover(&candidates, free).expect("the cards leave no reply");
    chosen.into_iter().map(|index| candidates[index].child).collect()
}

/// The indices of at least one candidate, such that no cell of `replies` lies in all their
/// envelopes. Prefers cheap candidates that add little to the new card's two sets.
pub(crate) fn cover(candidates: &[Candidate], replies: Plane) -> Option<Vec<usize>> {
    let (mut region, mut envelope, mut requirement) = (replies, Plane::EMPTY, Plane::EMPTY);
    let mut chosen: Vec<usize> = Vec::new();
    while chosen.is_empty() || !region.is_empty() {
        let size = region.len();
        let price = |(index, candidate): (usize, &Candidate)| {
            let left = (region & candidate.envelope).len();
            (left < size || size == 0).then(|| {
                let cost = candidate.cost
                    + ENVELOPE_CELL_COST * (candidate.envelope & !envelope).len() as f32
                    + REQUIRED_STONE_COST * (candidate.requirement & !requirement).len() as f32;
                (cost / libm::logf((size + 2) as f32 / (left + 1) as f32), index)
            })
        };
        let (_, best) = candidates.iter().enumerate().filter_map(price).min_by(|a, b| a.0.total_cmp(&b.0))?;
        region = region & candidates[best].envelope;
        envelope = envelope | candidates[best].envelope;
        requirement = requirement | candidates[best].requirement;
        chosen.push(best);
    }
    // An early choice may have been made needless by later ones. The dearest go first.
    let weight = |&index: &usize| {
        candidates[index].cost + ENVELOPE_CELL_COST * candidates[index].envelope.len() as f32
    };
    sort_by_number(&mut chosen, weight);
    for position in (0..chosen.len()).rev() {
        let others = chosen.iter().filter(|&&index| index != chosen[position]);
        if chosen.len() > 1
            && others.fold(replies, |region, &index| region & candidates[index].envelope).is_empty()
        {
            chosen.remove(position);
        }
    }
    Some(chosen)
}
