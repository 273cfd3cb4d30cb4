//! The reader of the `route25` format: rows of three-digit numbers, and marks such as `# 56`.
//! As it is displayed for reading, a row starts with its number, `[56]`, and has spaces.
//!
//! A term names a cell of its child's requirement, so its shift is known only during evaluation.

use std::cmp::Ordering;
use std::sync::Arc;

use nom::Parser;
use nom::sequence::{delimited, terminated};

use super::diagnostics::causes;
use super::grammar::{self, Expected, Parsed, Stop, decimal_digit, expect, mark, number, spaces};
use super::rows::row::{Row, WRAPPED};
use super::rows::syntax::Builder;
use super::text;
use super::{Code, Error};
use crate::certificate::{Certificate, Format, offset_in};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::Game;

/// The number in `cards` of each of this format's symmetries.
const SYMMETRIES: [usize; 8] = [0, 1, 2, 5, 4, 3, 6, 7];

const LABEL: Expected = Expected { code: Code::BadDigit, what: "a row's number in brackets, as in `[56]`" };
const DIGIT: Expected = Expected { code: Code::BadDigit, what: "a digit, as a term has three or six" };

/// The child, unless it would come before card 0, and the code of its placement.
type Term = (Option<usize>, usize);

fn triple(input: &[u8]) -> Parsed<'_, usize> {
    let digit = || expect(&DIGIT, decimal_digit).map(usize::from);
    (digit(), digit(), digit()).map(|(hundreds, tens, ones)| 100 * hundreds + 10 * tens + ones).parse(input)
}

/// In a `displayed` row, spaces may follow each number.
fn term(card: usize, input: &[u8], displayed: bool) -> Parsed<'_, Term> {
    let mut triple = terminated(triple, |rest| if displayed { spaces(rest) } else { Ok((rest, ())) });
    let (rest, first) = triple.parse(input)?;
    match first {
        0..240 => Ok((rest, (Some(first / 40), first % 40))),
        240..740 => Ok((rest, (card.checked_sub(1 + (first - 240) / 100), (first - 240) % 100))),
        _ => triple.map(|second| (Some(10 * (first - 740) + second / 100), second % 100)).parse(rest),
    }
}

pub(super) fn read(source: &Arc<String>, game: &Game) -> Result<Certificate, Error> {
    // Where each term starts. Its text is read again for the cell that it names.
    let mut starts = Vec::new();
    let (mut read_up_to, mut next_card) = (0, 0);
    let syntax = Builder::read_rows(Format::Route25, source, game, |builder, row| {
        let start = offset_in(source, row.line.text);
        check_marks(source, &source[read_up_to..start], row.card, game)?;
        (read_up_to, next_card) = (start + row.line.text.len(), row.card + 1);
        let displayed = row.line.text.starts_with('[');
        let mut input = if displayed { after_label(row)? } else { row.line.text.as_bytes() };
        while !input.is_empty() {
            let (rest, (child, code)) =
                term(row.card, input, displayed).map_err(|stop| stopped(row, stop.into()))?;
            let child = child.ok_or_else(|| {
                Error::malformed(Code::NoSuchCard, format!("card {} uses a card before card 0", row.card))
                    .at(source, row.between(input, rest))
            })?;
            let placement = Placement::new(Symmetry::ALL[SYMMETRIES[code % 8]], Cell::default());
            builder.refer(child, placement, &row, [input, rest])?;
            starts.push(offset_in(source, input) as u32);
            input = rest;
        }
        builder.close(Cell::default(), 0, &row)
    })?;
    if let Some(mark) = check_marks(source, &source[read_up_to..], next_card, game)? {
        return Err(causes::truncated(&format!("card {next_card}")).at(source, mark));
    }

    syntax.evaluate_placing(|deck, first, children| {
        for (child, &start) in children.iter_mut().zip(&starts[first..]) {
            let input = &source[start as usize..];
            let (rest, (_, code)) = term(0, input.as_bytes(), true).expect("the term was read before");
            let requirement = &deck.statement(child.node).requirement;
            let Some(cell) = requirement.iter().nth(code / 8) else {
                let (index, card, count) = (code / 8, child.node, requirement.len());
                let message = format!("this term names cell {index}, counting from 0, of card {card}'s requirement, which has {count}");
                return Err(Error::malformed(Code::NoSuchCell, message)
                    .at(source, &input[..input.len() - rest.len()])
                    .help("this term or an earlier row may be damaged, or a row lost or wrapped"));
            };
            child.placement = Placement::carrying(child.placement.symmetry, cell, Cell::default());
        }
        Ok(())
    })
}

/// Checks the number that a displayed row starts with, and returns the terms.
fn after_label(row: Row<'_>) -> Result<&[u8], Error> {
    let label = delimited(mark(b'['), expect(&LABEL, number), expect(&LABEL, mark(b']')));
    let (rest, found) = terminated(label, spaces)
        .parse(row.line.text.as_bytes())
        .map_err(|stop| stopped(row, stop.into()))?;
    let code = match found.cmp(&row.card) {
        Ordering::Equal if rest.is_empty() => return Err(stopped(row, Stop { rest, expected: &DIGIT })),
        Ordering::Equal => return Ok(rest),
        Ordering::Less => Code::RepeatedNumber,
        Ordering::Greater => Code::NumberGap,
    };
    Err(Error::malformed(code, format!("expected card {}, found card {found}", row.card))
        .at(row.text, row.between(row.line.text.as_bytes(), rest).trim_ascii_end())
        .help("numbers run on without gaps, so a row may be lost or pasted twice, or be for another --shape"))
}

/// Checks the marks among the comments that come just before `card`, and returns the last.
fn check_marks<'a>(
    source: &str,
    comments: &'a str,
    card: usize,
    game: &Game,
) -> Result<Option<&'a str>, Error> {
    let mut last = None;
    for line in text::lines_and_comments(comments) {
        let digits = line.text[1..].trim_ascii_start();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            continue;
        }
        let (_, marked) =
            grammar::number(digits.as_bytes()).map_err(|stop| Stop::from(stop).error(source))?;
        let (code, cause) = if marked == card {
            last = Some(line.text);
            continue;
        } else if card == game.base_count() {
            (
                Code::WrongFirstNumber,
                "the file may be for another shape, which --shape names, or its first lines are lost",
            )
        } else if marked > card {
            (Code::NumberGap, "a row since the last mark may be lost, or two rows joined")
        } else if offset_in(source, digits) + digits.len() == source.len() {
            return Err(causes::truncated("a mark").at(source, line.text));
        } else {
            (
                Code::RepeatedNumber,
                "a row since the last mark may be wrapped or pasted twice, or be a page number",
            )
        };
        let message = format!("this mark announces card {marked}, but card {card} comes next");
        return Err(Error::malformed(code, message).at(source, digits).help(cause));
    }
    Ok(last)
}

#[cold]
fn stopped(row: Row<'_>, stop: Stop<'_>) -> Error {
    match stop.rest {
        [] if row.following().is_none() => row.truncated(),
        [] => stop.error(row.text).help(WRAPPED),
        _ => stop.error(row.text),
    }
}
