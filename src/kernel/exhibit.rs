//! When cards prove that Maker wins a position.

use std::collections::BTreeSet;

use super::cells::{Bounds, Cell};
use super::verdict::Proved;
use super::{Child, Deck, Question, Rejection, Statement, Verdict};

/// No placement that matters has a longer shift, and no cell overflows under it.
const MAX_SHIFT: i32 = 1 << 29;
/// The most envelopes that are looked into for one question: a few seconds' worth.
pub(super) const MAX_WORK: usize = 200_000_000;
const MAX_UNKNOWN_STONES: u32 = 64;

/// A card that is put forward for a question. Whoever chooses it needs no trust.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exhibit<'a> {
    pub card: Child,
    /// What its file says of the card. It can only add to what the card asks for.
    pub declared: Option<&'a Statement>,
}

/// What a card says, where it lies on the board. The lists are in (x, y) order.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct PlacedCard {
    /// Maker's next claim.
    pub pivot: Cell,
    /// The cells that Maker must own.
    pub requirement: Vec<Cell>,
    /// The cells that Breaker must not own.
    pub envelope: Vec<Cell>,
    /// The most claims that Maker needs.
    pub height: u32,
    #[serde(skip)]
    pub(crate) source: Child,
}

impl Exhibit<'_> {
    /// The card on the board. A declaration weakens it: it requires more, reserves more, or is higher.
    pub fn placed(self, deck: &Deck) -> PlacedCard {
        let (card, placement) = (deck.statement(self.card.node), self.card.placement);
        assert!(placement.shift.is_within(MAX_SHIFT));
        let declared = self.declared.unwrap_or(card);
        let place = |cells: &mut dyn Iterator<Item = Cell>| {
            let mut cells: Vec<Cell> = cells.map(|cell| placement.apply(cell)).collect();
            cells.sort();
            cells.dedup();
            cells
        };
        // A required cell is Maker's, so it is on the board and not Breaker's in any case.
        let free = card.envelope.iter().filter(|&cell| !card.requirement.contains(cell));
        PlacedCard {
            requirement: place(&mut declared.requirement.iter().chain(card.requirement.iter())),
            envelope: place(&mut declared.envelope.iter().chain(free)),
            height: declared.height.max(card.height),
            pivot: placement.apply(card.pivot),
            source: self.card,
        }
    }
}

impl PlacedCard {
    /// The box of the envelope, which holds the pivot at least.
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.envelope.iter().copied()).unwrap_or(Bounds::at(self.pivot))
    }
}

impl Question {
    /// Whether Maker wins by one of these cards, wherever Breaker's unknown stones go.
    pub(crate) fn by_cards(&self, deck: &Deck, exhibits: &[Exhibit]) -> Result<Verdict, Rejection> {
        if deck.game() != self.position.game() {
            return Err(Rejection::OtherShape);
        }
        let mut cards: Vec<PlacedCard> = exhibits.iter().map(|exhibit| exhibit.placed(deck)).collect();
        let moves = |card: &PlacedCard| self.moves(card);
        cards.sort_by_cached_key(moves);
        if let (Some(replies), Some(card)) = (&self.first_replies, cards.first()) {
            return self.by_children(deck, card.clone(), replies);
        } else if deck.game().both_build() && self.unknown_stones() > 0 {
            return self.by_cards_after_any_reply(deck, &cards);
        }
        cards.iter().try_for_each(|card| self.fits(deck, card))?;

        let free: Vec<Vec<Cell>> = cards.iter().map(|card| self.free_cells(card)).collect();
        let (mut work, mut enough, mut stones) = (0, 0, Vec::new());
        for level in cards.chunk_by(|one, other| moves(one) == moves(other)) {
            enough += level.len();
            match blocking(free[..enough].iter().collect(), self.unknown_stones(), &mut work)? {
                Some(blocking) => stones = blocking,
                None => return self.conclude_for_maker(moves(&level[0]), cards[..enough].to_vec()),
            }
        }
        Err(Rejection::Unanswered(stones))
    }

