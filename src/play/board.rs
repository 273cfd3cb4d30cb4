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
    /// [`Board::Envelope`] was asked of a strategy that does not start at one card.
    #[error("there is an envelope to play on only for Maker's cards, with Maker to move")]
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

    pub(super) fn of(position: &Position) -> Self {
        position.board().map_or(Self::Plane, Self::Rectangle)
    }

    pub(super) fn size(self) -> Option<Size> {
        if let Self::Rectangle(size) = self { Some(size) } else { None }
    }

    /// The board as `--board` takes it.
    pub(crate) fn flag(self) -> String {
        match self {
            Self::Plane => "plane".to_owned(),
            Self::Envelope => "envelope".to_owned(),
            Self::Rectangle(size) => format!("{}x{}", size.width, size.height),
        }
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

impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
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
