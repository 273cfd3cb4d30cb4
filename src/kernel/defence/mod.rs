//! Defences: nodes that are true by Breaker's rules, and what the last of them proves.

mod bits;
mod board;
mod rules;
mod start;

pub(crate) use bits::{Bits, ones};
pub(crate) use board::{MAX_SIDE, NumberedBoard, Turn};
pub(crate) use rules::{Answer, Bound, Line, LineFault, Needs, Safety, Statements, Summand, Threat};
pub(crate) use start::{Header, Start};