    /// Every envelope holds a copy of the shape, so one that is all Maker's is a finished game.
    pub(crate) fn moves(&self, card: &PlacedCard) -> u32 {
        if self.free_cells(card).is_empty() { 0 } else { card.height }
    }

    /// Whether Maker owns the requirement, the envelope is clear of Breaker and of the edge, and in the
    /// strong game no copy of Breaker's is within its gain.
    pub(crate) fn fits(&self, deck: &Deck, card: &PlacedCard) -> Result<(), Rejection> {
        let none = |cells: &[Cell], faulty: &dyn Fn(Cell) -> bool| {
            let faulty: Vec<Cell> = cells.iter().copied().filter(|&cell| faulty(cell)).collect();
            if faulty.is_empty() { Ok(()) } else { Err(faulty) }
        };
        let position = &self.position;
        none(&card.requirement, &|cell| !position.maker_owns(cell)).map_err(Rejection::MissingStones)?;
        none(&card.envelope, &|cell| position.breaker_owns(cell)).map_err(Rejection::BlockedEnvelope)?;
        match none(&card.envelope, &|cell| !position.is_on_board(cell)) {
            Err(cells) if self.pins_cards() => return Err(Rejection::OffBoard(cells)),
            Err(_) if position.game().both_build() => {
                return Err(Rejection::BoardTooSmall(card.bounds().size()));
            }
            _ => {}
        }
        self.dangers(deck, card, 0).next().map_or(Ok(()), |copy| Err(Rejection::BreakerBuildsFirst(copy)))
    }

    pub(super) fn free_cells(&self, card: &PlacedCard) -> Vec<Cell> {
        card.envelope.iter().copied().filter(|&cell| !self.position.maker_owns(cell)).collect()
    }

    fn conclude_for_maker(&self, moves: u32, mut cards: Vec<PlacedCard>) -> Result<Verdict, Rejection> {
        if self.unknown_stones() == 0 {
            cards.truncate(1);
        }
        if self.pins_cards() || self.position.game().both_build() {
            return self.conclude(self.position.clone(), Proved::Maker { moves, cards });
        }
        // In the weak game with no stones the card could be shifted at will, so it wins on any board of its size.
        let size = cards[0].bounds().size();
        let fits = cards[0].envelope.iter().all(|&cell| self.position.is_on_board(cell));
        let position =
            self.position.clone().with_board(Some(size)).map_err(|_| Rejection::BoardTooSmall(size))?;
        let verdict = self.conclude(position, Proved::Maker { moves, cards })?;
        if fits { Ok(verdict) } else { Err(Rejection::BoardTooSmall(size)) }
    }
}

/// At most `stones` cells that meet every one of the sorted lists, if there are such cells.
fn blocking(lists: Vec<&Vec<Cell>>, stones: u32, work: &mut usize) -> Result<Option<Vec<Cell>>, Rejection> {
    let Some(shortest) = lists.iter().min_by_key(|list| list.len()) else { return Ok(Some(Vec::new())) };
    let Some(others) = stones.checked_sub(1) else { return Ok(None) };
    // One stone must be in the shortest list. Two cells that meet the same lists are alike.
    let mut tried = BTreeSet::new();
    for cell in shortest.iter() {
        *work += lists.len() + 16;
        if *work > MAX_WORK || stones > MAX_UNKNOWN_STONES {
            return Err(Rejection::TooMuchWork);
        }
        let missed: Vec<usize> =
            (0..lists.len()).filter(|&list| lists[list].binary_search(cell).is_err()).collect();
        let rest = missed.iter().map(|&list| lists[list]).collect();
        if tried.insert(missed)
            && let Some(mut cells) = blocking(rest, others, work)?
        {
            cells.push(*cell);
            cells.sort_unstable();
            return Ok(Some(cells));
        }
    }
    Ok(None)
}
