//! Playing a strategy: a certificate's policy or a pairing, a referee, and opponents that try to beat it.
//!
//! Nothing here is needed for a proof. It is a second check, by other means, of what
//! [`Certificate::verify`](crate::Certificate::verify) establishes.
//!
//! ```
//! use snaky::play::{Board, Breaker, Policy, Stress};
//! use snaky::{Cell, Certificate};
//!
//! // Maker claims (1,1), and then threatens two dominoes.
//! let certificate = Certificate::read(b"2 11 1:011 1:111", &"domino".parse()?)?;
//! let policy = Policy::new(&certificate, Board::Plane)?;
//!
//! let mut game = policy.start();
//! game.reply(Cell::new(2, 1))?;
//! assert_eq!(game.winning_copy(), Some(vec![Cell::new(1, 1), Cell::new(1, 2)]));
//!
//! let run = Stress::default().run(&policy, Breaker::Exhaustive);
//! assert_eq!((run.lines, run.losses), (2, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod defence;
mod defender;
mod game;
mod openings;
mod policy;
mod referee;
mod refutation;
mod stress;

pub(crate) use board::widened;
pub use board::{Board, BoardError};
pub use defence::{DefendedGame, PairingPlayer};
pub(crate) use defender::{Defender, DefenderGame, Reason, Response};
pub use game::{Game, Loss, Step};
pub(crate) use openings::Openings;
pub use policy::{Fault, Policy};
pub use referee::IllegalMove;
pub(crate) use refutation::{Refutation, refutation};
pub(crate) use stress::longest_game;
pub use stress::{Breaker, Counterexample, Coverage, Run, Stress};
