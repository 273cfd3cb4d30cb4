//! The parsers that the formats share, and the error of those made with nom: what was expected, and where.

use nom::error::{ErrorKind, ParseError};
use nom::{Mode, OutputMode, PResult, Parser};

use super::diagnostics::excerpt::quoted;
use super::{Code, Error};
use crate::certificate::offset_in;
use crate::grid::{Cell, Size, TypedCell, split_cells, split_integer};

/// No number that a file within the limits needs is longer.
pub(super) const MAX_DIGITS: usize = 9;

/// Parsers read the bytes of one line of decoded text, and stop only between characters.
pub(super) type Parsed<'a, T> = nom::IResult<&'a [u8], T, Stop<'a>>;

/// Something that the grammar wants, and the code of the error when it is not there.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Expected {
    pub code: Code,
    pub what: &'static str,
}

pub(super) const SPACE: Expected = Expected { code: Code::MissingSpace, what: "a space" };
pub(super) const SHORT_NUMBER: Expected =
    Expected { code: Code::OverlongNumber, what: "a number of at most 9 digits" };
/// Stands in until [`expect`] knows better.
const OTHER: Expected = Expected { code: Code::UnexpectedText, what: "something else" };

#[derive(Clone, Copy, Debug)]
pub(super) struct Stop<'a> {
    pub rest: &'a [u8],
    pub expected: &'static Expected,
}

impl<'a> ParseError<&'a [u8]> for Stop<'a> {
    fn from_error_kind(rest: &'a [u8], _: ErrorKind) -> Self {
        Self { rest, expected: &OTHER }
    }

    fn append(_: &'a [u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

impl<'a> From<nom::Err<Stop<'a>>> for Stop<'a> {
    fn from(error: nom::Err<Self>) -> Self {
        match error {
            nom::Err::Error(stop) | nom::Err::Failure(stop) => stop,
            nom::Err::Incomplete(_) => unreachable!("no parser here is a streaming one"),
        }
    }
}

impl Stop<'_> {
    /// What is left of the line, as a slice of the whole text.
    pub fn rest_of(self, text: &str) -> &str {
        &text[offset_in(text, self.rest)..][..self.rest.len()]
    }

    #[cold]
    pub fn error(self, text: &str) -> Error {
        let Expected { code, what } = self.expected;
        let rest = self.rest_of(text);
        let length = match rest.chars().next() {
            Some('0'..='9') if *self.expected == SHORT_NUMBER => {
                rest.bytes().take_while(u8::is_ascii_digit).count()
            }
            first => first.map_or(0, char::len_utf8),
        };
        let found = match &rest[..length] {
            "" => "the end of the line".to_owned(),
            " " => "a space".to_owned(),
            found if found.is_ascii() => quoted(found),
            found => format!("{} (U+{:04X})", quoted(found), found.chars().next().map_or(0, u32::from)),
        };
        Error::malformed(*code, format!("expected {what}, found {found}")).at(text, &rest[..length])
    }
}

/// A function as a parser. Unlike nom's own wrapper for functions, this one is always inlined, which
/// halves the cost of a token.
#[derive(Clone, Copy)]
pub(super) struct Inline<F>(pub F);

impl<'a, T, F: FnMut(&'a [u8]) -> Parsed<'a, T>> Parser<&'a [u8]> for Inline<F> {
    type Output = T;
    type Error = Stop<'a>;

    #[inline(always)]
    fn process<M: OutputMode>(&mut self, input: &'a [u8]) -> PResult<M, &'a [u8], T, Stop<'a>> {
        match self.0(input) {
            Ok((rest, output)) => Ok((rest, M::Output::bind(|| output))),
            Err(nom::Err::Error(stop)) => Err(nom::Err::Error(M::Error::bind(|| stop))),
            Err(other) => Err(nom::Err::Failure(other.into())),
        }
    }
}

/// Commits to a parser: if it does not match, no alternative is tried.
#[inline(always)]
pub(super) fn expect<'a, T>(
    expected: &'static Expected,
    mut parser: impl Parser<&'a [u8], Output = T, Error = Stop<'a>>,
) -> impl Parser<&'a [u8], Output = T, Error = Stop<'a>> {
    Inline(
        #[inline(always)]
        move |input| match parser.parse(input) {
            Err(nom::Err::Error(_)) => Err(nom::Err::Failure(Stop { rest: input, expected })),
            result => result,
        },
    )
}

