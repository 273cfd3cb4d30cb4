//! The grammar of a node's line, and the checks that need no other line.

use nom::Parser;

use super::limits::{self, MAX_BOUND};
use crate::certificate::Nodes;
use crate::format::cards::alphabet::split_digit;
use crate::format::grammar::{Expected, Parsed, SPACE, Stop, byte, expect, mark, number, spaces};
use crate::format::{Code, Error, text};
use crate::grid::{Cell, Size, Symmetry};
use crate::kernel::{Answer, Bound, Line, LineFault, Summand, Threat};

const NUMBER: Expected = Expected { code: Code::StrayLine, what: "a node's number" };
const DIGIT: Expected = Expected { code: Code::BadDigit, what: "a digit of a cell, 0–9 or A–V" };
const CHILD: Expected = Expected { code: Code::BadChild, what: "the number of an earlier node" };
const SYMMETRY: Expected = Expected { code: Code::BadSymmetry, what: "a symmetry, 0–7" };

pub(in crate::format) fn off_board(cell: Cell, size: Size) -> Error {
    Error::malformed(Code::OffBoard, format!("{cell} is not on the {size} board"))
}

/// Why the kernel made no node of a line.
pub(super) fn fault_error(node: u32, fault: LineFault, size: Size) -> Error {
    match fault {
        LineFault::OffBoard(cell) => off_board(cell, size),
        LineFault::NoSuchChild(child) => Error::malformed(
            if child == node { Code::SelfReference } else { Code::ForwardReference },
            format!("node {node} goes on with node {child}, which is not an earlier one"),
        ),
        LineFault::NoSuchSymmetry(symmetry) => Error::malformed(
            Code::BadSymmetry,
            format!("symmetry {} swaps x and y, and the {size} board is not square", symmetry.number()),
        ),
        LineFault::CellInUse(cell) => Error::malformed(
            Code::CellInUse,
            format!("node {node} pairs {cell}, which is in another pair or in the zone of a child"),
        ),
        LineFault::ZonesMeet(_, cell) => Error::malformed(
            Code::CellInUse,
            format!("node {node} has a summand whose zone holds {cell}, as that of another child does"),
        ),
        LineFault::ThreatInSum(_) => Error::malformed(
            Code::ThreatInSum,
            format!("node {node} has a summand that rests on a threat, and a summand may only block"),
        ),
        LineFault::ThreatInWeakGame => Error::malformed(
            Code::ThreatInWeakGame,
            format!("node {node} has a threat, which counts only if Breaker builds too: give --game strong"),
        ),
        LineFault::NoCopy(_) => Error::malformed(
            Code::NotACopy,
            format!("node {node} has a threat whose reply and stones are no copy of the shape"),
        ),
        LineFault::UnansweredNeed(cell) => Error::malformed(
            Code::UnansweredNeed,
            format!("node {node} has no answer to the claim {cell}, and a threat relies on that cell"),
        ),
    }
}

/// Reads the lines of nodes.
#[derive(Clone, Copy)]
pub(super) struct LineReader {
    pub size: Size,
    /// A fault that the kernel found in a node, to be reported at its place in the text.
    pub blamed: Option<(u32, LineFault)>,
}

/// A place in a line, with what is needed to point at it.
struct Cursor<'a> {
    text: &'a str,
    rest: &'a [u8],
    size: Size,
    node: u32,
}

impl LineReader {
    /// The nodes of some decoded text, of which the first has the number `first`.
    pub fn parse(self, text: &str, first: u32) -> Result<Nodes, Error> {
        let (mut nodes, mut line) = (Nodes::default(), Line::default());
        for (node, source) in (first..).zip(text::lines(text)) {
            let fault = self.blamed.filter(|&(blamed, _)| blamed == node).map(|(_, fault)| fault);
            Cursor { text, rest: source.text.as_bytes(), size: self.size, node }.line(&mut line, fault)?;
            nodes.push(&line);
        }
        Ok(nodes)
    }
}

impl<'a> Cursor<'a> {
    fn line(mut self, line: &mut Line, blamed: Option<LineFault>) -> Result<(), Error> {
        let whole = self.rest;
        self.own_number()?;
        let is_bound = self.rest.iter().find(|byte| !byte.is_ascii_digit()) == Some(&b'/');
        line.bound = if is_bound { Some(self.bound()?) } else { None };
        line.pairs.clear();
        line.threats.clear();
        line.answers.clear();
        line.widening.clear();
        line.summands.clear();
        let mut culprit = (whole, &whole[whole.len()..]);
        while !self.rest.is_empty() {
            let start = self.rest;
            let mut is_culprit = false;
            match start {
                [b'>', ..] | [_, _, b'>', ..] => line.answers.push(self.answer()?),
                [_, _, b'!', ..] => {
                    let index = line.threats.len();
                    is_culprit = blamed == Some(LineFault::NoCopy(index))
                        || (blamed, index) == (Some(LineFault::ThreatInWeakGame), 0);
                    line.threats.push(Threat { reply: self.cell()?, stones: self.cells_after(b'!')? });
                }
                [b'+', ..] => line.widening.extend(self.cells_after(b'+')?),
                [b'&', ..] => {
                    is_culprit = matches!(blamed, Some(LineFault::ZonesMeet(index, _) | LineFault::ThreatInSum(index))
                        if index == line.summands.len());
                    let (child, symmetry) = self.child_after(b'&')?;
                    line.summands.push(Summand { child, symmetry });
                }
                _ => {
                    let pair = [self.cell()?, self.cell()?];
                    if line.answers.len() + line.threats.len() + line.widening.len() + line.summands.len() > 0
                    {
                        let error = Error::malformed(Code::MisplacedPair, "pairs come before answers");
                        return Err(self.fault(start, error));
                    }
                    is_culprit = matches!(blamed, Some(LineFault::CellInUse(cell)) if pair.contains(&cell));
                    line.pairs.push(pair);
                }
            }
            if is_culprit {
                culprit = (start, self.rest);
            }
            self.end_of_word()?;
        }
        self.rest = culprit.1;
        blamed.map_or(Ok(()), |fault| Err(self.kernel_fault(culprit.0, fault)))
    }

