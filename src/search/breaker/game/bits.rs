//! What the search does with the kernel's sets of cells and of copies, beyond the kernel's own needs.

use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use crate::kernel::Bits;

impl Bits {
    pub(crate) fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The number of members that `other` has too.
    pub(crate) fn shared(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).map(|(ours, theirs)| (ours & theirs).count_ones() as usize).sum()
    }

    pub(crate) fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours & !theirs == 0)
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        let mut both = self.clone();
        both &= other;
        both
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest -= other;
        rest
    }
}

impl<Member: Into<usize>> Extend<Member> for Bits {
    fn extend<Members: IntoIterator<Item = Member>>(&mut self, members: Members) {
        members.into_iter().for_each(|member| _ = self.insert(member.into()));
    }
}

impl BitAndAssign<&Self> for Bits {
    fn bitand_assign(&mut self, other: &Self) {
        self.update(other, |ours, theirs| ours & theirs);
    }
}

impl BitOrAssign<&Self> for Bits {
    fn bitor_assign(&mut self, other: &Self) {
        self.update(other, |ours, theirs| ours | theirs);
    }
}

impl SubAssign<&Self> for Bits {
    fn sub_assign(&mut self, other: &Self) {
        self.update(other, |ours, theirs| ours & !theirs);
    }
}
