//! The writer of `cards-txt-v1`: the header and each card on a line of its own.

use std::fmt::Write;

use super::{HEADER, SYMMETRIES};
use crate::format::diagnostics::limits::MAX_FILE_BYTES;
use crate::format::{Code, Error};
use crate::grid::{Bounds, Cell, Placement, Size, Symmetry};
use crate::kernel::{Child, Deck, NodeId};

/// A file with a card for each node, in the deck's order. The header's `board` is by default the box of
/// the root's envelope. A root that does not lie on it goes to its corner.
pub(in crate::format) fn write(deck: &Deck, root: Child, board: Option<Size>) -> Result<String, Error> {
    if deck.game().both_build() && deck.has_guards() {
        let message = "cards-txt-v1 has no guards, and in the strong game the cards prove less without them";
        return Err(
            Error::malformed(Code::Inexpressible, message).help("--game weak converts the weak proof alone")
        );
    }
    let statement = deck.statement(root.node);
    let frame = statement.envelope.frame().placed(root.placement);
    let board = board.unwrap_or(frame.size());
    check_board(board, frame.size(), statement.height)?;
    let area = Bounds::of_board(board);
    let to_board =
        if area.join(frame) == area { Placement::IDENTITY } else { frame.to_corner(Symmetry::default()) };

    let mut text = Numbers(format!("{HEADER} {} {} ", board.height, board.width));
    text.hint(Child { node: root.node, placement: to_board.after(root.placement) });
    text.end_line();
    for node in 0..deck.nodes().len() as NodeId {
        text.card(deck, node);
        if text.0.len() > MAX_FILE_BYTES {
            let message = format!(
                "in cards-txt-v1 the certificate would pass the limit of {} MiB on a file",
                MAX_FILE_BYTES >> 20
            );
            return Err(
                Error::limit(Code::FileTooLarge, message).help("that format lists every cell of every card")
            );
        }
    }
    Ok(text.0)
}

fn check_board(board: Size, envelope: Size, height: u32) -> Result<(), Error> {
    let cells = u64::from(board.width) * u64::from(board.height);
    if envelope.width > board.width || envelope.height > board.height {
        return Err(Error::malformed(
            Code::Inexpressible,
            format!("the envelope is {envelope}, and does not fit a board of {board}"),
        ));
    }
    if 2 * u64::from(height) > cells {
        let wider = Size { width: (2 * height).div_ceil(board.height), ..board };
        let message = format!(
            "cards-txt-v1 wants a board with twice as many cells as the height, and {board} has {cells} for a height of {height}"
        );
        return Err(Error::malformed(Code::Inexpressible, message)
            .help(format!("--board {}x{} puts a larger board in the header", wider.width, wider.height)));
    }
    Ok(())
}

/// Text in which each number is followed by a space.
struct Numbers(String);

impl Numbers {
    fn number(&mut self, number: i32) {
        let _ = write!(self.0, "{number} ");
    }

    fn cell(&mut self, cell: Cell) {
        self.number(cell.x);
        self.number(cell.y);
    }

    fn hint(&mut self, Child { node, placement }: Child) {
        let symmetry = SYMMETRIES.iter().position(|&number| number == placement.symmetry.number());
        self.number(node as i32);
        self.number(symmetry.expect("the table has all eight") as i32);
        self.cell(placement.shift);
    }

    fn end_line(&mut self) {
        self.0.pop();
        self.0.push('\n');
    }

    fn card(&mut self, deck: &Deck, node: NodeId) {
        let (statement, children) = (deck.statement(node), deck.children(node));
        self.number(statement.height as i32);
        self.cell(statement.pivot);
        for set in [&statement.requirement, &statement.envelope] {
            self.number(set.len() as i32);
            set.iter().for_each(|cell| self.cell(cell));
        }
        match children.first() {
            Some(&first) => self.hint(first),
            None => self.number(-1),
        }
        let mut replies = statement.envelope.difference(&statement.requirement);
        replies.set(statement.pivot, false);
        self.number(replies.len() as i32);
        let with_child = |reply: Cell| {
            let child = (0..children.len()).find(|&index| deck.answers(node, index, reply));
            (child.expect("the cells common to all children are no replies"), reply)
        };
        let mut replies: Vec<(usize, Cell)> = replies.iter().map(with_child).collect();
        // A reader takes the children in the order of their first hints, and that decides the gains.
        if deck.game().both_build() {
            replies.sort_unstable();
        }
        for (child, reply) in replies {
            self.cell(reply);
            self.hint(children[child]);
        }
        self.end_line();
    }
}
