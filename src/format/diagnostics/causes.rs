//! What probably happened to a file on its way here. Nothing in this file can make one pass.

use std::sync::Arc;

use crate::certificate::{Certificate, Claim, Format, offset_in};
use crate::format::{Code, Error, text};

pub(crate) const PAGE_NUMBER: &str =
    "text copied from a PDF brings its page numbers: delete the line, or download the raw file";
const NO_MINUS: &str =
    "the cards format has no negative numbers, and `-` is the digit 70: shift the line, or turn the child";
const RAW: &str = "download the raw file: on GitHub, that is the Raw button";
const PLAIN: &str = "give the certificate as plain text in UTF-8";

/// How other kinds of file start, what they are, and the cure.
const BINARY_SIGNATURES: [(&[u8], &str, &str); 9] = [
    (b"%PDF", "a PDF document", "give the certificate's own text file, not the paper"),
    (b"PK\x03\x04", "a zip archive or an office document", "unpack it, or save it as plain text"),
    (b"\x1f\x8b", "compressed with gzip", "unpack it, or pipe `zcat FILE` into `snaky verify -`"),
    (b"\xfd7zXZ", "compressed with xz", "unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd", "unpack it first"),
    (b"\xd0\xcf\x11\xe0", "an office document", PLAIN),
    (b"{\\rtf", "rich text", PLAIN),
    (b"\xff\xfe\0\0", "in UTF-32", PLAIN),
    (b"\0\0\xfe\xff", "in UTF-32", PLAIN),
];

/// The same for text. No certificate starts with any of these.
const TEXT_SIGNATURES: [(&str, Code, &str, &str); 5] = [
    ("<", Code::WebPage, "a web page, not the certificate that it shows", RAW),
    ("{", Code::NotACertificate, "JSON, perhaps a site's or an API's answer", RAW),
    (
        "version https://git-lfs",
        Code::NotACertificate,
        "a Git LFS pointer",
        "run `git lfs pull`, or download the raw file",
    ),
    (
        "404: ",
        Code::NotACertificate,
        "a server's error message",
        "check the address, and download the file again",
    ),
    (
        "404 Not Found",
        Code::NotACertificate,
        "a server's error message",
        "check the address, and download the file again",
    ),
];

pub(crate) fn check_bytes(bytes: &[u8]) -> Result<(), Error> {
    match BINARY_SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start)) {
        Some((_, kind, cure)) => {
            Err(Error::malformed(Code::NotText, format!("the file is {kind}")).help(*cure))
        }
        None => Ok(()),
    }
}

pub(crate) fn check_text(text: &str) -> Result<(), Error> {
    let Some(first) = text::lines(text).next() else { return Ok(()) };
    match TEXT_SIGNATURES.iter().find(|(start, ..)| first.text.starts_with(start)) {
        Some((_, code, kind, cure)) => {
            Err(Error::malformed(*code, format!("the file is {kind}")).at(text, first.text).help(*cure))
        }
        None => Ok(()),
    }
}

pub(crate) fn empty_file(text: &str) -> Error {
    let message =
        if text.contains('#') { "the file has only comments, and no card" } else { "the file is empty" };
    Error::malformed(Code::EmptyFile, message)
        .at(text, &text[..0])
        .help("a download or a pipe may have failed")
}

pub(crate) fn truncated(what: &str) -> Error {
    Error::malformed(Code::Truncated, format!("the file ends before {what} is complete"))
        .help("a download or a copy may have been cut short")
}

/// Whether a line is like `12`, `- 12 -`, `Page 12` or `12 of 30`.
pub(crate) fn is_page_number(line: &str) -> bool {
    let is_small =
        |word: &str| (1..=4).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words: Vec<&str> =
        line.split([' ', '-', '–', '—', '/', '[', ']']).filter(|word| !word.is_empty()).take(5).collect();
    let named = words.first().is_some_and(|word| word.eq_ignore_ascii_case("page") || *word == "p.");
    words.drain(..usize::from(named));
    match words[..] {
        [page] => is_small(page),
        [page, "of", pages] => is_small(page) && is_small(pages),
        [page, pages] => line.contains('/') && is_small(page) && is_small(pages),
        _ => false,
    }
}

/// Notes the format on a reader's error, and the cause if the text at the fault shows one.
#[cold]
pub(crate) fn explain(error: Error, text: &str, format: Format) -> Error {
    let place = error.location().filter(|_| error.kind() != Code::Truncated);
    let cause = place.and_then(|place| {
        let line = text.split('\n').nth(place.line - 1)?;
        let (start, _) = line.char_indices().nth(place.column - 1).unwrap_or((line.len(), ' '));
        let cause = cause_at(&line[start..], format).or_else(|| cause_in(line.trim_ascii(), &error, format));
        // A limit has no cause in the text, but a minus sign read as a digit makes a vast envelope.
        cause.filter(|&cause| !error.is_limit() || cause == NO_MINUS)
    });
    cause.into_iter().fold(error.read_as(format), Error::help)
}

