//! The game in numbers: cells, copies, and positions.

mod bits;
mod board;
mod position;

pub use bits::{Bits, ones};
pub use board::{Board, Pair};
pub use position::{FOR_EVER, Plan, Position};
