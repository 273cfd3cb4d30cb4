//! Defences: nodes that are true by Breaker's rules, and what the last of them proves.

mod bits;
mod board;
mod claim;
mod rules;

use bits::Bits;
pub(crate) use board::{MAX_SIDE, NumberedBoard, copies_on, copies_through};
pub(crate) use claim::{Header, Start};
pub(crate) use rules::{Answer, Bound, Line, LineFault, Safety, Statements};
