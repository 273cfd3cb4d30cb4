//! Choosing the children of a new card: placed cards such that every reply misses one of them.

use super::Library;
use super::matching::Fit;
use crate::kernel::{Child, Guard};
use crate::search::board::{Plane, Pursuit, Spot};
use crate::search::plumbing::sort_by_number;
use crate::search::tuning::cover::{CANDIDATES, ENVELOPE_CELL_COST, REQUIRED_STONE_COST};

/// A new card's children, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cover {
    pub children: Vec<Child>,
    pub guards: Vec<Guard>,
}

/// A card that a cover may use.
pub(crate) struct Candidate {
    pub child: Child,
    pub requirement: Plane,
    /// With its other spoilers.
    pub envelope: Plane,
    /// What it costs to use, apart from the cells that it adds.
    pub cost: f32,
}

impl Candidate {
    /// `None` if Breaker outruns the card.
    pub fn new(library: &Library, fit: &Fit, rival: Option<&dyn Pursuit>) -> Option<Self> {
        Self::of(library, library.place(fit), library.index().envelope(fit), rival)
    }

    pub fn of(library: &Library, child: Child, envelope: Plane, rival: Option<&dyn Pursuit>) -> Option<Self> {
        let envelope = library.spoilers(child, envelope, rival)?;
        Some(Self { child, requirement: library.requirement(child), envelope, cost: 1.0 })
    }
}

impl Cover {
    pub fn unguarded(children: Vec<Child>) -> Self {
        Self { children, guards: Vec::new() }
    }

    /// Children that leave none of `replies`, which are among Breaker's `free` cells. `None` if there are none.
    pub fn choose(library: &Library, candidates: &[Candidate], replies: Plane, free: Plane) -> Option<Self> {
        let Some(race) = library.deck().race() else {
            let children =
                cover(candidates, replies)?.into_iter().map(|index| candidates[index].child).collect();
            return Some(Self::unguarded(children));
        };
        // The first child gets every far reply, so it decides the new card's order.
        let rank = |candidate: &&Candidate| {
            let is_spoilt_from_afar = candidate.envelope.contains(Spot::OUT_OF_REACH);
            (
                is_spoilt_from_afar,
                race.order(candidate.child.node),
                (candidate.cost + ENVELOPE_CELL_COST * candidate.envelope.len() as f32) as u32,
            )
        };
        let first = candidates.iter().min_by_key(rank)?;
        let mut chosen = vec![first];
        if !(replies & first.envelope).is_empty() {
            chosen.extend(
                cover(candidates, replies & first.envelope)?.into_iter().map(|index| &candidates[index]),
            );
            chosen.sort_by_key(rank);
        }
        // A child needs guards only against the replies that get as far as it.
        let (mut unanswered, mut guards) = (free, Vec::new());
        for (child, candidate) in (0..).zip(&chosen) {
            unanswered = unanswered & candidate.envelope;
            let own = library.win(candidate.child).envelope;
            guards.extend((unanswered & !own).iter().map(|spot| Guard { child, cell: spot.cell() }));
        }
        Some(Self { children: chosen.iter().map(|candidate| candidate.child).collect(), guards })
    }
}

/// The replies that spoil every card: the only ones that can save Breaker.
pub(crate) fn must_play(
    library: &Library,
    fits: &[Fit],
    replies: Plane,
    rival: Option<&dyn Pursuit>,
) -> Plane {
    // The last require most stones and have the smallest envelopes, which leaves more of the others idle.
    fits.iter().rfold(replies, |region, fit| {
        let envelope = library.index().envelope(fit);
        let is_idle = rival.is_some() && region & envelope == region;
        let spoilers = (!is_idle).then(|| library.spoilers_of(fit, envelope, rival)).flatten();
        spoilers.map_or(region, |spoilers| region & spoilers)
    })
}

/// Children of the lowest possible height, from cards that leave none of the replies.
pub(crate) fn lowest_cover(
    library: &Library,
    mut fits: Vec<Fit>,
    [replies, free]: [Plane; 2],
    rival: Option<&dyn Pursuit>,
) -> Option<Cover> {
    sort_by_number(&mut fits, |fit| fit.height);
    let (mut region, mut candidates) = (replies, Vec::new());
    for level in fits.chunk_by(|a, b| a.height == b.height) {
        for fit in level {
            let rest = must_play(library, std::slice::from_ref(fit), region, rival);
            if rest != region || candidates.len() < CANDIDATES {
                candidates.extend(Candidate::new(library, fit, rival));
            }
            region = rest;
        }
        if region.is_empty() && !candidates.is_empty() {
            break;
        }
    }
    Cover::choose(library, &candidates, replies, free)
}

/// The indices of at least one candidate, such that no cell of `replies` lies in all their
/// envelopes. Prefers cheap candidates that add little to the new card's two sets.
fn cover(candidates: &[Candidate], replies: Plane) -> Option<Vec<usize>> {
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
