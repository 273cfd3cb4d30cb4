//! The short form of a question: does Maker, to move, win by this one card?

use super::Certificate;
use crate::grid::{Cell, Shape, Size};
use crate::kernel::{Exhibit, Position, PositionError, Question, Rejection};

/// "Maker, to move, builds the shape." By default: from the empty plane, in any number of moves.
///
/// A [`Question`] can ask more, and is answered with a [`Verdict`](crate::Verdict).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// Maker makes at most this many more claims.
    pub max_moves: Option<u32>,
    /// The board. With stones its lower-left cell is (0,0). Without, the card may lie anywhere, either way up.
    pub board: Option<Size>,
    /// The cells that Maker owns at the start.
    pub maker_stones: Vec<Cell>,
    /// The cells that Breaker owns at the start.
    pub breaker_stones: Vec<Cell>,
}

impl Claim {
    /// The question, without the stones that no position can have.
    pub(crate) fn question(&self, shape: &Shape) -> Result<Question, PositionError> {
        let side = |side: u32| side.min(Position::MAX_SIDE);
        let board = self.board.map(|size| Size { width: side(size.width), height: side(size.height) });
        let empty = Position::new(shape).with_board(board)?;
        let possible = |stones: &[Cell], taken: &[Cell]| -> Vec<Cell> {
            let is_possible = |stone: &Cell| {
                empty.is_on_board(*stone)
                    && stone.is_within(Position::MAX_COORDINATE)
                    && !taken.contains(stone)
            };
            stones.iter().copied().filter(is_possible).collect()
        };
        let (maker, breaker) =
            (possible(&self.maker_stones, &self.breaker_stones), possible(&self.breaker_stones, &[]));
        Ok(Question { max_moves: self.max_moves, ..Question::new(empty.with_stones(&maker, &breaker)?) })
    }
}

impl Certificate {
    /// Whether the last card proves the claim.
    pub fn verify(&self, claim: &Claim) -> Result<(), Rejection> {
        self.verify_exhibit(self.exhibit(), claim)
    }

    /// Whether a numbered card, where it lies, proves the claim. `None` if there is no such card.
    pub fn verify_card(&self, number: usize, claim: &Claim) -> Option<Result<(), Rejection>> {
        Some(self.verify_exhibit(self.exhibit_card(number)?, claim))
    }

    fn verify_exhibit(&self, exhibit: Exhibit, claim: &Claim) -> Result<(), Rejection> {
        // A stone that the question leaves out may still be in the way.
        let card = exhibit.placed(self.deck());
        let blocked: Vec<Cell> =
            card.envelope.iter().copied().filter(|cell| claim.breaker_stones.contains(cell)).collect();
        if !blocked.is_empty() && card.requirement.iter().all(|cell| claim.maker_stones.contains(cell)) {
            return Err(Rejection::BlockedEnvelope(blocked));
        }
        let question =
            claim.question(self.shape()).map_err(|_| Rejection::BoardTooSmall(card.bounds().size()))?;
        question.by_cards(self.deck(), &[exhibit]).map(drop)
    }
}
