//! The comments by which a checkpoint knows its shape, and the jobs that failed. No verdict ever looks at them.

use super::defence::{gzip, opening};
use crate::grid::Shape;

const SHAPE: &str = "# shape:";
const SETBACK: &str = "# failed:";
/// Well within the part of a file in which its format is sought.
const SETBACK_BYTES: usize = 1 << 19;

/// The file, plain or gzipped, with the comments in front. Of too many setbacks, the latest are kept.
pub(crate) fn marked<'a>(
    shape: &Shape,
    setbacks: impl DoubleEndedIterator<Item = &'a String>,
    file: Vec<u8>,
) -> Vec<u8> {
    let mut room = SETBACK_BYTES;
    let fits = |line: &String| room.checked_sub(line.len()).map(|left| room = left).is_some();
    let mut lines: Vec<String> =
        setbacks.rev().map(|line| format!("{SETBACK} {line}\n")).take_while(fits).collect();
    lines.push(format!("{SHAPE} {}\n", shape.picture()));
    let comments: String = lines.into_iter().rev().collect();
    [if file.starts_with(b"\x1f\x8b") { gzip(&comments) } else { comments.into() }, file].concat()
}

/// The shape that a file's first line names.
pub(crate) fn stated_shape(bytes: &[u8]) -> Option<Shape> {
    opening(bytes, 4096).lines().next()?.trim_start().strip_prefix(SHAPE)?.parse().ok()
}

pub(crate) fn stated_setbacks(bytes: &[u8]) -> Vec<String> {
    let opening = opening(bytes, 2 * SETBACK_BYTES);
    opening.lines().filter_map(|line| Some(line.trim().strip_prefix(SETBACK)?.trim().to_owned())).collect()
}
