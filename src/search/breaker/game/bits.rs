//! Sets of cells or of copies, by their numbers on one board.

use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use smallvec::{SmallVec, smallvec};

/// A set of numbers below a size fixed when it is made. Sets that meet must be of one size.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Bits(SmallVec<[u64; 8]>);

impl Bits {
    pub fn empty(size: usize) -> Self {
        Self(smallvec![0; size.div_ceil(64)])
    }

    pub fn full(size: usize) -> Self {
        Self((0..size.div_ceil(64)).map(|word| u64::MAX >> (64 * word + 64).saturating_sub(size)).collect())
    }

    pub fn of(size: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(size);
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    pub fn from_words(words: &[u64]) -> Self {
        Self(SmallVec::from_slice(words))
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 != 0
    }

    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The number of members that `other` has too.
    pub fn shared(&self, other: &Self) -> usize {
        self.0.iter().zip(other.words()).map(|(ours, theirs)| (ours & theirs).count_ones() as usize).sum()
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(other.words()).all(|(ours, theirs)| ours & !theirs == 0)
    }

    pub fn and(&self, other: &Self) -> Self {
        let mut both = self.clone();
        both &= other;
        both
    }

    pub fn minus(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest -= other;
        rest
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }

    fn merge(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(other.words()).for_each(|(ours, &theirs)| *ours = operation(*ours, theirs));
    }
}

/// The places of a word's set bits, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

// The derived one copies word by word.
impl Clone for Bits {
    fn clone(&self) -> Self {
        Self::from_words(&self.0)
    }
}

impl BitAndAssign<&Self> for Bits {
    fn bitand_assign(&mut self, other: &Self) {
        self.merge(other, |ours, theirs| ours & theirs);
    }
}

impl BitOrAssign<&Self> for Bits {
    fn bitor_assign(&mut self, other: &Self) {
        self.merge(other, |ours, theirs| ours | theirs);
    }
}

impl SubAssign<&Self> for Bits {
    fn sub_assign(&mut self, other: &Self) {
        self.merge(other, |ours, theirs| ours & !theirs);
    }
}
