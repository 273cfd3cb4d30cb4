//! A set of the cells of one of Morris's boards, cheap to copy and to hash.

use std::ops::{BitAnd, BitOr, Sub};

/// Cells are numbered by a byte.
pub(super) const MAX_CELLS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Mask([u64; MAX_CELLS / 64]);

impl Mask {
    pub fn insert(&mut self, cell: u8) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    /// It chooses among whole words, since a store to one of them would stall the next load of all.
    pub fn with(self, cell: u8) -> Self {
        let bit = |index: usize| u64::from(index == usize::from(cell / 64)) << (cell % 64);
        self | Self(std::array::from_fn(bit))
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn contains(&self, cell: u8) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let (index, word) = (0..).zip(&mut self.0).find(|(_, word)| **word != 0)?;
            let lowest = 64 * index + word.trailing_zeros() as u8;
            *word &= *word - 1;
            Some(lowest)
        })
    }

    fn zip(self, other: Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| merge(self.0[index], other.0[index])))
    }
}

impl FromIterator<u8> for Mask {
    fn from_iter<I: IntoIterator<Item = u8>>(cells: I) -> Self {
        let mut mask = Self::default();
        cells.into_iter().for_each(|cell| mask.insert(cell));
        mask
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |own, other| own | other)
    }
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |own, other| own & other)
    }
}

impl Sub for Mask {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }
}
