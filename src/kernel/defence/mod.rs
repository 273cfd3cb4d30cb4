//! Defences: nodes that are true by Breaker's rules, and what the last of them proves.

mod bits;
mod board;
mod rules;
mod start;

use bits::Bits;
pub(crate) use board::{MAX_SIDE, NumberedBoard};
pub(crate) use rules::{Answer, Bound, Line, LineFault, Safety, Statements};
pub(crate) use start::{Header, Start};
