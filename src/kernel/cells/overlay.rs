//! The one fast routine: it places pairs of sets, and unites and intersects them.

use smallvec::SmallVec;
use wide::u64x2;

use super::set::{check_frame, locate, tile_counts};
use super::{Bounds, Cell, CellSet, MAX_COORDINATE, OutOfRange, Placement, Symmetry};

/// The same 64 cells of each set that a rule may use, as bits. `|`, `&` and `!` are set operations.
#[derive(Clone, Copy)]
pub(crate) struct Overlay {
    /// Of the pairs' first sets, and of their second sets.
    pub unions: [u64; 2],
    pub intersections: [u64; 2],
    /// The set of the one extra cell, if there is one.
    pub cell: u64,
}

/// Places at least one pair of sets, and returns the two sets that `rule` makes of them. A rule
/// makes nothing out of empty sets.
///
/// The two sets of a pair share a frame, so they travel as the two lanes of one vector. The results
/// share one too: the smallest that holds the cell and every placed frame.
#[inline(always)]
pub(crate) fn overlay<'a>(
    cell: Option<Cell>,
    pairs: impl Iterator<Item = ([&'a CellSet; 2], Placement)> + Clone,
    rule: impl Fn(Overlay) -> [u64; 2],
) -> Result<[CellSet; 2], OutOfRange> {
    let mut frame = cell.map(Bounds::at);
    for ([_, outer], placement) in pairs.clone() {
        // A longer shift leaves the range of coordinates anyway, and could overflow.
        if !placement.shift.is_within(2 * MAX_COORDINATE) {
            return Err(OutOfRange::Coordinate);
        }
        let placed = outer.frame.placed(placement);
        frame = Some(frame.map_or(placed, |frame| frame.join(placed)));
    }
    let frame = frame.expect("there is a pair");
    check_frame(frame)?;
    let (columns, rows) = tile_counts(frame);
    Ok(match columns * rows {
        1 => overlay_on::<1>(frame, cell, pairs, rule),
        2 => overlay_on::<2>(frame, cell, pairs, rule),
        3..=4 => overlay_on::<4>(frame, cell, pairs, rule),
        5..=16 => overlay_on::<16>(frame, cell, pairs, rule),
        _ => overlay_on::<64>(frame, cell, pairs, rule),
    })
}

/// [`overlay`] on a frame of at most `N` tiles. A constant `N` lets the compiler unroll the loops.
#[inline(always)]
fn overlay_on<'a, const N: usize>(
    frame: Bounds,
    cell: Option<Cell>,
    pairs: impl Iterator<Item = ([&'a CellSet; 2], Placement)>,
    rule: impl Fn(Overlay) -> [u64; 2],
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
    let (cell_tile, cell_bit) = cell.map_or((0, 0), |cell| locate(frame, cell));
    let result = |tile: usize| {
        let cell = if tile == cell_tile { cell_bit } else { 0 };
        rule(Overlay { unions: union[tile].to_array(), intersections: common[tile].to_array(), cell })
    };
    [
        CellSet { frame, tiles: collect::<N>(columns * rows, |tile| result(tile)[0]) },
        CellSet { frame, tiles: collect::<N>(columns * rows, |tile| result(tile)[1]) },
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
