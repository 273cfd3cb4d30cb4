//! The mishaps that are particular to cards. Nothing in this file can make one pass.

use std::sync::Arc;

use crate::certificate::{Certificate, Format};
use crate::format::{Code, Error, cards, text};
use crate::kernel::{Game, Position, Question};

const NO_MINUS: &str =
    "the cards format has no negative numbers, and `-` is the digit 70: shift the line, or turn the child";

pub(crate) fn empty_file(text: &str) -> Error {
    let message =
        if text.contains('#') { "the file has only comments, and no card" } else { "the file is empty" };
    Error::malformed(Code::EmptyFile, message).at(text, &text[..0])
}

pub(crate) fn truncated(what: &str) -> Error {
    Error::malformed(Code::Truncated, format!("the file ends before {what} is complete"))
}

/// Whether a line is like `12`, `- 12 -`, `Page 12` or `12 of 30`, as rows copied from a paper have.
pub(crate) fn is_page_number(line: &str) -> bool {
    let is_small = |word: &str| word.len() <= 4 && word.parse::<u16>().is_ok();
    let number = line.trim_start_matches("Page").trim_matches([' ', '-']);
    number.split(" of ").all(is_small)
}

/// Notes the format on a reader's error, and the cause if the text at the fault shows one.
#[cold]
pub(crate) fn explain(error: Error, text: &str, format: Format) -> Error {
    let place = error.location().filter(|_| error.kind() != Code::Truncated);
    let cause = place.and_then(|place| {
        let line = text.split('\n').nth(place.line - 1)?;
        let (start, _) = line.char_indices().nth(place.column - 1).unwrap_or((line.len(), ' '));
        let rest = &line[start..];
        // Read as a digit, a minus sign may show only later, or as a vast envelope.
        let has_minus = |placement: &str| placement.chars().take(3).any(|digit| digit == '-');
        match (format, rest.as_bytes()) {
            (Format::Cards, [b'-', b'0'..=b'9', ..]) => Some(NO_MINUS),
            (Format::Cards, _) if line.split(':').skip(1).any(has_minus) => Some(NO_MINUS),
            (_, [b'#', b' ', ..]) => Some("a comment needs a line of its own"),
            _ if line.trim_start().starts_with("```") => Some("this is a Markdown fence: delete the line"),
            (Format::Prior35, [b'A'..=b'H', ..]) => Some("the file may have been upper-cased"),
            _ => None,
        }
    });
    cause.into_iter().fold(error.read_as(format), Error::help)
}

/// Reads `cards`, and tells a lower-cased proof from a file that proves nothing.
///
/// `a` to `g` are digits of the wide alphabet, so such a file parses, and only means something else.
pub(crate) fn read_minding_case(source: &Arc<String>, game: &Game) -> Result<Certificate, Error> {
    let read = |source: &Arc<String>| cards::read::parse(source, game)?.into_certificate();
    let result = read(source);
    let may_be_lower_cased = match &result {
        Ok(certificate) => !certificate.conclusion().requirement.is_empty(),
        Err(error) => matches!(error.kind(), Code::EnvelopeTooLarge | Code::CoordinateTooLarge),
    };
    let Some(letter) = may_be_lower_cased.then(|| first_lower_cased(source)).flatten() else { return result };
    // Two results at once could pass the limit on memory, so the first is made again if it stands.
    drop(result);
    let cure = "`a` to `g` stand for 36 to 42, and `A` to `G` for 10 to 16: download the raw file, or restore the capitals";
    let is_proof = |capitals: Certificate| capitals.verdict(&Question::new(Position::empty(game))).is_ok();
    if read(&Arc::new(source.to_ascii_uppercase())).is_ok_and(is_proof) {
        let message = "the file has been lower-cased, and is a proof only in capitals";
        return Err(Error::malformed(Code::LowerCased, message).at(source, letter).help(cure));
    }
    read(source).map_err(|error| error.help(format!("the file may have been lower-cased, as {cure}")))
}

/// The first small letter of a file whose only digits past 9 are `a` to `g`.
fn first_lower_cased(text: &str) -> Option<&str> {
    let fits = |byte: u8| matches!(byte, b'0'..=b'9' | b'a'..=b'g' | b' ' | b':' | b'(' | b')');
    let mut lines = text::lines(text);
    lines.clone().all(|line| line.text.bytes().all(fits)).then_some(())?;
    lines.find_map(|line| line.text.matches(char::is_lowercase).next())
}
