//! The evaluator: a growing list of cards, each made by a rule from earlier ones.

use super::cells::{Cell, Placement};
use super::{Card, Game, Race, RuleError, Statement};

/// The most bytes that a file's deck may hold.
pub(crate) const MAX_MEMORY: usize = 768 << 20;

/// The most cells of copies that are counted for the gains of a file's cards.
pub(crate) const MAX_GAINS_WORK: u64 = 100_000_000_000;

/// A position in a deck. Inline combinations have one too, so it is not a card's number.
pub(crate) type NodeId = u32;

/// An earlier node, placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Child {
    pub node: NodeId,
    pub placement: Placement,
}

/// A cell that one child of a combination keeps clear of, besides its envelope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Guard {
    /// The child's index.
    pub child: u32,
    /// In the frame of the combination.
    pub cell: Cell,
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
    /// Sorted, and indexed as `children` is.
    guards: Vec<Guard>,
    race: Option<Box<Race>>,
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
            guards: Vec::new(),
            race: game.both_build().then(|| Race::new(game).into()),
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
        self.check_children(children)?;
        let card = Card::combine(
            pivot,
            children.iter().map(|child| (&self.nodes[child.node as usize].card, child.placement)),
        )?;
        self.add(card, self.rule_for(children), children)
    }

    /// A combination whose children may have guards, which come in the order of the children.
    #[inline]
    pub fn add_guarded(
        &mut self,
        pivot: Cell,
        children: &[Child],
        guards: &[Guard],
    ) -> Result<NodeId, RuleError> {
        let Some(last) = guards.last() else { return self.add_combination(pivot, children) };
        self.check_children(children)?;
        if !guards.is_sorted_by_key(|guard| guard.child) || last.child as usize >= children.len() {
            return Err(RuleError::NoSuchChild);
        }
        let guarded = |(index, child): (u32, &Child)| {
            self.nodes[child.node as usize].card.placed(child.placement)?.guarded(cells_of(guards, index))
        };
        let cards: Vec<Card> = (0..).zip(children).map(guarded).collect::<Result<_, _>>()?;
        let card = Card::combine(pivot, cards.iter().map(|card| (card, Placement::IDENTITY)))?;
        let first_child = self.children.len() as u32;
        self.bytes += size_of_val(guards);
        let node = self.add(card, self.rule_for(children), children)?;
        self.guards.extend(guards.iter().map(|&guard| Guard { child: first_child + guard.child, ..guard }));
        Ok(node)
    }

    #[inline]
    fn check_children(&self, children: &[Child]) -> Result<(), RuleError> {
        let is_known = |child: &Child| (child.node as usize) < self.nodes.len();
        if children.iter().all(is_known) { Ok(()) } else { Err(RuleError::NoSuchChild) }
    }

    #[inline]
    fn rule_for(&self, children: &[Child]) -> Rule {
        Rule::Combination { first_child: self.children.len() as u32, child_count: children.len() as u32 }
    }

    /// In the strong game, gives every card its gains, without which it serves no verdict. It refuses at
    /// once if that is too much work.
    pub fn add_gains(&mut self, max_work: u64) -> Result<(), RuleError> {
        let Some(mut race) = self.race.take() else { return Ok(()) };
        let waiting = race.len()..self.nodes.len() as NodeId;
        let is_in_reach = waiting.clone().map(|node| race.work(self, node)).sum::<u64>() <= max_work;
        while is_in_reach && race.len() < waiting.end && self.bytes <= self.max_bytes {
            self.bytes += race.add(self);
        }
        self.race = Some(race);
        match is_in_reach {
            true if self.bytes > self.max_bytes => Err(RuleError::OutOfMemory),
            true => Ok(()),
            false => Err(RuleError::TooMuchWork),
        }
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

    /// The gains. There are none in the weak game.
    pub fn race(&self) -> Option<&Race> {
        self.race.as_deref()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn has_guards(&self) -> bool {
        !self.guards.is_empty()
    }

    /// The guards of a node's child, in the node's frame.
    pub fn guards(&self, node: NodeId, index: usize) -> impl Iterator<Item = Cell> + Clone {
        match self.nodes[node as usize].rule {
            Rule::Base { .. } => cells_of(&[], 0),
            Rule::Combination { first_child, .. } => cells_of(&self.guards, first_child + index as u32),
        }
    }

    /// Whether a child's envelope and guards lack a reply, which is in the node's frame.
    pub fn answers(&self, node: NodeId, index: usize, reply: Cell) -> bool {
        let child = self.children(node)[index];
        !self.statement(child.node).envelope.contains(child.placement.inverse().apply(reply))
            && self.guards(node, index).all(|guard| guard != reply)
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

/// The cells of one child's guards, among some that are in the order of their children.
fn cells_of(guards: &[Guard], child: u32) -> impl Iterator<Item = Cell> + Clone {
    let own = &guards[guards.partition_point(|guard| guard.child < child)..];
    own.iter().take_while(move |guard| guard.child == child).map(|guard| guard.cell)
}
