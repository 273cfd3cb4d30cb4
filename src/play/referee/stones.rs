//! A set of cells anywhere on the plane.

use bitvec::prelude::{BitArr, BitArray};
use rustc_hash::FxHashSet;

use crate::grid::Cell;

/// The side of the window. It holds any envelope, with room around it.
const SIDE: u32 = 128;

/// One bit for each cell of a window where play is expected, and a hash set for the rest.
#[derive(Clone, Debug)]
pub(in crate::play) struct Stones {
    corner: Cell,
    window: BitArr!(for (SIDE * SIDE) as usize),
    far: FxHashSet<Cell>,
}

impl Stones {
    /// The empty set, fastest for the 64×64 cells that start at `corner` and those near them.
    pub fn near(corner: Cell) -> Self {
        let margin = SIDE as i32 / 4;
        let corner = Cell::new(corner.x - margin, corner.y - margin);
        Self { corner, window: BitArray::ZERO, far: FxHashSet::default() }
    }

    #[inline]
    fn bit(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.wrapping_sub(self.corner.x) as u32, cell.y.wrapping_sub(self.corner.y) as u32);
        (x | y < SIDE).then(|| (x * SIDE + y) as usize)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        match self.bit(cell) {
            Some(bit) => self.window[bit],
            None => self.contains_far(cell),
        }
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, member: bool) {
        match self.bit(cell) {
            Some(bit) => self.window.set(bit, member),
            None => self.set_far(cell, member),
        }
    }

    #[cold]
    fn contains_far(&self, cell: Cell) -> bool {
        self.far.contains(&cell)
    }

    #[cold]
    fn set_far(&mut self, cell: Cell, member: bool) {
        if member {
            self.far.insert(cell);
        } else {
            self.far.remove(&cell);
        }
    }
}
