//! The writer of the `cards` format.
//!
//! Each line is shifted to the corner of its box, so that no coordinate or shift is negative or
//! larger than the box: within 17×17, the paper's alphabet is enough.

use std::fmt::Write;

use super::alphabet;
use crate::format::Error;
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::{Child, Deck, NodeId, Rule};

/// Keeps lines readable, and far from the limit on nesting.
const MAX_INLINE_DEPTH: u8 = 8;
const HALF_TURN: Symmetry = Symmetry::ALL[6];

/// Which combinations get a line and a number of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Those that the root needs more than once. The rest of what it needs is inline.
    Compact,
    /// As `Compact`, with more lines where they keep the root from being shifted.
    InPlace,
    /// All of the deck's, needed or not.
    Everything,
}

/// A file whose last card is `root`: where it lies if the format can say so, and otherwise shifted
/// to the corner of its box.
pub(crate) fn write_cards(deck: &Deck, root: Child, layout: Layout) -> Result<String, Error> {
    if deck.children(root.node).is_empty() {
        return Err(Error::malformed(
            "inexpressible",
            "the last card is a base, and a `cards` file ends in a combination",
        ));
    }
    let numbered = choose_lines(deck, root.node, layout);
    let mut writer = Writer {
        deck,
        lines: vec![None; numbered.len()],
        next_number: deck.shape().cells().len(),
        text: String::new(),
    };
    for node in 0..numbered.len() as NodeId {
        if let Rule::Base { index, placement } = deck.nodes()[node as usize].rule {
            writer.lines[node as usize] = Some((index.into(), placement));
        } else if numbered[node as usize] {
            let frame = writer.to_corner(node, Symmetry::ALL[0]);
            let number = writer.line(node, frame).expect("a box of 64×64 is within the alphabet");
            writer.lines[node as usize] = Some((number, frame.inverse()));
        }
    }
    let corner = writer.to_corner(root.node, root.placement.symmetry);
    let in_place = writer
        .line(root.node, root.placement)
        .or_else(|| (layout == Layout::InPlace).then(|| writer.line_by_half_turns(root)).flatten());
    in_place.or_else(|| writer.line(root.node, corner)).expect("a box of 64×64 is within the alphabet");
    Ok(writer.text)
}

/// For each node, whether it has a line before the root's.
fn choose_lines(deck: &Deck, root: NodeId, layout: Layout) -> Vec<bool> {
    let count = deck.nodes().len();
    let (mut uses, mut depth, mut numbered) = (vec![0_u32; count], vec![0_u8; count], vec![false; count]);
    for node in (0..count).rev() {
        numbered[node] = match layout {
            Layout::Compact | Layout::InPlace => uses[node] > 1 || depth[node] > MAX_INLINE_DEPTH,
            Layout::Everything => uses[node] > 0 || node != root as usize,
        };
        if numbered[node] || uses[node] > 0 || node == root as usize {
            for child in deck.children(node as NodeId) {
                uses[child.node as usize] += 1;
                depth[child.node as usize] = if numbered[node] { 1 } else { depth[node] + 1 };
            }
        }
    }
    numbered
}

#[derive(Clone)]
struct Writer<'a> {
    deck: &'a Deck,
    /// For each node that has a number: the number, and the placement from that card to the node.
    lines: Vec<Option<(usize, Placement)>>,
    next_number: usize,
    text: String,
}

impl Writer<'_> {
    fn to_corner(&self, node: NodeId, symmetry: Symmetry) -> Placement {
        self.deck.statement(node).envelope.frame().to_corner(symmetry)
    }

    /// Writes a line and returns its number, unless a coordinate has no digit.
    fn line(&mut self, node: NodeId, frame: Placement) -> Option<usize> {
        let mut line = format!("{} ", self.next_number);
        self.combination(node, frame, &mut line)?;
        self.text.extend([&line, "\n"]);
        self.next_number += 1;
        Some(self.next_number - 1)
    }

    /// Like [`line`](Self::line), for children that reach negative coordinates. No shift is negative,
    /// but a half turn comes there from the far corner, so each child is written upside down.
    fn line_by_half_turns(&mut self, root: Child) -> Option<usize> {
        let (mut trial, mut references) = (self.clone(), String::new());
        for child in self.deck.children(root.node) {
            let placement = root.placement.after(child.placement);
            let (number, to_node) = if self.deck.children(child.node).is_empty() {
                self.lines[child.node as usize]?
            } else {
                let frame = self.to_corner(child.node, HALF_TURN.after(placement.symmetry));
                (trial.line(child.node, frame)?, frame.inverse())
            };
            reference(number, placement.after(to_node), &mut references)?;
        }
        let [x, y] = digits(root.placement.apply(self.deck.statement(root.node).pivot))?;
        writeln!(trial.text, "{} {x}{y}{references}", trial.next_number).ok()?;
        *self = trial;
        Some(self.next_number)
    }

    fn combination(&self, node: NodeId, frame: Placement, line: &mut String) -> Option<()> {
        line.extend(digits(frame.apply(self.deck.statement(node).pivot))?);
        for child in self.deck.children(node) {
            let frame = frame.after(child.placement);
            let Some((number, to_node)) = self.lines[child.node as usize] else {
                line.push_str(" (");
                self.combination(child.node, frame, line)?;
                line.push(')');
                continue;
            };
            reference(number, frame.after(to_node), line)?;
        }
        Some(())
    }
}

fn digits(cell: Cell) -> Option<[char; 2]> {
    Some([alphabet::digit(cell.x)?, alphabet::digit(cell.y)?])
}

fn reference(number: usize, placement: Placement, line: &mut String) -> Option<()> {
    write!(line, " {number}").ok()?;
    if placement != Placement::IDENTITY {
        let [x, y] = digits(placement.shift)?;
        write!(line, ":{}{x}{y}", placement.symmetry.number()).ok()?;
    }
    Some(())
}
