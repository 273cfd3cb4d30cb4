//! The polyomino that Maker tries to build.

use super::{Bounds, Cell};

/// A polyomino: distinct cells joined by their edges, shifted to the corner of their box.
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
    /// The first cell has no path to the second.
    #[error("the shape is disconnected: no path of shared edges joins {0} to {1}")]
    Disconnected(Cell, Cell),
    /// The text is no name, picture or list of cells.
    #[error("{0}")]
    Unreadable(String),
}

impl Shape {
    /// The most cells that a shape may have.
    pub const MAX_CELLS: usize = 32;

    /// The shape with these cells, in any order and anywhere on the grid.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, ShapeError> {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        let corner = Bounds::around(cells.iter().copied()).ok_or(ShapeError::Empty)?.min;
        if cells.len() > Self::MAX_CELLS {
            return Err(ShapeError::TooLarge(cells.len()));
        }
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(ShapeError::Repeated(pair[0]));
        }
        let (mut reached, mut apart) = (vec![cells[0]], cells[1..].to_vec());
        while let Some(from) = reached.pop() {
            reached.extend(apart.extract_if(.., |cell| cell.touches(from)));
        }
        if let Some(&cell) = apart.first() {
            return Err(ShapeError::Disconnected(cells[0], cell));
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
