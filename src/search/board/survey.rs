//! The copies that Maker can still finish, and the Erdős–Selfridge test on them.

use super::plane::Sliding;
use super::{Plane, Player, Position, Pursuit, Rival, Spot};
use crate::grid::{Bounds, Symmetry};
use crate::kernel::Game;
use crate::search::cpu::widest;

/// A copy that holds stones of one player's, and none of the other's.
#[derive(Clone, Copy)]
pub(crate) struct LiveCopy {
    pub corner: Spot,
    /// Its place in [`Survey::orientations`].
    pub orientation: u16,
    /// The stones in it, as one bit for each cell of the shape.
    pub owned: u32,
}

impl LiveCopy {
    #[inline(always)]
    pub(super) fn at(corner: Spot, orientation: u16, steps: &[Spot], stones: &Plane) -> Self {
        let owned = steps
            .iter()
            .rev()
            .fold(0, |owned, &step| owned << 1 | u32::from(stones.contains(corner.plus(step))));
        Self { corner, orientation, owned }
    }
}

pub(crate) struct Survey {
    /// The game's, without repeats, each in the corner of the frame and with its cells in the shape's order.
    pub orientations: Vec<Vec<Spot>>,
    pub copies: Vec<LiveCopy>,
    /// For each orientation, the corners of the live copies that hold no stone.
    pub empty: Vec<Sliding>,
    /// Maker's stones in live copies. No useful card requires another.
    pub live_stones: Plane,
    /// No claim outside these cells brings Maker nearer to a live copy.
    pub useful: Plane,
    /// Breaker's copies, in the strong game.
    pub rival: Option<Rival>,
    /// Whether Breaker wins by the Erdős–Selfridge criterion, or by building.
    pub hopeless: bool,
    pub to_move: Player,
    pub claims_left: u32,
}

impl Survey {
    pub fn new(game: &Game) -> Self {
        let mut orientations: Vec<Vec<Spot>> = Vec::new();
        for cells in game.orientations() {
            let bounds = Bounds::around(cells.iter().copied()).expect("a shape has cells");
            let to_corner = bounds.to_corner(Symmetry::default());
            let spots: Vec<Spot> = cells.iter().map(|&cell| Spot::at(to_corner.apply(cell))).collect();
            let is_same = |known: &Vec<Spot>| {
                known.len() == spots.len() && known.iter().all(|spot| spots.contains(spot))
            };
            if !orientations.iter().any(is_same) {
                orientations.push(spots);
            }
        }
        Self {
            rival: game.both_build().then(|| Rival::new(game, &orientations)),
            orientations,
            copies: Vec::new(),
            empty: Vec::new(),
            live_stones: Plane::EMPTY,
            useful: Plane::EMPTY,
            hopeless: false,
            to_move: Player::Maker,
            claims_left: 0,
        }
    }

    pub fn pursuit(&self) -> Option<&dyn Pursuit> {
        self.rival.as_ref().map(|rival| rival as _)
    }

    /// Brings only Breaker's copies up to date.
    pub fn take_rival(&mut self, position: &Position) -> Option<&dyn Pursuit> {
        self.rival.as_mut()?.take(position);
        self.pursuit()
    }

    /// Finds the live copies. That is all that matching needs.
    pub fn take(&mut self, position: &Position) {
        widest(
            #[inline(always)]
            || self.take_inlined(position),
        );
    }

    #[inline(always)]
    fn take_inlined(&mut self, position: &Position) {
        (self.to_move, self.claims_left) = (position.to_move, position.claims_left);
        self.copies.clear();
        self.empty.clear();
        let mut live_cells = Plane::EMPTY;
        let (mut danger, open, maker) = (0.0, position.open.sliding(), position.maker.sliding());
        for (orientation, steps) in (0..).zip(&self.orientations) {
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
                let copy = LiveCopy::at(corner, orientation, steps, &position.maker);
                let missing = size - copy.owned.count_ones();
                if missing <= position.claims_left {
                    danger += 1.0 / (1_u64 << missing) as f32;
                    in_reach.insert(corner);
                    self.copies.push(copy);
                }
            }
            let in_reach = in_reach.sliding();
            for &step in steps {
                live_cells = live_cells | Plane(in_reach.pushed(step, 0));
            }
        }
        self.live_stones = live_cells & position.maker;
        let from_nothing = self.orientations.iter().any(|steps| steps.len() as u32 <= position.claims_left);
        self.useful = if from_nothing { position.open } else { live_cells };
        self.hopeless = danger < if position.to_move == Player::Maker { 0.5 } else { 1.0 };
        if let Some(rival) = &mut self.rival {
            rival.take(position);
            self.hopeless |= rival.fewest_lacking() <= u32::from(position.to_move == Player::Breaker);
            // A stone that only blocks may be required too.
            self.live_stones = position.maker;
            if position.to_move == Player::Maker {
                self.useful = rival.claims(self.useful);
            }
        }
    }
}
