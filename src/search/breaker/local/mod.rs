//! Quick searches of one position, which keep nothing.

pub mod gadget;
mod small;
pub mod threats;
mod walk;

pub use walk::{Escapes, Walk};
