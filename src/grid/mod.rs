//! What there is to cells and shapes beyond the kernel's needs: more algebra, names, pictures, typing,
//! and the lists of polyominoes. The kernel's own types are repeated here, so that one import serves.

#![forbid(unsafe_code)]

mod algebra;
mod names;
mod polyominoes;
mod typed;

pub(crate) use crate::kernel::cells::{Bounds, MAX_COORDINATE, MAX_EXTENT, OutOfRange};
pub use crate::kernel::cells::{Cell, CellSet, Placement, Shape, ShapeError, Size, Symmetry};
pub use names::Shapes;
pub use typed::SizeError;
pub(crate) use typed::{TypedCell, picture, read_cells, read_picture, split_cells, split_integer};
