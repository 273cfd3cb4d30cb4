//! An evaluated file of cards, whatever its format.

use super::{Error, Format, Strategy};
use crate::grid::{Placement, Shape, Size};
use crate::kernel::{Card, Child, Claim, Deck, NodeId, Rejection, Rule, Statement};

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
    source: String,
}

/// A card that the file gives a number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberedCard {
    pub node: NodeId,
    /// The line that defines it, from 1. An implicit base has none.
    pub line: Option<u32>,
}

/// The sizes of a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// Numbered cards, with the bases.
    pub cards: usize,
    /// Combinations, with the inline ones.
    pub combinations: usize,
    /// Children that name a card by its number.
    pub references: usize,
    /// Over all combinations: the free cells of the envelope, and one more for all cells outside.
    pub reply_classes: usize,
    /// The box of the last card's envelope.
    pub board: Size,
}

impl Certificate {
    pub(super) fn new(
        format: Format,
        deck: Deck,
        cards: Vec<NumberedCard>,
        references: usize,
        source: String,
    ) -> Self {
        let root_number = cards.len() - 1;
        let root_card = deck.nodes()[cards[root_number].node as usize].card.clone();
        Self {
            format,
            deck,
            cards,
            root_number,
            root_placement: Placement::IDENTITY,
            root_card,
            references,
            source,
        }
    }

    /// The bases of a shape, and no other card. For the monomino, that is a proof.
    pub fn bases(shape: &Shape) -> Self {
        let mut deck = Deck::new(shape, shape.cells().len(), 0);
        let nodes = (0..shape.cells().len()).map(|index| deck.add_base(index, Placement::IDENTITY));
        let cards = nodes
            .map(|node| NumberedCard { node: node.expect("a shape is within the limits"), line: None })
            .collect();
        Self::new(Format::Cards, deck, cards, 0, String::new())
    }

    /// Reads a file of cards for a shape, in any format.
    pub fn read(bytes: &[u8], shape: &Shape) -> Result<Self, Error> {
        match Strategy::read(bytes, shape, None)? {
            Strategy::Maker(certificate) => Ok(certificate),
            Strategy::Breaker(_) => {
                Err(Error::malformed("not-cards", "this is a pairing for Breaker, not a file of cards"))
            }
        }
    }

    /// Whether the last card proves the claim.
    pub fn verify(&self, claim: &Claim) -> Result<(), Rejection> {
        claim.proved_by(&self.root_card)
    }

    /// Whether a numbered card, where it lies, proves the claim. `None` if there is no such card.
    pub fn verify_card(&self, number: usize, claim: &Claim) -> Option<Result<(), Rejection>> {
        Some(claim.proved_by(&self.deck.nodes()[self.cards.get(number)?.node as usize].card))
    }

    /// What the last card says. In `cards-txt-v1`, that is the root as the header places it.
    pub fn conclusion(&self) -> &Statement {
        self.root_card.statement()
    }

    /// What a numbered card says.
    pub fn card(&self, number: usize) -> Option<&Statement> {
        Some(self.deck.statement(self.cards.get(number)?.node))
    }

    /// The text that defines a numbered card. An implicit base has none.
    pub fn source_line(&self, number: usize) -> Option<&str> {
        self.source.lines().nth(self.cards.get(number)?.line? as usize - 1)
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
        let combinations =
            self.deck.nodes().iter().filter(|node| matches!(node.rule, Rule::Combination { .. }));
        // The pivot is no reply, and the cells outside the envelope take its place in the count.
        let classes = |statement: &Statement| statement.envelope.len() - statement.requirement.len();
        Figures {
            cards: self.cards.len(),
            combinations: combinations.clone().count(),
            references: self.references,
            reply_classes: combinations.map(|node| classes(node.card.statement())).sum(),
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
