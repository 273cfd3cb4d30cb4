//! The boards that a game is played on, and the order in which spare cells are taken.

use std::fmt;

use crate::certificate::Certificate;
use crate::grid::{Bounds, Cell, Size};

/// The plane ends here, so that no arithmetic on a legal cell overflows.
const HORIZON: i32 = 1_000_000_000;

/// Where a game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Board {
    /// Every cell with coordinates within ±1,000,000,000.
    Plane,
    /// A rectangle that starts at the lower-left corner of the envelope's box, or at (0,0) for a
    /// position with stones and for Breaker's strategies.
    Rectangle(Size),
    /// The cells of the last card's envelope, and no others.
    Envelope,
}

/// Why a strategy cannot be played on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The first size, the board's, does not hold the second, the envelope's.
    #[error("a {0} board does not hold the envelope, which is {1} as it lies")]
    TooSmall(Size, Size),
    /// The board has no cells.
    #[error("the board has no cells")]
    Empty,
    /// [`Board::Envelope`] was asked of a pairing.
    #[error("a pairing has no envelope to play on")]
    NoEnvelope,
}

impl Board {
    /// The smallest square that holds the last card's envelope.
    pub fn around(certificate: &Certificate) -> Self {
        let Size { width, height } = certificate.placed_root().bounds().size();
        Self::square(width.max(height))
    }

    pub(super) const fn square(side: u32) -> Self {
        Self::Rectangle(Size { width: side, height: side })
    }

    /// The box of the board in a position, whose coordinates are the user's.
    pub(super) fn pinned_bounds(self, home: Bounds) -> Bounds {
        match self {
            Self::Rectangle(size) => Bounds::of_board(size),
            _ => self.bounds(home).unwrap_or(home),
        }
    }

    /// The box of the board, for a strategy that lies in `home`.
    pub(super) fn bounds(self, home: Bounds) -> Result<Bounds, BoardError> {
        match self {
            Self::Plane => {
                Ok(Bounds { min: Cell::new(-HORIZON, -HORIZON), max: Cell::new(HORIZON, HORIZON) })
            }
            Self::Envelope => Ok(home),
            Self::Rectangle(Size { width: 0, .. } | Size { height: 0, .. }) => Err(BoardError::Empty),
            Self::Rectangle(size) => {
                let last = |first: i32, count: u32| first.saturating_add_unsigned(count - 1).min(HORIZON);
                let max = Cell::new(last(home.min.x, size.width), last(home.min.y, size.height));
                let bounds = Bounds { min: home.min, max };
                if bounds.contains(home.max) {
                    Ok(bounds)
                } else {
                    Err(BoardError::TooSmall(size, home.size()))
                }
            }
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => formatter.write_str("the plane"),
            Self::Rectangle(size) => write!(formatter, "the {size} board"),
            Self::Envelope => formatter.write_str("the envelope alone"),
        }
    }
}

/// The box with `margin` more cells on each side, cut to a board that it overlaps.
pub(crate) fn widened(inner: Bounds, margin: i32, board: Bounds) -> Bounds {
    let Bounds { min, max } = inner.widened(margin);
    Bounds {
        min: Cell::new(min.x.max(board.min.x), min.y.max(board.min.y)),
        max: Cell::new(max.x.min(board.max.x), max.y.min(board.max.y)),
    }
}

/// The order in which "the first free cell" is looked for.
#[derive(Clone, Debug)]
pub(super) enum Order {
    /// By max(|x|, |y|), and then by (x, y).
    Rings,
    /// These cells, and then those of the box, if there is one, by (x, y).
    Listed(Vec<Cell>, Option<Bounds>),
}

impl Order {
    pub fn nth(&self, index: usize) -> Option<Cell> {
        match self {
            Self::Rings => Some(nth_in_rings(index)),
            Self::Listed(cells, bounds) => cells.get(index).copied().or_else(|| {
                let (bounds, index) = ((*bounds)?, index - cells.len());
                let rows = bounds.size().height as usize;
                let cell =
                    Cell::new(bounds.min.x + (index / rows) as i32, bounds.min.y + (index % rows) as i32);
                bounds.contains(cell).then_some(cell)
            }),
        }
    }

    /// The first cell from `*index` on that is free, leaving `*index` at it.
    pub fn first_free(&self, index: &mut usize, is_free: impl Fn(Cell) -> bool) -> Option<Cell> {
        loop {
            let cell = self.nth(*index)?;
            if is_free(cell) {
                return Some(cell);
            }
            *index += 1;
        }
    }
}

fn nth_in_rings(index: usize) -> Cell {
    let radius = index.isqrt().div_ceil(2) as i32;
    let (side, inside) = (2 * radius + 1, (2 * radius - 1).max(0));
    // A ring is its left column, then a bottom and a top cell for each inner column, then its right column.
    let along = (index - (inside as usize).pow(2)) as i32;
    if along < side {
        Cell::new(-radius, along - radius)
    } else if along < side + 2 * inside {
        Cell::new(1 - radius + (along - side) / 2, if (along - side) % 2 == 0 { -radius } else { radius })
    } else {
        Cell::new(radius, along - side - 2 * inside - radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plane_is_ordered_by_ring_and_then_by_cell() {
        let mut cells: Vec<Cell> = Bounds { min: Cell::new(-9, -9), max: Cell::new(9, 9) }.cells().collect();
        cells.sort_by_key(|&cell| (cell.x.abs().max(cell.y.abs()), cell));
        assert_eq!((0..cells.len()).map(nth_in_rings).collect::<Vec<_>>(), cells);
    }
}
