//! The `pairing` format: the line `pairing W H`, and then a line `x,y x,y` for each pair of one period.

use super::diagnostics::excerpt::quoted;
use super::grammar::{self, SizeLine};
use super::{Code, Error, text};
use crate::certificate::Pairing;
use crate::grid::{Cell, MAX_COORDINATE, MAX_EXTENT, Size, split_cells};
use crate::kernel::Game;
use crate::kernel::{Overlap, PeriodicPairs};

pub(super) const HEADER: &str = "pairing";
const FIRST_LINE: SizeLine = SizeLine {
    word: HEADER,
    noun: "period",
    longest_side: MAX_EXTENT,
    codes: (Code::BadPeriod, Code::PeriodTooLarge),
};

/// Parses decoded text.
pub(super) fn parse(text: &str, game: &Game) -> Result<Pairing, Error> {
    let mut lines = text::lines(text).map(|line| (line.number, without_comment(line.text)));
    let period = FIRST_LINE.read(text, lines.next().map_or(&text[..0], |(_, header)| header))?;
    // One more pair than a period has room for is sure to overlap, so no more need be held.
    let lines: Vec<(u32, &str)> = lines.take((period.width * period.height / 2 + 1) as usize).collect();
    let typed = lines.iter().map(|(_, line)| read_pair(text, line)).collect::<Result<Vec<_>, _>>()?;
    let listed: Vec<[Cell; 2]> = typed.iter().map(|pair| pair.map(|(cell, _)| cell)).collect();
    let pairs = PeriodicPairs::new(period, &listed).map_err(|Overlap(index, cell)| {
        let earlier = listed.iter().position(|pair| pair.iter().any(|&other| coincide(period, cell, other)));
        let other = match earlier.filter(|&earlier| earlier < index) {
            Some(earlier) => format!("the one on line {}", lines[earlier].0),
            None if listed[index] == [cell; 2] => "itself".to_owned(),
            None => "its own repeat".to_owned(),
        };
        let message = format!("with period {period}, this pair overlaps {other} at {cell}");
        Error::malformed(Code::OverlappingDominoes, message)
            .at(text, typed[index][usize::from(cell != listed[index][0])].1)
    })?;
    Ok(Pairing::new(game, period, listed, pairs))
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line).trim_end()
}

/// Whether whole periods carry one cell to the other.
fn coincide(period: Size, one: Cell, other: Cell) -> bool {
    one.x.abs_diff(other.x).is_multiple_of(period.width)
        && one.y.abs_diff(other.y).is_multiple_of(period.height)
}

/// The two cells of a line, each with its text.
fn read_pair<'a>(text: &str, line: &'a str) -> Result<[(Cell, &'a str); 2], Error> {
    let fault = |code, message: String, part| {
        Error::malformed(code, message).at(text, part).help("each line is one pair, as in `0,0 1,0`")
    };
    let mut cells = grammar::cells(text, line, MAX_COORDINATE);
    let missing =
        || fault(Code::MissingCell, "expected a cell, found the end of the line".into(), &line[line.len()..]);
    let mut cell = || cells.next().ok_or_else(missing)?;
    let pair = [cell()?, cell()?];
    match split_cells(line, MAX_COORDINATE).nth(2) {
        Some((_, word)) => {
            Err(fault(Code::ExtraCell, format!("expected the end of the line, found {}", quoted(word)), word))
        }
        None => Ok(pair),
    }
}
