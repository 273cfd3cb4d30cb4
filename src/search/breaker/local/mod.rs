//! Quick searches of one position, which keep nothing.

mod dice;
pub mod gadget;
mod small;
pub mod threats;
mod walk;

pub use dice::Dice;
pub use walk::{Escapes, Walk};
