//! An evaluated file of cards, whatever its format.

use std::sync::{Arc, OnceLock};

use super::{CardName, Format, Span, offset_in};
use crate::grid::{Placement, Size};
use crate::kernel::Game;
use crate::kernel::{Child, Deck, Exhibit, NodeId, PlacedCard, Rule, Statement};

/// A well-formed file of cards. Every card in it is true; [`verdict`](Self::verdict) says what
/// they prove. A clone costs next to nothing.
#[derive(Clone, Debug)]
pub struct Certificate {
    format: Format,
    deck: Arc<Deck>,
    cards: Arc<Vec<NumberedCard>>,
    /// The card where the strategy starts.
    root: Child,
    root_name: CardName,
    root_choice: RootChoice,
    conclusion: Statement,
    references: usize,
    source: Arc<String>,
    /// What a `cards-txt-v1` file says of its cards. The deck's cards are at least as strong.
    declared: Option<Arc<Vec<Statement>>>,
    /// Once they have been asked for.
    reply_classes: OnceLock<usize>,
}

/// Why a strategy starts at the card where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RootChoice {
    /// It is the file's last card, or the one in its header.
    Last,
    /// A comment names it and places it.
    Comment,
    /// The user has named it.
    Named,
    /// It has been found, and placed, to fit a position.
    Fitted,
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
        let root_name = CardName { card: cards.len() - 1, inline: None };
        let root = Child { node: cards[root_name.card].node, placement: Placement::IDENTITY };
        let conclusion = deck.statement(root.node).clone();
        Self {
            format,
            deck: deck.into(),
            cards: cards.into(),
            root,
            root_name,
            root_choice: RootChoice::Last,
            conclusion,
            references,
            source,
            declared: None,
            reply_classes: OnceLock::new(),
        }
    }

    /// Adds a file's declarations, and the root that its header names and places.
    pub(crate) fn declaring(
        self,
        declared: Vec<Statement>,
        root_number: usize,
        root_placement: Placement,
        conclusion: Statement,
    ) -> Self {
        let root = Child { node: self.cards[root_number].node, placement: root_placement };
        let root_name = CardName { card: root_number, inline: None };
        Self { root, root_name, conclusion, declared: Some(declared.into()), ..self }
    }

    /// Takes a numbered card, placed, as the root. Without such a card nothing changes.
    pub(crate) fn placing(self, root_number: usize, root_placement: Placement) -> Self {
        let Some(numbered) = self.cards.get(root_number) else { return self };
        let root = Child { node: numbered.node, placement: root_placement };
        self.rooted(CardName { card: root_number, inline: None }, root, RootChoice::Comment)
    }

    /// The same cards, with a strategy that starts at another.
    pub(super) fn rooted(&self, root_name: CardName, root: Child, root_choice: RootChoice) -> Self {
        let card = &self.deck.nodes()[root.node as usize].card;
        let conclusion = card.placed(root.placement).as_ref().unwrap_or(card).statement().clone();
        Self { root, root_name, root_choice, conclusion, ..self.clone() }
    }

    /// The bases of a game, and no other card. For the monomino, that is a proof.
    pub fn bases(game: &Game) -> Self {
        let mut deck = Deck::new(game, game.base_count(), 0);
        let nodes = (0..game.base_count()).map(|index| deck.add_base(index, Placement::IDENTITY));
        let cards =
            nodes.map(|node| NumberedCard::implicit(node.expect("a shape is within the limits"))).collect();
        deck.add_gains(u64::MAX).expect("a base has no gains");
        Self::new(Format::Cards, deck, cards, 0, Arc::default())
    }

    /// What the last card says. In `cards-txt-v1`, that is the root as the header places it. A
    /// placement comment is applied unless it leads past the coordinates of a [`CellSet`](crate::CellSet).
    pub fn conclusion(&self) -> &Statement {
        &self.conclusion
    }

    /// What a numbered card says. In `cards-txt-v1`, that is what it declares.
    pub fn card(&self, number: usize) -> Option<&Statement> {
        match &self.declared {
            Some(declared) => declared.get(number),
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

    /// The game that it was read for.
    pub fn game(&self) -> &Game {
        self.deck.game()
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
        let reply_classes = *self.reply_classes.get_or_init(|| match &self.declared {
            // The pivot is no reply, and the cells outside the envelope take its place in the count.
            None => combinations
                .clone()
                .map(|node| self.deck.statement(node))
                .map(|card| card.envelope.len_without(&card.requirement))
                .sum(),
            // A declared requirement may hold the pivot, and cells outside the envelope.
            Some(declared) => (declared.iter().zip(self.cards.iter()))
                .filter(|(_, numbered)| is_combination(numbered.node))
                .map(|(card, _)| {
                    card.envelope.difference(&card.requirement).len()
                        + usize::from(card.requirement.contains(card.pivot))
                })
                .sum(),
        });
        Figures {
            cards: self.cards.len(),
            combinations: combinations.count(),
            references: self.references,
            reply_classes,
            board: self.conclusion().envelope.frame().size(),
        }
    }

    /// The file's decoded text.
    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn deck(&self) -> &Deck {
        &self.deck
    }

    pub(crate) fn numbered(&self) -> &[NumberedCard] {
        &self.cards
    }

    pub(crate) fn root_name(&self) -> CardName {
        self.root_name
    }

    pub(crate) fn root_choice(&self) -> RootChoice {
        self.root_choice
    }

    /// The card that the file puts forward, where it puts it.
    pub(crate) fn exhibit(&self) -> Exhibit<'_> {
        Exhibit {
            card: self.root(),
            declared: self.declared.as_ref().map(|declared| &declared[self.root_name.card]),
        }
    }

    /// A numbered card, where it lies.
    pub(crate) fn exhibit_card(&self, number: usize) -> Option<Exhibit<'_>> {
        let card = Child { node: self.cards.get(number)?.node, placement: Placement::IDENTITY };
        Some(Exhibit { card, declared: self.declared.as_ref().map(|declared| &declared[number]) })
    }

    /// A card for a picture. Where Maker has won already, a file may declare any pivot.
    pub(crate) fn as_written(&self, exhibit: Exhibit) -> PlacedCard {
        let card = exhibit.placed(&self.deck);
        PlacedCard {
            pivot: exhibit
                .declared
                .map_or(card.pivot, |declared| card.source.placement.apply(declared.pivot)),
            ..card
        }
    }

    /// The conclusion, at any coordinates.
    pub(crate) fn placed_root(&self) -> PlacedCard {
        self.exhibit().placed(&self.deck)
    }

    /// The node where the strategy starts, placed as the conclusion is.
    pub(crate) fn root(&self) -> Child {
        self.root
    }

    /// The combinations inside a card's line, in the order of their opening parentheses.
    pub(crate) fn inline_nodes(&self, number: usize) -> Vec<NodeId> {
        let (false, Some(before)) = (self.declared.is_some(), number.checked_sub(1)) else {
            return Vec::new();
        };
        let (mut nodes, mut pending) = (Vec::new(), vec![self.cards[number].node]);
        while let Some(node) = pending.pop() {
            nodes.push(node);
            let children = self.deck.children(node).iter().rev().map(|child| child.node);
            pending.extend(children.filter(|&child| child > self.cards[before].node));
        }
        nodes.split_off(1)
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
