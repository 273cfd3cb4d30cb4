//! The argument of `--board`.

use std::fmt;
use std::str::FromStr;

use crate::certificate::Certificate;
use crate::common::fault::Fault;
use crate::grid::{Cell, MAX_EXTENT, Size, picture, read_picture};
use crate::kernel::Position;

/// A board, typed as `N`, `WxH`, `plane`, `envelope` or a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Area {
    /// The whole grid.
    Plane,
    /// A rectangle, whose lower-left cell is (0,0).
    Rectangle(Size),
    /// The cells of the last card's envelope, and those of any stones.
    Envelope,
    /// The cells of a picture, whose lower-left corner is (0,0).
    Picture(Vec<Cell>),
}

impl Area {
    /// A position's stones on this board. Only the plane and a rectangle do without cards.
    pub(crate) fn with(&self, stones: Position, cards: Option<&Certificate>) -> Result<Position, Fault> {
        let position = match (self, cards) {
            (Self::Plane, _) => stones.with_board(None),
            (&Self::Rectangle(size), _) => stones.with_board(Some(size)),
            (Self::Envelope, Some(cards)) => cards.on_envelope(stones),
            (Self::Picture(cells), Some(_)) => stones.with_board_cells(cells.clone()),
            (_, None) => {
                return Err(Fault::usage(
                    "--board envelope and a picture serve only to check, play or export Maker's cards: give a size, or plane",
                ));
            }
        };
        position.map_err(|error| Fault::usage(error.to_string()))
    }
}

/// `None` is the plane.
impl From<Option<Size>> for Area {
    fn from(size: Option<Size>) -> Self {
        size.map_or(Self::Plane, Self::Rectangle)
    }
}

impl FromStr for Area {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.trim().to_ascii_lowercase().as_str(), text.parse::<Size>()) {
            ("plane", _) => Ok(Self::Plane),
            ("envelope", _) => Ok(Self::Envelope),
            (_, Ok(size)) if size.longer_side() <= Position::MAX_SIDE => Ok(Self::Rectangle(size)),
            _ if text.contains('#') => match read_picture(text)? {
                cells if cells.iter().all(|cell| cell.is_within(MAX_EXTENT as i32 - 1)) => {
                    Ok(Self::Picture(cells))
                }
                _ => Err(format!("the picture of a board has at most {MAX_EXTENT} rows and columns")),
            },
            _ => Err(format!(
                "expected a size such as 17 or 15x17, with sides from 1 to {}, or plane, or envelope, or a picture",
                Position::MAX_SIDE
            )),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => formatter.write_str("plane"),
            Self::Rectangle(size) => write!(formatter, "{}x{}", size.width, size.height),
            Self::Envelope => formatter.write_str("envelope"),
            Self::Picture(cells) => formatter.write_str(&picture(cells)),
        }
    }
}
