//! A position as the guide sees it: the free cells, joined by the copies of the shape that Maker
//! can still finish.

use crate::search::board::plane::{Plane, Spot};
use crate::search::board::survey::{Orientations, Sighting, Survey};
use crate::search::tuning::ordering::FEW_STRONG_COPIES;

/// Copies that lack more cells than this look alike.
pub(super) const MAX_MISSING: usize = 6;
/// A copy is described by exactly which cells Maker owns if the guide was trained on its shape,
/// and otherwise by how many it lacks.
pub(super) const PATTERNS: usize = (1 << MAX_MISSING) + MAX_MISSING;
pub(super) const ROOM_LEVELS: usize = 16;

/// A copy, as the free cells that it joins.
#[derive(Clone)]
pub(super) struct Link {
    pub pattern: u16,
    /// From 0, for one missing cell.
    pub lacking: u16,
    pub members: std::ops::Range<usize>,
}

pub(in crate::search) struct Graph {
    pub survey: Survey,
    /// For each spot, one more than its index in `spots`, or zero.
    slots: Box<[u16; Spot::COUNT]>,
    /// The cells of the strongest copies: the vertices.
    pub spots: Vec<Spot>,
    pub(super) links: Vec<Link>,
    pub(super) members: Vec<u16>,
    /// A vertex, and its role in a copy's pattern, for every live copy through it.
    pub(super) roles: Vec<(u16, u16)>,
    /// For each vertex, how many of the copies through it hold no stone, in steps.
    pub(super) room: Vec<u8>,
    /// For each vertex, the logarithm of a sum over its copies that triples with each stone.
    pub(super) potential: Vec<f32>,
}

impl Graph {
    pub fn new() -> Self {
        Self {
            survey: Survey::new(),
            slots: Box::new([0; Spot::COUNT]),
            spots: Vec::new(),
            links: Vec::new(),
            members: Vec::new(),
            roles: Vec::new(),
            room: Vec::new(),
            potential: Vec::new(),
        }
    }

    /// Builds the graph of the position last surveyed. `exact` says whether to use exact patterns.
    #[inline(always)]
    pub fn connect(&mut self, orientations: &Orientations, exact: bool) {
        self.spots.drain(..).for_each(|spot| self.slots[spot.index()] = 0);
        self.links.clear();
        self.members.clear();
        self.roles.clear();
        self.potential.clear();
        // Copies with one stone are many, and matter little once there are better ones.
        let strong = self.survey.sightings.iter().filter(|sighting| sighting.owned.count_ones() > 1).count();
        let linked_from = if strong < FEW_STRONG_COPIES { 1 } else { 2 };
        for linked in [true, false] {
            for index in 0..self.survey.sightings.len() {
                let sighting = self.survey.sightings[index];
                if (sighting.owned.count_ones() >= linked_from) == linked {
                    self.add_copy(
                        sighting,
                        &orientations.0[usize::from(sighting.orientation)],
                        linked,
                        exact,
                    );
                }
            }
        }
        self.potential.iter_mut().for_each(|potential| *potential = rough_log2(*potential));
        self.measure_room(orientations);
    }

    #[inline(always)]
    fn add_copy(&mut self, sighting: Sighting, steps: &[Spot], linked: bool, exact: bool) {
        const POTENTIALS: [f32; MAX_MISSING] = [81.0, 27.0, 9.0, 3.0, 1.0, 1.0];
        let lacking = (steps.len() - sighting.owned.count_ones() as usize).clamp(1, MAX_MISSING) - 1;
        let pattern = if exact { sighting.owned as usize } else { (1 << MAX_MISSING) + lacking };
        let (first_member, mut missing) =
            (self.members.len(), !sighting.owned & (u32::MAX >> (32 - steps.len())));
        while missing != 0 {
            let role = missing.trailing_zeros() as usize;
            missing &= missing - 1;
            let spot = sighting.corner.plus(steps[role]);
            if linked && self.slots[spot.index()] == 0 {
                self.spots.push(spot);
                self.potential.push(0.0);
                self.slots[spot.index()] = self.spots.len() as u16;
            }
            let Some(vertex) = self.slots[spot.index()].checked_sub(1) else { continue };
            self.roles.push((vertex, (pattern * MAX_MISSING + if exact { role } else { 0 }) as u16));
            self.potential[usize::from(vertex)] += POTENTIALS[lacking];
            if linked {
                self.members.push(vertex);
            }
        }
        if linked {
            self.links.push(Link {
                pattern: pattern as u16,
                lacking: lacking as u16,
                members: first_member..self.members.len(),
            });
        }
    }

    /// Counts the empty copies through all cells at once, one plane for each binary digit.
    #[inline(always)]
    fn measure_room(&mut self, orientations: &Orientations) {
        let mut digits = [Plane::EMPTY; 6];
        for (steps, empty) in
            orientations.0.iter().zip(&self.survey.empty).filter(|(_, empty)| !empty.is_empty())
        {
            for &step in steps.iter().take(MAX_MISSING) {
                let mut carry = empty.pushed(step);
                for digit in &mut digits {
                    (*digit, carry) = (*digit ^ carry, *digit & carry);
                }
            }
        }
        self.room.clear();
        for &spot in &self.spots {
            self.room.push(
                digits[2..].iter().rev().fold(0, |room, digit| room << 1 | u8::from(digit.contains(spot))),
            );
        }
    }

    pub fn vertex(&self, spot: Spot) -> Option<usize> {
        usize::from(self.slots[spot.index()]).checked_sub(1)
    }
}

/// Exact at powers of two and linear between them, which is all that a feature needs.
#[inline(always)]
fn rough_log2(number: f32) -> f32 {
    number.to_bits() as f32 / (1 << 23) as f32 - 127.0
}
