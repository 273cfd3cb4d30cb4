//! Verify, explain and find strategies in polyomino achievement games.
//!
//! Maker and Breaker take turns claiming cells of the square grid, and Maker wins on owning a copy
//! of a [`Shape`]. A [`Certificate`] is a file of cards. Each card says that Maker, owning its
//! requirement, wins within its height unless Breaker owns a cell of its envelope. A last card that
//! requires nothing proves that Maker wins from the empty board.
//!
//! ```
//! use snaky::play::{Board, Policy};
//! use snaky::{Cell, Certificate, Claim, Rejection, Shape, catalog};
//!
//! let text = catalog::find("best").expect("it is built in").text();
//! let certificate = Certificate::read(text.as_bytes(), &Shape::snaky())?;
//!
//! // Reading computes every card. Only `verify` says whether they prove something.
//! let mut claim = Claim::default();
//! claim.max_moves = Some(17);
//! assert_eq!(certificate.verify(&claim), Ok(()));
//! claim.max_moves = Some(10);
//! assert!(matches!(certificate.verify(&claim), Err(Rejection::TooManyMoves(_))));
//!
//! // The proof is also a strategy.
//! let policy = Policy::new(&certificate, Board::Plane)?;
//! let mut game = policy.start();
//! for x in 0.. {
//!     if game.winning_copy().is_some() {
//!         break;
//!     }
//!     game.reply(Cell::new(x, -50))?;
//! }
//! assert!(game.steps().len() <= 17);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Strategy::read`] also reads a [`BreakerCertificate`]. [`play`] runs either before a referee, [`search`]
//! finds new certificates, and [`catalog`] holds the built-in ones. [`commands`] does all that the command
//! line does, with files, checkpoints, guides, tables, figures and Lean.

pub mod catalog;
mod certificate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod commands;
mod common;
mod format;
mod grid;
mod kernel;
pub mod play;
mod report;
pub mod search;
mod store;

pub use certificate::{BreakerCertificate, Certificate, Claim, Defence, Figures, Format, Pairing, Strategy};
pub use format::{Error, Location, Syntax};
pub use grid::{Cell, CellSet, Placement, Shape, ShapeError, Shapes, Size, SizeError, Symmetry};
pub use kernel::{
    FirstReplies, Game, PlacedCard, Player, Position, PositionError, Question, Rejection, Rules, Statement,
    Verdict,
};
