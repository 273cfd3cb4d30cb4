//! Sets of small numbers, which stand for the cells or the copies of one board.

use smallvec::{SmallVec, smallvec};

/// A set of numbers below a fixed limit. Sets that meet in one operation have the same limit.
/// Those of Snaky on a 10×10 board need no heap.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits(pub SmallVec<[u64; 7]>);

// The derived one copies word by word.
impl Clone for Bits {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

/// The places of a word's set bits, lowest first.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

impl Bits {
    pub fn empty(limit: usize) -> Self {
        Self(smallvec![0; limit.div_ceil(64)])
    }

    pub fn of(limit: usize, numbers: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(limit);
        let words = &mut set.0[..];
        numbers.into_iter().for_each(|number| words[number / 64] |= 1 << (number % 64));
        set
    }

    /// Whether the number is new.
    pub fn insert(&mut self, number: usize) -> bool {
        let new = !self.contains(number);
        self.0[number / 64] |= 1 << (number % 64);
        new
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }

    /// Replaces this set by a formula in it and another, such as `|own, other| own | other`.
    pub fn update(&mut self, other: &Self, formula: impl Fn(u64, u64) -> u64) {
        self.update_with_two(other, other, |own, other, _| formula(own, other));
    }

    /// The same with two others.
    pub fn update_with_two(&mut self, first: &Self, second: &Self, formula: impl Fn(u64, u64, u64) -> u64) {
        for ((own, &first), &second) in self.0.iter_mut().zip(&first.0).zip(&second.0) {
            *own = formula(*own, first, second);
        }
    }
}
