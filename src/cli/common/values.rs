//! Cells, sizes and hashes as they are typed on the command line.

use std::str::FromStr;
use std::time::Duration;

use super::outcome::Failure;
use crate::grid::{Cell, Size, read_cells};

/// Small enough that a board's corners and area never overflow.
const MAX_BOARD_SIDE: u32 = 10_000;

/// A list such as `7,8 8,6`. A flag that takes one needs `allow_hyphen_values`, for `-1,0`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells(pub Vec<Cell>);

impl FromStr for Cells {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        read_cells(text).map(Self)
    }
}

/// Refuses a position that no game can reach, because both players own one cell.
pub(crate) fn check_position(maker_stones: &[Cell], breaker_stones: &[Cell]) -> Result<(), Failure> {
    match maker_stones.iter().find(|cell| breaker_stones.contains(cell)) {
        Some(cell) => Err(Failure::usage(format!("{cell} is in both --maker-stones and --breaker-stones"))),
        None => Ok(()),
    }
}

/// Reads `N` or `WxH`.
pub(crate) fn board_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width @ 1..=MAX_BOARD_SIDE), Ok(height @ 1..=MAX_BOARD_SIDE)) => Ok(Size { width, height }),
        _ => Err(format!("expected a size such as 17 or 15x17, with sides from 1 to {MAX_BOARD_SIDE}")),
    }
}

/// Reads a whole SHA-256, in either letter case.
pub(crate) fn sha256(text: &str) -> Result<String, String> {
    let hash = text.trim().to_ascii_lowercase();
    if hash.len() == 64 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        Ok(hash)
    } else {
        Err("expected 64 hexadecimal digits".to_owned())
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds".to_owned())
}
