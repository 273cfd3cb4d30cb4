//! The search's own bitboard: a fixed frame of 32×32 cells, one word for each column.

use std::ops::{BitAnd, BitOr, Not};

use wide::u32x8;

use crate::grid::{Cell, CellSet, Placement};

pub(crate) const SIDE: usize = 32;

/// A cell of the frame. Spots are ordered as their cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot(u16);

impl Spot {
    pub const COUNT: usize = SIDE * SIDE;
    /// The far corner, which is a wall in every position that a user can ask about.
    pub const OUT_OF_REACH: Self = Self(Self::COUNT as u16 - 1);

    /// The spot of a cell that is known to lie in the frame.
    #[inline(always)]
    pub fn at(cell: Cell) -> Self {
        debug_assert!(Self::try_at(cell).is_some());
        Self((cell.x * SIDE as i32 + cell.y) as u16)
    }

    pub fn try_at(cell: Cell) -> Option<Self> {
        let range = 0..SIDE as i32;
        (range.contains(&cell.x) && range.contains(&cell.y))
            .then(|| Self((cell.x * SIDE as i32 + cell.y) as u16))
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::new((self.index() / SIDE) as i32, (self.index() % SIDE) as i32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The spot that lies from this one as `step` lies from the origin.
    #[inline(always)]
    pub fn plus(self, step: Self) -> Self {
        Self(self.0 + step.0)
    }
}

/// A set of spots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Plane(pub [u32; SIDE]);

impl Plane {
    pub const EMPTY: Self = Self([0; SIDE]);

    #[inline(always)]
    fn zip(self, other: Self, merge: impl Fn(u32x8, u32x8) -> u32x8) -> Self {
        let (a, b): ([u32x8; 4], [u32x8; 4]) = (bytemuck::cast(self.0), bytemuck::cast(other.0));
        Self(bytemuck::cast([merge(a[0], b[0]), merge(a[1], b[1]), merge(a[2], b[2]), merge(a[3], b[3])]))
    }

    #[inline(always)]
    pub fn contains(&self, spot: Spot) -> bool {
        self.0[spot.index() / SIDE] >> (spot.index() % SIDE) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, spot: Spot) {
        self.0[spot.index() / SIDE] |= 1 << (spot.index() % SIDE);
    }

    #[inline(always)]
    pub fn with(mut self, spot: Spot) -> Self {
        self.insert(spot);
        self
    }

    #[inline(always)]
    pub fn remove(&mut self, spot: Spot) {
        self.0[spot.index() / SIDE] &= !(1 << (spot.index() % SIDE));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let [a, b, c, d]: [u32x8; 4] = bytemuck::cast(self.0);
        a | b | c | d == u32x8::ZERO
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    #[inline(always)]
    pub fn iter(&self) -> Spots<'_> {
        let columns = (0..SIDE).fold(0, |columns, x| columns | u32::from(self.0[x] != 0) << x);
        Spots { plane: self, columns, x: 0, column: 0 }
    }

    /// The image of a card's set, but for what falls outside the frame.
    pub fn of(set: &CellSet, placement: Placement) -> Self {
        set.iter().filter_map(|cell| Spot::try_at(placement.apply(cell))).collect()
    }

    /// The image of the set, but for what falls outside the frame.
    pub fn placed(&self, placement: Placement) -> Self {
        self.iter().filter_map(|spot| Spot::try_at(placement.apply(spot.cell()))).collect()
    }

    #[inline(always)]
    pub fn sliding(&self) -> Sliding {
        Sliding(bytemuck::cast([[0; SIDE], self.0, [0; SIDE]]))
    }
}

/// A plane between two empty ones, which is quick to shift many times.
pub(crate) struct Sliding([u32; 3 * SIDE]);

impl Sliding {
    /// The spots `p` for which `p + step` is in the set.
    #[inline(always)]
    pub fn pulled(&self, step: Spot) -> Plane {
        let moved = Plane(self.columns(SIDE + step.index() / SIDE));
        moved.zip(moved, |columns, _| columns >> step.cell().y)
    }

    /// Some columns, from `first` on, of the spots `p + step` for `p` in the set.
    #[inline(always)]
    pub fn pushed<const COUNT: usize>(&self, step: Spot, first: usize) -> [u32; COUNT] {
        let mut moved = self.columns(SIDE + first - step.index() / SIDE);
        for column in &mut moved {
            *column <<= step.index() % SIDE;
        }
        moved
    }

    #[inline(always)]
    fn columns<const COUNT: usize>(&self, first: usize) -> [u32; COUNT] {
        *self.0[first..].first_chunk().expect("a step is within the frame")
    }
}

#[derive(Clone)]
pub(crate) struct Spots<'a> {
    plane: &'a Plane,
    columns: u32,
    x: u32,
    column: u32,
}

impl Iterator for Spots<'_> {
    type Item = Spot;

    #[inline(always)]
    fn next(&mut self) -> Option<Spot> {
        if self.column == 0 {
            self.x = self.columns.trailing_zeros();
            self.column = *self.plane.0.get(self.x as usize)?;
            self.columns &= self.columns - 1;
        }
        let y = self.column.trailing_zeros();
        self.column &= self.column - 1;
        Some(Spot((self.x * SIDE as u32 + y) as u16))
    }
}

impl FromIterator<Spot> for Plane {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut plane = Self::EMPTY;
        spots.into_iter().for_each(|spot| plane.insert(spot));
        plane
    }
}

impl BitAnd for Plane {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, BitAnd::bitand)
    }
}

impl BitOr for Plane {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, BitOr::bitor)
    }
}

impl Not for Plane {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |columns, _| !columns)
    }
}
