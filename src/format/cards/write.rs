//! The writer of the `cards` format.
//!
//! Each line is shifted to the corner of its box, so that no coordinate or shift is negative or
//! larger than the box: within 17×17, the paper's alphabet is enough.

use std::fmt::Write;

use super::{alphabet, placement};
use crate::format::{Code, Error};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::Game;
use crate::kernel::{Child, Deck, NodeId, Rule};

/// Keeps lines readable, and far from the limit on nesting.
const MAX_INLINE_DEPTH: u8 = 8;

/// Which combinations get a line and a number of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Those that the root needs more than once. The rest of what it needs is inline.
    Compact,
    /// All of the deck's, needed or not.
    Everything,
}

/// A file whose last card is `root`: where it lies if the format can say so, and otherwise shifted
/// to the corner of its box.
pub(crate) fn write_cards(deck: &Deck, root: Child, layout: Layout) -> Result<String, Error> {
    if deck.children(root.node).is_empty() {
        return Err(Error::malformed(
            Code::Inexpressible,
            "the last card is a base, and a `cards` file ends in a combination",
        ));
    }
    Ok(write_rows(deck, root, layout).0)
}

/// A file that claims `root` just where it lies, if need be by a placement comment.
pub(crate) fn write_cards_in_place(deck: &Deck, root: Child, layout: Layout) -> String {
    let (text, card, placement) = match deck.nodes()[root.node as usize].rule {
        Rule::Base { index, placement } => {
            (idle_row(deck.game()), index.into(), root.placement.after(placement))
        }
        Rule::Combination { .. } => match write_rows(deck, root, layout) {
            (text, _, frame) if frame == root.placement => return text,
            (text, card, frame) => (text, card, root.placement.after(frame.inverse())),
        },
    };
    text + &placement::comment(card, placement)
}

/// A first row that is true and of no use, since a file needs one.
pub(crate) fn idle_row(game: &Game) -> String {
    format!("{} 00 0\n", game.base_count())
}

/// The rows, the number of the last, and the placement in which it has the root's node.
fn write_rows(deck: &Deck, root: Child, layout: Layout) -> (String, usize, Placement) {
    let numbered = choose_lines(deck, root.node, layout);
    let mut writer = Writer {
        deck,
        lines: vec![None; numbered.len()],
        next_number: deck.game().base_count(),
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
    let written =
        [root.placement, corner].into_iter().find_map(|frame| Some((writer.line(root.node, frame)?, frame)));
    let (number, frame) = written.expect("a box of 64×64 is within the alphabet");
    (writer.text, number, frame)
}

/// For each node, whether it has a line before the root's.
fn choose_lines(deck: &Deck, root: NodeId, layout: Layout) -> Vec<bool> {
    let count = deck.nodes().len();
    let (mut uses, mut depth, mut numbered) = (vec![0_u32; count], vec![0_u8; count], vec![false; count]);
    for node in (0..count).rev() {
        numbered[node] = match layout {
            Layout::Compact => uses[node] > 1 || depth[node] > MAX_INLINE_DEPTH,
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

    fn combination(&self, node: NodeId, frame: Placement, line: &mut String) -> Option<()> {
        line.extend(digits(frame.apply(self.deck.statement(node).pivot))?);
        for (index, child) in self.deck.children(node).iter().enumerate() {
            let child_frame = frame.after(child.placement);
            if let Some((number, to_node)) = self.lines[child.node as usize] {
                reference(number, child_frame.after(to_node), line)?;
            } else {
                line.push_str(" (");
                self.combination(child.node, child_frame, line)?;
                line.push(')');
            }
            for (count, guard) in self.deck.guards(node, index).enumerate() {
                line.push_str(if count == 0 { " :" } else { "" });
                line.extend(digits(frame.apply(guard))?);
            }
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
