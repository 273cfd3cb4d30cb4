//! The best-first search for the smallest proof.

mod common;
mod cuts;
mod gadgets;
mod judge;
mod leaves;
mod node;
mod options;
mod sums;
mod worker;

pub use common::Common;
pub use node::{Claim, Node, Role, SharedNode, Status};
pub use worker::Worker;
