//! Verify, explain and find strategies in polyomino achievement games.

pub mod catalog;
#[doc(hidden)]
pub mod cli;
mod format;
mod grid;
mod kernel;
pub mod play;
mod report;
pub mod search;

pub use format::{Certificate, Error, Figures, Format, Location, Pairing, Strategy, Syntax};
pub use grid::{Cell, CellSet, Placement, Shape, ShapeError, Size, Symmetry};
pub use kernel::{Claim, Rejection, Statement};
