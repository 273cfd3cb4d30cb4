//! From gradients to changes of the weights: Jordan's Muon method for the matrices, and Adam for the rest.

use super::fixed::LARGEST_WEIGHT;
use super::table;
use super::vector::{Vector, WIDTH, ZERO, add_outer_products, transform, zip};
use crate::search::tuning::training::{MATRIX_RATE, WEIGHT_DECAY};

/// How much of the running means of the gradient and of its square is kept at each step.
const DECAYS: [f32; 2] = [0.9, 0.995];

pub(super) struct Optimizer {
    means: Vec<Vector>,
    squares: Vec<Vector>,
    steps: u32,
}

impl Optimizer {
    pub fn new() -> Self {
        Self { means: vec![ZERO; table::END], squares: vec![ZERO; table::END], steps: 0 }
    }

    /// The weights after one step against the gradient.
    pub fn step(&mut self, weights: &[Vector], gradient: &[Vector], rate: f32) -> Vec<Vector> {
        self.steps += 1;
        let [mean_scale, square_scale] =
            DECAYS.map(|decay| 1.0 / (1.0 - libm::powf(decay, self.steps as f32)));
        let mut changes = Vec::with_capacity(table::END);
        for ((mean, square), slope) in self.means.iter_mut().zip(&mut self.squares).zip(gradient) {
            // The tiny terms keep the means of unused weights clear of slow subnormal numbers.
            *mean = zip(mean, slope, |mean, slope| DECAYS[0] * mean + (1.0 - DECAYS[0]) * slope + 1e-16);
            *square =
                zip(square, slope, |old, slope| DECAYS[1] * old + (1.0 - DECAYS[1]) * slope * slope + 1e-20);
            changes.push(zip(mean, square, |mean, square| {
                mean * mean_scale / ((square * square_scale).sqrt() + 1e-4)
            }));
        }
        for rows in table::matrices().map(|matrix| matrix..matrix + WIDTH) {
            for row in rows.clone() {
                changes[row] = zip(&self.means[row], &gradient[row], |mean, slope| {
                    DECAYS[0] * mean + (1.0 - DECAYS[0]) * slope
                });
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
