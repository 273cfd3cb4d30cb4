//! Cells of the square grid, and the motions that carry one to another.

use std::fmt;

/// A cell of the square grid. Cells are ordered by `x`, then by `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, growing to the right.
    pub x: i32,
    /// The row, growing upwards.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Whether neither coordinate is past ±`limit`.
    #[inline]
    pub(crate) fn is_within(self, limit: i32) -> bool {
        (-limit..=limit).contains(&self.x) && (-limit..=limit).contains(&self.y)
    }
}

/// The size of a board or of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

/// One of the eight symmetries of the square, numbered as in the `cards` format:
/// bit 2 negates x, bit 4 negates y, and then bit 1 swaps them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, by number. The first is the identity.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Its index in [`Symmetry::ALL`].
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn swaps(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub(crate) const fn negates_x(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline]
    pub(crate) const fn negates_y(self) -> bool {
        self.0 & 4 != 0
    }

    /// The image of a cell.
    #[inline]
    pub const fn apply(self, cell: Cell) -> Cell {
        let x = if self.negates_x() { -cell.x } else { cell.x };
        let y = if self.negates_y() { -cell.y } else { cell.y };
        if self.swaps() { Cell::new(y, x) } else { Cell::new(x, y) }
    }

    /// The symmetry that applies `first`, and then `self`.
    #[inline]
    pub(crate) fn after(self, first: Self) -> Self {
        // Moved in front of a swap, the two negations trade places.
        let negations = if first.swaps() { self.with_negations_swapped() } else { self };
        Self::ALL[first.number() ^ negations.number()]
    }

    #[inline]
    pub(crate) fn inverse(self) -> Self {
        if self.swaps() { self.with_negations_swapped() } else { self }
    }

    #[inline]
    fn with_negations_swapped(self) -> Self {
        Self::ALL[[0, 1, 4, 5, 2, 3, 6, 7][self.number()]]
    }
}

/// A symmetry followed by a shift. The default moves nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Placement {
    /// Applied first.
    pub symmetry: Symmetry,
    /// Added afterwards.
    pub shift: Cell,
}

impl Placement {
    /// The placement that moves nothing.
    pub const IDENTITY: Self = Self::new(Symmetry(0), Cell::new(0, 0));

    /// `symmetry`, and then `shift`.
    pub const fn new(symmetry: Symmetry, shift: Cell) -> Self {
        Self { symmetry, shift }
    }

    pub(crate) const fn shift_by(shift: Cell) -> Self {
        Self::new(Symmetry(0), shift)
    }

    /// The placement with this symmetry that carries `from` to `to`.
    #[inline]
    pub(crate) fn carrying(symmetry: Symmetry, from: Cell, to: Cell) -> Self {
        let turned = symmetry.apply(from);
        Self::new(symmetry, Cell::new(to.x - turned.x, to.y - turned.y))
    }

    /// The images of some cells, sorted.
    pub(crate) fn images(self, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut images: Vec<Cell> = cells.into_iter().map(|cell| self.apply(cell)).collect();
        images.sort_unstable();
        images
    }

    /// The image of a cell. As with any `i32` arithmetic, the caller keeps it from overflowing.
    #[inline]
    pub const fn apply(self, cell: Cell) -> Cell {
        let turned = self.symmetry.apply(cell);
        Cell::new(turned.x + self.shift.x, turned.y + self.shift.y)
    }

    /// The placement that applies `first`, and then `self`.
    #[inline]
    pub fn after(self, first: Self) -> Self {
        Self::new(self.symmetry.after(first.symmetry), self.apply(first.shift))
    }

    /// The placement that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self::carrying(self.symmetry.inverse(), self.shift, Cell::new(0, 0))
    }
}

/// A non-empty box of cells. Both corners belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub min: Cell,
    pub max: Cell,
}

impl Bounds {
    #[inline]
    pub fn at(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }

    /// The box of a board with sides from 1 to 2³¹, whose lower-left cell is (0,0).
    pub fn of_board(size: Size) -> Self {
        Self { min: Cell::new(0, 0), max: Cell::new((size.width - 1) as i32, (size.height - 1) as i32) }
    }

    /// The cells of the box, in (x, y) order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.min.x..=self.max.x).flat_map(move |x| (self.min.y..=self.max.y).map(move |y| Cell::new(x, y)))
    }

    /// The smallest box that holds the cells, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::at).reduce(Self::join)
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    #[inline]
    pub fn placed(self, placement: Placement) -> Self {
        // Negating a coordinate exchanges its least and its greatest value.
        let (mut min, mut max) = (self.min, self.max);
        if placement.symmetry.negates_x() {
            (min.x, max.x) = (max.x, min.x);
        }
        if placement.symmetry.negates_y() {
            (min.y, max.y) = (max.y, min.y);
        }
        Self { min: placement.apply(min), max: placement.apply(max) }
    }

    /// The placement with this symmetry after which the box starts at (0,0).
    #[inline]
    pub fn to_corner(self, symmetry: Symmetry) -> Placement {
        let corner = self.placed(Placement::new(symmetry, Cell::default())).min;
        Placement::new(symmetry, Cell::new(-corner.x, -corner.y))
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    #[inline]
    pub fn size(self) -> Size {
        Size { width: self.max.x.abs_diff(self.min.x) + 1, height: self.max.y.abs_diff(self.min.y) + 1 }
    }
}

impl Cell {
    /// `(4,5) (5,5)`, or `none`.
    pub(crate) fn list(cells: &[Self]) -> String {
        if cells.is_empty() {
            "none".to_owned()
        } else {
            cells.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({},{})", self.x, self.y)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}×{}", self.width, self.height)
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}
