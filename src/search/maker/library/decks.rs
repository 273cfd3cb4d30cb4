//! Moving derivations from one deck to another.

use bitvec::prelude::*;

use crate::grid::Placement;
use crate::kernel::{Child, Deck, Game, Guard, NodeId, Rule, RuleError};
use crate::search::plumbing::sort_by_number;

/// A deck whose node `j` is base `j`. The search, and not the limit on files, keeps it within memory.
pub(crate) fn bases(game: &Game) -> Deck {
    let mut deck = Deck::new(game, 0, 0);
    deck.max_bytes = usize::MAX;
    for index in 0..game.base_count() {
        deck.add_base(index, Placement::IDENTITY).expect("a shape has its bases");
    }
    deck
}

/// Marks a node and all that it rests on, and counts those that were not marked before.
pub(crate) fn mark_needed(deck: &Deck, node: NodeId, marked: &mut BitSlice) -> usize {
    let (mut pending, mut count) = (vec![node], 0);
    while let Some(node) = pending.pop() {
        if !marked.replace(node as usize, true) {
            count += 1;
            pending.extend(deck.children(node).iter().map(|child| child.node));
        }
    }
    count
}

/// Marks all of `kept`, and then the highest of `others`, which cost most to find, until about `limit`
/// nodes are marked. All that a marked node rests on is marked too.
pub(crate) fn mark_highest(
    deck: &Deck,
    kept: impl Iterator<Item = NodeId>,
    others: impl Iterator<Item = NodeId>,
    limit: usize,
) -> BitVec {
    let (mut marked, mut listed) = (bitvec![0; deck.nodes().len()], bitvec![0; deck.nodes().len()]);
    let mut count: usize = kept.map(|node| mark_needed(deck, node, &mut marked)).sum();
    others.for_each(|node| listed.set(node as usize, true));
    let mut nodes: Vec<NodeId> = listed.iter_ones().map(|node| node as NodeId).collect();
    sort_by_number(&mut nodes, |&node| -f64::from(deck.statement(node).height));
    for node in nodes {
        if count >= limit {
            break;
        }
        count += mark_needed(deck, node, &mut marked);
    }
    marked
}

/// Copies the `wanted` combinations, with whom their children must be marked, to a deck that began
/// as [`bases`]. Returns the card that each node has become.
pub(crate) fn copy_nodes(
    source: &Deck,
    wanted: &BitSlice,
    target: &mut Deck,
) -> Result<Vec<Option<Child>>, RuleError> {
    copy_nodes_onto(source, wanted, target, &|base| Child {
        node: base as NodeId,
        placement: Placement::IDENTITY,
    })
}

/// The same for a deck of another game, given the card that takes the place of each base.
pub(crate) fn copy_nodes_onto(
    source: &Deck,
    wanted: &BitSlice,
    target: &mut Deck,
    base: &dyn Fn(usize) -> Child,
) -> Result<Vec<Option<Child>>, RuleError> {
    let mut copies: Vec<Option<Child>> = Vec::with_capacity(source.nodes().len());
    for (node, entry) in (0..).zip(source.nodes()) {
        copies.push(match entry.rule {
            Rule::Base { index, placement } => Some(moved(base(index.into()), placement)),
            Rule::Combination { .. } if wanted[node as usize] => {
                let children: Vec<Child> =
                    source.children(node).iter().map(|&child| copy_of(child, &copies)).collect();
                let node =
                    target.add_guarded(source.statement(node).pivot, &children, &guards_of(source, node))?;
                Some(Child { node, placement: Placement::IDENTITY })
            }
            Rule::Combination { .. } => None,
        });
    }
    Ok(copies)
}

pub(crate) fn guards_of(deck: &Deck, node: NodeId) -> Vec<Guard> {
    let of_child =
        |child: usize| deck.guards(node, child).map(move |cell| Guard { child: child as u32, cell });
    (0..deck.children(node).len()).flat_map(of_child).collect()
}

/// A placed node that has been copied, in terms of its copy.
pub(crate) fn copy_of(child: Child, copies: &[Option<Child>]) -> Child {
    moved(copies[child.node as usize].expect("the node has been copied"), child.placement)
}

pub(crate) fn moved(child: Child, placement: Placement) -> Child {
    Child { node: child.node, placement: placement.after(child.placement) }
}

/// The card, shifted so that the box of its envelope starts at (0,0).
pub(crate) fn in_corner(deck: &Deck, Child { node, placement }: Child) -> Child {
    Child { node, placement: deck.statement(node).envelope.frame().to_corner(placement.symmetry) }
}
