//! The nodes of a defence: what they state, how they are found again, and how few will do.

mod library;
mod statement;
mod trim;

pub use library::{Library, Query};
pub use statement::Statement;
pub use trim::{Demand, trim};
