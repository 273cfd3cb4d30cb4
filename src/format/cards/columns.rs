//! Where the children of a card stand in its line.

use crate::certificate::{Certificate, Format, offset_in};

impl Certificate {
    /// For a numbered card, and then for each of its inline combinations, the columns of its children. Only the
    /// `cards` format gives any.
    pub(crate) fn child_columns(&self, number: usize) -> Vec<Vec<usize>> {
        let Some(line) = self.source_line(number).filter(|_| self.format() == Format::Cards) else {
            return Vec::new();
        };
        let indent =
            self.source()[..offset_in(self.source(), line)].chars().rev().take_while(|&mark| mark != '\n');
        // The line's number and each pivot are words too, and no children.
        let (mut columns, mut open, mut skipped_words, mut before) = (vec![Vec::new()], vec![0], 2, ' ');
        for (column, mark) in (indent.count() + 1..).zip(line.chars()) {
            match (std::mem::replace(&mut before, mark), mark) {
                (_, ' ') | (' ' | ')', ':') => {}
                (_, ')') => drop(open.pop()),
                (' ' | '(', _) if skipped_words > 0 => skipped_words -= 1,
                (' ' | ')', _) | (_, '(') => {
                    columns[open[open.len() - 1]].push(column);
                    if mark == '(' {
                        open.push(columns.len());
                        columns.push(Vec::new());
                        skipped_words = 1;
                    }
                }
                _ => {}
            }
        }
        columns
    }
}
