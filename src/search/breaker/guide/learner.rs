//! Teaches the guide the sizes that proofs turn out to have.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rand::SeedableRng;
use rand_xoshiro::SplitMix64;

use super::SizeGuide;
use super::network::layout::*;
use super::network::{Activations, GATHER, Graph, POOL, ROUNDS, SPREAD, Vector, WIDTH, ZERO, times};
use crate::search::breaker::tuning::*;
use crate::search::guide::adam::Adam;
use crate::search::guide::vector::{add, add_scaled, transposed, where_greater};
use crate::search::plumbing::random_below;

/// A position, and the latest news of the size of its proof.
pub struct Sample {
    pub graph: Graph,
    /// Bounds on the size. An unfinished proof's own estimate is only the upper one: if the guide were
    /// taught its own guesses, their errors would grow with every level.
    sizes: [AtomicU32; 2],
}

impl Sample {
    pub fn new(graph: Graph) -> Self {
        Self { graph, sizes: Default::default() }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.graph.bytes()
    }

    /// Records the bounds, and tells whether they are the first.
    pub fn update(&self, [least, most]: [f32; 2]) -> bool {
        self.sizes[0].store(least.to_bits(), Relaxed);
        self.sizes[1].swap(most.to_bits(), Relaxed) == 0
    }

    /// How far a predicted logarithm lies outside the bounds.
    fn error(&self, predicted: f32) -> f32 {
        let [least, most] = self.sizes.each_ref().map(|size| libm::logf(f32::from_bits(size.load(Relaxed))));
        predicted - predicted.max(least).min(most)
    }
}

/// Adam's method over the most recent samples.
pub struct Learner {
    weights: Vec<Vector>,
    /// A running mean of the weights, which predicts better than the latest.
    pub average: Vec<Vector>,
    moments: Vec<[Adam; WIDTH]>,
    samples: VecDeque<Arc<Sample>>,
    /// The number of samples ever given.
    pub given: u64,
    random: SplitMix64,
}

impl Learner {
    pub fn new(guide: &SizeGuide, seed: u64) -> Self {
        let (weights, random) = (guide.weights.to_vec(), SplitMix64::seed_from_u64(seed));
        let moments = vec![[Adam { mean: 0.0, square: 1.0 }; WIDTH]; END];
        Self { average: weights.clone(), weights, moments, samples: VecDeque::new(), given: 0, random }
    }

    pub fn restart_from(&mut self, guide: &SizeGuide) {
        (self.weights, self.average) = (guide.weights.to_vec(), guide.weights.to_vec());
    }

    /// Gives up its samples.
    pub fn take_samples(&mut self) -> VecDeque<Arc<Sample>> {
        std::mem::take(&mut self.samples)
    }

    /// Takes in the samples of a finished search, and learns from all that it has until `is_over`.
    pub fn study(&mut self, samples: VecDeque<Arc<Sample>>, is_over: &dyn Fn() -> bool) {
        let steps = samples.len() / TRAINING_SAMPLES_PER_STEP;
        self.samples.extend(samples);
        self.samples.drain(..self.samples.len().saturating_sub(SAMPLES));
        (0..steps).take_while(|_| !is_over()).for_each(|_| self.step());
    }

    pub fn bytes(&self) -> usize {
        self.samples.iter().map(|sample| sample.bytes()).sum()
    }

    /// Forgets the oldest samples until the rest fit.
    pub fn keep_within(&mut self, limit: usize) {
        let mut bytes = self.bytes();
        while let Some(oldest) = self.samples.pop_front_if(|_| bytes > limit) {
            bytes -= oldest.bytes();
        }
    }

    /// Takes in a sample, and tells whether the weights have changed.
    pub fn learn(&mut self, sample: Arc<Sample>) -> bool {
        if self.samples.len() >= SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
        self.given += 1;
        let due = self.given > FIRST_SAMPLES && self.given.is_multiple_of(SAMPLES_PER_STEP);
        if due {
            self.step();
        }
        due
    }

    /// Takes one step on a batch of samples.
    fn step(&mut self) {
        let (mut gradient, mut seen) = (vec![ZERO; END], Activations::default());
        for _ in 0..BATCH {
            let sample = &self.samples[random_below(&mut self.random, self.samples.len())];
            let predicted = seen.evaluate(&self.weights, &sample.graph);
            // Huber's loss: a lost position, or a lucky one, must not outweigh the rest.
            let error = sample.error(predicted).clamp(-SURPRISE, SURPRISE);
            descend(&self.weights, &sample.graph, &seen, error, &mut gradient);
        }
        for (row, slopes) in gradient.iter().enumerate() {
            for (i, &slope) in slopes.iter().enumerate() {
                self.weights[row][i] -= self.moments[row][i].step(slope, RATE);
                self.average[row][i] += (self.weights[row][i] - self.average[row][i]) * SMOOTHING;
            }
        }
    }
}

