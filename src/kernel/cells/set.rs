//! Sets of cells as 8×8 tiles of bits.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::{Bounds, Cell};

/// The most columns or rows that a set may span.
pub(crate) const MAX_EXTENT: u32 = 64;
/// The largest coordinate of a cell in a set, in either direction.
pub(crate) const MAX_COORDINATE: i32 = 1000;

/// A set would pass one of the two limits above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutOfRange {
    Extent,
    Coordinate,
}

/// A set of cells that spans at most 64×64, with coordinates within ±1,000.
#[derive(Clone)]
pub struct CellSet {
    /// A box that holds the set. It need not be the smallest.
    pub(crate) frame: Bounds,
    /// The frame, cut into tiles from its lower-left corner, column by column.
    /// Bit `8x + y` of a tile is its cell (x, y).
    pub(crate) tiles: SmallVec<[u64; 4]>,
}

impl CellSet {
    /// The empty set, with room for the cells of `frame`.
    pub(crate) fn empty_in(frame: Bounds) -> Result<Self, OutOfRange> {
        check_frame(frame)?;
        let (columns, rows) = tile_counts(frame);
        Ok(Self { frame, tiles: smallvec![0; columns * rows] })
    }

    pub(crate) fn frame(&self) -> Bounds {
        self.frame
    }

    /// The memory that the set takes outside itself, with the allocator's share.
    pub(crate) fn heap_bytes(&self) -> usize {
        if self.tiles.spilled() { 8 * self.tiles.len() + 16 } else { 0 }
    }

    /// Puts a cell of the frame in the set, or takes it out.
    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, member: bool) {
        let (tile, bit) = locate(self.frame, cell);
        self.tiles[tile] = if member { self.tiles[tile] | bit } else { self.tiles[tile] & !bit };
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.frame.contains(cell) && {
            let (tile, bit) = locate(self.frame, cell);
            self.tiles[tile] & bit != 0
        }
    }

    /// The cells, in (x, y) order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let (corner, rows) = (self.frame.min, tile_counts(self.frame).1);
        (0..self.frame.size().width as usize).flat_map(move |x| {
            let bytes = self.tiles[x / 8 * rows..][..rows].iter().map(|tile| tile >> (x % 8 * 8) & 0xff);
            let mut column = bytes.rev().fold(0, |column, byte| column << 8 | byte);
            std::iter::from_fn(move || {
                let y = (column != 0).then(|| column.trailing_zeros())?;
                column &= column - 1;
                Some(Cell::new(corner.x + x as i32, corner.y + y as i32))
            })
        })
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        if self.frame == other.frame { self.tiles == other.tiles } else { self.iter().eq(other.iter()) }
    }
}

impl Eq for CellSet {}

impl fmt::Debug for CellSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter().map(|cell| (cell.x, cell.y))).finish()
    }
}

#[inline]
pub(crate) fn tile_counts(frame: Bounds) -> (usize, usize) {
    (((frame.max.x - frame.min.x) >> 3) as usize + 1, ((frame.max.y - frame.min.y) >> 3) as usize + 1)
}

/// The index of the tile that holds a cell of the frame, and the cell's bit in it.
#[inline]
pub(super) fn locate(frame: Bounds, cell: Cell) -> (usize, u64) {
    assert!(frame.contains(cell));
    let (x, y) = ((cell.x - frame.min.x) as usize, (cell.y - frame.min.y) as usize);
    (x / 8 * tile_counts(frame).1 + y / 8, 1 << (x % 8 * 8 + y % 8))
}

#[inline]
pub(super) fn check_frame(frame: Bounds) -> Result<(), OutOfRange> {
    if !frame.min.is_within(MAX_COORDINATE) || !frame.max.is_within(MAX_COORDINATE) {
        return Err(OutOfRange::Coordinate);
    }
    let size = frame.size();
    if size.width.max(size.height) > MAX_EXTENT { Err(OutOfRange::Extent) } else { Ok(()) }
}
