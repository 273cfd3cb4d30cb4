//! The reader of the `cards` format.
//!
//! ```text
//! line   = number pivot (child guards?)+
//! child  = card | card ":" symmetry U V | "(" pivot (child guards?)+ ")"
//! guards = ":" (X Y)+
//! ```

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, opt};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;

use super::alphabet;
use crate::certificate::Format;
use crate::format::diagnostics::limits::{self, MAX_NESTING};
use crate::format::grammar::{Expected, Inline, Parsed, SPACE, Stop, byte, expect, mark, number, spaces};
use crate::format::rows::row::Row;
use crate::format::rows::syntax::Builder;
use crate::format::{Code, Error, Syntax};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::Game;

const PIVOT: Expected =
    Expected { code: Code::BadDigit, what: "a digit of the pivot, which has two, as in `8A`" };
const SHIFT: Expected =
    Expected { code: Code::BadDigit, what: "a digit of the shift, which has two, as in `6:18A`" };
const GUARD: Expected =
    Expected { code: Code::BadDigit, what: "a digit of a guard, which has two, as in `:1434`" };
const SYMMETRY: Expected = Expected { code: Code::BadSymmetry, what: "a symmetry from 0 to 7" };
const CHILD: Expected = Expected { code: Code::BadChild, what: "a card's number or a parenthesis" };
const PIVOT_END: Expected =
    Expected { code: Code::BadPivot, what: "a space after the two digits of the pivot" };

#[derive(Clone, Copy, Debug)]
enum Token {
    Reference(usize, Placement),
    /// With the pivot that follows the parenthesis.
    Open(Cell),
    Close,
    /// The colon before a child's guards.
    Guards,
    End,
}

#[inline(always)]
fn digit(input: &[u8]) -> Parsed<'_, i32> {
    alphabet::split_digit(input).ok_or(nom::Err::Error(Stop::from_error_kind(input, ErrorKind::Digit)))
}

#[inline(always)]
fn cell<'a>(expected: &'static Expected) -> impl Parser<&'a [u8], Output = Cell, Error = Stop<'a>> {
    (expect(expected, Inline(digit)), expect(expected, Inline(digit))).map(|(x, y)| Cell::new(x, y))
}

/// A word ends at a space, a parenthesis or the end of the line.
#[inline(always)]
fn word_end<'a>(expected: &'static Expected) -> impl Parser<&'a [u8], Output = (), Error = Stop<'a>> {
    Inline(move |rest: &'a [u8]| match rest {
        [] | [b' ' | b'(' | b')', ..] => Ok((rest, ())),
        _ => Err(nom::Err::Failure(Stop { rest, expected })),
    })
}

#[inline(always)]
fn pivot(input: &[u8]) -> Parsed<'_, Cell> {
    (Inline(spaces), cell(&PIVOT), word_end(&PIVOT_END)).map(|((), pivot, ())| pivot).parse(input)
}

#[inline(always)]
fn placement(input: &[u8]) -> Parsed<'_, Placement> {
    let symmetry = byte(|digit| Symmetry::ALL.get(usize::from(digit.wrapping_sub(b'0'))).copied());
    preceded(mark(b':'), (expect(&SYMMETRY, symmetry), cell(&SHIFT)))
        .map(|(symmetry, shift)| Placement::new(symmetry, shift))
        .parse(input)
}

#[inline(always)]
fn token(input: &[u8]) -> Parsed<'_, Token> {
    let reference = (Inline(number), opt(Inline(placement)), word_end(&SPACE))
        .map(|(card, placement, ())| Token::Reference(card, placement.unwrap_or_default()));
    let open = preceded(mark(b'('), Inline(pivot)).map(Token::Open);
    let any = alt((
        reference,
        open,
        mark(b')').map(|()| Token::Close),
        eof.map(|_| Token::End),
        mark(b':').map(|()| Token::Guards),
    ));
    preceded(Inline(spaces), expect(&CHILD, any)).parse(input)
}

/// An inline combination whose `)` is still to come.
struct Open {
    pivot: Cell,
    first_child: usize,
    /// The length of the line from just before its `(` on.
    remainder: usize,
}

pub(crate) fn parse(source: &Arc<String>, game: &Game) -> Result<Syntax, Error> {
    // A list in place of recursion, so that no nesting can exhaust a small stack.
    let mut open = Vec::new();
    Builder::read_rows(Format::Cards, source, game, |builder, row| {
        let (mut input, line_pivot) =
            pivot(row.body(Format::Cards, game)?).map_err(|stop| row.stopped(stop))?;
        // What is left of the line after the last guards.
        let mut after_guards = usize::MAX;
        loop {
            let (mut rest, token) = token(input).map_err(|stop| row.stopped(stop))?;
            match token {
                Token::Reference(card, placement) => builder.refer(card, placement, &row, [input, rest])?,
                Token::Open(_) if open.len() == MAX_NESTING => {
                    return Err(limits::too_deep().at(row.text, row.between(input, rest)));
                }
                Token::Open(pivot) => {
                    open.push(Open { pivot, first_child: builder.position(), remainder: input.len() })
                }
                Token::Close => match open.pop() {
                    Some(inline) if inline.first_child < builder.position() => {
                        builder.close(inline.pivot, inline.first_child, &row)?
                    }
                    Some(inline) => return Err(no_children(row, row.between(inline.start(row), rest))),
                    None => {
                        return Err(
                            unbalanced("this `)` closes no `(`").at(row.text, row.between(input, rest))
                        );
                    }
                },
                Token::Guards => {
                    let first_child = open.last().map_or(0, |inline| inline.first_child);
                    if builder.position() == first_child || input.len() == after_guards {
                        return Err(misplaced_guards(row, row.between(input, rest)));
                    }
                    rest = read_guards(builder, rest, &row)?;
                    after_guards = rest.len();
                }
                Token::End => break,
            }
            input = rest;
        }
        match open.last() {
            Some(inline) => {
                let parenthesis = &row.between(inline.start(row), input)[..1];
                Err(row.ended_early(unbalanced("this `(` has no `)` on its line").at(row.text, parenthesis)))
            }
            None if builder.position() == 0 => Err(row.ended_early(no_children(row, row.line.text))),
            None => builder.close(line_pivot, 0, &row),
        }
    })
}

/// Gives the last child the guards at the start of the input, and returns the rest.
#[cold]
fn read_guards<'a>(builder: &mut Builder, mut input: &'a [u8], row: &Row<'_>) -> Result<&'a [u8], Error> {
    loop {
        let (rest, guard) = cell(&GUARD).parse(input).map_err(|stop| row.stopped(stop))?;
        builder.guard(guard, row)?;
        if word_end(&SPACE).parse(rest).is_ok() {
            return Ok(rest);
        }
        input = rest;
    }
}

fn misplaced_guards(row: Row<'_>, colon: &str) -> Error {
    Error::malformed(Code::BadChild, "expected a card's number or a parenthesis, found `:`")
        .at(row.text, colon)
        .help("guards are one word after their child, as in `8:020 :1434`")
}

impl Open {
    fn start<'a>(&self, row: Row<'a>) -> &'a [u8] {
        &row.line.text.as_bytes()[row.line.text.len() - self.remainder..]
    }
}

fn unbalanced(message: &str) -> Error {
    Error::malformed(Code::UnbalancedParentheses, message)
}

fn no_children(row: Row<'_>, combination: &str) -> Error {
    Error::malformed(
        Code::NoChildren,
        format!("a combination of card {} has a pivot and no children", row.card),
    )
    .at(row.text, combination)
    .help("expected at least one child, such as `4:100`")
}
