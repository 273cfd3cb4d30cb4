//! When a card wins the race in a position, and what cards prove if Breaker first gets a stone.

use super::cells::{Cell, MAX_EXTENT, Size};
use super::exhibit::MAX_WORK;
use super::verdict::Proved;
use super::{Child, Deck, Exhibit, PlacedCard, Position, Question, Rejection, Verdict};

/// It holds more copies than any stones and any envelope can meet.
const FAR: Size = Size { width: 4 * Position::MAX_COORDINATE as u32, height: MAX_EXTENT };

/// The replies to Maker's next claim that a question is about, where it is not about all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FirstReplies {
    /// Just these.
    Only(Vec<Cell>),
    /// All but these, the far ones included.
    Except(Vec<Cell>),
}

impl Question {
    /// The copies that Breaker may finish before the card has won, if first given `spare` more stones outside
    /// the envelope. There are none in the weak game, nor once Maker owns the whole envelope.
    pub(super) fn dangers(
        &self,
        deck: &Deck,
        card: &PlacedCard,
        spare: u32,
    ) -> impl Iterator<Item = Vec<Cell>> {
        let (position, Child { node, placement }) = (&self.position, card.source);
        let race = deck.race().filter(|_| !self.free_cells(card).is_empty());
        race.into_iter().flat_map(move |race| {
            let (game, order) = (position.game(), race.order(node));
            // With a high order, a copy is a danger even if Breaker has no stone on it yet.
            let (listed, rectangle) = match position.board_cells() {
                _ if order + spare < game.fewest_cells() as u32 => (None, None),
                Some(cells) => (Some(cells), None),
                None => (None, Some(position.board().unwrap_or(FAR))),
            };
            let envelope = placement.images(deck.statement(node).envelope.iter());
            let outside = (position.breaker_stones().iter().chain(listed.unwrap_or_default()))
                .flat_map(|&cell| game.copies_through(cell))
                .chain(rectangle.into_iter().flat_map(|board| game.copies_on(board)))
                .filter(move |copy| copy.iter().all(|cell| envelope.binary_search(cell).is_err()));
            let meeting =
                race.table(card.source, 1).map(|(site, gain)| (race.cells(site).collect(), gain.into()));
            meeting.chain(outside.map(move |copy| (copy, order))).filter_map(
                move |(copy, gain): (Vec<Cell>, u32)| {
                    let is_live =
                        copy.iter().all(|&cell| position.is_on_board(cell) && !position.maker_owns(cell));
                    let lacking = copy.iter().filter(|&&cell| !position.breaker_owns(cell)).count() as u32;
                    (is_live && lacking <= gain + spare).then_some(copy)
                },
            )
        })
    }

    /// The only replies after which a card that fits may no longer do so. `None` if they are all over a large board.
    fn spoilers(&self, deck: &Deck, card: &PlacedCard) -> Option<Vec<Cell>> {
        let (position, mut cells) = (&self.position, self.free_cells(card));
        let is_small = position.board_cells().is_some()
            || position.board().is_some_and(|size| size.width * size.height <= MAX_EXTENT * MAX_EXTENT);
        let order = deck.race().map(|race| race.order(card.source.node));
        if !is_small
            && !cells.is_empty()
            && order.is_some_and(|order| order + 1 >= position.game().fewest_cells() as u32)
        {
            return None;
        }
        cells.extend(self.dangers(deck, card, 1).flatten().filter(|&cell| !position.breaker_owns(cell)));
        cells.sort_unstable();
        cells.dedup();
        Some(cells)
    }

    fn fits_after(&self, reply: Cell, deck: &Deck, card: &PlacedCard) -> Result<(), Rejection> {
        let position = self.position.clone().with_stones(&[], &[reply]);
        Question::new(position.or(Err(Rejection::Unanswered(vec![reply])))?).fits(deck, card)
    }

    /// The strong game, with one stone of Breaker's first. One card answers all replies but its spoilers, and
    /// each of those needs a card that fits after it. The cards come lowest first.
    pub(super) fn by_cards_after_any_reply(
        &self,
        deck: &Deck,
        cards: &[PlacedCard],
    ) -> Result<Verdict, Rejection> {
        let (mut work, cost) = (0, 1024 + 64 * self.position.breaker_stones().len());
        let mut spend = |checks: usize| {
            work += checks * cost;
            if work > MAX_WORK || self.unknown_stones() > 1 { Err(Rejection::TooMuchWork) } else { Ok(()) }
        };
        for first in cards {
            spend(2)?;
            let Some(mut open) = self.fits(deck, first).ok().and_then(|()| self.spoilers(deck, first)) else {
                continue;
            };
            let mut used = vec![first.clone()];
            for card in cards {
                let before = open.len();
                spend(before)?;
                open.retain(|&reply| self.fits_after(reply, deck, card).is_err());
                used.extend((open.len() < before).then(|| card.clone()));
            }
            if let Some(&reply) = open.first() {
                return Err(Rejection::Unanswered(vec![reply]));
            }
            used.sort_by_cached_key(|card| self.moves(card));
            let moves = self.moves(&used[used.len() - 1]);
            return self.conclude(self.position.clone(), Proved::Maker { moves, cards: used });
        }
        Err(Rejection::Unanswered(Vec::new()))
    }

    /// Whether Maker wins by claiming a card's pivot, if Breaker then makes one of the replies. The child
    /// that a reply selects must fit the position with those two stones.
    pub(super) fn by_children(
        &self,
        deck: &Deck,
        card: PlacedCard,
        replies: &FirstReplies,
    ) -> Result<Verdict, Rejection> {
        let (Child { node, placement }, none) = (card.source, Rejection::Unanswered(Vec::new()));
        let claimed = self.position.clone().with_stones(&[card.pivot], &[]).ok();
        let claimed = Question::new(claimed.filter(|_| self.unknown_stones() == 0).ok_or(none.clone())?);
        let children = deck.children(node);
        let child = |index: usize| {
            let card = Child { placement: placement.after(children[index].placement), ..children[index] };
            Exhibit { card, declared: None }.placed(deck)
        };
        let (cells, mut moves) = match replies {
            FirstReplies::Only(cells) if !cells.is_empty() => (cells.clone(), 0),
            FirstReplies::Except(excepted) if !children.is_empty() => {
                // The first child answers all replies but its spoilers and its guards.
                let first = child(0);
                claimed.fits(deck, &first)?;
                let far = || {
                    Rejection::BreakerBuildsFirst(claimed.dangers(deck, &first, 1).next().unwrap_or_default())
                };
                let mut cells = claimed.spoilers(deck, &first).ok_or_else(far)?;
                cells.extend(
                    placement
                        .images(deck.guards(node, 0))
                        .into_iter()
                        .filter(|&cell| claimed.position.is_free(cell)),
                );
                cells.retain(|cell| !excepted.contains(cell));
                (cells, first.height)
            }
            _ => return Err(none),
        };
        for reply in cells {
            let selected = (0..children.len())
                .find(|&index| deck.answers(node, index, placement.inverse().apply(reply)));
            let selected = child(
                selected
                    .filter(|_| claimed.position.is_free(reply))
                    .ok_or(Rejection::Unanswered(vec![reply]))?,
            );
            claimed.fits_after(reply, deck, &selected)?;
            moves = moves.max(selected.height);
        }
        self.conclude(self.position.clone(), Proved::Maker { moves: moves + 1, cards: vec![card] })
    }
}
