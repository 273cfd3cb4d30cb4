//! Sets of board cells, built cell by cell, so that they owe nothing to the kernel's set operations.

use smallvec::{SmallVec, smallvec};

use crate::grid::{Bounds, Cell};

/// Numbers the cells of a box. One more number stands for all the cells outside it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    corner: Cell,
    width: u32,
    height: u32,
}

/// A set of a [`Frame`]'s numbers. Five words hold a 17×17 frame.
#[derive(Clone)]
pub(super) struct Mask(SmallVec<[u64; 5]>);

impl Frame {
    pub fn new(bounds: Bounds) -> Self {
        Self { corner: bounds.min, width: bounds.size().width, height: bounds.size().height }
    }

    #[inline]
    pub fn outside(self) -> usize {
        (self.width * self.height) as usize
    }

    #[inline]
    pub fn number(self, cell: Cell) -> usize {
        let (x, y) = ((cell.x - self.corner.x) as u32, (cell.y - self.corner.y) as u32);
        if x < self.width && y < self.height { (x * self.height + y) as usize } else { self.outside() }
    }

    /// `None` outside the box.
    pub fn index(self, cell: Cell) -> Option<usize> {
        Some(self.number(cell)).filter(|&number| number != self.outside())
    }

    pub fn cell(self, number: usize) -> Cell {
        let (x, y) = (number as u32 / self.height, number as u32 % self.height);
        Cell::new(self.corner.x + x as i32, self.corner.y + y as i32)
    }

    pub fn words(self) -> usize {
        self.outside() / 64 + 1
    }

    #[inline]
    pub fn empty(self) -> Mask {
        Mask(smallvec![0; self.words()])
    }

    #[inline]
    pub fn mask(self, cells: impl Iterator<Item = Cell>) -> Mask {
        let mut mask = self.empty();
        cells.for_each(|cell| mask.insert(self.number(cell)));
        mask
    }
}

impl Mask {
    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// The least number that is in this set and not in the other.
    #[inline]
    pub fn first_not_in(&self, other: &Self) -> Option<usize> {
        let words = self.0.iter().zip(&other.0).map(|(ours, theirs)| ours & !theirs);
        words
            .enumerate()
            .find(|&(_, word)| word != 0)
            .map(|(at, word)| 64 * at + word.trailing_zeros() as usize)
    }

    /// Adds every number of the frame that is not in the other set.
    pub fn add_all_but(&mut self, other: &Self, frame: Frame) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= !theirs);
        self.0[frame.words() - 1] &= u64::MAX >> (63 - frame.outside() % 64);
    }

    /// Makes this set `start` ∪ (`more` − `except`).
    #[inline]
    pub fn assign(&mut self, start: &Self, more: &Self, except: &Self) {
        for (((ours, start), more), except) in self.0.iter_mut().zip(&start.0).zip(&more.0).zip(&except.0) {
            *ours = start | more & !except;
        }
    }

    #[inline]
    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }
}
