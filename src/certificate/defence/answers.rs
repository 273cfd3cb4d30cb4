//! Which answer of a line meets a claim, for those who play, draw or explain it.

use crate::grid::Cell;
use crate::kernel::{Answer, Line, NumberedBoard, Statements, Summand, Threat};

impl Line {
    /// The first threat that a claim leaves standing. It comes before any pair or answer.
    pub fn threat_after(&self, claim: Cell) -> Option<&Threat> {
        self.threats.iter().find(|threat| threat.reply != claim)
    }

    /// Gives each child its new number.
    pub fn renumber(&mut self, numbers: &[u32]) {
        let summands = self.summands.iter_mut().map(|summand| &mut summand.child);
        let children = self.answers.iter_mut().map(|answer| &mut answer.child).chain(summands);
        children.for_each(|child| *child = numbers[*child as usize]);
    }
}

impl Summand {
    /// The answer that has the same zone and copies.
    pub fn as_pass(self) -> Answer {
        Answer { reply: None, child: self.child, symmetry: self.symmetry }
    }
}

/// The zones of a defence's nodes.
pub(crate) struct Zones<'a> {
    pub board: &'a NumberedBoard,
    /// Whether a node's zone holds the cell with a number.
    pub holds: &'a dyn Fn(u32, usize) -> bool,
}

impl Zones<'_> {
    /// The index of the first answer whose zone lacks a cell of the board.
    pub fn answer_to(&self, line: &Line, claim: Cell) -> Option<usize> {
        self.board.cell_number(claim)?;
        line.answers.iter().position(|answer| !self.is_in_zone(answer, claim))
    }

    /// Whether a cell is an answer's reply, or in the zone of its child.
    pub fn is_in_zone(&self, answer: &Answer, cell: Cell) -> bool {
        let number = self.board.cell_number(self.board.placement(answer.symmetry).inverse().apply(cell));
        answer.reply == Some(cell) || number.is_some_and(|number| (self.holds)(answer.child, number))
    }
}

/// The same questions, of statements that include the children.
impl Statements {
    pub fn answer_to(&self, line: &Line, claim: Cell) -> Option<usize> {
        Zones { board: self.board(), holds: &|node, cell| self.holds(node, cell) }.answer_to(line, claim)
    }

    pub fn is_in_zone(&self, answer: &Answer, cell: Cell) -> bool {
        Zones { board: self.board(), holds: &|node, cell| self.holds(node, cell) }.is_in_zone(answer, cell)
    }

    fn holds(&self, node: u32, cell: usize) -> bool {
        self.get(node).is_some_and(|safety| safety.zone().contains(cell))
    }
}
