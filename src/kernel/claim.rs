//! What the user asks to have proved, and whether a card proves it.

use super::{Card, Statement};
use crate::grid::{Cell, Size};

/// "Maker, to move, builds the shape." By default: from the empty plane, in any number of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// Maker makes at most this many more claims.
    pub max_moves: Option<u32>,
    /// The envelope fits a board of this size: either way up, unless there are stones.
    pub board: Option<Size>,
    /// The cells that Maker owns at the start.
    pub maker_stones: Vec<Cell>,
    /// The cells that Breaker owns at the start.
    pub breaker_stones: Vec<Cell>,
}

/// Why a card does not prove a claim. The claim itself may still be true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// The card requires these cells, and Maker does not own them.
    MissingStones(Vec<Cell>),
    /// Breaker owns these cells of the envelope.
    BlockedEnvelope(Vec<Cell>),
    /// The card has this height, which is more than the moves allowed.
    TooManyMoves(u32),
    /// The envelope has this size, which the board does not hold.
    BoardTooSmall(Size),
}

impl Claim {
    /// The only way to a verdict in Maker's favour.
    pub(crate) fn proved_by(&self, card: &Card) -> Result<(), Rejection> {
        self.follows_from(card.statement())
    }

    /// Whether the claim would follow if the statement were true.
    pub(crate) fn follows_from(&self, statement: &Statement) -> Result<(), Rejection> {
        let missing: Vec<Cell> =
            statement.requirement.iter().filter(|cell| !self.maker_stones.contains(cell)).collect();
        if !missing.is_empty() {
            return Err(Rejection::MissingStones(missing));
        }
        let blocked: Vec<Cell> =
            statement.envelope.iter().filter(|cell| self.breaker_stones.contains(cell)).collect();
        if !blocked.is_empty() {
            return Err(Rejection::BlockedEnvelope(blocked));
        }
        if self.max_moves.is_some_and(|moves| statement.height > moves) {
            return Err(Rejection::TooManyMoves(statement.height));
        }
        let size = statement.envelope.frame().size();
        let fits = |width: u32, height: u32| size.width <= width && size.height <= height;
        // Stones pin the card down, so it may no longer be turned to fit.
        let holds = |board: Size| {
            fits(board.width, board.height) || (!self.has_stones() && fits(board.height, board.width))
        };
        if self.board.is_none_or(holds) { Ok(()) } else { Err(Rejection::BoardTooSmall(size)) }
    }

    pub(crate) fn has_stones(&self) -> bool {
        !self.maker_stones.is_empty() || !self.breaker_stones.is_empty()
    }
}
