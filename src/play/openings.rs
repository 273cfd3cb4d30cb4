//! Maker's strategy where Breaker starts: a policy for each first stone.

use super::board::Board;
use super::policy::Policy;
use super::referee::IllegalMove;
use crate::certificate::{Certificate, needed_cards};
use crate::grid::{Bounds, Cell, MAX_EXTENT};
use crate::kernel::{PlacedCard, Player, Position, PositionError, Question, Verdict};

#[derive(Debug)]
pub(crate) struct Openings {
    pub certificate: Certificate,
    pub position: Position,
    /// Maker follows the first that fits after Breaker's stone.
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
        (Board::of(&self.position).pinned_bounds(&self.position, home), home)
    }

    /// The index of the first card that fits after a stone.
    pub fn choose(&self, stone: Cell) -> Option<usize> {
        let after = Question::new(self.position.clone().with_stones(&[], &[stone]).ok()?);
        self.cards.iter().position(|card| after.fits(self.certificate.deck(), card).is_ok())
    }

    /// The policy once Breaker has put the first stone.
    pub fn after(&self, stone: Cell) -> Result<Policy, IllegalMove> {
        if self.position.breaker_owns(stone) {
            return Err(IllegalMove::OwnedByBreaker(stone));
        }
        let position = self.position.clone().with_stones(&[], &[stone]).map_err(|error| match error {
            PositionError::Shared(_) => IllegalMove::OwnedByMaker(stone),
            // The verdict allows for such a stone only if Maker has a copy already.
            PositionError::BreakerHasCopy(_) => IllegalMove::GameOver,
            _ => IllegalMove::OffBoard(stone),
        })?;
        // If no card fits, the referee will see the first one fail.
        let (card, board) = (&self.cards[self.choose(stone).unwrap_or(0)], Board::of(&position));
        Ok(Policy::in_position(&self.certificate, card, position.with_turn(Player::Maker), board))
    }

    /// The cells of the cards' envelopes, some perhaps repeated.
    pub fn envelopes(&self) -> impl Iterator<Item = Cell> {
        self.cards.iter().flat_map(|card| &card.envelope).copied()
    }

    /// A first stone of each class: the free cells of the cards' envelopes, and one beside them. In the
    /// strong game, a stone also matters on any copy that it shares with those or with Breaker's stones.
    pub fn first_stones(&self) -> Vec<Cell> {
        let is_free = |cell: &Cell| {
            self.position.is_on_board(*cell)
                && cell.is_within(Position::MAX_COORDINATE)
                && !self.position.maker_owns(*cell)
                && !self.position.breaker_owns(*cell)
        };
        let mut stones: Vec<Cell> = self.envelopes().chain(self.racing_stones()).filter(is_free).collect();
        stones.sort_unstable();
        stones.dedup();
        let mut around = self.cards[0].bounds().widened(1).cells();
        stones.extend(around.find(|cell| is_free(cell) && stones.binary_search(cell).is_err()));
        stones
    }

    /// All of a small board. Otherwise the cells within a copy's reach of a card or of a stone of Breaker's,
    /// and a ring of far ones.
    fn racing_stones(&self) -> impl Iterator<Item = Cell> {
        let (position, game) = (&self.position, self.position.game());
        let stones = position.breaker_stones().iter().copied().map(Bounds::at);
        let near = self.cards.iter().map(PlacedCard::bounds).chain(stones);
        let boxes = match position.board().filter(|size| size.longer_side() <= MAX_EXTENT) {
            _ if !game.both_build() => Vec::new(),
            Some(size) => vec![Bounds::of_board(size)],
            None => near.map(|bounds| bounds.widened(game.longest_side() as i32)).collect(),
        };
        boxes.into_iter().flat_map(Bounds::cells)
    }
}
