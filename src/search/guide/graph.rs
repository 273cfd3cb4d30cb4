//! A position as the guide sees it: the free cells, joined by the copies of the shape that Maker
//! can still finish, and in the strong game by those that Breaker can.

use super::table;
use crate::kernel::Game;
use crate::search::board::survey::{LiveCopy, Survey};
use crate::search::board::{Plane, Player, SIDE, Spot};
use crate::search::tuning::ordering::{FEW_STRONG_COPIES, URGENT_LACKING};

/// Copies that lack more cells than this look alike.
pub(super) const MAX_MISSING: usize = 6;
/// A copy is described by exactly which cells Maker owns if the guide was trained on its shape,
/// and otherwise by how many it lacks.
pub(super) const PATTERNS: usize = (1 << MAX_MISSING) + MAX_MISSING;
/// A cell's seat in a copy says how many cells that lacks, and which of the shape's cells it is.
pub(super) const SEATS: usize = MAX_MISSING * MAX_MISSING;
pub(super) const ROOM_LEVELS: usize = 16;
/// Regions are told apart by the logarithm of their size.
pub(super) const REGION_SIZES: usize = 6;

/// How a copy is described.
#[derive(Clone, Copy)]
enum View {
    Exact,
    Rough,
    /// It is Breaker's.
    Rival,
}

/// The row, in a table of [`MAX_MISSING`], for a copy that lacks so many cells.
#[inline(always)]
pub(super) fn lack_level(lacking: u32) -> usize {
    (lacking as usize).clamp(1, MAX_MISSING) - 1
}

/// A copy, as the free cells that it joins.
#[derive(Clone)]
pub(super) struct Link {
    pub pattern: u16,
    pub members: std::ops::Range<usize>,
}

pub(in crate::search) struct Graph {
    pub survey: Survey,
    /// The only replies that stop Maker's known cards. It is empty if none is known.
    pub region: Plane,
    /// For each spot, one more than its index in `spots`, or zero.
    slots: Box<[u16; Spot::COUNT]>,
    /// The cells of the strongest copies: the vertices.
    pub spots: Vec<Spot>,
    pub(super) links: Vec<Link>,
    /// A vertex, and its seat.
    pub(super) members: Vec<(u16, u16)>,
    /// A vertex, and a row of weights that describes it.
    pub(super) features: Vec<(u16, u16)>,
    /// For each vertex, those at its sides and those at its corners. The number of vertices stands for none.
    pub(super) neighbours: Vec<[[u16; 4]; 2]>,
    /// For each vertex, the logarithm of a sum over its copies that triples with each stone.
    pub(super) potential: Vec<f32>,
}

impl Graph {
    pub fn new(game: &Game) -> Self {
        Self {
            survey: Survey::new(game),
            region: Plane::EMPTY,
            slots: Box::new([0; Spot::COUNT]),
            spots: Vec::new(),
            links: Vec::new(),
            members: Vec::new(),
            features: Vec::new(),
            neighbours: Vec::new(),
            potential: Vec::new(),
        }
    }

    /// Builds the graph of the position last surveyed. `exact` says whether to use exact patterns.
    #[inline(always)]
    pub fn connect(&mut self, exact: bool) {
        self.spots.drain(..).for_each(|spot| self.slots[spot.index()] = 0);
        self.links.clear();
        self.members.clear();
        self.features.clear();
        self.potential.clear();
        // Copies with one stone are many, and matter little once there are better ones.
        let strong = self.survey.copies.iter().filter(|copy| copy.owned.count_ones() > 1).count();
        let linked_from = if strong < FEW_STRONG_COPIES { 1 } else { 2 };
        for linked in [true, false] {
            for index in 0..self.survey.copies.len() {
                let copy = self.survey.copies[index];
                if (copy.owned.count_ones() >= linked_from) == linked {
                    self.add_copy(copy, linked, if exact { View::Exact } else { View::Rough });
                }
            }
            for index in 0..self.survey.rival.as_ref().map_or(0, |rival| rival.copies.len()) {
                let Some(&(copy, lacking)) = self.survey.rival.as_ref().map(|rival| &rival.copies[index])
                else {
                    break;
                };
                if (copy.owned.count_ones() > 1 || lacking <= URGENT_LACKING) == linked {
                    self.add_copy(copy, linked, View::Rival);
                }
            }
        }
        let has_far_reply = self.survey.rival.as_ref().is_some_and(|rival| rival.lacking_far().is_some());
        if has_far_reply && self.survey.to_move == Player::Breaker {
            self.features.push((self.spots.len() as u16, table::FAR_REPLY as u16));
            self.add_vertex(Spot::OUT_OF_REACH, 1.0);
        }
        self.potential.iter_mut().for_each(|potential| *potential = rough_log2(*potential));
        self.measure_room();
        self.find_neighbours();
        if let Some(size) = self.region.len().checked_ilog2() {
            let outside = table::REGION + 2 * (size as usize).min(REGION_SIZES - 1);
            for (vertex, &spot) in (0..).zip(&self.spots) {
                self.features.push((vertex, outside as u16 + u16::from(self.region.contains(spot))));
            }
        }
    }

