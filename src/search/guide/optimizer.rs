//! From gradients to changes of the weights: Jordan's Muon method for the matrices, and Adam for the rest.

use super::adam::{Adam, SHARES};
use super::fixed::LARGEST_WEIGHT;
use super::table;
use super::vector::{Vector, WIDTH, ZERO, add_outer_products, transform, zip};
use crate::search::tuning::training::{MATRIX_RATE, WEIGHT_DECAY};

pub(super) struct Optimizer {
    moments: Vec<[Adam; WIDTH]>,
    steps: u32,
}

impl Optimizer {
    pub fn new() -> Self {
        Self { moments: vec![[Adam { mean: 0.0, square: 0.0 }; WIDTH]; table::END], steps: 0 }
    }

    /// The weights after one step against the gradient.
    pub fn step(&mut self, weights: &[Vector], gradient: &[Vector], rate: f32) -> Vec<Vector> {
        self.steps += 1;
        // The means start at zero, and have come only this part of the way.
        let [mean_part, square_part] = SHARES.map(|share| 1.0 - libm::powf(1.0 - share, self.steps as f32));
        let (mut changes, scale) = (gradient.to_vec(), square_part.sqrt() / mean_part);
        for (change, adam) in changes.as_flattened_mut().iter_mut().zip(self.moments.as_flattened_mut()) {
            *change = adam.step(*change, scale);
        }
        for rows in table::matrices().map(|matrix| matrix..matrix + WIDTH) {
            for row in rows.clone() {
                let means = self.moments[row].map(|adam| adam.mean);
                changes[row] = zip(&means, &gradient[row], |mean, slope| mean + (slope - mean) * SHARES[0]);
            }
            orthogonalise(&mut changes[rows.clone()]);
            changes[rows].as_flattened_mut().iter_mut().for_each(|change| *change *= MATRIX_RATE);
        }
        let moved = |weight: f32, change: f32| {
            (weight - rate * (change + WEIGHT_DECAY * weight)).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        };
        weights.iter().zip(&changes).map(|(weights, changes)| zip(weights, changes, moved)).collect()
    }
}

/// Brings every singular value near to 1, by the Newton–Schulz iteration with Muon's coefficients.
fn orthogonalise(matrix: &mut [Vector]) {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let norm = matrix.as_flattened().iter().map(|entry| entry * entry).sum::<f32>().sqrt();
    matrix.as_flattened_mut().iter_mut().for_each(|entry| *entry /= norm + 1e-9);
    for _ in 0..5 {
        let (mut gram, mut factor, before) = ([ZERO; WIDTH], [ZERO; WIDTH], matrix.to_vec());
        add_outer_products(&mut gram, matrix, matrix);
        transform(&mut factor, &gram, &gram);
        for (square, gram) in factor.iter_mut().zip(&gram) {
            *square = zip(gram, square, |gram, square| COEFFICIENTS[1] * gram + COEFFICIENTS[2] * square);
        }
        matrix.as_flattened_mut().iter_mut().for_each(|entry| *entry *= COEFFICIENTS[0]);
        transform(matrix, &before, &factor);
    }
}
