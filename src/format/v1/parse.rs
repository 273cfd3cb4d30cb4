//! From a stream of integers to declarations, none of them checked yet.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{digit1, space1};
use nom::combinator::{eof, opt};

use super::{HEADER, SYMMETRIES};
use crate::certificate::{NumberedCard, Span, offset_in};
use crate::format::diagnostics::causes;
use crate::format::diagnostics::excerpt::quoted;
use crate::format::diagnostics::limits::{self, MAX_COMBINATIONS, Memory, rule_error};
use crate::format::grammar::{self, Expected, Parsed, SHORT_NUMBER, Stop, expect, mark};
use crate::format::text::{self, Line};
use crate::format::{Code, Error};
use crate::grid::{Bounds, Cell, CellSet, Placement, Size, Symmetry};
use crate::kernel::{MAX_HEIGHT, RuleError, Statement};

/// Stands for every number of ten digits or more, which only a hint that is not needed may have.
pub(super) const HUGE: i32 = 1_000_000_000;

const DIGIT: Expected = Expected { code: Code::BadDigit, what: "a digit of a whole number" };
const DIGIT_OR_SPACE: Expected = Expected { code: Code::BadDigit, what: "a digit or a space" };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hint {
    pub card: i32,
    pub placement: Placement,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Reply {
    pub cell: Cell,
    pub hint: Hint,
    pub span: Span,
}

/// The hints of one card.
pub(super) struct Hints {
    /// For the replies outside the envelope. The span is that of the `-1` if there is none.
    pub outside: (Option<Hint>, Span),
    /// In [`File::replies`].
    pub replies: Range<usize>,
}

pub(super) struct Header {
    pub board: Size,
    pub board_span: Span,
    pub root: Hint,
    pub root_span: Span,
}

pub(super) struct File<'a> {
    pub text: &'a str,
    pub header: Header,
    /// This list and the next two have an entry for each card.
    pub statements: Vec<Statement>,
    pub numbered: Vec<NumberedCard>,
    pub hints: Vec<Hints>,
    pub replies: Vec<Reply>,
    pub memory: Memory,
}

/// An integer, and the spaces after it.
fn integer(input: &[u8]) -> Parsed<'_, i32> {
    let magnitude = |digits: &[u8]| {
        digits.iter().fold(0, |value: i64, digit| (10 * value + i64::from(digit - b'0')).min(HUGE.into()))
            as i32
    };
    (opt(mark(b'-')), expect(&DIGIT, digit1), expect(&DIGIT_OR_SPACE, alt((space1, eof))))
        .map(|(minus, digits, _)| if minus.is_some() { -magnitude(digits) } else { magnitude(digits) })
        .parse(input)
}

struct Reader<'a, Lines> {
    text: &'a str,
    lines: Lines,
    line: Line<'a>,
    /// What is left of the line. It never starts with a space.
    rest: &'a [u8],
    /// The number of the card being read, unless that is the header.
    card: Option<usize>,
    cells: Vec<Cell>,
}

pub(super) fn parse(text: &str) -> Result<File<'_>, Error> {
    let mut lines = text::lines(text);
    let line = lines.next().ok_or_else(|| causes::empty_file(text))?;
    let (word, rest) = line.text.split_at(line.text.find(' ').unwrap_or(line.text.len()));
    if word != HEADER {
        let cause = if word.eq_ignore_ascii_case(HEADER) {
            "the file's letter case has been changed"
        } else {
            "the header may be lost or damaged, or be that of another version"
        };
        return Err(Error::malformed(
            Code::BadHeader,
            format!("expected `{HEADER}`, found {}", quoted(word)),
        )
        .at(text, word)
        .help(cause));
    }
    let mut reader =
        Reader { text, lines, line, rest: rest.trim_ascii_start().as_bytes(), card: None, cells: Vec::new() };
    let header = reader.header()?;
    let (statements, numbered, hints, replies) = Default::default();
    let mut file = File { text, header, statements, numbered, hints, replies, memory: Memory(text.len()) };
    while reader.has_more() || file.statements.is_empty() {
        reader.card(&mut file)?;
    }
    file.statements.shrink_to_fit();
    Ok(file)
}

