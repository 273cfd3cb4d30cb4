//! The comment by which a checkpoint knows its shape. No verdict ever looks at it.

use super::defence::{gzip, opening};
use crate::grid::Shape;

const START: &str = "# shape:";

/// The file, plain or gzipped, with the comment in front.
pub(crate) fn marked(shape: &Shape, file: Vec<u8>) -> Vec<u8> {
    let comment = format!("{START} {}\n", shape.picture());
    [if file.starts_with(b"\x1f\x8b") { gzip(&comment) } else { comment.into() }, file].concat()
}

/// The shape that a file's first line names.
pub(crate) fn stated_shape(bytes: &[u8]) -> Option<Shape> {
    opening(bytes, 4096).lines().next()?.trim_start().strip_prefix(START)?.parse().ok()
}
