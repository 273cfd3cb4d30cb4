//! The reader of the `prior35` format: rows of `number term+`, with terms such as `6e34`.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, peek};
use nom::sequence::delimited;

use super::grammar::{Expected, Parsed, SPACE, byte, decimal_digit, expect, mark, number, spaces};
use super::rows::syntax::Builder;
use super::{Code, Error, Syntax};
use crate::certificate::Format;
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::Game;

/// The letter of each symmetry, by its number.
const LETTERS: &[u8; 8] = b"abefcdgh";
/// The digit that stands for no shift.
const CENTRE: i32 = 4;

const TERM: Expected = Expected { code: Code::BadChild, what: "a term such as `6e34`" };
const SYMMETRY: Expected = Expected { code: Code::BadSymmetry, what: "a symmetry from `a` to `h`" };
const SHIFT: Expected =
    Expected { code: Code::BadDigit, what: "a digit of the shift, which has two, as in `6e34`" };

fn term(input: &[u8]) -> Parsed<'_, (usize, Placement)> {
    let symmetry = byte(|letter| Some(Symmetry::ALL[LETTERS.iter().position(|&known| known == letter)?]));
    let shift = || expect(&SHIFT, decimal_digit).map(|digit| i32::from(digit) - CENTRE);
    let term = (expect(&TERM, number), expect(&SYMMETRY, symmetry), shift(), shift())
        .map(|(card, symmetry, x, y)| (card, Placement::new(symmetry, Cell::new(x, y))));
    delimited(spaces, term, expect(&SPACE, peek(alt((mark(b' '), eof.map(|_| ())))))).parse(input)
}

pub(super) fn parse(source: &Arc<String>, game: &Game) -> Result<Syntax, Error> {
    Builder::read_rows(Format::Prior35, source, game, |builder, row| {
        let mut input = row.body(Format::Prior35, game)?;
        while !input.is_empty() {
            let (rest, (card, placement)) = term(input).map_err(|stop| row.stopped(stop))?;
            builder.refer(card, placement, &row, [input, rest])?;
            input = rest;
        }
        builder.close(Cell::default(), 0, &row)
    })
}
