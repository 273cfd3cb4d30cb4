//! The game in the kernel's numbers: cells, copies, and positions.

mod bits;
mod board;
mod position;

pub(crate) use crate::kernel::{Bits, ones};
pub(crate) use board::Board;
pub use position::{FOR_EVER, Plan, Position};
