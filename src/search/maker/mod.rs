//! Maker's search: best first, over a library of cards.
//!
//! `library/` finds the cards that fit a position, `examiner/` decides it or orders its moves, `tree/` and `solver`
//! choose the next position, and `prover` and `campaign` manage threads, memory and falling bounds.

pub(super) mod campaign;
mod cutting;
pub(super) mod examiner;
pub(super) mod library;
pub(super) mod prover;
pub(super) mod solver;
pub(super) mod tree;
