//! Cells, symmetries, placements, cell sets and shapes.
//!
//! The kernel rests on `cell`, `set`, `overlay` and `shape`. The other files serve readers, reports, play and
//! search.

#![forbid(unsafe_code)]

mod algebra;
mod cell;
mod names;
mod overlay;
mod polyominoes;
mod set;
mod shape;
mod typed;

pub(crate) use cell::Bounds;
pub use cell::{Cell, Placement, Size, Symmetry};
pub(crate) use overlay::{Overlay, overlay};
pub use set::CellSet;
pub(crate) use set::{MAX_COORDINATE, MAX_EXTENT, OutOfRange};
pub use shape::{Shape, ShapeError};
pub use typed::SizeError;
pub(crate) use typed::{TypedCell, read_cells, split_cells, split_integer};
