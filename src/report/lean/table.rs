//! The cards as data: one number for each, laid out as `Checker.lean` describes.

use std::ops::Range;

use crate::grid::{Bounds, Cell, CellSet, Placement, Symmetry};
use crate::kernel::{Child, Deck, NodeId, Rule};

/// Entries in one leaf of the search tree: the arguments of `four`.
const LEAF: usize = 4;
/// Entries in one definition.
const PAGE: usize = 128;
/// Entries in one theorem. The kernel keeps every value that it computes until a theorem ends.
const RUN: usize = 64;

/// The nodes that the root needs, numbered afresh, each in the corner of a square frame.
pub(super) struct Table<'a> {
    deck: &'a Deck,
    root: Child,
    board: Bounds,
    entries: Vec<Entry>,
    side: i32,
}

struct Entry {
    node: NodeId,
    /// From the node's coordinates to the frame's.
    to_frame: Placement,
    children: Vec<Child>,
}

impl<'a> Table<'a> {
    /// `board` holds the root's envelope, with room to spare where a file declares a larger one.
    pub fn new(deck: &'a Deck, root: Child, board: Bounds) -> Self {
        let mut needed = vec![false; root.node as usize + 1];
        needed[root.node as usize] = true;
        // From a side of 2 on, a row is whole hexadecimal digits.
        let (mut entries, mut extent) = (Vec::new(), extent_of(board).max(2));
        for node in (0..=root.node).rev() {
            if !needed[node as usize] {
                continue;
            }
            let children = useful_children(deck, node);
            children.iter().for_each(|child| needed[child.node as usize] = true);
            let bounds = deck.statement(node).envelope.frame();
            extent = extent.max(extent_of(bounds));
            // The checker knows a base only where the shape itself lies.
            let to_frame = match deck.nodes()[node as usize].rule {
                Rule::Base { placement, .. } => placement.inverse(),
                Rule::Combination { .. } => bounds.to_corner(Symmetry::default()),
            };
            entries.push(Entry { node, to_frame, children });
        }
        entries.reverse();
        Self { deck, root, board, entries, side: extent.next_power_of_two() as i32 }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The binary logarithm of the frame's side.
    pub fn levels(&self) -> u32 {
        self.side.ilog2()
    }

    /// The digits of the child that places the last card in the corner of the board.
    pub fn root(&self) -> String {
        self.child(self.root, self.board.to_corner(Symmetry::default()))
    }

    /// The definition of `table`, and theorems `belowN`: its first N cards are valid.
    pub fn source(&self) -> String {
        let mut source = String::from("/-! ## The cards -/\n\n");
        let leaf = |start: usize| {
            let entry = |number| self.entries.get(number).map_or("0".into(), |entry| self.entry(entry));
            format!("(four\n  {})", (start..start + LEAF).map(entry).collect::<Vec<_>>().join("\n  "))
        };
        for page in parts(0..self.len(), PAGE) {
            source += &format!("def page{} := {}\n\n", page.start, search_tree(page.clone(), LEAF, &leaf));
        }
        let pages = search_tree(0..self.len(), PAGE, &|start| format!("page{start}"));
        source += &format!("def table := {pages}\n\ntheorem below0 : ProvedBelow table 0 := .zero _\n");
        for Range { start, end } in parts(0..self.len(), RUN) {
            let proof = format!("below{start}.run {} (by decide +kernel)", end - start);
            source += &format!("theorem below{end} : ProvedBelow table {end} := {proof}\n");
        }
        source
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
        let children: String =
            entry.children.iter().rev().map(|&child| self.child(child, entry.to_frame) + "_").collect();
        format!(
            "0x{}_{children}{:04x}_{:04x}_{:04x}",
            sets.trim_start_matches('0'),
            entry.children.len(),
            self.position(entry.to_frame.apply(statement.pivot)),
            statement.height
        )
    }

    fn child(&self, child: Child, to_parent_frame: Placement) -> String {
        let number = self.entries.partition_point(|entry| entry.node < child.node);
        let placement = to_parent_frame.after(child.placement).after(self.entries[number].to_frame.inverse());
        // The checker turns a card within the frame, so the shift is that of the frame's corner.
        let frame = Bounds { min: Cell::default(), max: Cell::new(self.side - 1, self.side - 1) };
        let corner = frame.placed(placement).min;
        let shift = self.position(Cell::new(corner.x + self.side, corner.y + self.side));
        format!("{number:06x}{:x}{shift:05x}", placement.symmetry.number())
    }

    fn position(&self, cell: Cell) -> i32 {
        cell.y * 2 * self.side + cell.x
    }
}

fn extent_of(bounds: Bounds) -> u32 {
    bounds.size().width.max(bounds.size().height)
}

/// The children that the policy can choose: the first, and each that answers a reply which those
/// before it do not. So there are at most one more than the envelope has cells.
fn useful_children(deck: &Deck, node: NodeId) -> Vec<Child> {
    let mut common: Vec<Cell> = deck.statement(node).envelope.iter().collect();
    let mut useful = Vec::new();
    for &child in deck.children(node) {
        let (envelope, to_child) = (&deck.statement(child.node).envelope, child.placement.inverse());
        let before = common.len();
        common.retain(|&cell| envelope.contains(to_child.apply(cell)));
        if useful.is_empty() || common.len() < before {
            useful.push(child);
        }
    }
    useful
}

fn parts(numbers: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    numbers.clone().step_by(size).map(move |start| start..numbers.end.min(start + size))
}

/// A balanced tree of `fork`s, whose leaves each hold `size` of the numbers.
fn search_tree(numbers: Range<usize>, size: usize, leaf: &dyn Fn(usize) -> String) -> String {
    if numbers.len() <= size {
        return leaf(numbers.start);
    }
    let middle = numbers.start + numbers.len().div_ceil(size) / 2 * size;
    let [low, high] = [numbers.start..middle, middle..numbers.end].map(|half| search_tree(half, size, leaf));
    format!("(fork {middle} {low} {high})")
}
