//! What one query of the library saves the next, for the same position or a later one.
//!
//! Moves only take cells and time away, apart from Maker's new stones. So a card that fits later needs a new
//! stone, or has been entered since, or fitted before. Most paths of the trie lead to none of these.

use crate::grid::Cell;

/// The default rules out nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Memo {
    /// The index's clock at the query.
    time: u32,
    /// The marks of the stones that the fitting cards required,
    used: u32,
    /// and of those that Maker has claimed since.
    claimed: u32,
}

/// A stone's bit. Stones that share one only lengthen a query.
#[inline(always)]
pub(super) fn mark(stone: Cell) -> u32 {
    1 << ((stone.x * 6 + stone.y) & 31)
}

impl Memo {
    pub(super) fn new(time: u32, used: u32) -> Self {
        Self { time, used, claimed: 0 }
    }

    pub fn after_claim(self, stone: Cell) -> Self {
        Self { claimed: self.claimed | mark(stone), ..self }
    }

    #[inline(always)]
    pub(super) fn is_new(self, marks: u32) -> bool {
        marks & self.claimed != 0
    }

    /// Whether a card may fit that requires these stones, and was `entered` no later than this.
    #[inline(always)]
    pub(super) fn allows(self, marks: u32, entered: u32) -> bool {
        self.is_new(marks) || entered >= self.time || marks & !self.used == 0
    }
}
