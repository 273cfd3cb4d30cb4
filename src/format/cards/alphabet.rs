//! The digits of the `cards` format. The paper's alphabet is the first seventeen.

const ASCII: &[u8; 89] =
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&*+,-./;<=>?@[]^_{|}~\"'";

const ASCII_VALUES: [i8; 128] = {
    let mut values = [-1; 128];
    let mut value = 0;
    while value < ASCII.len() {
        values[ASCII[value] as usize] = value as i8;
        value += 1;
    }
    values
};

/// The digits that the authors' programs read.
pub(crate) const PAPER_DIGITS: i32 = 17;

/// The rest of some UTF-8, and the value of the digit at its start.
#[inline(always)]
pub(crate) fn split_digit(text: &[u8]) -> Option<(&[u8], i32)> {
    match *text {
        [ascii @ 0..0x80, ref rest @ ..] => {
            let value = ASCII_VALUES[usize::from(ascii)];
            (value >= 0).then_some((rest, value.into()))
        }
        [lead @ 0xc3..=0xc9, trail, ref rest @ ..] => {
            match i32::from(lead & 0x1f) << 6 | i32::from(trail & 0x3f) {
                0xd7 | 0xf7 | 0x250.. => None,
                code => Some((rest, 89 + code - 0xc0 - i32::from(code > 0xd7) - i32::from(code > 0xf7))),
            }
        }
        _ => None,
    }
}

pub(crate) fn digit(value: i32) -> Option<char> {
    let wide = ('\u{c0}'..='\u{24f}').filter(|digit| !matches!(digit, '×' | '÷'));
    ASCII.iter().map(|&byte| char::from(byte)).chain(wide).nth(usize::try_from(value).ok()?)
}
