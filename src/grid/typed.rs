//! Cells as people type or paste them.

use super::Cell;

/// Far beyond any envelope, and small enough that no sum of coordinates overflows.
const MAX_TYPED: i32 = 1_000_000;

/// Reads a list such as `7,8 8,6`, `(7, 8); (−1, 0)` or `[[7,8],[8,6]]`.
pub(crate) fn read_cells(text: &str) -> Result<Vec<Cell>, String> {
    let separates = |mark: char| mark.is_whitespace() || "()[]{};,".contains(mark);
    let mut cells = Vec::new();
    let mut rest = text.trim_start_matches(separates);
    while !rest.is_empty() {
        let word = rest.split_whitespace().next().unwrap_or(rest);
        let pair = split_integer(rest).and_then(|(x, after)| {
            let (y, after) = split_integer(after.trim_start().strip_prefix(',')?.trim_start())?;
            after.chars().next().is_none_or(separates).then_some(([x, y], after))
        });
        let (pair, after) = pair.ok_or_else(|| format!("{word:?} is not a cell such as 7,8"))?;
        let [Some(x), Some(y)] =
            pair.map(|value| i32::try_from(value).ok().filter(|_| value.abs() <= MAX_TYPED.into()))
        else {
            return Err(format!("{word:?} is too far away: coordinates go up to ±1,000,000"));
        };
        cells.push(Cell::new(x, y));
        rest = after.trim_start_matches(separates);
    }
    Ok(cells)
}

/// The integer that starts the text, and what follows it. An overlong one saturates.
pub(crate) fn split_integer(text: &str) -> Option<(i64, &str)> {
    // Text pasted from a paper has a minus sign or a dash for the hyphen.
    let (sign, unsigned) = match text.strip_prefix(['-', '−', '–']) {
        Some(unsigned) => (-1, unsigned),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let (digits, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| (sign * digits.parse().unwrap_or(i64::MAX), rest))
}
