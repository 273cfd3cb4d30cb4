//! From bytes as people save them to text with one kind of space and one kind of line end.

/// Decodes UTF-8 or UTF-16, and makes every line end `\n` and every other blank a space.
///
/// What cannot be decoded becomes U+FFFD. No format has that character, so it is an error with a
/// place, except in a comment.
pub(super) fn decode(bytes: &[u8]) -> String {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => tidy(utf16(bytes, u16::from_le_bytes), bytes.len() / 2),
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => tidy(utf16(bytes, u16::from_be_bytes), bytes.len() / 2),
        _ => match str::from_utf8(bytes) {
            Ok(text) if is_tidy(bytes) => text.to_owned(),
            Ok(text) => tidy(text.chars(), bytes.len()),
            Err(_) => tidy(damaged_utf8(bytes), bytes.len()),
        },
    }
}

/// Has no early exit, so that the compiler vectorises it.
fn is_tidy(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |tidy, byte| tidy & matches!(byte, b'\n' | b' '..=b'~'))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> impl Iterator<Item = char> {
    let (pairs, odd_byte) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().map(move |&pair| unit(pair)))
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .chain(odd_byte.first().map(|_| char::REPLACEMENT_CHARACTER))
}

fn damaged_utf8(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(match chunk.invalid() {
            [] => None,
            // The non-breaking space of Latin-1 and of the Windows code pages.
            [0xa0] => Some(' '),
            _ => Some(char::REPLACEMENT_CHARACTER),
        })
    })
}

fn tidy(characters: impl Iterator<Item = char>, capacity: usize) -> String {
    let mut text = String::with_capacity(capacity);
    let mut previous = ' ';
    characters.for_each(|character| {
        match character {
            ' '..='~' => text.push(character),
            '\n' if previous == '\r' => {}
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
            // Joined files have byte-order marks in the middle, and web pages add zero-width spaces.
            '\u{feff}' | '\u{200b}' | '\u{2060}' => {}
            _ if character.is_whitespace() => text.push(' '),
            _ => text.push(character),
        }
        previous = character;
    });
    text.shrink_to_fit();
    text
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
