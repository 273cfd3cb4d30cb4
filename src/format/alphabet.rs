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

#[inline]
pub(super) fn value(digit: char) -> Option<i32> {
    let code = digit as i32;
    match code {
        0..0x80 => Some(i32::from(ASCII_VALUES[code as usize])).filter(|&value| value >= 0),
        0xd7 | 0xf7 => None,
        0xc0..=0x24f => Some(89 + code - 0xc0 - i32::from(code > 0xd7) - i32::from(code > 0xf7)),
        _ => None,
    }
}

pub(super) fn digit(value: i32) -> Option<char> {
    let wide = ('\u{c0}'..='\u{24f}').filter(|digit| !matches!(digit, '×' | '÷'));
    ASCII.iter().map(|&byte| char::from(byte)).chain(wide).nth(usize::try_from(value).ok()?)
}
