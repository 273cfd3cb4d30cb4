//! The algebra of boxes and sets that reports, play and search need, and the kernel does not.

use super::{Bounds, Cell, CellSet, Placement, Size};
use crate::kernel::cells::{overlay, tile_counts};

impl Cell {
    /// The four cells that it touches.
    pub(crate) fn neighbours(self) -> [Self; 4] {
        [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(right, up)| Self::new(self.x + right, self.y + up))
    }
}

impl Size {
    pub(crate) fn holds(self, inner: Self) -> bool {
        inner.width <= self.width && inner.height <= self.height
    }

    pub(crate) fn longer_side(self) -> u32 {
        self.width.max(self.height)
    }

    pub(crate) fn turned(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

impl Bounds {
    /// The box with `margin` more cells on each side.
    pub fn widened(self, margin: i32) -> Self {
        Self {
            min: Cell::new(self.min.x - margin, self.min.y - margin),
            max: Cell::new(self.max.x + margin, self.max.y + margin),
        }
    }
}

impl CellSet {
    /// The set of these cells, or `None` if they pass the limits of a set.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell, IntoIter: Clone>) -> Option<Self> {
        let cells = cells.into_iter();
        let frame = Bounds::around(cells.clone()).unwrap_or(Bounds::at(Cell::default()));
        let mut set = Self::empty_in(frame).ok()?;
        cells.for_each(|cell| set.set(cell, true));
        Some(set)
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.tiles.iter().map(|tile| tile.count_ones() as usize).sum()
    }

    /// The number of cells that another set with the same frame lacks.
    pub(crate) fn len_without(&self, other: &Self) -> usize {
        self.tiles.iter().zip(&other.tiles).map(|(ours, theirs)| (ours & !theirs).count_ones() as usize).sum()
    }

    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.tiles.iter().all(|&tile| tile == 0)
    }

    /// The image of the set, or `None` if that passes the limits of a set.
    pub fn placed(&self, placement: Placement) -> Option<Self> {
        Self::unite([(self, placement)])
    }

    /// The cells of either set, or `None` if they pass the limits of a set.
    pub fn union(&self, other: &Self) -> Option<Self> {
        if self.frame != other.frame {
            return Self::unite([(self, Placement::IDENTITY), (other, Placement::IDENTITY)]);
        }
        Some(self.zip_with(other, |ours, theirs| ours | theirs))
    }

    /// The cells of both sets.
    pub fn intersection(&self, other: &Self) -> Self {
        self.zip_with(other, |ours, theirs| ours & theirs)
    }

    /// The cells of this set that are not in the other.
    pub fn difference(&self, other: &Self) -> Self {
        self.zip_with(other, |ours, theirs| ours & !theirs)
    }

    /// Whether every cell of this set is in the other.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.difference(other).is_empty()
    }

    fn unite<const N: usize>(sets: [(&Self, Placement); N]) -> Option<Self> {
        let pairs = sets.iter().map(|&(set, placement)| ([set, set], placement));
        overlay(None, pairs, |placed| placed.unions).ok().map(|[_, union]| union).or_else(|| {
            // A frame may be loose, and pass a limit that the cells themselves keep.
            let mut cells = Vec::new();
            for (set, Placement { symmetry, shift }) in sets {
                let turned = set.iter().map(|cell| symmetry.apply(cell));
                cells.extend(
                    turned.map(|cell| {
                        Cell::new(cell.x.saturating_add(shift.x), cell.y.saturating_add(shift.y))
                    }),
                );
            }
            Self::from_cells(cells)
        })
    }

    /// Merges each tile with the same cells of `other`. `merge` must keep the result in this frame.
    #[inline]
    fn zip_with(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        let mut merged = self.clone();
        if self.frame == other.frame {
            merged
                .tiles
                .iter_mut()
                .zip(&other.tiles)
                .for_each(|(ours, &theirs)| *ours = merge(*ours, theirs));
            return merged;
        }
        let (x, y) = (self.frame.min.x - other.frame.min.x, self.frame.min.y - other.frame.min.y);
        for (column, tiles) in (0..).zip(merged.tiles.chunks_mut(tile_counts(self.frame).1)) {
            for (row, tile) in (0..).zip(tiles) {
                *tile = merge(*tile, other.window(x + 8 * column, y + 8 * row));
            }
        }
        merged
    }

    /// The 8×8 cells that start `x` columns and `y` rows from the frame's corner, as a tile.
    #[inline]
    fn window(&self, x: i32, y: i32) -> u64 {
        let (columns, rows) = tile_counts(self.frame);
        let tile = |column: i32, row: i32| {
            let (column, row) = (column as usize, row as usize);
            if column < columns && row < rows { self.tiles[column * rows + row] } else { 0 }
        };
        let row_of_tiles = |row: i32| {
            ((u128::from(tile((x >> 3) + 1, row)) << 64 | u128::from(tile(x >> 3, row))) >> ((x & 7) * 8))
                as u64
        };
        let from_below = (0xff >> (y & 7)) * 0x0101_0101_0101_0101_u64;
        (row_of_tiles(y >> 3) >> (y & 7) & from_below)
            | (row_of_tiles((y >> 3) + 1) << (8 - (y & 7)) & !from_below)
    }
}

impl serde::Serialize for Size {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.width, self.height].serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Size {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[u32; 2]>::deserialize(deserializer).map(|[width, height]| Self { width, height })
    }
}

impl serde::Serialize for CellSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
