//! The `cards` format: the paper's, and the one that the search writes.

pub(super) mod alphabet;
mod columns;
pub(super) mod placement;
pub(super) mod read;
pub(super) mod write;
