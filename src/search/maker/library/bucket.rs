//! A bucket: the cards that share one requirement, in one orientation. This finds those whose envelopes miss Breaker's stones.
//!
//! A window of cells around the requirement's first cell, the anchor, rejects most of the others.

use crate::grid::{Cell, Symmetry};
use crate::kernel::{NodeId, ones};

pub(crate) const WINDOW_SIDE: i32 = 11;
const WINDOW_CELLS: usize = (WINDOW_SIDE * WINDOW_SIDE) as usize;
/// Where the anchor lies in the window. It is the leftmost cell of its requirement.
const WINDOW_ANCHOR: Cell = Cell::new(3, 5);
/// The 5×5 cells just right of the anchor, which most envelopes need.
const WINDOW_MIDDLE: u128 = {
    let (column, side) = (0b1_1111 << (WINDOW_ANCHOR.y - 2), WINDOW_SIDE);
    (column | column << side | column << (2 * side) | column << (3 * side) | column << (4 * side))
        << (4 * side)
};
/// A bucket of this many cards is worth the memory of a table.
const TABLE_FROM: usize = 24;

/// Two words, as a `u128` would be padded to its alignment.
#[derive(Clone, Copy)]
pub(crate) struct Window([u64; 2]);

/// One orientation of a card.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub window: Window,
    pub node: NodeId,
    /// Where the envelope starts in the list of all columns.
    pub first_column: u32,
    pub height: u16,
    pub symmetry: Symmetry,
    pub size: [u8; 2],
    /// The anchor's place in the envelope's box.
    pub anchor: [u8; 2],
}

#[derive(Default)]
pub(crate) struct Bucket {
    entries: Vec<Entry>,
    /// A row of bits for each cell of the window: the entries that need it.
    table: Box<[u64]>,
}

/// The numbers of the cells in a window's bits.
fn cells(bits: u128) -> impl Iterator<Item = usize> {
    ones(bits as u64).chain(ones((bits >> 64) as u64).map(|cell| cell + 64))
}

impl Window {
    pub const WHOLE: Self = Self([u64::MAX; 2]);

    /// The cells of `columns` around `anchor`. Those beyond the columns are not in it.
    #[inline(always)]
    pub fn around(columns: &[u32], anchor: Cell) -> Self {
        let mut bits = 0_u128;
        for x in 0..WINDOW_SIDE {
            let column = columns.get((anchor.x - WINDOW_ANCHOR.x + x) as usize).copied().unwrap_or(0);
            let part = u64::from(column) << WINDOW_ANCHOR.y >> anchor.y & ((1 << WINDOW_SIDE) - 1);
            bits = bits << WINDOW_SIDE | u128::from(part);
        }
        Self([bits as u64, (bits >> 64) as u64])
    }

    fn bits(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    pub fn intersection(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        self.bits() & !other.bits() == 0
    }
}

impl Entry {
    #[inline(always)]
    pub fn columns<'a>(&self, columns: &'a [u32]) -> &'a [u32] {
        &columns[self.first_column as usize..][..self.size[0].into()]
    }

    /// Whether this card fits wherever the other, which has the same requirement, does.
    #[inline]
    pub fn dominates(&self, other: &Self, columns: &[u32]) -> bool {
        let inside = |axis: usize| {
            self.anchor[axis] <= other.anchor[axis]
                && self.size[axis] - self.anchor[axis] <= other.size[axis] - other.anchor[axis]
        };
        self.window.is_subset(other.window) && self.height <= other.height && inside(0) && inside(1) && {
            let theirs = &other.columns(columns)[usize::from(other.anchor[0] - self.anchor[0])..];
            self.columns(columns)
                .iter()
                .zip(theirs)
                .all(|(ours, theirs)| ours << (other.anchor[1] - self.anchor[1]) & !theirs == 0)
        }
    }
}

