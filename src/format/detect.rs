//! Which format a file is in.
//!
//! Every row of a well-formed file shows its format, and no row fits two. So the first rows vote,
//! and a file with a damaged row or header still gets the error of its own format.

use super::diagnostics::causes;
use super::diagnostics::error::SAVE_AS_UTF_8;
use super::diagnostics::excerpt::quoted;
use super::{Code, Error, pairing, text};
use crate::certificate::Format;

const VOTING_LINES: usize = 64;

/// Refuses a file of some other kind. No certificate starts as these do.
pub(super) fn check_kind(text: &str) -> Result<(), Error> {
    let Some(first) = text::lines(text).next().map(|line| line.text) else { return Ok(()) };
    // Archives are full of NUL, and so is UTF-16 without its mark. A single one is only damage.
    let code = if first.matches('\0').count() > 1 || first.starts_with("%PDF") {
        return Err(Error::malformed(Code::NotText, "the file is not plain text")
            .help(format!("if it is the certificate, {SAVE_AS_UTF_8}")));
    } else if first.starts_with('<') {
        Code::WebPage
    } else if ["{", "version https://git-lfs", "404: ", "404 Not"]
        .iter()
        .any(|start| first.starts_with(start))
    {
        Code::NotACertificate
    } else {
        return Ok(());
    };
    Err(no_certificate(code, text, first).help("download the raw file"))
}

fn no_certificate(code: Code, text: &str, line: &str) -> Error {
    Error::malformed(code, format!("expected a certificate, found {}", quoted(line))).at(text, line)
}

pub(super) fn format(text: &str) -> Result<Format, Error> {
    let first = text::lines(text).next().ok_or_else(|| causes::empty_file(text))?;
    let mut votes: Vec<(Format, usize)> = Vec::new();
    for line in text::lines(text).take(VOTING_LINES) {
        if let Some(format) = header(line.text).filter(|_| votes.is_empty()) {
            return Ok(format);
        }
        if let Some(format) = kind_of(line.text) {
            match votes.iter_mut().find(|(voted, _)| *voted == format) {
                Some((_, count)) => *count += 1,
                None => votes.push((format, 1)),
            }
        }
    }
    // Of equal counts, the last is the maximum: reversed, that is the format seen first.
    match votes.into_iter().rev().max_by_key(|&(_, count)| count) {
        Some((format, _)) => Ok(format),
        None if first.text.starts_with(|first: char| first.is_ascii_digit()) => Ok(Format::Cards),
        None => Err(no_certificate(Code::UnknownFormat, text, first.text).help(
            "no line looks like cards, prior35, route25, cards-txt-v1 or a pairing; --format forces one",
        )),
    }
}

fn header(line: &str) -> Option<Format> {
    let starts_with =
        |word: &str| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if starts_with("snaky-cards") {
        Some(Format::CardsTxtV1)
    } else {
        (starts_with(pairing::HEADER) && !line[pairing::HEADER.len()..].starts_with(char::is_alphabetic))
            .then_some(Format::Pairing)
    }
}

/// The format of which a line looks like a row. Only its first words count.
pub(super) fn kind_of(line: &str) -> Option<Format> {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_integer = |word: &str| is_number(word.strip_prefix('-').unwrap_or(word));
    let is_cell = |word: &str| word.split_once(',').is_some_and(|(x, y)| is_integer(x) && is_integer(y));
    let is_term = |word: &str| match word.trim_start_matches(|c: char| c.is_ascii_digit()).as_bytes() {
        [letter, shift @ ..] => {
            word.len() >= 4 && letter.is_ascii_alphabetic() && shift.iter().all(u8::is_ascii_digit)
        }
        [] => false,
    };
    let mut words = line.split([' ', '(']).filter(|word| !word.is_empty());
    match (words.next()?, words.next()) {
        (first, Some(second))
            if first.strip_prefix('[').and_then(|first| first.strip_suffix(']')).is_some_and(is_number) =>
        {
            is_number(second).then_some(Format::Route25)
        }
        (first, None) => (is_number(first) && first.len() >= 3).then_some(Format::Route25),
        (first, Some(second)) if is_cell(first) && is_cell(second) => Some(Format::Pairing),
        (first, _) if !is_number(first) => None,
        (_, Some(second)) if second.chars().take(3).count() == 2 => Some(Format::Cards),
        (_, Some(second)) if is_term(second) => Some(Format::Prior35),
        (_, Some(second)) => (is_integer(second)
            && words.take(5).filter(|word| is_integer(word)).count() == 5)
            .then_some(Format::CardsTxtV1),
    }
}
