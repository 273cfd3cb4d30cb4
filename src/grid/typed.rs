//! Cells as people type or paste them.

use std::str::FromStr;

use super::{Cell, Size};

/// Far beyond any envelope, and small enough that no sum of coordinates overflows.
const MAX_TYPED: i32 = 1_000_000;

/// What stands in a list where a cell should.
pub(crate) enum TypedCell {
    Cell(Cell),
    TooFar,
    Unreadable,
}

/// Reads a list such as `7,8 8,6`, `(7, 8); (−1, 0)` or `[[7,8],[8,6]]`.
pub(crate) fn read_cells(text: &str) -> Result<Vec<Cell>, String> {
    let cells = split_cells(text, MAX_TYPED).map(|(cell, word)| match cell {
        TypedCell::Cell(cell) => Ok(cell),
        TypedCell::TooFar => Err(format!("{word:?} is too far away: coordinates go up to ±{MAX_TYPED}")),
        TypedCell::Unreadable => Err(format!("{word:?} is not a cell such as 7,8")),
    });
    cells.collect()
}

/// Each entry of a list of cells with coordinates up to `limit`, and its slice of the text.
pub(crate) fn split_cells(mut text: &str, limit: i32) -> impl Iterator<Item = (TypedCell, &str)> {
    let separates = |mark: char| mark.is_whitespace() || "()[]{};,".contains(mark);
    let bounded = move |value: i64| (value.abs() <= limit.into()).then_some(value as i32);
    std::iter::from_fn(move || {
        let start = Some(text.trim_start_matches(separates)).filter(|start| !start.is_empty())?;
        let entry = split_integer(start).and_then(|(x, after)| {
            let (y, after) = split_integer(after.trim_start().strip_prefix(',')?.trim_start())?;
            let cell = bounded(x)
                .zip(bounded(y))
                .map_or(TypedCell::TooFar, |(x, y)| TypedCell::Cell(Cell::new(x, y)));
            after.chars().next().is_none_or(separates).then_some((cell, after))
        });
        let cell;
        (cell, text) = entry.unwrap_or_else(|| {
            (TypedCell::Unreadable, start.trim_start_matches(|mark: char| !mark.is_whitespace()))
        });
        Some((cell, &start[..start.len() - text.len()]))
    })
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

/// Why a text is not a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a size such as 17 or 15x17")]
#[non_exhaustive]
pub struct SizeError;

/// Reads `N` or `WxH`. No side is zero.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width @ 1..), Ok(height @ 1..)) => Ok(Self { width, height }),
            _ => Err(SizeError),
        }
    }
}

/// The cells of a picture such as `...##/####.`, whose lower-left corner is (0,0).
pub(crate) fn read_picture(picture: &str) -> Result<Vec<Cell>, String> {
    // Blanks after a row, or the same ones before every row, leave the shape as it is.
    let drawn = || picture.split('/').map(str::trim_end).filter(|row| !row.is_empty());
    let indents = drawn().map(|row| &row[..row.len() - row.trim_start().len()]);
    if indents.clone().min() != indents.max() || drawn().any(|row| row.split_whitespace().count() > 1) {
        let cure = "draw empty cells as dots, as in ...##/####.";
        return Err(format!("spaces in a picture could be empty cells or padding: {cure}"));
    }
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(picture.rsplit('/')) {
        for (x, mark) in (0..).zip(row.trim().chars()) {
            match mark {
                '#' => cells.push(Cell::new(x, y)),
                '.' => {}
                _ => return Err(format!("a picture has only `#`, `.` and `/`, not {mark:?}")),
            }
        }
    }
    Ok(cells)
}

/// The picture of cells that have no negative coordinate.
pub(crate) fn picture(cells: &[Cell]) -> String {
    let max = cells.iter().fold(Cell::default(), |max, cell| Cell::new(max.x.max(cell.x), max.y.max(cell.y)));
    let mut rows = vec![vec!['.'; max.x as usize + 1]; max.y as usize + 1];
    cells.iter().for_each(|cell| rows[(max.y - cell.y) as usize][cell.x as usize] = '#');
    rows.into_iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}
