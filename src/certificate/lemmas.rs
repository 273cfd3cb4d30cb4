//! A file as a library of lemmas: the card that fits a position, and the replies that each child answers.

use super::placing::{LITTLE_ROOM, MAX_TRIES, suitable_placements};
use super::{CardName, Certificate, RootChoice};
use crate::grid::{Cell, Symmetry};
use crate::kernel::{Child, Exhibit, NodeId, Position, PositionError, Question};

impl Certificate {
    /// The same file with a last card that suits the question, if one can be found. That is its own if it fits
    /// where it lies, and else the lowest of the file's cards that fits in any placement. With `any_placement`
    /// it is always the lowest. A card [that was named](Self::with_card) is only ever moved, and among stones
    /// only with `any_placement`.
    #[must_use]
    pub fn fitted(&self, question: &Question, any_placement: bool) -> Self {
        let is_named = self.root_choice() == RootChoice::Named;
        let may_move =
            any_placement || question.pins_cards() && !(is_named && question.position.has_stones());
        if !may_move || question.unknown_stones() > 0 || question.first_replies.is_some() {
            return self.clone();
        }
        let own = self.on_board(self.exhibit(), question);
        let own_moves = self.fits(own, question).then(|| question.moves(&own.placed(self.deck())));
        if own_moves.is_some() && (is_named || !any_placement) {
            return self.clone();
        }
        let lemmas = if is_named { vec![(self.root_name(), self.root().node)] } else { self.lemmas() };
        let lowest =
            self.lowest_fit(lemmas, question).filter(|&(moves, ..)| own_moves.is_none_or(|own| moves < own));
        // If Breaker outruns the card everywhere, the first place serves to show that.
        let outrun = || {
            let first = self.placings(self.root_name(), self.root().node, question).next();
            Some((self.root_name(), first.filter(|_| any_placement && own_moves.is_none())?.card))
        };
        let found = lowest.map(|(_, name, card)| (name, card)).or_else(outrun);
        found.map_or_else(|| self.clone(), |(name, card)| self.rooted(name, card, RootChoice::Fitted))
    }

    /// Every card that has a name, the numbered ones first.
    fn lemmas(&self) -> Vec<(CardName, NodeId)> {
        let cards = || self.numbered().iter().enumerate();
        let inline = cards().flat_map(|(card, _)| {
            (1..).map(move |inline| CardName { card, inline: Some(inline) }).zip(self.inline_nodes(card))
        });
        cards()
            .map(|(card, numbered)| (CardName { card, inline: None }, numbered.node))
            .chain(inline)
            .collect()
    }

    /// A card in each placement that suits the stones and the board.
    fn placings<'a>(
        &'a self,
        name: CardName,
        node: NodeId,
        question: &'a Question,
    ) -> impl Iterator<Item = Exhibit<'a>> {
        let lying = self.exhibit_node(name.card, node);
        suitable_placements(lying.declared.unwrap_or(self.deck().statement(node)), question)
            .map(move |placement| Exhibit { card: Child { node, placement }, ..lying })
    }

    /// Of the cards that fit, the first with the fewest moves: those, its name and its place.
    fn lowest_fit(
        &self,
        mut lemmas: Vec<(CardName, NodeId)>,
        question: &Question,
    ) -> Option<(u32, CardName, Child)> {
        let height = |&(name, node): &(CardName, NodeId)| {
            self.exhibit_node(name.card, node).declared.unwrap_or(self.deck().statement(node)).height
        };
        lemmas.sort_by_key(height);
        let (position, mut tries) = (&question.position, 0);
        let is_affordable = |&(_, node): &(CardName, NodeId)| {
            let anywhere = position.board_cells().map_or(LITTLE_ROOM.pow(2) as usize, <[Cell]>::len);
            let is_anchored = !self.deck().statement(node).requirement.is_empty();
            tries += Symmetry::ALL.len() * if is_anchored { position.maker_stones().len() } else { anywhere };
            tries <= MAX_TRIES
        };
        let mut fitting = lemmas.into_iter().take_while(is_affordable).flat_map(|(name, node)| {
            let fitting = self.placings(name, node, question).filter(|&exhibit| self.fits(exhibit, question));
            fitting.map(move |exhibit| (question.moves(&exhibit.placed(self.deck())), name, exhibit.card))
        });
        // Only a base can need fewer moves than its height: none, if Maker has a copy already.
        let first = fitting.next()?;
        let bases = (first.0 == 1).then(|| fitting.take_while(|&(moves, ..)| moves <= 1));
        bases.into_iter().flatten().find(|&(moves, ..)| moves == 0).or(Some(first))
    }

    /// A position's stones on a board that has no other cells but those of the last card's envelope.
    pub fn on_envelope(&self, position: Position) -> Result<Position, PositionError> {
        let cells =
            [&self.placed_root().envelope, position.maker_stones(), position.breaker_stones()].concat();
        position.with_board_cells(cells)
    }

    /// The index of each child that some reply leads to, with the cells of the envelope that do. The first
    /// also answers every reply outside the envelope.
    pub(crate) fn answering_children(&self, node: NodeId) -> Vec<(usize, Vec<Cell>)> {
        let (deck, card) = (self.deck(), self.deck().statement(node));
        let mut open: Vec<Cell> = card
            .envelope
            .iter()
            .filter(|&cell| cell != card.pivot && !card.requirement.contains(cell))
            .collect();
        let mut children = Vec::new();
        for index in 0..deck.children(node).len() {
            let replies: Vec<Cell> =
                open.extract_if(.., |&mut cell| deck.answers(node, index, cell)).collect();
            children.extend((index == 0 || !replies.is_empty()).then_some((index, replies)));
        }
        children
    }
}
