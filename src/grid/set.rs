//! Sets of cells as 8×8 tiles of bits, and the one routine that places, unites and intersects them.

use smallvec::{SmallVec, smallvec};
use wide::u64x2;

use super::{Bounds, Cell, Placement, Symmetry};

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
    pub(super) frame: Bounds,
    /// The frame, cut into tiles from its lower-left corner, column by column.
    /// Bit `8x + y` of a tile is its cell (x, y).
    pub(super) tiles: SmallVec<[u64; 4]>,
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

#[inline]
pub(super) fn tile_counts(frame: Bounds) -> (usize, usize) {
    (((frame.max.x - frame.min.x) >> 3) as usize + 1, ((frame.max.y - frame.min.y) >> 3) as usize + 1)
}

/// The index of the tile that holds a cell of the frame, and the cell's bit in it.
#[inline]
fn locate(frame: Bounds, cell: Cell) -> (usize, u64) {
    assert!(frame.contains(cell));
    let (x, y) = ((cell.x - frame.min.x) as usize, (cell.y - frame.min.y) as usize);
    (x / 8 * tile_counts(frame).1 + y / 8, 1 << (x % 8 * 8 + y % 8))
}

#[inline]
fn within(cell: Cell, limit: i32) -> bool {
    (-limit..=limit).contains(&cell.x) && (-limit..=limit).contains(&cell.y)
}

#[inline]
fn check_frame(frame: Bounds) -> Result<(), OutOfRange> {
    if !within(frame.min, MAX_COORDINATE) || !within(frame.max, MAX_COORDINATE) {
        return Err(OutOfRange::Coordinate);
    }
    let size = frame.size();
    if size.width.max(size.height) > MAX_EXTENT { Err(OutOfRange::Extent) } else { Ok(()) }
}

