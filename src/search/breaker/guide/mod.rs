//! Predicts the size of a position's proof, and goes on learning during a search.

mod file;
mod learner;
mod network;

pub(crate) use file::SizeGuide;
pub use learner::{Learner, Sample};
pub use network::{Activations, Graph, Vector};
