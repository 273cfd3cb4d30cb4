//! What `cards` and `prior35` share: numbered rows, and what is wrong when the numbering breaks.

use crate::certificate::{Format, offset_in};
use crate::format::diagnostics::causes;
use crate::format::diagnostics::excerpt::quoted;
use crate::format::grammar::{self, SHORT_NUMBER, SPACE, Stop};
use crate::format::text::{self, Line};
use crate::format::{Code, Error, detect};
use crate::grid::Shape;
use crate::kernel::Game;

pub(crate) const WRAPPED: &str = "a PDF viewer, a mail program or an editor may have wrapped a long line: join it again, or download the raw file";

/// The line that should define a card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    /// The whole file.
    pub text: &'a str,
    pub line: Line<'a>,
    pub card: usize,
}

impl<'a> Row<'a> {
    /// Checks that the row starts with its number, and returns the rest.
    #[inline]
    pub fn body(self, format: Format, game: &Game) -> Result<&'a [u8], Error> {
        match grammar::number(self.line.text.as_bytes()) {
            Ok((rest @ [b' ', ..], number)) if number == self.card => Ok(rest),
            _ => Err(self.misnumbered(format, game)),
        }
    }

    #[cold]
    fn misnumbered(self, format: Format, game: &Game) -> Error {
        let Self { text, line, card } = self;
        let is_first = card == game.base_count();
        let stray = |code: Code, kind: &str| {
            Error::malformed(code, format!("expected the line of card {card}, found {kind}"))
                .at(text, line.text)
        };
        match grammar::number(line.text.as_bytes()).map_err(Stop::from) {
            Err(stop) if *stop.expected == SHORT_NUMBER => stop.error(text),
            Ok((rest, found))
                if found != card
                    && detect::kind_of(line.text) == Some(format)
                    && !causes::is_page_number(line.text) =>
            {
                self.out_of_sequence(found, &line.text[..line.text.len() - rest.len()], game)
            }
            Ok(([], _)) if self.following().is_none() && self.is_start_of_number() => self.truncated(),
            Ok(([], found))
                if found == card
                    && self.following().is_some_and(|next| starts_with_number(next, card + 1)) =>
            {
                Error::malformed(Code::NoChildren, format!("card {card} has a number and no children"))
                    .at(text, line.text)
            }
            _ if causes::is_page_number(line.text) => {
                stray(Code::PageNumber, "what looks like a page number")
                    .help("delete the line, or download the raw file")
            }
            Ok((rest, found)) if found == card => Stop { rest, expected: &SPACE }.error(text),
            _ if !is_first && self.could_continue_a_row() => {
                stray(Code::WrappedLine, "what looks like the rest of a row").help(WRAPPED)
            }
            _ => stray(Code::StrayLine, &quoted(line.text)).help("a comment starts with `#`"),
        }
    }

    fn is_start_of_number(self) -> bool {
        let number = self.card.to_string();
        number == self.line.text || (number.starts_with(self.line.text) && !self.text.ends_with('\n'))
    }

    fn could_continue_a_row(self) -> bool {
        self.line.text.starts_with(|first: char| first.is_ascii_digit() || "():".contains(first))
    }

    fn out_of_sequence(self, found: usize, digits: &str, game: &Game) -> Error {
        let Self { text, card, .. } = self;
        let bases = game.base_count();
        let error = if card == bases {
            let cure = match found {
                1..=Shape::MAX_CELLS => format!(
                    "if the file is for a shape of {found} cells, name it with --shape; if not, its first lines are lost"
                ),
                _ => "the start of the file may be lost".to_owned(),
            };
            let message =
                format!("expected card {card} first, after the bases of {game}, found card {found}");
            Error::malformed(Code::WrongFirstNumber, message).help(cure)
        } else if found > card {
            Error::malformed(Code::NumberGap, format!("expected card {card}, found card {found}"))
                .help("numbers run on without gaps, so a line may be lost or out of order")
        } else if found + 1 < card && self.following().is_some_and(|next| starts_with_number(next, card)) {
            Error::malformed(Code::RepeatedNumber, format!("expected card {card}, found card {found} again"))
                .help(WRAPPED)
        } else {
            Error::malformed(Code::RepeatedNumber, format!("expected card {card}, found card {found} again"))
                .help("a line may have been pasted twice, or two files joined")
        };
        error.at(text, digits)
    }

    pub fn following(self) -> Option<Line<'a>> {
        text::lines(&self.text[offset_in(self.text, self.line.text) + self.line.text.len()..]).next()
    }

    /// The part of the line between two remainders of it.
    pub fn between(self, from: &[u8], to: &[u8]) -> &'a str {
        self.text[offset_in(self.text, from)..offset_in(self.text, to)].trim_ascii_start()
    }

    pub fn end(self) -> &'a str {
        &self.line.text[self.line.text.len()..]
    }

    pub fn truncated(self) -> Error {
        causes::truncated(&format!("card {}", self.card)).at(self.text, self.end())
    }

    /// The error for a row that the grammar cannot read on.
    #[cold]
    pub fn stopped(self, stop: nom::Err<Stop<'a>>) -> Error {
        let stop = Stop::from(stop);
        match stop.rest {
            [] if self.following().is_none() => self.truncated(),
            [] => self.ended_early(stop.error(self.text)),
            _ => stop.error(self.text),
        }
    }

    /// For a row that lacks its end: `error`, unless the rest of the file shows what happened.
    #[cold]
    pub fn ended_early(self, error: Error) -> Error {
        match self.following() {
            None if !self.text.ends_with('\n') => self.truncated(),
            Some(next) if !starts_with_number(next, self.card + 1) => Error::malformed(
                Code::WrappedLine,
                format!("card {} stops short, and the next line is not card {}", self.card, self.card + 1),
            )
            .at(self.text, self.end())
            .help(WRAPPED),
            _ => error,
        }
    }

    /// The error for a child that is not an earlier card.
    #[cold]
    pub fn bad_reference(self, child: usize, word: &str) -> Error {
        let card = self.card;
        let error = if child == card {
            Error::malformed(Code::SelfReference, format!("card {card} uses itself"))
        } else {
            Error::malformed(
                Code::ForwardReference,
                format!("card {card} uses card {child}, which is not defined before it"),
            )
        };
        let rest = &self.line.text[offset_in(self.line.text, word)..];
        let joined = child == card + 1 && detect::kind_of(rest).is_some();
        error.at(self.text, word).help(if joined {
            "two lines may have been joined here"
        } else {
            "a child must be an earlier card"
        })
    }
}

fn starts_with_number(line: Line<'_>, number: usize) -> bool {
    line.text.split(' ').next().is_some_and(|word| word.parse() == Ok(number))
}
