//! From bytes as people save them to text with one kind of space and one kind of line end.

use std::borrow::Cow;

use encoding_rs::UTF_8;

/// Decodes by the byte-order mark, or else as UTF-8, and [tidies](tidy) the text.
///
/// What cannot be decoded becomes U+FFFD. No format has that character, so it is an error with a
/// place, except in a comment.
pub(super) fn decode(bytes: &[u8]) -> String {
    tidy(UTF_8.decode(bytes).0)
}

/// Makes every line end `\n`, and every other blank a space.
pub(super) fn tidy(text: Cow<'_, str>) -> String {
    // With no early exit, the compiler vectorises this.
    if text.as_bytes().iter().fold(true, |tidy, byte| tidy & matches!(byte, b'\n' | b' '..=b'~')) {
        return text.into_owned();
    }
    let (mut tidy, mut previous) = (String::with_capacity(text.len()), ' ');
    for character in text.chars() {
        match character {
            ' '..='~' => tidy.push(character),
            '\n' if previous == '\r' => {}
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidy.push('\n'),
            // Joined files have byte-order marks in the middle, and web pages add zero-width spaces.
            '\u{feff}' | '\u{200b}' | '\u{2060}' => {}
            _ if character.is_whitespace() => tidy.push(' '),
            _ => tidy.push(character),
        }
        previous = character;
    }
    tidy
}

/// A line of decoded text, without the spaces around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: u32,
    pub text: &'a str,
}

/// Every line that is not blank.
pub(super) fn lines_and_comments(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut next = Line { number: 1, text };
    std::iter::from_fn(move || {
        let blanks = next.text.bytes().take_while(|&byte| byte == b' ' || byte == b'\n');
        let (skipped, ends) =
            blanks.fold((0, 0), |(all, ends), byte| (all + 1, ends + u32::from(byte == b'\n')));
        let (number, rest) = (next.number + ends, &next.text[skipped..]);
        let (line, rest) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
        next = Line { number, text: rest };
        (!line.is_empty()).then(|| Line { number, text: line.trim_ascii_end() })
    })
}

/// Every line that is neither blank nor a comment.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines_and_comments(text).filter(|line| !line.text.starts_with('#'))
}
