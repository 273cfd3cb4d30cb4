//! Which answer of a line meets a claim, for those who play or draw it.

use crate::grid::Cell;
use crate::kernel::{Answer, Line, Statements};

impl Statements {
    /// The index of the first answer whose zone lacks a cell of the board. Its children must be there.
    pub fn answer_to(&self, line: &Line, claim: Cell) -> Option<usize> {
        self.board().cell_number(claim)?;
        line.answers.iter().position(|answer| !self.is_in_zone(answer, claim))
    }

    /// Whether a cell is an answer's reply, or in the zone of its child.
    pub fn is_in_zone(&self, answer: &Answer, cell: Cell) -> bool {
        let number = self.board().cell_number(self.board().placement(answer.symmetry).inverse().apply(cell));
        answer.reply == Some(cell)
            || self.get(answer.child).zip(number).is_some_and(|(child, number)| child.zone().contains(number))
    }
}
