//! Playing a certificate: its policy, a referee, and Breakers that try to beat it.

mod board;
mod defence;
mod game;
mod policy;
mod referee;
mod refutation;
mod stress;

pub(crate) use board::widened;
pub use board::{Board, BoardError};
pub use defence::{Defence, DefendedGame};
pub use game::{Game, Loss, Step};
pub use policy::{Fault, Policy};
pub use referee::IllegalMove;
pub(crate) use refutation::{Refutation, refutation};
pub(crate) use stress::longest_game;
pub use stress::{Breaker, Counterexample, Coverage, Run, Stress};
