//! The comment by which a checkpoint knows its shape. No verdict ever looks at it.

use super::defence::opening;
use crate::grid::Shape;

const START: &str = "# shape:";

pub(crate) fn shape_comment(shape: &Shape) -> String {
    format!("{START} {}\n", shape.picture())
}

/// The shape that a file's first line names.
pub(crate) fn stated_shape(bytes: &[u8]) -> Option<Shape> {
    opening(bytes, 4096).lines().next()?.trim_start().strip_prefix(START)?.parse().ok()
}
