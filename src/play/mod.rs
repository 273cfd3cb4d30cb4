//! Playing a strategy: Maker's policy or Breaker's answers, a referee, and opponents that try to beat it.
//!
//! Nothing here is needed for a proof. It is a second check, by other means, of what
//! [`Strategy::verdict`](crate::Strategy::verdict) establishes. A [`Match`] is a game against any
//! verified strategy. A [`Policy`] and a [`Defender`] also play files that prove nothing.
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
mod cards;
mod defender;
mod fault;
mod matches;
mod openings;
mod policy;
mod policy_match;
mod referee;
mod refutation;
mod setting;
mod state;
mod stress;

pub(crate) use board::widened;
pub use board::{Board, BoardError};
pub use defender::Defender;
pub(crate) use defender::{Method, Reason, Response};
pub use fault::PlantedFault;
pub(crate) use matches::Stage;
pub use matches::{Match, StartError};
pub(crate) use openings::Openings;
pub use policy::Policy;
pub use policy_match::{Loss, PolicyMatch, Step};
pub use referee::IllegalMove;
pub(crate) use refutation::{Refutation, lost_race, refutation};
pub use state::{MatchState, StrategyStep};
pub(crate) use stress::longest_game;
pub use stress::{Breaker, Counterexample, Coverage, Run, Stress, Testable};
