//! The boards that a game is played on.

use std::fmt;
use std::str::FromStr;

use crate::certificate::Certificate;
use crate::grid::{Bounds, Cell, Size};
use crate::kernel::Position;

/// The plane ends here, so that no arithmetic on a legal cell overflows.
const HORIZON: i32 = 1_000_000_000;

/// Where a game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Board {
    /// Every cell with coordinates within ±1,000,000,000.
    Plane,
    /// A rectangle. Its lower-left cell is (0,0), except in [`Policy::new`](super::Policy::new).
    Rectangle(Size),
    /// The cells of the last card's envelope, and no others.
    Envelope,
    /// The [cells that the position lists](Position::board_cells).
    Cells,
}

/// Why a strategy cannot be played on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The first size, the board's, does not hold the second, the envelope's.
    #[error("a {0} board does not hold the envelope, which is {1}")]
    TooSmall(Size, Size),
    /// The board has no cells.
    #[error("the board has no cells")]
    Empty,
    /// [`Board::Envelope`] was asked of a strategy of Breaker's, or [`Board::Cells`] of one or of no position.
    #[error("a board of chosen cells is only for Maker's cards")]
    NoEnvelope,
    /// The plane was asked of a defence for a board of this size.
    #[error("the defence is for the {0} board, and says nothing of the plane")]
    NotForThePlane(Size),
}

impl Board {
    /// The smallest square that holds the last card's envelope.
    pub fn around(certificate: &Certificate) -> Self {
        let Size { width, height } = certificate.placed_root().bounds().size();
        Self::Rectangle(Size { width: width.max(height), height: width.max(height) })
    }

    pub(crate) fn of(position: &Position) -> Self {
        let without_size = if position.board_cells().is_some() { Self::Cells } else { Self::Plane };
        position.board().map_or(without_size, Self::Rectangle)
    }

    pub(super) fn size(self) -> Option<Size> {
        if let Self::Rectangle(size) = self { Some(size) } else { None }
    }

    /// The board in JSON.
    fn flag(self) -> String {
        match self {
            Self::Plane => "plane".to_owned(),
            Self::Envelope => "envelope".to_owned(),
            Self::Cells => "cells".to_owned(),
            Self::Rectangle(size) => format!("{}x{}", size.width, size.height),
        }
    }

    /// The box of the board in a position, whose coordinates are the user's.
    pub(super) fn pinned_bounds(self, position: &Position, home: Bounds) -> Bounds {
        match (self, position.board_cells()) {
            (Self::Rectangle(size), _) => Bounds::of_board(size),
            // A stone beside an envelope may be far away.
            (_, Some(cells)) => cells
                .iter()
                .copied()
                .filter(|&cell| position.is_free(cell))
                .map(Bounds::at)
                .fold(home, Bounds::join),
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
            Self::Cells => Err(BoardError::NoEnvelope),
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
            Self::Cells => formatter.write_str("the given cells"),
        }
    }
}

/// Reads `N`, `WxH`, `plane` or `envelope`.
impl FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "plane" => Ok(Self::Plane),
            "envelope" => Ok(Self::Envelope),
            size => {
                size.parse().map(Self::Rectangle).map_err(|error| format!("{error}, or plane, or envelope"))
            }
        }
    }
}

impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.flag())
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