impl<'a, Lines: Iterator<Item = Line<'a>>> Reader<'a, Lines> {
    #[inline(always)]
    fn has_more(&mut self) -> bool {
        !self.rest.is_empty() || self.next_line()
    }

    #[inline(never)]
    fn next_line(&mut self) -> bool {
        self.lines.next().map(|line| (self.line, self.rest) = (line, line.text.as_bytes())).is_some()
    }

    /// Where the next number starts.
    #[inline(always)]
    fn start(&mut self) -> usize {
        self.has_more();
        offset_in(self.text, self.rest)
    }

    /// The numbers read since `start`.
    #[inline(always)]
    fn since(&self, start: usize) -> Span {
        Span::new(start, offset_in(self.text, self.rest))
    }

    #[inline(always)]
    fn integer(&mut self) -> Result<i32, Error> {
        // Nearly every number has one or two digits, and then one space.
        let (value, length) = match *self.rest {
            [ones @ b'0'..=b'9', b' ', b'!'..=0xff, ..] => (ones - b'0', 2),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b' ', b'!'..=0xff, ..] => {
                (10 * (tens - b'0') + (ones - b'0'), 3)
            }
            _ => return self.any_integer(),
        };
        self.rest = &self.rest[length..];
        Ok(value.into())
    }

    #[inline(never)]
    fn any_integer(&mut self) -> Result<i32, Error> {
        if let Ok(([b' ', rest @ ..], value)) = grammar::number(self.rest) {
            self.rest = rest.trim_ascii_start();
            return Ok(value as i32);
        }
        if !self.has_more() || (self.rest == b"-" && offset_in(self.text, self.rest) + 1 == self.text.len()) {
            let what = self.card.map_or("the header".to_owned(), |card| format!("card {card}"));
            return Err(causes::truncated(&what).at(self.text, &self.line.text[self.line.text.len()..]));
        }
        let (rest, value) = integer(self.rest).map_err(|stop| Stop::from(stop).error(self.text))?;
        self.rest = rest;
        Ok(value)
    }

    /// A number whose value matters whatever follows.
    #[inline(always)]
    fn exact(&mut self) -> Result<i32, Error> {
        let value = self.integer()?;
        if value.abs() == HUGE { Err(self.overlong()) } else { Ok(value) }
    }

    /// The number just read.
    #[cold]
    fn last_word(&self) -> &'a str {
        let read = &self.line.text[..self.line.text.len() - self.rest.len()];
        read.trim_ascii_end().rsplit(' ').next().unwrap_or(read)
    }

    #[cold]
    fn overlong(&self) -> Error {
        Stop { rest: self.last_word().trim_start_matches('-').as_bytes(), expected: &SHORT_NUMBER }
            .error(self.text)
    }

    #[cold]
    fn unexpected(&self, code: Code, what: &str) -> Error {
        let word = self.last_word();
        Error::malformed(code, format!("expected {what}, found {}", quoted(word))).at(self.text, word)
    }

    fn count(&mut self, what: &str) -> Result<usize, Error> {
        usize::try_from(self.exact()?)
            .map_err(|_| self.unexpected(Code::BadCount, &format!("the number of {what}")))
    }

    /// The rest of a hint, after the number of its card.
    #[inline(always)]
    fn hint(&mut self, card: i32) -> Result<Hint, Error> {
        let Some(&symmetry) = SYMMETRIES.get(self.integer()? as usize) else {
            return Err(self.unexpected(Code::BadSymmetry, "a symmetry from 0 to 7"));
        };
        let shift = Cell::new(self.integer()?, self.integer()?);
        Ok(Hint { card, placement: Placement::new(Symmetry::ALL[symmetry], shift) })
    }

    fn header(&mut self) -> Result<Header, Error> {
        let start = self.start();
        let mut side =
            |what: &str| u32::try_from(self.integer()?).map_err(|_| self.unexpected(Code::BadCount, what));
        let board = Size { height: side("the number of rows")?, width: side("the number of columns")? };
        let (board_span, start) = (self.since(start), self.start());
        let root = self.integer().and_then(|card| self.hint(card))?;
        Ok(Header { board, board_span, root, root_span: self.since(start) })
    }

    fn set(&mut self, card: usize, what: &str) -> Result<CellSet, Error> {
        let start = self.start();
        self.cells.clear();
        for _ in 0..self.count(what)? {
            let cell = Cell::new(self.exact()?, self.exact()?);
            self.cells.push(cell);
        }
        let frame = Bounds::around(self.cells.iter().copied()).unwrap_or(Bounds::at(Cell::default()));
        let mut set = CellSet::empty_in(frame).map_err(|error| {
            rule_error(RuleError::OutOfRange(error), card).at(self.text, self.since(start).of(self.text))
        })?;
        self.cells.iter().for_each(|&cell| set.set(cell, true));
        Ok(set)
    }

    fn card(&mut self, file: &mut File<'a>) -> Result<(), Error> {
        let (text, card) = (self.text, file.statements.len());
        self.card = Some(card);
        let (start, line) = (self.start(), self.line.number);
        let height = match u32::try_from(self.exact()?) {
            _ if card == MAX_COMBINATIONS => {
                return Err(limits::too_many_combinations().at(text, self.last_word()));
            }
            Ok(height @ 1..=MAX_HEIGHT) => height,
            Ok(1..) => return Err(rule_error(RuleError::TooHigh, card).at(text, self.last_word())),
            _ => {
                return Err(
                    self.unexpected(Code::BadHeight, &format!("a height of at least 1 for card {card}"))
                );
            }
        };
        let pivot = Cell::new(self.exact()?, self.exact()?);
        let requirement = self.set(card, "cells of the requirement")?;
        let statement =
            Statement { height, pivot, requirement, envelope: self.set(card, "cells of the envelope")? };

        let first = self.start();
        let outside = match self.integer()? {
            -1 => None,
            card => Some(self.hint(card)?),
        };
        let (outside, first_reply) = ((outside, self.since(first)), file.replies.len());
        for _ in 0..self.count("replies")? {
            let start = self.start();
            let (cell, card) = (Cell::new(self.integer()?, self.integer()?), self.integer()?);
            file.replies.push(Reply { cell, hint: self.hint(card)?, span: self.since(start) });
        }

        let source = self.since(start).of(text);
        let entry = size_of::<(Statement, NumberedCard, Hints)>() + size_of_val(&file.replies[first_reply..]);
        // A list that doubles may hold as much again in spare room.
        file.memory
            .spend(2 * entry)
            .and_then(|()| file.memory.keep(&statement))
            .map_err(|error| rule_error(error, card).at(text, source))?;
        file.statements.push(statement);
        file.numbered.push(NumberedCard::defined(0, line, text, source));
        file.hints.push(Hints { outside, replies: first_reply..file.replies.len() });
        Ok(())
    }
}