/// Places pairs of sets (Aᵢ, Tᵢ), and returns (⋃Aᵢ ∪ ⋂Tᵢ) − P and ⋃Tᵢ ∪ P, where P is the
/// pivot if there is one. There must be at least one pair.
///
/// The two sets of a pair share a frame, so they travel as the two lanes of one vector. The results
/// share one too: the smallest that holds the pivot and every placed frame.
#[inline(always)]
pub(crate) fn overlay<'a>(
    pivot: Option<Cell>,
    pairs: impl Iterator<Item = ([&'a CellSet; 2], Placement)> + Clone,
) -> Result<[CellSet; 2], OutOfRange> {
    let mut frame = pivot.map(Bounds::at);
    for ([_, outer], placement) in pairs.clone() {
        // A longer shift leaves the range of coordinates anyway, and could overflow.
        if !within(placement.shift, 2 * MAX_COORDINATE) {
            return Err(OutOfRange::Coordinate);
        }
        let placed = outer.frame.placed(placement);
        frame = Some(frame.map_or(placed, |frame| frame.join(placed)));
    }
    let frame = frame.expect("there is a pair");
    check_frame(frame)?;
    let (columns, rows) = tile_counts(frame);
    Ok(match columns * rows {
        1 => overlay_on::<1>(frame, pivot, pairs),
        2 => overlay_on::<2>(frame, pivot, pairs),
        3..=4 => overlay_on::<4>(frame, pivot, pairs),
        5..=16 => overlay_on::<16>(frame, pivot, pairs),
        _ => overlay_on::<64>(frame, pivot, pairs),
    })
}

/// [`overlay`] on a frame of at most `N` tiles. A constant `N` lets the compiler unroll the loops.
#[inline(always)]
fn overlay_on<'a, const N: usize>(
    frame: Bounds,
    pivot: Option<Cell>,
    pairs: impl Iterator<Item = ([&'a CellSet; 2], Placement)>,
) -> [CellSet; 2] {
    let (mut union, mut common) = ([u64x2::ZERO; N], [!u64x2::ZERO; N]);
    for (pair, placement) in pairs {
        let placed = place::<N>(pair, placement, frame);
        for tile in 0..N {
            union[tile] |= placed[tile];
            common[tile] &= placed[tile];
        }
    }
    let (columns, rows) = tile_counts(frame);
    let (pivot_tile, pivot_bit) = pivot.map_or((0, 0), |pivot| locate(frame, pivot));
    let pivot = |tile: usize| if tile == pivot_tile { pivot_bit } else { 0 };
    let inner = |tile: usize| (union[tile].as_array()[0] | common[tile].as_array()[1]) & !pivot(tile);
    let outer = |tile: usize| union[tile].as_array()[1] | pivot(tile);
    [
        CellSet { frame, tiles: collect::<N>(columns * rows, inner) },
        CellSet { frame, tiles: collect::<N>(columns * rows, outer) },
    ]
}

/// The first `count` of `N` tiles. Filling the whole inline buffer is much faster than a loop.
#[inline(always)]
fn collect<const N: usize>(count: usize, tile: impl Fn(usize) -> u64) -> SmallVec<[u64; 4]> {
    if N <= 4 {
        SmallVec::from_buf_and_len(std::array::from_fn(|index| tile(index % N)), count)
    } else {
        SmallVec::from_vec((0..count).map(tile).collect())
    }
}

/// The tiles of a placed pair, cut by a `frame` that holds it.
#[inline(always)]
fn place<const N: usize>([inner, outer]: [&CellSet; 2], placement: Placement, frame: Bounds) -> [u64x2; N] {
    debug_assert_eq!(inner.frame, outer.frame);
    // Where the first tile lands. The others land whole tiles away from it.
    let corner = outer.frame.min;
    let first = Bounds { min: corner, max: Cell::new(corner.x + 7, corner.y + 7) }.placed(placement).min;
    let (x, y) = (first.x - frame.min.x, first.y - frame.min.y);
    if N == 1 {
        // Every cell lands in the one tile, so all bits move by the same distance.
        let tile = turn(u64x2::from_array([inner.tiles[0], outer.tiles[0]]), placement.symmetry);
        return [u64x2::from_array(tile.to_array().map(|lane| lane.rotate_left((8 * x + y) as u32))); N];
    }
    let (right, up) = ((x & 7) as u32 * 8, (y & 7) as u32);
    let stays_below = u64x2::splat((0xff >> up) * 0x0101_0101_0101_0101);
    let rows = tile_counts(frame).1 as i32;
    let index = |tile: Cell| tile.x * rows + tile.y;
    let [next_column, next_row] =
        [Cell::new(1, 0), Cell::new(0, 1)].map(|step| index(placement.symmetry.apply(step)));

    let mut placed = [u64x2::ZERO; N];
    let source_rows = tile_counts(outer.frame).1 as i32;
    let (mut column_start, mut row) = (index(Cell::new(x >> 3, y >> 3)), 0);
    for (&inner, &outer) in inner.tiles.iter().zip(&outer.tiles) {
        let tile = turn(u64x2::from_array([inner, outer]), placement.symmetry);
        let (below, above) = ((tile & stays_below) << up, (tile & !stays_below) >> (8 - up));
        // A shifted tile overlaps four. A piece that falls outside the frame is empty, so it does
        // no harm wherever its wrapped index points.
        let mut add = |offset: i32, piece: u64x2| {
            placed[(column_start + row * next_row + offset) as usize % N] |= piece
        };
        add(0, below << right);
        add(1, above << right);
        add(rows, below >> 8 >> (56 - right));
        add(rows + 1, above >> 8 >> (56 - right));
        (column_start, row) =
            if row + 1 == source_rows { (column_start + next_column, 0) } else { (column_start, row + 1) };
    }
    placed
}

/// Applies a symmetry within a tile, by exchanging ever larger blocks of bits.
#[inline(always)]
fn turn(mut tile: u64x2, symmetry: Symmetry) -> u64x2 {
    let exchange = |tile: u64x2, distance: u32, mask: u64| {
        let differ = (tile ^ (tile >> distance)) & u64x2::splat(mask);
        tile ^ differ ^ (differ << distance)
    };
    if symmetry.negates_x() {
        tile = u64x2::from_array(tile.to_array().map(u64::swap_bytes));
    }
    if symmetry.negates_y() {
        tile = exchange(tile, 1, 0x5555_5555_5555_5555);
        tile = exchange(tile, 2, 0x3333_3333_3333_3333);
        tile = exchange(tile, 4, 0x0f0f_0f0f_0f0f_0f0f);
    }
    if symmetry.swaps() {
        tile = exchange(tile, 7, 0x00aa_00aa_00aa_00aa);
        tile = exchange(tile, 14, 0x0000_cccc_0000_cccc);
        tile = exchange(tile, 28, 0x0000_0000_f0f0_f0f0);
    }
    tile
}
