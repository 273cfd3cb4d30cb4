//! Predicts the size of a position's proof, and goes on learning during a search.

mod learner;
mod network;

pub use learner::{Learner, Lesson};
pub use network::{Graph, Pass, Vector};

/// The weights that every search starts from, as little-endian `f32`.
const TRAINED: &[u8] = include_bytes!("sizes.guide");

pub fn trained() -> Vec<Vector> {
    let numbers: Vec<f32> = TRAINED.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    numbers.as_chunks().0.to_vec()
}
