//! A shape that Maker tries to build.

use super::{Bounds, Cell};

/// Distinct cells, joined or not, shifted to the corner of their box.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    cells: Vec<Cell>,
}

/// Why something is not a shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// There are no cells.
    #[error("the shape has no cells")]
    Empty,
    /// There are more than [`Shape::MAX_CELLS`].
    #[error("the shape has {0} cells, and the limit is {limit}", limit = Shape::MAX_CELLS)]
    TooLarge(usize),
    /// A cell is given twice.
    #[error("the shape repeats the cell {0}")]
    Repeated(Cell),
    /// It spans more than [`Shape::MAX_SIDE`] columns or rows.
    #[error("the shape reaches from {0} to {1}, and the limit is {limit} columns and rows", limit = Shape::MAX_SIDE)]
    TooWide(Cell, Cell),
    /// A target has this many shapes, which is none or more than [`Shape::MAX_IN_TARGET`].
    #[error("the target has {0} shapes, and must have from 1 to {limit}", limit = Shape::MAX_IN_TARGET)]
    Count(usize),
    /// The text is no name, picture or list of cells.
    #[error("{0}")]
    Unreadable(String),
}

impl Shape {
    /// The most cells that a shape may have.
    pub const MAX_CELLS: usize = 32;
    /// The most columns or rows that it may span.
    pub const MAX_SIDE: u32 = 32;
    /// The most shapes in one target.
    pub const MAX_IN_TARGET: usize = 8;

    /// The shape with these cells, in any order and anywhere on the grid.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, ShapeError> {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        let Bounds { min: corner, max } = Bounds::around(cells.iter().copied()).ok_or(ShapeError::Empty)?;
        if cells.len() > Self::MAX_CELLS {
            return Err(ShapeError::TooLarge(cells.len()));
        }
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(ShapeError::Repeated(pair[0]));
        }
        if max.x.abs_diff(corner.x).max(max.y.abs_diff(corner.y)) >= Self::MAX_SIDE {
            return Err(ShapeError::TooWide(corner, max));
        }
        Ok(Self { cells: cells.iter().map(|cell| Cell::new(cell.x - corner.x, cell.y - corner.y)).collect() })
    }

    /// The cells, in (x, y) order. Base `j` lacks the `j`-th.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.cells.iter().fold(Bounds::at(self.cells[0]), |bounds, &cell| bounds.join(Bounds::at(cell)))
    }
}
