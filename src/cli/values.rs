//! Cells and sizes as they are typed on the command line.

use std::str::FromStr;

use crate::grid::{Cell, Size};

/// A list such as `7,8 8,6`.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells(pub Vec<Cell>);

impl FromStr for Cells {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |word: &str| {
            let (x, y) = word.split_once(',')?;
            Some(Cell::new(x.parse().ok()?, y.parse().ok()?))
        };
        let cells = text
            .split_whitespace()
            .map(|word| read(word).ok_or_else(|| format!("{word:?} is not a cell such as 7,8")));
        cells.collect::<Result<_, _>>().map(Self)
    }
}

/// Reads `N` or `WxH`.
pub(super) fn board_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width @ 1..), Ok(height @ 1..)) => Ok(Size { width, height }),
        _ => Err("expected a size such as 17 or 15x17".to_owned()),
    }
}
