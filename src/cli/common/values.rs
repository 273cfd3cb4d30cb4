//! Cells, sizes and hashes as they are typed on the command line.

use std::str::FromStr;
use std::time::Duration;

use crate::grid::{Cell, Size, read_cells};
use crate::kernel::Position;

/// A list such as `7,8 8,6`. A flag that takes one needs `allow_hyphen_values`, for `-1,0`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells(pub Vec<Cell>);

impl FromStr for Cells {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        read_cells(text).map(Self)
    }
}

/// Reads `N` or `WxH`.
pub(crate) fn board_size(text: &str) -> Result<Size, String> {
    let size = text.parse().ok().filter(|size: &Size| size.width.max(size.height) <= Position::MAX_SIDE);
    size.ok_or_else(|| {
        format!("expected a size such as 17 or 15x17, with sides from 1 to {}", Position::MAX_SIDE)
    })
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
