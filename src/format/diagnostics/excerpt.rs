//! Pieces of an untrusted file, made short and safe enough for a terminal.

/// The characters of a long line that are shown on each side of the fault's start.
const CONTEXT: usize = 48;
/// The characters of a word that a message quotes.
const QUOTED: usize = 24;

/// A source line, or a window of it, and the bytes of it that are at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub line: String,
    pub fault: std::ops::Range<usize>,
}

impl Excerpt {
    /// The line `before` + `after`, with the first `width` characters of `after` at fault.
    pub fn new(before: &str, after: &str, width: usize) -> Self {
        let before = match before.char_indices().rev().nth(CONTEXT) {
            Some((start, cut)) => format!("…{}", &before[start + cut.len_utf8()..]),
            None => before.to_owned(),
        };
        let (after, before) =
            (harmless(&shortened(after, 2 * CONTEXT - before.chars().count())), harmless(&before));
        let fault = before.len()..before.len() + after.chars().take(width).map(char::len_utf8).sum::<usize>();
        Self { line: before + &after, fault }
    }
}

/// A word of the file in backquotes, cut short if it is long.
pub(crate) fn quoted(word: &str) -> String {
    format!("`{}`", harmless(&shortened(word, QUOTED)))
}

fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Replaces each character that could steer a terminal or reorder its text by one visible character.
pub(crate) fn harmless(text: &str) -> String {
    let visible = |character: char| match character {
        // Unicode has a picture for each ASCII control character.
        '\0'..='\x1f' => char::from_u32(0x2400 + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' => char::REPLACEMENT_CHARACTER,
        '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(visible).collect()
}