/// Adds `slope` times the gradient of the prediction that `seen` holds.
fn descend(weights: &[Vector], graph: &Graph, seen: &Activations, slope: f32, gradient: &mut [Vector]) {
    add_scaled(&mut gradient[OUTPUT], &seen.hidden, slope);
    add_scaled(&mut gradient[OUTPUT + 1], &graph.summary, slope);
    let hidden = where_greater(&weights[OUTPUT].map(|weight| weight * slope), &seen.hidden, &ZERO);
    let [sum, mut most, _] = [0, 1, 2].map(|part| {
        outer(&mut gradient[HIDDEN + part * WIDTH..], &seen.pooled[part], &hidden);
        times(&transposed(&weights[HIDDEN + part * WIDTH..]), &hidden)
    });
    let from_pool = |cell: &Vector| -> Vector {
        std::array::from_fn(|i| {
            sum[i] * POOL + if cell[i] == seen.pooled[1][i] { std::mem::take(&mut most[i]) } else { 0.0 }
        })
    };
    let mut cells: Vec<Vector> = seen.rounds[ROUNDS - 1].cells.iter().map(from_pool).collect();
    let mut copies = vec![ZERO; seen.rounds[0].copies.len()];
    for (index, round) in seen.rounds.iter().enumerate().rev() {
        let (own, gradient) = (&weights[index * ROUND..], &mut gradient[index * ROUND..]);
        let back = transposed(&own[TO_CELLS..]);
        let mut gathered = Vec::with_capacity(cells.len());
        for (cell, slopes) in cells.iter_mut().enumerate() {
            *slopes = where_greater(slopes, &round.cells[cell], &ZERO);
            add(&mut gradient[BIAS], slopes);
            let scaled = slopes.map(|slope| slope * GATHER);
            outer(&mut gradient[TO_CELLS..], &round.gathered[cell], &scaled);
            gathered.push(times(&back, &scaled));
        }
        let mut messages = vec![ZERO; cells.len()];
        for (copy, (lack, traits, members)) in graph.copies().enumerate() {
            let mut slopes = copies[copy];
            members.iter().for_each(|&cell| add(&mut slopes, &gathered[usize::from(cell)]));
            let slopes = where_greater(&slopes, &round.copies[copy], &ZERO);
            copies[copy] = slopes;
            add(&mut gradient[lack], &slopes);
            gradient[TRAIT..].iter_mut().zip(traits).for_each(|(row, value)| add_scaled(row, &slopes, value));
            members.iter().for_each(|&cell| add_scaled(&mut messages[usize::from(cell)], &slopes, SPREAD));
        }
        if let Some(last) = seen.rounds[..index].last() {
            let back = transposed(&own[TO_COPIES..]);
            for (cell, message) in messages.iter().enumerate() {
                outer(&mut gradient[TO_COPIES..], &last.cells[cell], message);
                add(&mut cells[cell], &times(&back, message));
            }
        }
    }
    let mut first = ZERO;
    cells.iter().for_each(|slopes| add(&mut first, slopes));
    outer(&mut gradient[FIRST..], &graph.summary, &first);
}

#[inline(always)]
fn outer(matrix: &mut [Vector], input: &Vector, slopes: &Vector) {
    matrix[..WIDTH].iter_mut().zip(input).for_each(|(row, &scale)| add_scaled(row, slopes, scale));
}

#[test]
fn the_gradient_matches_finite_differences() {
    use crate::search::breaker::local::{Walk, threats::Sharpness};

    let (board, position) = crate::search::breaker::tests::task("L5", 5, None).numbered();
    let position = position.after(&board, &[6, 12], Some(7));
    let Learner { weights, mut random, .. } = Learner::new(&SizeGuide::built_in(), 1);
    let (mut walk, mut seen) = (Walk::new(&board, random.clone()), Activations::default());
    walk.start(&position, &[]);
    let escapes = walk.run(50);
    let graph = Graph::new(&board, &position, &walk, escapes, Sharpness::Unknown(9));
    let (mut gradient, mut steep_rows) = (vec![ZERO; END], 0);
    seen.evaluate(&weights, &graph);
    descend(&weights, &graph, &seen, 1.0, &mut gradient);
    for row in 0..END {
        let direction: Vector = std::array::from_fn(|_| [-1.0, 1.0][random_below(&mut random, 2)]);
        let [behind, ahead] = [-5e-4, 5e-4].map(|step| {
            let mut moved = weights.clone();
            add_scaled(&mut moved[row], &direction, step);
            seen.evaluate(&moved, &graph)
        });
        let (found, expected) = (super::network::dot(&gradient[row], &direction), (ahead - behind) / 1e-3);
        // A step may cross a kink of the network.
        assert!((found - expected).abs() < 0.01 + 0.05 * expected.abs(), "row {row}: {found}, {expected}");
        steep_rows += usize::from(expected.abs() > 0.05);
    }
    assert!(steep_rows > END / 4, "{steep_rows}");
}
