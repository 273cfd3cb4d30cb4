//! The game, the rules for both players, and the only way to a verdict: all that a reader must trust.
//! `tests/kernel/` compiles this folder with nothing else of the crate.

#![forbid(unsafe_code)]

mod card;
pub(crate) mod cells;
mod deck;
mod defence;
mod exhibit;
mod game;
mod pairing;
mod position;
mod question;
mod race;
mod replies;
mod verdict;

pub use card::Statement;
pub(crate) use card::{Card, MAX_HEIGHT, RuleError};
pub(crate) use deck::{Child, Deck, Guard, MAX_GAINS_WORK, MAX_MEMORY, Node, NodeId, Rule};
pub(crate) use defence::{
    Answer, Bits, Bound, Header, Line, LineFault, MAX_SIDE, Needs, NumberedBoard, Safety, Start, Statements,
    Summand, Threat, Turn, ones,
};
pub(crate) use exhibit::Exhibit;
pub use exhibit::PlacedCard;
pub use game::{Game, Rules};
pub(crate) use pairing::{Overlap, PeriodicPairs};
pub use position::{Player, Position, PositionError};
pub use question::{Question, Rejection};
pub(crate) use race::{Race, Site};
pub use replies::FirstReplies;
pub use verdict::Verdict;