    fn own_number(&mut self) -> Result<(), Error> {
        let start = self.rest;
        let (found, expected) = (self.take(expect(&NUMBER, number))?, self.node as usize);
        if found == expected {
            return self.end_of_word();
        }
        let code = match expected {
            0 => Code::WrongFirstNumber,
            _ if found < expected => Code::RepeatedNumber,
            _ => Code::NumberGap,
        };
        let error = Error::malformed(code, format!("expected node {expected}, found node {found}"));
        Err(self
            .fault(start, error.help("nodes are numbered from 0 without gaps, through the parts in order")))
    }

    fn bound(&mut self) -> Result<Bound, Error> {
        let start = self.rest;
        let (moves, cells) = (self.take(expect(&DIGIT, number))?, self.cells_after(b'/')?);
        if moves.max(cells.len()) > MAX_BOUND {
            return Err(self.fault(
                start,
                limits::past(Code::BoundTooLarge, format!("{MAX_BOUND} moves or cells in a bound")),
            ));
        }
        self.end_of_word().map(|()| Bound { moves: moves as u16, cells })
    }

    /// A mark, and then cells to the end of the word.
    fn cells_after(&mut self, sign: u8) -> Result<Vec<Cell>, Error> {
        self.take(mark(sign))?;
        let mut cells = Vec::new();
        while self.rest.first().is_some_and(|&next| next != b' ') {
            cells.push(self.cell()?);
        }
        Ok(cells)
    }

    fn answer(&mut self) -> Result<Answer, Error> {
        let reply = if self.rest[0] == b'>' { None } else { Some(self.cell()?) };
        let (child, symmetry) = self.child_after(b'>')?;
        Ok(Answer { reply, child, symmetry })
    }

    /// A mark, and then an earlier node, perhaps turned.
    fn child_after(&mut self, sign: u8) -> Result<(u32, Symmetry), Error> {
        self.take(mark(sign))?;
        let start = self.rest;
        let child = self.take(expect(&CHILD, number))? as u32;
        if child >= self.node {
            return Err(self.kernel_fault(start, LineFault::NoSuchChild(child)));
        }
        let mut symmetry = Symmetry::default();
        if let [b':', start @ ..] = self.rest {
            let by_number = byte(|digit| Symmetry::ALL.get(usize::from(digit.wrapping_sub(b'0'))).copied());
            self.rest = start;
            symmetry = self.take(expect(&SYMMETRY, by_number))?;
            if symmetry.swaps() && self.size.width != self.size.height {
                return Err(self.kernel_fault(start, LineFault::NoSuchSymmetry(symmetry)));
            }
        }
        Ok((child, symmetry))
    }

    #[inline(always)]
    fn cell(&mut self) -> Result<Cell, Error> {
        let start = self.rest;
        let cell = Cell::new(self.take(digit)?, self.take(digit)?);
        if (cell.x as u32) < self.size.width && (cell.y as u32) < self.size.height {
            return Ok(cell);
        }
        Err(self.kernel_fault(start, LineFault::OffBoard(cell)))
    }

    #[inline(always)]
    fn end_of_word(&mut self) -> Result<(), Error> {
        if self.rest.is_empty() { Ok(()) } else { self.take((expect(&SPACE, mark(b' ')), spaces)).map(drop) }
    }

    #[inline(always)]
    fn take<T>(
        &mut self,
        mut parser: impl Parser<&'a [u8], Output = T, Error = Stop<'a>>,
    ) -> Result<T, Error> {
        let output;
        (self.rest, output) = parser.parse(self.rest).map_err(|stop| Stop::from(stop).error(self.text))?;
        Ok(output)
    }

    #[cold]
    fn kernel_fault(&self, start: &[u8], fault: LineFault) -> Error {
        self.fault(start, fault_error(self.node, fault, self.size))
    }

    /// Underlines what has been read since `start`.
    #[cold]
    fn fault(&self, start: &[u8], error: Error) -> Error {
        let from_start = Stop { rest: start, expected: &SPACE }.rest_of(self.text);
        error.at(self.text, &from_start[..start.len() - self.rest.len()])
    }
}

#[inline(always)]
fn digit(input: &[u8]) -> Parsed<'_, i32> {
    split_digit(input)
        .filter(|&(_, value)| value < 32)
        .ok_or(nom::Err::Failure(Stop { rest: input, expected: &DIGIT }))
}
