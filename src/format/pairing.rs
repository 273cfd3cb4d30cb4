//! The `pairing` format: the line `pairing W H`, and then a line `x,y x,y` for each domino of one period.

use super::diagnostics::excerpt::quoted;
use super::{Code, Error, text};
use crate::certificate::Pairing;
use crate::grid::{Cell, MAX_COORDINATE, MAX_EXTENT, Size, TypedCell, split_cells, split_integer};
use crate::kernel::Game;
use crate::kernel::{Dominoes, PairingFault};

pub(super) const HEADER: &str = "pairing";

/// Parses decoded text.
pub(super) fn parse(text: &str, game: &Game) -> Result<Pairing, Error> {
    let mut lines = text::lines(text).map(|line| (line.number, without_comment(line.text)));
    let period = read_header(text, lines.next().map_or(&text[..0], |(_, header)| header))?;
    // One more domino than a period has room for is sure to overlap, so no more need be held.
    let lines: Vec<(u32, &str)> = lines.take((period.width * period.height / 2 + 1) as usize).collect();
    let typed = lines.iter().map(|(_, line)| read_domino(text, line)).collect::<Result<Vec<_>, _>>()?;
    let listed: Vec<[Cell; 2]> = typed.iter().map(|domino| domino.map(|(cell, _)| cell)).collect();
    let dominoes = Dominoes::new(period, &listed).map_err(|fault| match fault {
        PairingFault::NotAdjacent(index) => {
            let [first, second] = listed[index];
            Error::malformed(Code::NotADomino, format!("{first} and {second} share no edge"))
                .at(text, lines[index].1)
                .help("a domino that leaves the period goes on past it, as in `3,0 4,0`")
        }
        PairingFault::Overlap(index, cell) => {
            let earlier =
                listed.iter().position(|domino| domino.iter().any(|&other| coincide(period, cell, other)));
            let other = match earlier.filter(|&earlier| earlier < index) {
                Some(earlier) => format!("the one on line {}", lines[earlier].0),
                None => "its own repeat".to_owned(),
            };
            let message = format!("with period {period}, this domino overlaps {other} at {cell}");
            Error::malformed(Code::OverlappingDominoes, message)
                .at(text, typed[index][usize::from(cell != listed[index][0])].1)
        }
    })?;
    Ok(Pairing::new(game, period, listed, dominoes))
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line).trim_end()
}

/// Whether whole periods carry one cell to the other.
fn coincide(period: Size, one: Cell, other: Cell) -> bool {
    one.x.abs_diff(other.x).is_multiple_of(period.width)
        && one.y.abs_diff(other.y).is_multiple_of(period.height)
}

fn read_header(text: &str, line: &str) -> Result<Size, Error> {
    let fault = |code, message: String, part| {
        Error::malformed(code, message)
            .at(text, part)
            .help("a pairing starts with its period, as in `pairing 4 4`")
    };
    let mut words = line.split_whitespace();
    let first = words.next().unwrap_or(line);
    if first != HEADER {
        return Err(fault(Code::MissingHeader, format!("expected the word `{HEADER}`"), first));
    }
    let mut side = |name: &str| {
        let word = words.next().unwrap_or(&line[line.len()..]);
        match split_integer(word) {
            Some((length @ 1.., "")) => {
                u32::try_from(length).ok().filter(|&length| length <= MAX_EXTENT).ok_or_else(|| {
                    let message = format!("the period's {name} is past the limit of {MAX_EXTENT}");
                    Error::limit(Code::PeriodTooLarge, message).at(text, word)
                })
            }
            _ => Err(fault(
                Code::BadPeriod,
                format!("expected the period's {name}, a whole number from 1"),
                word,
            )),
        }
    };
    let period = Size { width: side("width")?, height: side("height")? };
    match words.next() {
        Some(word) => {
            Err(fault(Code::BadPeriod, format!("expected the end of the line, found {}", quoted(word)), word))
        }
        None => Ok(period),
    }
}

/// The two cells of a line, each with its text.
fn read_domino<'a>(text: &str, line: &'a str) -> Result<[(Cell, &'a str); 2], Error> {
    let fault = |code, message: String, part| {
        Error::malformed(code, message).at(text, part).help("each line is one domino, as in `0,0 1,0`")
    };
    let mut cells = split_cells(line, MAX_COORDINATE);
    let mut cell = || match cells.next() {
        Some((TypedCell::Cell(cell), word)) => Ok((cell, word)),
        Some((TypedCell::TooFar, word)) => {
            let message = format!("{} is past the limit of ±{MAX_COORDINATE} on coordinates", quoted(word));
            Err(Error::limit(Code::CoordinateTooLarge, message).at(text, word))
        }
        Some((TypedCell::Unreadable, word)) => {
            Err(fault(Code::BadCell, format!("expected a cell, found {}", quoted(word)), word))
        }
        None => Err(fault(
            Code::MissingCell,
            "expected a cell, found the end of the line".to_owned(),
            &line[line.len()..],
        )),
    };
    let domino = [cell()?, cell()?];
    match cells.next() {
        Some((_, word)) => {
            Err(fault(Code::ExtraCell, format!("expected the end of the line, found {}", quoted(word)), word))
        }
        None => Ok(domino),
    }
}
