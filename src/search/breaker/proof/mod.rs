//! The nodes of a defence: what they state, how they are found again, and how few will do.

mod library;
mod line;
mod trim;

pub use library::{Library, Query};
pub use line::{Answer, Bound, Line, Statement};
pub use trim::{Duty, trim};
