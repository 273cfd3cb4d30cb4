//! The evaluator: a growing list of cards, each made by a rule from earlier ones.

use super::cells::{Cell, Placement};
use super::{Card, Game, RuleError, Statement};

/// The most bytes that a file's deck may hold.
pub(crate) const MAX_MEMORY: usize = 768 << 20;

/// A position in a deck. Inline combinations have one too, so it is not a card's number.
pub(crate) type NodeId = u32;

/// An earlier node, placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Child {
    pub node: NodeId,
    pub placement: Placement,
}

/// How a node was made.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rule {
    Base { index: u8, placement: Placement },
    Combination { first_child: u32, child_count: u32 },
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub card: Card,
    pub rule: Rule,
}

/// Cards for one game. Nothing is ever changed or removed, so no card can depend on itself.
#[derive(Clone, Debug)]
pub(crate) struct Deck {
    game: Game,
    nodes: Vec<Node>,
    children: Vec<Child>,
    bytes: usize,
    pub max_bytes: usize,
}

impl Deck {
    /// An empty deck, with room for this many nodes and children.
    pub fn new(game: &Game, nodes: usize, children: usize) -> Self {
        Self {
            game: game.clone(),
            nodes: Vec::with_capacity(nodes),
            children: Vec::with_capacity(children),
            bytes: 0,
            max_bytes: MAX_MEMORY,
        }
    }

    pub fn add_base(&mut self, index: usize, placement: Placement) -> Result<NodeId, RuleError> {
        let card = Card::base(&self.game, index)?.placed(placement)?;
        self.add(card, Rule::Base { index: index as u8, placement }, &[])
    }

    #[inline]
    pub fn add_combination(&mut self, pivot: Cell, children: &[Child]) -> Result<NodeId, RuleError> {
        if children.iter().any(|child| child.node as usize >= self.nodes.len()) {
            return Err(RuleError::NoSuchChild);
        }
        let card = Card::combine(
            pivot,
            children.iter().map(|child| (&self.nodes[child.node as usize].card, child.placement)),
        )?;
        let rule =
            Rule::Combination { first_child: self.children.len() as u32, child_count: children.len() as u32 };
        self.add(card, rule, children)
    }

    #[inline]
    fn add(&mut self, card: Card, rule: Rule, children: &[Child]) -> Result<NodeId, RuleError> {
        self.bytes += size_of::<Node>() + size_of_val(children) + 2 * card.statement().envelope.heap_bytes();
        if self.bytes > self.max_bytes {
            return Err(RuleError::OutOfMemory);
        }
        self.nodes.push(Node { card, rule });
        self.children.extend_from_slice(children);
        Ok(self.nodes.len() as NodeId - 1)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Every node, each after its children.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn statement(&self, node: NodeId) -> &Statement {
        self.nodes[node as usize].card.statement()
    }

    /// The children of a node, in printed order. A base has none.
    pub fn children(&self, node: NodeId) -> &[Child] {
        match self.nodes[node as usize].rule {
            Rule::Base { .. } => &[],
            Rule::Combination { first_child, child_count } => {
                &self.children[first_child as usize..][..child_count as usize]
            }
        }
    }
}
