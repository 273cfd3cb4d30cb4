//! The best-first search for the smallest proof.

mod common;
mod judge;
mod leaves;
mod node;
mod options;
mod plans;
mod worker;

pub use common::{Common, lock};
pub use node::{Node, Shared, Status};
pub use worker::Worker;