/// The cause that the text from the fault on shows.
fn cause_at(rest: &str, format: Format) -> Option<&'static str> {
    Some(match rest.chars().next()? {
        '\u{fffd}' => "the file is damaged, or was saved in an older encoding: save it as UTF-8",
        '\0'..='\x1f' | '\x7f' => "the file is binary, damaged, or a terminal's log with its control codes",
        '‘' | '’' | '“' | '”' | '‐'..='―' | '−' => {
            "a word processor or a PDF has replaced a plain quote or minus sign"
        }
        '-' if format == Format::Cards && rest[1..].starts_with(|digit: char| digit.is_ascii_digit()) => {
            NO_MINUS
        }
        '…' => "the text was shortened for display: download the raw file",
        '`' if rest.starts_with("```") => "this is a Markdown fence: delete the line",
        '#' if rest.starts_with("# ") || format != Format::Cards => "a comment needs a line of its own",
        ',' | ';' if format != Format::Pairing && rest.len() > 1 => {
            "words are separated by spaces: a spreadsheet may have saved the file"
        }
        'A'..='H' if format == Format::Prior35 => "the file may have been upper-cased",
        _ => return None,
    })
}

/// The cause that the whole line shows.
fn cause_in(line: &str, error: &Error, format: Format) -> Option<&'static str> {
    if ["&amp;", "&lt;", "&gt;", "&quot;", "&nbsp;", "<br", "</"].iter().any(|markup| line.contains(markup)) {
        Some("the line has HTML in it, so it was taken from a web page: download the raw file")
    } else if line.split('Ã').skip(1).any(|after| after.starts_with(|c| ('\u{80}'..'\u{c0}').contains(&c)))
        || line.starts_with("ï»¿")
    {
        Some("the file's UTF-8 was read in another encoding and saved again: download the raw file")
    } else if format == Format::Cards
        && line.split(':').skip(1).any(|placement| placement.chars().take(3).any(|digit| digit == '-'))
    {
        Some(NO_MINUS)
    } else {
        let is_row = format == Format::Route25
            && line.len().is_multiple_of(3)
            && line.bytes().all(|byte| byte.is_ascii_digit());
        (is_page_number(line) && !is_row && error.kind() != Code::NoChildren).then_some(PAGE_NUMBER)
    }
}

/// Reads `cards`, and tells a lower-cased proof from a file that proves nothing.
///
/// `a` to `g` are digits of the wide alphabet, so such a file parses, and only means something else.
pub(crate) fn read_minding_case(
    source: &Arc<String>,
    read: impl Fn(&Arc<String>) -> Result<Certificate, Error>,
) -> Result<Certificate, Error> {
    let is_proof = |result: &Result<Certificate, Error>| {
        result.as_ref().is_ok_and(|certificate| certificate.verify(&Claim::default()).is_ok())
    };
    let result = read(source);
    let may_be_lower_cased = match &result {
        Ok(certificate) => !certificate.conclusion().requirement.is_empty(),
        Err(error) => matches!(error.kind(), Code::EnvelopeTooLarge | Code::CoordinateTooLarge),
    };
    let Some(letter) = may_be_lower_cased.then(|| first_lower_cased(source)).flatten() else { return result };
    // Two results at once could pass the limit on memory, so the first is made again if it stands.
    drop(result);
    let cure = "`a` to `g` stand for 36 to 42, and `A` to `G` for 10 to 16: download the raw file, or restore the capitals";
    if is_proof(&read(&Arc::new(source.to_ascii_uppercase()))) {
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

/// Reads `cards-txt-v1`, where a page number passes for data and the fault shows only later.
pub(crate) fn read_minding_pages(
    source: &Arc<String>,
    read: impl Fn(&Arc<String>) -> Result<Certificate, Error>,
) -> Result<Certificate, Error> {
    read(source).map_err(|error| {
        // A lone number at the very end is more likely what is left of a card.
        let page = text::lines(source).find(|line| {
            is_page_number(line.text) && offset_in(source, line.text) + line.text.len() < source.len()
        });
        let without_pages =
            || source.split_inclusive('\n').filter(|line| !is_page_number(line.trim_ascii())).collect();
        match page.filter(|_| read(&Arc::new(without_pages())).is_ok()) {
            Some(page) => Error::malformed(
                Code::PageNumber,
                "the file is well formed only without what looks like a page number",
            )
            .at(source, page.text)
            .help(PAGE_NUMBER),
            None => error,
        }
    })
}