    #[inline(always)]
    fn add_vertex(&mut self, spot: Spot, potential: f32) {
        self.spots.push(spot);
        self.potential.push(potential);
        self.slots[spot.index()] = self.spots.len() as u16;
    }

    #[inline(always)]
    fn add_copy(&mut self, copy: LiveCopy, linked: bool, view: View) {
        const POTENTIALS: [f32; MAX_MISSING] = [81.0, 27.0, 9.0, 3.0, 1.0, 1.0];
        let cells = self.survey.orientations[usize::from(copy.orientation)].len() as u32;
        let lacking = lack_level(cells - copy.owned.count_ones());
        let pattern = match view {
            View::Exact => copy.owned as usize,
            View::Rough => (1 << MAX_MISSING) + lacking,
            View::Rival => PATTERNS + lacking,
        };
        let (first_member, mut missing) = (self.members.len(), !copy.owned & (u32::MAX >> (32 - cells)));
        while missing != 0 {
            let role = missing.trailing_zeros() as usize;
            missing &= missing - 1;
            let spot = copy.corner.plus(self.survey.orientations[usize::from(copy.orientation)][role]);
            if linked && self.slots[spot.index()] == 0 {
                self.add_vertex(spot, 0.0);
            }
            let Some(vertex) = self.slots[spot.index()].checked_sub(1) else { continue };
            let (feature, seat) = match view {
                View::Exact => (table::ROLE + pattern * MAX_MISSING + role, lacking * MAX_MISSING + role),
                View::Rough => (table::ROLE + pattern * MAX_MISSING, lacking * MAX_MISSING),
                View::Rival => (table::RIVAL_ROLE + lacking, SEATS + lacking),
            };
            self.features.push((vertex, feature as u16));
            self.potential[usize::from(vertex)] += POTENTIALS[lacking];
            if linked {
                self.members.push((vertex, seat as u16));
            }
        }
        if linked {
            self.links.push(Link { pattern: pattern as u16, members: first_member..self.members.len() });
        }
    }

    /// Counts the empty copies through all cells at once, one plane for each binary digit.
    #[inline(always)]
    fn measure_room(&mut self) {
        /// So few columns at a time stay in the processor's registers.
        const STRIP: usize = 8;
        let mut digits = [Plane::EMPTY; 6];
        for first in (0..SIDE).step_by(STRIP) {
            let mut strips = [[0; STRIP]; 6];
            for (steps, empty) in self.survey.orientations.iter().zip(&self.survey.empty) {
                for &step in steps.iter().take(MAX_MISSING) {
                    let mut carry: [u32; STRIP] = empty.pushed(step, first);
                    for strip in &mut strips {
                        for x in 0..STRIP {
                            (strip[x], carry[x]) = (strip[x] ^ carry[x], strip[x] & carry[x]);
                        }
                    }
                }
            }
            for (digit, strip) in digits.iter_mut().zip(strips) {
                digit.0[first..][..STRIP].copy_from_slice(&strip);
            }
        }
        for (vertex, &spot) in (0..).zip(&self.spots) {
            let room =
                digits[2..].iter().rev().fold(0, |room, digit| room << 1 | u16::from(digit.contains(spot)));
            self.features.push((vertex, table::ROOM as u16 + room));
        }
    }

    /// Steps wrap around the frame, whose last row and column are a wall in any user's position.
    #[inline(always)]
    fn find_neighbours(&mut self) {
        const BACK: usize = Spot::COUNT - SIDE;
        const STEPS: [[usize; 4]; 2] =
            [[1, Spot::COUNT - 1, SIDE, BACK], [SIDE - 1, SIDE + 1, BACK - 1, BACK + 1]];
        let none = self.spots.len() as u16;
        self.neighbours.clear();
        for spot in &self.spots {
            let vertex =
                |step: usize| self.slots[(spot.index() + step) % Spot::COUNT].wrapping_sub(1).min(none);
            let four = |[a, b, c, d]: [usize; 4]| [vertex(a), vertex(b), vertex(c), vertex(d)];
            self.neighbours.push([four(STEPS[0]), four(STEPS[1])]);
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
