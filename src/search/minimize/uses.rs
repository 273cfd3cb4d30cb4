//! Counting the uses of cards, so as to know exactly what one more or one fewer costs.

use crate::kernel::{Child, Deck, NodeId};
use crate::search::plumbing::count_uses;

/// A card is alive while something uses it, and then it uses its own children.
pub(super) struct Uses(Vec<u32>);

impl Uses {
    /// The bases cost nothing, so they have uses of their own: they are always alive, and never rare.
    pub fn new(bases: usize) -> Self {
        const OWN_USES: u32 = 1000;
        Self(vec![OWN_USES; bases])
    }

    pub fn count(&self, node: NodeId) -> u32 {
        self.0.get(node as usize).copied().unwrap_or(0)
    }

    /// Adds a use of each card, and returns how many come alive.
    pub fn take(&mut self, deck: &Deck, cards: &[Child]) -> usize {
        self.0.resize(deck.nodes().len(), 0);
        self.change(deck, cards, 1)
    }

    /// Ends a use of each card, and returns how many die.
    pub fn release(&mut self, deck: &Deck, cards: &[Child]) -> usize {
        self.change(deck, cards, -1)
    }

    /// From 1 for a card that nothing uses, towards 0 for a popular one.
    pub fn rarity(&self, node: NodeId) -> f32 {
        1.0 / (1 + self.count(node)) as f32
    }

    /// How many cards would come alive if these were used.
    pub fn cost(&mut self, deck: &Deck, cards: &[Child]) -> usize {
        self.take(deck, cards);
        self.release(deck, cards)
    }

    fn change(&mut self, deck: &Deck, cards: &[Child], change: i32) -> usize {
        let children = |node| deck.children(node).iter().map(|child| child.node);
        count_uses(&mut self.0, cards.iter().map(|card| card.node), change, children)
    }
}
