//! The evaluated cards as compact text, which `script/proof/unpack.js` reads.
//!
//! Each character is a base64 digit. A number takes five bits of each digit, lowest first, and the
//! sixth says that more follow. A signed number is first folded: 0, −1, 1, −2 become 0, 1, 2, 3.
//! A list is its length and then its items.

use base64::alphabet::STANDARD;

use crate::certificate::Certificate;
use crate::grid::{Cell, CellSet};
use crate::kernel::{Deck, NodeId};

/// The list of nodes, and then the list of numbered cards: each one's node and line (0 for none),
/// as differences from the card before.
pub(super) fn deck(certificate: &Certificate) -> String {
    let (mut packer, deck) = (Packer::default(), certificate.deck());
    packer.number(deck.nodes().len());
    (0..deck.nodes().len() as NodeId).for_each(|node| packer.node(deck, node));
    packer.number(certificate.numbered().len());
    let mut before = (0, 0);
    for card in certificate.numbered() {
        let (node, line) = (card.node as i32, card.line.unwrap_or(0) as i32);
        packer.signed(node - before.0);
        packer.signed(line - before.1);
        before = (node, line);
    }
    packer.0
}

#[derive(Default)]
struct Packer(String);

impl Packer {
    fn digit(&mut self, value: usize) {
        self.0.push(STANDARD.as_str().as_bytes()[value].into());
    }

    fn number(&mut self, mut value: usize) {
        while value >= 32 {
            self.digit(32 + value % 32);
            value /= 32;
        }
        self.digit(value);
    }

    fn signed(&mut self, value: i32) {
        self.number(2 * value.unsigned_abs() as usize - usize::from(value < 0));
    }

    fn cell(&mut self, cell: Cell) {
        self.signed(cell.x);
        self.signed(cell.y);
    }

    /// The envelope's box, the height, the pivot, the requirement, the envelope and the children.
    /// A cell is its index in the box, in (x, y) order. A child's symmetry has 8 added for each of its
    /// guards, which follow its shift.
    fn node(&mut self, deck: &Deck, node: NodeId) {
        let statement = deck.statement(node);
        let frame = statement.envelope.frame();
        let (width, height) = (frame.size().width as usize, frame.size().height as usize);
        let index = |cell: Cell| (cell.x - frame.min.x) as usize * height + (cell.y - frame.min.y) as usize;
        self.cell(frame.min);
        for number in [width, height, statement.height as usize, index(statement.pivot)] {
            self.number(number);
        }
        self.gaps(&statement.requirement, index);
        // The envelope has a bit for each cell, six to a digit, highest first.
        let mut digits = vec![0; (width * height).div_ceil(6)];
        statement.envelope.iter().map(index).for_each(|index| digits[index / 6] |= 32 >> (index % 6));
        digits.into_iter().for_each(|digit| self.digit(digit));
        self.number(deck.children(node).len());
        for (place, child) in deck.children(node).iter().enumerate() {
            let guards = deck.guards(node, place);
            self.number((node - child.node) as usize);
            self.number(child.placement.symmetry.number() + 8 * guards.clone().count());
            self.cell(child.placement.shift);
            guards.for_each(|guard| self.number(index(guard)));
        }
    }

    /// A small set, as the list of steps from each index to the next.
    fn gaps(&mut self, set: &CellSet, index: impl Fn(Cell) -> usize) {
        self.number(set.len());
        let mut before = 0;
        for index in set.iter().map(index) {
            self.number(index - before);
            before = index;
        }
    }
}
