//! Maker's search: best first, over a library of cards.

pub(super) mod campaign;
mod cutting;
pub(super) mod examiner;
pub(super) mod library;
pub(super) mod prover;
pub(super) mod solver;
pub(super) mod tree;
