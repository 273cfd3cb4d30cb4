//! Maker's strategy where Breaker starts: a policy for each first stone.

use super::board::Board;
use super::policy::Policy;
use super::referee::IllegalMove;
use crate::certificate::{Certificate, needed_cards};
use crate::grid::{Bounds, Cell};
use crate::kernel::{PlacedCard, Player, Position, PositionError, Verdict};

#[derive(Debug)]
pub(crate) struct Openings {
    pub certificate: Certificate,
    pub position: Position,
    /// Maker follows the first that Breaker's stone misses.
    pub cards: Vec<PlacedCard>,
}

impl Openings {
    /// The verdict must be on these cards.
    pub fn new(certificate: &Certificate, verdict: &Verdict) -> Self {
        let cards = needed_cards(verdict).into_iter().cloned().collect();
        Self { certificate: certificate.clone(), position: verdict.position().clone(), cards }
    }

    /// The box of the board, and the box of the cards.
    pub fn bounds(&self) -> (Bounds, Bounds) {
        let home = self.cards.iter().map(PlacedCard::bounds).reduce(Bounds::join).expect("a win has a card");
        (Board::of(&self.position).pinned_bounds(home), home)
    }

    /// The index of the first card that a stone misses.
    pub fn choose(&self, stone: Cell) -> Option<usize> {
        self.cards.iter().position(|card| card.envelope.binary_search(&stone).is_err())
    }

    /// The policy once Breaker has put the first stone.
    pub fn after(&self, stone: Cell) -> Result<Policy, IllegalMove> {
        if self.position.breaker_owns(stone) {
            return Err(IllegalMove::OwnedByBreaker(stone));
        }
        let position = self.position.clone().with_stones(&[], &[stone]).map_err(|error| match error {
            PositionError::Shared(_) => IllegalMove::OwnedByMaker(stone),
            _ => IllegalMove::OffBoard(stone),
        })?;
        // If no card is missed, the referee will see the first one fail.
        let (card, board) = (&self.cards[self.choose(stone).unwrap_or(0)], Board::of(&position));
        Ok(Policy::in_position(&self.certificate, card, position.with_turn(Player::Maker), board))
    }

    /// The cells where a first stone can matter, some perhaps repeated.
    pub fn envelopes(&self) -> impl Iterator<Item = Cell> {
        self.cards.iter().flat_map(|card| &card.envelope).copied()
    }

    /// A first stone of each class: the free cells of the cards' envelopes, and one beside them.
    pub fn first_stones(&self) -> Vec<Cell> {
        let is_free = |cell: &Cell| {
            self.position.is_on_board(*cell)
                && cell.is_within(Position::MAX_COORDINATE)
                && !self.position.maker_owns(*cell)
                && !self.position.breaker_owns(*cell)
        };
        let mut stones: Vec<Cell> = self.envelopes().filter(is_free).collect();
        stones.sort_unstable();
        stones.dedup();
        let mut around = self.cards[0].bounds().widened(1).cells();
        stones.extend(around.find(|cell| is_free(cell) && stones.binary_search(cell).is_err()));
        stones
    }
}
