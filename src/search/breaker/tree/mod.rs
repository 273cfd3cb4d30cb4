//! The best-first search for the smallest proof.

mod common;
mod gadgets;
mod judge;
mod leaves;
mod node;
mod options;
mod worker;

pub use common::Common;
pub use node::{Claim, Node, SharedNode, Status};
pub use worker::Worker;