/// One byte that has a meaning.
#[inline(always)]
pub(super) fn byte<'a, T>(
    meaning: impl Fn(u8) -> Option<T>,
) -> impl Parser<&'a [u8], Output = T, Error = Stop<'a>> {
    Inline(move |input: &'a [u8]| {
        let parsed = input.split_first().and_then(|(&first, rest)| Some((rest, meaning(first)?)));
        parsed.ok_or(nom::Err::Error(Stop::from_error_kind(input, ErrorKind::Satisfy)))
    })
}

/// Exactly this byte.
#[inline(always)]
pub(super) fn mark<'a>(wanted: u8) -> impl Parser<&'a [u8], Output = (), Error = Stop<'a>> {
    byte(move |found| (found == wanted).then_some(()))
}

#[inline(always)]
pub(super) fn spaces(mut input: &[u8]) -> Parsed<'_, ()> {
    while let [b' ', rest @ ..] = input {
        input = rest;
    }
    Ok((input, ()))
}

#[inline(always)]
pub(super) fn decimal_digit(input: &[u8]) -> Parsed<'_, u8> {
    byte(|digit| digit.is_ascii_digit().then(|| digit - b'0')).parse(input)
}

#[inline(always)]
pub(super) fn number(input: &[u8]) -> Parsed<'_, usize> {
    let (mut rest, mut value) = (input, 0_usize);
    while let Ok((after, digit)) = decimal_digit(rest) {
        (rest, value) = (after, value.wrapping_mul(10).wrapping_add(digit.into()));
    }
    match input.len() - rest.len() {
        0 => Err(nom::Err::Error(Stop::from_error_kind(input, ErrorKind::Digit))),
        1..=MAX_DIGITS => Ok((rest, value)),
        _ => Err(nom::Err::Failure(Stop { rest: input, expected: &SHORT_NUMBER })),
    }
}

/// The first line of a file of Breaker's: a word, a width and a height.
pub(super) struct SizeLine {
    pub word: &'static str,
    /// What it is the size of.
    pub noun: &'static str,
    pub longest_side: u32,
    /// The codes for a side that is no number, and for one that is too long.
    pub codes: (Code, Code),
}

impl SizeLine {
    pub fn read(&self, text: &str, line: &str) -> Result<Size, Error> {
        let Self { word, noun, longest_side, codes: (malformed, too_large) } = *self;
        let fault = |code, expected: &str, part| {
            Error::malformed(code, format!("expected {expected}"))
                .at(text, part)
                .help(format!("a {word} starts with its {noun}, as in `{word} 4 4`"))
        };
        let mut words = line.split_whitespace();
        let first = words.next().unwrap_or(line);
        if first != word {
            return Err(fault(Code::MissingHeader, &format!("the word `{word}`"), first));
        }
        let mut side = |name: &str| {
            let side = words.next().unwrap_or(&line[line.len()..]);
            match split_integer(side) {
                Some((length @ 1.., "")) if length <= longest_side.into() => Ok(length as u32),
                Some((1.., "")) => {
                    let message = format!("the {noun}'s {name} is past the limit of {longest_side}");
                    Err(Error::limit(too_large, message).at(text, side))
                }
                _ => Err(fault(malformed, &format!("the {noun}'s {name}, a whole number from 1"), side)),
            }
        };
        let size = Size { width: side("width")?, height: side("height")? };
        match words.next() {
            Some(more) => {
                Err(fault(malformed, &format!("the end of the line, found {}", quoted(more)), more))
            }
            None => Ok(size),
        }
    }
}

/// Each cell of a list such as `4,5 5,5`, with its slice of the text.
pub(super) fn cells<'a>(
    text: &str,
    list: &'a str,
    limit: i32,
) -> impl Iterator<Item = Result<(Cell, &'a str), Error>> {
    split_cells(list, limit).map(move |(cell, word)| match cell {
        TypedCell::Cell(cell) => Ok((cell, word)),
        TypedCell::TooFar => {
            let message = format!("{} is past the limit of ±{limit} on coordinates", quoted(word));
            Err(Error::limit(Code::CoordinateTooLarge, message).at(text, word))
        }
        TypedCell::Unreadable => {
            let message = format!("expected a cell such as 4,5, found {}", quoted(word));
            Err(Error::malformed(Code::BadCell, message).at(text, word))
        }
    })
}
