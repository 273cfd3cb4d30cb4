//! The cards as data: one number for each, laid out as `Checker.lean` describes.

use super::gains::Gains;
use crate::grid::{Bounds, Cell, CellSet, Placement, Symmetry};
use crate::kernel::{Child, Deck, NodeId, Rule};
use crate::report::lean::source::{define, runs, table};

const CARDS: &str = include_str!("Cards.lean");
const SETS: &str = include_str!("Sets.lean");
const CHECKER: &str = include_str!("Checker.lean");

/// Cards in one theorem.
pub(super) const RUN: usize = 64;
/// The largest frame. Only the margins of the strong game can take a card past it.
pub(super) const MAX_SIDE: i32 = 64;

/// The nodes that the roots need, numbered afresh, each in the corner of a square frame.
pub(super) struct Table<'a> {
    deck: &'a Deck,
    entries: Vec<Entry>,
    pub side: i32,
    gains: Option<Gains<'a>>,
}

struct Entry {
    node: NodeId,
    /// From the node's coordinates to the frame's.
    to_frame: Placement,
    /// By their indices.
    children: Vec<usize>,
}

impl<'a> Table<'a> {
    /// The frame also holds a board of `extent` cells a side.
    pub fn new(deck: &'a Deck, roots: &[Child], extent: u32) -> Self {
        let mut needed = vec![false; deck.nodes().len()];
        roots.iter().for_each(|root| needed[root.node as usize] = true);
        // From a side of 2 on, a row is whole hexadecimal digits.
        let (mut entries, mut extent) = (Vec::new(), extent.max(2));
        let gains = Gains::new(deck);
        for node in (0..needed.len() as NodeId).rev() {
            if !needed[node as usize] {
                continue;
            }
            let children = useful_children(deck, node);
            children.iter().for_each(|&index| needed[deck.children(node)[index].node as usize] = true);
            let bounds =
                gains.as_ref().map_or(deck.statement(node).envelope.frame(), |gains| gains.bounds(node));
            extent = extent.max(bounds.size().longer_side());
            // The checker knows a base only where the shape itself lies.
            let to_frame = match deck.nodes()[node as usize].rule {
                Rule::Base { placement, .. } => placement.inverse(),
                Rule::Combination { .. } => bounds.to_corner(Symmetry::default()),
            };
            entries.push(Entry { node, to_frame, children });
        }
        entries.reverse();
        Self { deck, entries, side: extent.next_power_of_two() as i32, gains }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The checker, the definition of `table`, and theorems `belowN`: its first N cards are valid.
    pub fn source(mut self) -> impl Iterator<Item = String> {
        let count = self.len();
        let sets = define(SETS, "def levels : Nat", self.side.ilog2());
        let cards: Vec<_> = self.entries.iter().map(|entry| (entry.node, entry.children.clone())).collect();
        let ending = match self.gains.take() {
            Some(gains) => gains.source(cards, self.side),
            None => Box::new([runs("ProvedBelow table", ".zero _", count, RUN)].into_iter()),
        };
        [format!("{CARDS}\n{sets}\n{CHECKER}\n/-! ## The cards -/\n\n")]
            .into_iter()
            .chain(table(count, move |number| self.entry(&self.entries[number])))
            .chain(ending)
    }

    fn entry(&self, entry: &Entry) -> String {
        let statement = self.deck.statement(entry.node);
        let mut rows = vec![0_u128; self.side as usize];
        let mut draw = |set: &CellSet, offset: i32| {
            for cell in set.iter().map(|cell| entry.to_frame.apply(cell)) {
                rows[cell.y as usize] |= 1 << (offset + cell.x);
            }
        };
        draw(&statement.envelope, 0);
        draw(&statement.requirement, self.side);
        let width = self.side as usize / 2;
        let sets: String =
            rows.iter().rev().skip_while(|&&row| row == 0).map(|row| format!("{row:0width$x}")).collect();
        let child = |&index: &usize| self.child(self.deck.children(entry.node)[index], entry.to_frame) + "_";
        let children: String = entry.children.iter().rev().map(child).collect();
        format!(
            "{}_{children}{:04x}_{:04x}_{:04x}",
            sets.trim_start_matches('0'),
            entry.children.len(),
            self.position(entry.to_frame.apply(statement.pivot)),
            statement.height
        )
    }

    /// The digits of a child.
    pub fn child(&self, child: Child, to_parent_frame: Placement) -> String {
        let (digits, corner) = self.turned(child, to_parent_frame);
        format!("{digits}{:05x}", self.position(Cell::new(corner.x + self.side, corner.y + self.side)))
    }

    /// The digits of a child's number and symmetry, and where its frame's corner lands: the checker
    /// turns a card within the frame.
    pub fn turned(&self, child: Child, to_parent_frame: Placement) -> (String, Cell) {
        let number = self.entries.partition_point(|entry| entry.node < child.node);
        let placement = to_parent_frame.after(child.placement).after(self.entries[number].to_frame.inverse());
        let frame = Bounds { min: Cell::default(), max: Cell::new(self.side - 1, self.side - 1) };
        (format!("{number:06x}{:x}", placement.symmetry.number()), frame.placed(placement).min)
    }

    fn position(&self, cell: Cell) -> i32 {
        cell.y * 2 * self.side + cell.x
    }
}

/// The children that the policy can choose: the first, and each that answers a reply which those
/// before it do not. So there are at most one more than the envelope has cells.
fn useful_children(deck: &Deck, node: NodeId) -> Vec<usize> {
    let mut common: Vec<Cell> = deck.statement(node).envelope.iter().collect();
    let mut useful = Vec::new();
    for index in 0..deck.children(node).len() {
        let before = common.len();
        common.retain(|&cell| !deck.answers(node, index, cell));
        if useful.is_empty() || common.len() < before {
            useful.push(index);
        }
    }
    useful
}
