//! Cells, the motions of the grid, sets of cells and shapes: as much of them as the rules need.

mod cell;
mod overlay;
mod set;
mod shape;

pub(crate) use cell::Bounds;
pub use cell::{Cell, Placement, Size, Symmetry};
pub(crate) use overlay::{Overlay, overlay};
pub use set::CellSet;
pub(crate) use set::{MAX_COORDINATE, MAX_EXTENT, OutOfRange, tile_counts};
pub use shape::{Shape, ShapeError};
