//! Positions in the search's frame.

use super::plane::{Plane, Spot};
use crate::grid::{Bounds, Symmetry};
pub(crate) use crate::kernel::Player;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub maker: Plane,
    /// The cells that Breaker does not own. A board's edge is a wall of Breaker's stones.
    pub open: Plane,
    /// Those stones that are no wall.
    pub breaker: Plane,
    /// In the strong game on a board that goes on beyond the frame, the most stones of Breaker's in one copy there.
    pub far: Option<u32>,
    pub to_move: Player,
    /// The claims within which Maker seeks to win,
    pub claims_left: u32,
    /// and the further ones that the question allows.
    pub spare_claims: u32,
    /// A hash of the stones alone.
    stones_key: u64,
}

/// Scrambles a number. The steps and constants are those of the SplitMix64 generator.
#[inline(always)]
pub(crate) fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl Position {
    /// Maker is to move.
    pub fn new(maker: Plane, open: Plane, claims_left: u32) -> Self {
        let stones_key =
            maker.0.iter().chain(&open.0).fold(0, |key, &column| scramble(key ^ u64::from(column)));
        Self {
            maker,
            open,
            breaker: Plane::EMPTY,
            far: None,
            to_move: Player::Maker,
            claims_left,
            spare_claims: 0,
            stones_key,
        }
    }

    /// The position of the strong game in which these of the closed cells are Breaker's to build with.
    pub fn with_rival(self, breaker: Plane, far: Option<u32>) -> Self {
        let stones_key =
            breaker.0.iter().fold(self.stones_key, |key, &column| scramble(key ^ u64::from(column)));
        Self { breaker, far, stones_key, ..self }
    }

    pub fn with_claims(self, claims_left: u32) -> Self {
        Self { claims_left, ..self }
    }

    /// The greatest height of a card that wins in time.
    #[inline(always)]
    pub fn claims_allowed(&self) -> u32 {
        self.claims_left + self.spare_claims
    }

    /// The position in which Maker keeps so many claims spare.
    pub fn sparing(self, spare_claims: u32) -> Self {
        Self { claims_left: self.claims_allowed() - spare_claims, spare_claims, ..self }
    }

    #[inline(always)]
    pub fn free(&self) -> Plane {
        self.open & !self.maker
    }

    /// The free cells, and the spot that stands for far replies where those matter.
    #[inline(always)]
    pub fn replies(&self) -> Plane {
        if self.far.is_some() { self.free().with(Spot::OUT_OF_REACH) } else { self.free() }
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        let far = u64::from(self.far.unwrap_or(0)) << 1;
        self.stones_key ^ scramble(u64::from(self.claims_left) << 32 | far | self.to_move as u64)
    }

    #[inline(always)]
    pub fn play(&mut self, spot: Spot) {
        self.toggle_key(spot);
        if self.to_move == Player::Maker {
            self.maker.insert(spot);
            (self.to_move, self.claims_left) = (Player::Breaker, self.claims_left - 1);
        } else if self.open.contains(spot) {
            self.open.remove(spot);
            self.breaker.insert(spot);
            self.to_move = Player::Maker;
        } else {
            (self.to_move, self.far) = (Player::Maker, self.far.map(|far| far + 1));
        }
    }

    /// Takes back the last move, which was at `spot`.
    #[inline(always)]
    pub fn undo(&mut self, spot: Spot) {
        if self.to_move == Player::Breaker {
            self.maker.remove(spot);
            (self.to_move, self.claims_left) = (Player::Maker, self.claims_left + 1);
        } else if self.breaker.contains(spot) {
            self.breaker.remove(spot);
            self.open.insert(spot);
            self.to_move = Player::Breaker;
        } else {
            (self.to_move, self.far) = (Player::Breaker, self.far.map(|far| far - 1));
        }
        self.toggle_key(spot);
    }

    #[inline(always)]
    fn toggle_key(&mut self, spot: Spot) {
        self.stones_key ^= scramble((spot.index() << 1 | self.to_move as usize) as u64);
    }

    /// Of some moves, only one of those that a symmetry of the position exchanges.
    pub fn distinct(&self, moves: Plane, game_is_strong: bool) -> Plane {
        let mut distinct = moves;
        let stones = if self.maker.is_empty() { &self.open } else { &self.maker };
        let Some(bounds) = Bounds::around(stones.iter().map(Spot::cell)) else { return distinct };
        let from_corner = bounds.to_corner(Symmetry::default()).inverse();
        for &symmetry in &Symmetry::ALL[1..] {
            let placement = from_corner.after(bounds.to_corner(symmetry));
            let image = |spot: Spot| Spot::try_at(placement.apply(spot.cell()));
            let keeps = |plane: &Plane| {
                plane.iter().all(|spot| image(spot).is_some_and(|image| plane.contains(image)))
            };
            if keeps(&self.maker) && keeps(&self.open) && (!game_is_strong || keeps(&self.breaker)) {
                let is_repeat =
                    |spot: Spot| image(spot).is_some_and(|image| image < spot && moves.contains(image));
                distinct = distinct.iter().filter(|&spot| !is_repeat(spot)).collect();
            }
        }
        distinct
    }
}
