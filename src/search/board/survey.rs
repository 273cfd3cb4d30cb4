//! The copies of the shape that Maker can still finish, and the Erdős–Selfridge test on them.

use super::plane::{Plane, Sliding, Spot};
use super::position::{Player, Position};
use crate::grid::{Shape, Symmetry};
use crate::search::cpu::widest;

/// The distinct orientations of a shape. Each lists the cells in the shape's own order.
pub(crate) struct Orientations(pub Vec<Vec<Spot>>);

impl Orientations {
    pub fn new(shape: &Shape) -> Self {
        let mut orientations: Vec<Vec<Spot>> = Vec::new();
        for symmetry in Symmetry::ALL {
            let placement = shape.bounds().to_corner(symmetry);
            let spots: Vec<Spot> =
                shape.cells().iter().map(|&cell| Spot::at(placement.apply(cell))).collect();
            if !orientations.iter().any(|known| spots.iter().all(|spot| known.contains(spot))) {
                orientations.push(spots);
            }
        }
        Self(orientations)
    }
}

/// A live copy that holds a stone of Maker's.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub corner: Spot,
    pub orientation: u8,
    /// One bit for each cell of the shape.
    pub owned: u32,
}

pub(crate) struct Survey {
    pub sightings: Vec<Sighting>,
    /// The copies that hold no stone, by their corners.
    pub empty: Vec<Sliding>,
    /// Maker's stones in live copies. No useful card requires another.
    pub live_stones: Plane,
    /// No claim outside these cells brings Maker nearer to a live copy.
    pub useful: Plane,
    /// Whether Breaker wins by the Erdős–Selfridge criterion.
    pub hopeless: bool,
    pub to_move: Player,
    pub claims_left: u32,
}

impl Survey {
    pub fn new() -> Self {
        Self {
            sightings: Vec::new(),
            empty: Vec::new(),
            live_stones: Plane::EMPTY,
            useful: Plane::EMPTY,
            hopeless: false,
            to_move: Player::Maker,
            claims_left: 0,
        }
    }

    /// Finds the live copies. That is all that matching needs.
    pub fn take(&mut self, orientations: &Orientations, position: &Position) {
        widest(
            #[inline(always)]
            || self.take_inlined(orientations, position),
        );
    }

    #[inline(always)]
    fn take_inlined(&mut self, orientations: &Orientations, position: &Position) {
        (self.to_move, self.claims_left) = (position.to_move, position.claims_left);
        self.sightings.clear();
        self.empty.clear();
        let mut live_cells = Plane::EMPTY;
        let (mut danger, open, maker) = (0.0, position.open.sliding(), position.maker.sliding());
        for (orientation, steps) in (0..).zip(&orientations.0) {
            let (mut live, mut touched) = (!Plane::EMPTY, Plane::EMPTY);
            for &step in steps {
                live = live & open.pulled(step);
                touched = touched | maker.pulled(step);
            }
            let size = steps.len() as u32;
            let empty = if size <= position.claims_left { live & !touched } else { Plane::EMPTY };
            danger += empty.len() as f32 / (1_u64 << size) as f32;
            self.empty.push(empty.sliding());
            let mut in_reach = Plane::EMPTY;
            for corner in (live & touched).iter() {
                let owned = steps.iter().rev().fold(0, |owned, &step| {
                    owned << 1 | u32::from(position.maker.contains(corner.plus(step)))
                });
                let missing = size - owned.count_ones();
                if missing <= position.claims_left {
                    danger += 1.0 / (1_u64 << missing) as f32;
                    in_reach.insert(corner);
                    self.sightings.push(Sighting { corner, orientation, owned });
                }
            }
            let in_reach = in_reach.sliding();
            for &step in steps {
                live_cells = live_cells | Plane(in_reach.pushed(step, 0));
            }
        }
        self.live_stones = live_cells & position.maker;
        let from_nothing = orientations.0[0].len() as u32 <= position.claims_left;
        self.useful = if from_nothing { position.open } else { live_cells };
        self.hopeless = danger < if position.to_move == Player::Maker { 0.5 } else { 1.0 };
    }
}
