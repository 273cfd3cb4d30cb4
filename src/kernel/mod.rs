//! Cards, their three rules, pairings and the claim: with the grid, all that a reader must trust.

#![forbid(unsafe_code)]

mod card;
mod claim;
mod deck;
mod pairing;
#[cfg(test)]
mod tests;

pub use card::Statement;
pub(crate) use card::{Card, MAX_HEIGHT, RuleError};
pub use claim::{Claim, Rejection};
pub(crate) use deck::{Child, Deck, MAX_MEMORY, Node, NodeId, Rule};
pub(crate) use pairing::{Dominoes, PairingFault};
