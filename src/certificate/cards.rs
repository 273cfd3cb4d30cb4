//! An evaluated file of cards, whatever its format.

use std::sync::Arc;

use super::{Format, Span, offset_in};
use crate::grid::{Placement, Shape, Size};
use crate::kernel::{Card, Child, Claim, Deck, NodeId, Rejection, Rule, RuleError, Statement};

/// A well-formed file of cards. Every card in it is true; [`verify`](Self::verify) says whether
/// the last one proves a claim.
#[derive(Clone, Debug)]
pub struct Certificate {
    format: Format,
    deck: Deck,
    cards: Vec<NumberedCard>,
    root_number: usize,
    root_placement: Placement,
    root_card: Card,
    references: usize,
    source: Arc<String>,
    declared: Option<Box<Declared>>,
}

/// What a `cards-txt-v1` file says of its cards. The deck's cards are at least as strong.
#[derive(Clone, Debug)]
pub(crate) struct Declared {
    pub cards: Vec<Statement>,
    pub conclusion: Statement,
}

/// A card that the file gives a number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberedCard {
    pub node: NodeId,
    /// The line that defines it, from 1. An implicit base has none.
    pub line: Option<u32>,
    span: Span,
}

impl NumberedCard {
    pub(crate) fn implicit(node: NodeId) -> Self {
        Self { node, line: None, span: Span::default() }
    }

    /// The card that `definition`, a slice of `source`, defines.
    pub(crate) fn defined(node: NodeId, line: u32, source: &str, definition: &str) -> Self {
        let start = offset_in(source, definition);
        Self { node, line: Some(line), span: Span::new(start, start + definition.len()) }
    }

    pub(crate) fn text(self, source: &str) -> &str {
        self.span.of(source)
    }
}

/// The sizes of a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// Numbered cards, with the bases.
    pub cards: usize,
    /// Combinations, with the inline ones.
    pub combinations: usize,
    /// Children that name a card by its number. In `cards-txt-v1`, each card's distinct needed hints.
    pub references: usize,
    /// Over all combinations: the free cells of the envelope, and one more for all cells outside.
    pub reply_classes: usize,
    /// The box of the last card's envelope.
    pub board: Size,
}

impl Certificate {
    pub(crate) fn new(
        format: Format,
        deck: Deck,
        cards: Vec<NumberedCard>,
        references: usize,
        source: Arc<String>,
    ) -> Self {
        let (root_number, root_placement) = (cards.len() - 1, Placement::IDENTITY);
        let root_card = deck.nodes()[cards[root_number].node as usize].card.clone();
        Self {
            format,
            deck,
            cards,
            root_number,
            root_placement,
            root_card,
            references,
            source,
            declared: None,
        }
    }

    /// Adds a file's declarations, and the root that its header names and places.
    pub(crate) fn declaring(
        self,
        declared: Declared,
        root_number: usize,
        root_placement: Placement,
    ) -> Result<Self, RuleError> {
        let root_card =
            self.deck.nodes()[self.cards[root_number].node as usize].card.placed(root_placement)?;
        Ok(Self { root_number, root_placement, root_card, declared: Some(Box::new(declared)), ..self })
    }

    /// The bases of a shape, and no other card. For the monomino, that is a proof.
    pub fn bases(shape: &Shape) -> Self {
        let mut deck = Deck::new(shape, shape.cells().len(), 0);
        let nodes = (0..shape.cells().len()).map(|index| deck.add_base(index, Placement::IDENTITY));
        let cards =
            nodes.map(|node| NumberedCard::implicit(node.expect("a shape is within the limits"))).collect();
        Self::new(Format::Cards, deck, cards, 0, Arc::default())
    }

    /// Whether the last card proves the claim.
    pub fn verify(&self, claim: &Claim) -> Result<(), Rejection> {
        claim.follows_from(self.conclusion())?;
        claim.proved_by(&self.root_card)
    }

    /// Whether a numbered card, where it lies, proves the claim. `None` if there is no such card.
    pub fn verify_card(&self, number: usize, claim: &Claim) -> Option<Result<(), Rejection>> {
        let card = &self.deck.nodes()[self.cards.get(number)?.node as usize].card;
        Some(claim.follows_from(self.card(number)?).and_then(|()| claim.proved_by(card)))
    }

    /// What the last card says. In `cards-txt-v1`, that is the root as the header places it.
    pub fn conclusion(&self) -> &Statement {
        self.declared.as_ref().map_or(self.root_card.statement(), |declared| &declared.conclusion)
    }

    /// What a numbered card says. In `cards-txt-v1`, that is what it declares.
    pub fn card(&self, number: usize) -> Option<&Statement> {
        match &self.declared {
            Some(declared) => declared.cards.get(number),
            None => Some(self.deck.statement(self.cards.get(number)?.node)),
        }
    }

    /// Every card that the kernel made, numbered or inline, each after its children.
    pub fn derived(&self) -> impl ExactSizeIterator<Item = &Statement> {
        self.deck.nodes().iter().map(|node| node.card.statement())
    }

    /// The text that defines a numbered card. An implicit base has none.
    pub fn source_line(&self, number: usize) -> Option<&str> {
        let card = self.cards.get(number)?;
        card.line.map(|_| card.text(&self.source))
    }

    /// The shape that Maker builds.
    pub fn shape(&self) -> &Shape {
        self.deck.shape()
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Counts the cards, combinations, references and reply classes.
    pub fn figures(&self) -> Figures {
        let is_combination =
            |node: NodeId| matches!(self.deck.nodes()[node as usize].rule, Rule::Combination { .. });
        let combinations = (0..self.deck.nodes().len() as NodeId).filter(|&node| is_combination(node));
        let reply_classes = match &self.declared {
            // The pivot is no reply, and the cells outside the envelope take its place in the count.
            None => combinations
                .clone()
                .map(|node| self.deck.statement(node))
                .map(|card| card.envelope.len() - card.requirement.len())
                .sum(),
            // A declared requirement may hold the pivot, and cells outside the envelope.
            Some(declared) => (declared.cards.iter().zip(&self.cards))
                .filter(|(_, numbered)| is_combination(numbered.node))
                .map(|(card, _)| {
                    card.envelope.difference(&card.requirement).len()
                        + usize::from(card.requirement.contains(card.pivot))
                })
                .sum(),
        };
        Figures {
            cards: self.cards.len(),
            combinations: combinations.count(),
            references: self.references,
            reply_classes,
            board: self.conclusion().envelope.frame().size(),
        }
    }

    pub(crate) fn deck(&self) -> &Deck {
        &self.deck
    }

    pub(crate) fn numbered(&self) -> &[NumberedCard] {
        &self.cards
    }

    pub(crate) fn root_number(&self) -> usize {
        self.root_number
    }

    /// The node where the strategy starts, placed as the conclusion is.
    pub(crate) fn root(&self) -> Child {
        Child { node: self.cards[self.root_number].node, placement: self.root_placement }
    }

    /// For each node, the number of the card that it is, or that it is inline in.
    pub(crate) fn owners(&self) -> Vec<usize> {
        let mut owners = vec![usize::MAX; self.deck.nodes().len()];
        for (number, card) in self.cards.iter().enumerate() {
            owners[card.node as usize] = number;
        }
        // An inline combination comes just before the rest of its line.
        for node in (1..owners.len()).rev() {
            if owners[node - 1] == usize::MAX {
                owners[node - 1] = owners[node];
            }
        }
        owners
    }
}
