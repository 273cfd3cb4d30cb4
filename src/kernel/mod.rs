//! The rules for both players, and the only way to a verdict: with the grid, all that a reader
//! must trust.

#![forbid(unsafe_code)]

mod card;
mod deck;
mod defence;
mod exhibit;
mod pairing;
mod position;
mod question;
#[cfg(test)]
mod tests;
mod verdict;

pub use card::Statement;
pub(crate) use card::{Card, MAX_HEIGHT, RuleError};
pub(crate) use deck::{Child, Deck, MAX_MEMORY, Node, NodeId, Rule};
pub(crate) use defence::{
    Answer, Bound, Header, Line, LineFault, MAX_SIDE, NumberedBoard, Safety, Start, Statements, copies_on,
    copies_through,
};
pub(crate) use exhibit::Exhibit;
pub use exhibit::PlacedCard;
pub(crate) use pairing::{Dominoes, PairingFault};
pub use position::{Player, Position, PositionError};
pub use question::{Question, Rejection};
pub use verdict::Verdict;