impl Bucket {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn push(&mut self, entry: Entry) {
        // Most requirements have one card, and a vector would make room for four.
        self.entries.reserve_exact(usize::from(self.entries.len() < 4));
        self.entries.push(entry);
        if self.entries.len() >= TABLE_FROM && self.entries.len() > 64 * self.words() {
            self.table = vec![0; WINDOW_CELLS * (self.entries.len() * 5 / 4).div_ceil(64)].into();
            (0..self.entries.len() - 1).for_each(|index| self.toggle(index));
        }
        self.toggle(self.entries.len() - 1);
    }

    pub fn remove_if(&mut self, needless: impl Fn(&Entry) -> bool) {
        for index in (0..self.entries.len()).rev() {
            if needless(&self.entries[index]) {
                let last = self.entries.len() - 1;
                self.toggle(last);
                if index < last {
                    self.toggle(index);
                    self.entries.swap(index, last);
                    self.toggle(index);
                }
                self.entries.pop();
            }
        }
    }

    /// Reads what a query will start with, unless that depends on the query.
    pub fn first_read(&self) -> NodeId {
        self.entries.first().filter(|_| self.table.is_empty()).map_or(0, |entry| entry.node)
    }

    /// The length of a row of the table.
    fn words(&self) -> usize {
        self.table.len() / WINDOW_CELLS
    }

    /// Puts an entry in the table, if there is one, or takes it out.
    fn toggle(&mut self, index: usize) {
        let words = self.words();
        if words > 0 {
            let needed = cells(self.entries[index].window.bits());
            needed.for_each(|cell| self.table[cell * words + index / 64] ^= 1 << (index % 64));
        }
    }

    /// Calls `found` for each entry that needs no cell of the window but the `open` ones. `barred` is room to work in.
    #[inline(always)]
    pub fn within<'a>(&'a self, open: Window, barred: &mut Vec<u64>, mut found: impl FnMut(&'a Entry)) {
        if self.table.is_empty() {
            return self.entries.iter().filter(|entry| entry.window.is_subset(open)).for_each(found);
        }
        let (blocked, words, count) =
            (!open.bits() & ((1 << WINDOW_CELLS) - 1), self.words(), self.entries.len());
        barred.clear();
        barred.resize(count / 64, 0);
        barred.extend((count % 64 > 0).then_some(u64::MAX << (count % 64)));
        for part in [blocked & WINDOW_MIDDLE, blocked & !WINDOW_MIDDLE] {
            for needing in cells(part).map(|cell| &self.table[cell * words..]) {
                barred.iter_mut().zip(needing).for_each(|(barred, needing)| *barred |= needing);
            }
            if barred.iter().all(|&word| word == u64::MAX) {
                return;
            }
        }
        for (&barred, entries) in barred.iter().zip(self.entries.chunks(64)) {
            ones(!barred).for_each(|index| found(&entries[index]));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_table_finds_what_a_scan_finds_through_additions_and_removals() {
        let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut window = |density: f64| {
            let columns = [(); 11]
                .map(|()| (0..11).fold(0, |column, y| column | u32::from(random.random_bool(density)) << y));
            Window::around(&columns, WINDOW_ANCHOR)
        };
        let (mut bucket, mut hits) = (Bucket::default(), 0);
        for node in 0..400 {
            let (symmetry, size, anchor) = (Symmetry::default(), [1; 2], [0; 2]);
            bucket.push(Entry {
                window: window(0.2),
                node,
                first_column: 0,
                height: 1,
                symmetry,
                size,
                anchor,
            });
            bucket.remove_if(|entry| node % 10 == 0 && entry.node % 37 == node % 37);
            let (open, mut found) = (window(0.93), Vec::new());
            bucket.within(open, &mut Vec::new(), |entry| found.push(entry.node));
            let scanned = bucket.entries().iter().filter(|entry| entry.window.is_subset(open));
            assert!(scanned.map(|entry| entry.node).eq(found.iter().copied()));
            hits += found.len();
        }
        assert!(hits > 1000 && bucket.words() > 2);
    }
}
