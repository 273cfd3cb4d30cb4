//! What the user asks to have proved, and why a certificate may not prove it.

use super::cells::{Cell, Size};
use super::{FirstReplies, Player, Position};

/// A position, and what a certificate must show about it. By default: that either player wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Where the game starts.
    pub position: Position,
    /// This player wins. For Breaker, that is against any number of moves.
    pub winner: Option<Player>,
    /// Maker wins within this many more claims.
    pub max_moves: Option<u32>,
    /// Maker needs at least this many more claims, or never wins.
    pub min_moves: Option<u32>,
    /// The answer holds wherever this many more stones of Breaker's are put first.
    pub extra_breaker_stones: u32,
    /// Maker need only win against these replies to the next claim.
    pub first_replies: Option<FirstReplies>,
}

/// Why a certificate does not prove a claim. The claim itself may still be true.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// The card requires these cells, and Maker does not own them.
    #[error("the card requires {}, which Maker does not own", Cell::list(.0))]
    MissingStones(Vec<Cell>),
    /// Breaker owns these cells of the envelope.
    #[error("Breaker owns {} in the envelope", Cell::list(.0))]
    BlockedEnvelope(Vec<Cell>),
    /// The card has this height, which is more than the moves allowed.
    #[error("the cards need up to {0} moves, which is more than the claim allows")]
    TooManyMoves(u32),
    /// The envelope has this size, which the board does not hold.
    #[error("the envelope spans {0}, which the board does not hold")]
    BoardTooSmall(Size),
    /// These cells of the envelope are not on the board.
    #[error("the envelope reaches off the board, at {}", Cell::list(.0))]
    OffBoard(Vec<Cell>),
    /// In the strong game, Breaker might finish this copy before the card has won.
    #[error("Breaker might first finish the copy at {}", Cell::list(.0))]
    BreakerBuildsFirst(Vec<Cell>),
    /// With these further stones of Breaker's, no card fits.
    #[error("no card fits if Breaker gets {}", Cell::list(.0))]
    Unanswered(Vec<Cell>),
    /// Breaker's certificate does not stop this copy of the shape.
    #[error("nothing stops the copy of the shape at {}", Cell::list(.0))]
    ShapeEscapes(Vec<Cell>),
    /// The defence is for a board of this size, and the position reaches beyond it.
    #[error("the position reaches beyond the defence's {0} board")]
    BeyondDefence(Size),
    /// The defence's threats require these stones of Breaker's, which the position lacks.
    #[error("the defence's threats require {}, which Breaker does not own", Cell::list(.0))]
    BreakerLacks(Vec<Cell>),
    /// The defence's threats rely on these cells, which are Maker's or off the board.
    #[error("the defence's threats rely on {}, which Breaker cannot take", Cell::list(.0))]
    ThreatsSpoilt(Vec<Cell>),
    /// The defence has threats, so it cannot be shifted onto Maker's first claim.
    #[error("a defence with threats holds only where it lies, and not around any first claim")]
    ThreatsFromOpening,
    /// Breaker's certificate stops only this many moves.
    #[error("the certificate stops only {0} moves")]
    TooFewMoves(u32),
    /// The certificate is this player's, and the claim needs the other's.
    #[error("the certificate is for {0:?}, and the claim needs one for the other player")]
    OtherPlayer(Player),
    /// The certificate was read for another shape than the position's.
    #[error("the certificate is for another shape")]
    OtherShape,
    /// There are too many ways to put the extra stones. Nothing is decided.
    #[error("there are too many ways to put Breaker's extra stones")]
    TooMuchWork,
}

impl Question {
    /// Who wins this position?
    pub fn new(position: Position) -> Self {
        Self {
            position,
            winner: None,
            max_moves: None,
            min_moves: None,
            extra_breaker_stones: 0,
            first_replies: None,
        }
    }

    /// The stones that Breaker may add before Maker's first claim.
    pub(crate) fn unknown_stones(&self) -> u32 {
        self.extra_breaker_stones.saturating_add((self.position.to_move() == Player::Breaker).into())
    }

    /// Whether it matters where on the board a card lies.
    pub(crate) fn pins_cards(&self) -> bool {
        self.position.has_stones() || self.unknown_stones() > 0 || self.position.board_cells().is_some()
    }
}
