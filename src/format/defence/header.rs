//! The lines of a defence that come before its nodes.

use super::cited::Citation;
use crate::format::diagnostics::excerpt::quoted;
use crate::format::grammar::{self, SizeLine};
use crate::format::{Code, Error, text};
use crate::grid::{Bounds, Cell};
use crate::kernel::{Header, MAX_SIDE, Player, Position};

pub(super) const FIRST_WORD: &str = "defence";
const FIRST_LINE: SizeLine = SizeLine {
    word: FIRST_WORD,
    noun: "board",
    longest_side: MAX_SIDE,
    codes: (Code::BadHeader, Code::BoardTooLarge),
};

pub(super) struct Preamble {
    pub header: Header,
    pub parts: Vec<Citation>,
    /// How many lines it has, leaving out blanks and comments.
    pub lines: usize,
}

pub(super) fn parse(text: &str) -> Result<Preamble, Error> {
    let mut lines = text::lines(text).map(|line| line.text);
    let header = Header::new(FIRST_LINE.read(text, lines.next().unwrap_or(&text[..0]))?);
    let mut preamble = Preamble { header, parts: Vec::new(), lines: 1 };
    let mut seen = vec![(FIRST_WORD, "")];
    for line in lines.take_while(|line| line.starts_with(char::is_alphabetic)) {
        let (word, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
        let rest = rest.trim_start();
        if seen.iter().any(|&(earlier, _)| earlier == word) {
            return Err(bad_header(format!("there is a {} line already", quoted(word))).at(text, word));
        }
        let header = &mut preamble.header;
        match word {
            "plane" => header.plane = Some(read_cell(text, rest)?),
            "maker" => header.maker_stones = read_cells(text, rest)?,
            "breaker" => header.breaker_stones = read_cells(text, rest)?,
            "reply" => header.reply = Some(read_cell(text, rest)?),
            "to-move" if rest == "maker" => header.to_move = Player::Maker,
            "to-move" if rest == "breaker" => header.to_move = Player::Breaker,
            "to-move" => return Err(bad_header("expected `maker` or `breaker`").at(text, rest)),
            "part" => preamble.parts.push(read_part(text, rest)?),
            _ => {
                return Err(bad_header(format!("expected a header line or a node, found {}", quoted(word)))
                    .at(text, word)
                    .help("header lines start with plane, maker, breaker, to-move, reply or part"));
            }
        }
        if word != "part" {
            seen.push((word, rest));
        }
        preamble.lines += 1;
    }
    check_position(text, &preamble.header, &seen).map(|()| preamble)
}

fn bad_header(message: impl Into<String>) -> Error {
    Error::malformed(Code::BadHeader, message)
}

fn read_cells(text: &str, list: &str) -> Result<Vec<Cell>, Error> {
    grammar::cells(text, list, Position::MAX_COORDINATE).map(|cell| Ok(cell?.0)).collect()
}

fn read_cell(text: &str, list: &str) -> Result<Cell, Error> {
    match read_cells(text, list)?[..] {
        [cell] => Ok(cell),
        _ => Err(Error::malformed(Code::BadCell, "expected exactly one cell, such as 4,5").at(text, list)),
    }
}

fn read_part(text: &str, rest: &str) -> Result<Citation, Error> {
    match rest.rsplit_once(' ') {
        Some((name, hash)) if hash.len() == 64 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
            Ok(Citation { name: name.trim_end().to_owned(), sha256: hash.to_owned() })
        }
        _ => Err(bad_header("expected a file's name and the 64 digits of its SHA-256").at(text, rest)),
    }
}

/// The stones and the reply must make a position. `lines` holds each line's word and what follows it.
fn check_position(text: &str, header: &Header, lines: &[(&str, &str)]) -> Result<(), Error> {
    let mut taken = rustc_hash::FxHashMap::default();
    for &(word, list) in lines.iter().filter(|(word, _)| ["maker", "breaker", "reply"].contains(word)) {
        if word == "reply" && header.to_move == Player::Maker {
            return Err(bad_header("a first reply needs the line `to-move breaker`").at(text, word));
        }
        for (cell, part) in grammar::cells(text, list, Position::MAX_COORDINATE).flatten() {
            if header.plane.is_none() && !Bounds::of_board(header.size).contains(cell) {
                return Err(super::line::off_board(cell, header.size).at(text, part));
            }
            if let Some(other) = taken.insert(cell, word).filter(|&other| other != word) {
                return Err(Error::malformed(
                    Code::OccupiedCell,
                    format!("{cell} is on the `{other}` line too"),
                )
                .at(text, part));
            }
        }
    }
    Ok(())
}
