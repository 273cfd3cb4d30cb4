//! Teaches the guide the sizes that proofs turn out to have.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::network::layout::*;
use super::network::{GATHER, Graph, POOL, Pass, ROUNDS, SPREAD, Vector, WIDTH, add, times};
use crate::search::breaker::local::Dice;
use crate::search::breaker::tuning::*;

const ZERO: Vector = [0.0; WIDTH];

/// A position, and the latest news of the size of its proof.
pub struct Lesson {
    pub graph: Graph,
    /// Bounds on the size. An unfinished proof's own estimate is only the upper one: if the guide were
    /// taught its own guesses, their errors would grow with every level.
    sizes: [AtomicU32; 2],
}

impl Lesson {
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

/// Adam's method over the most recent lessons.
pub struct Learner {
    weights: Vec<Vector>,
    /// A running mean of the weights, which predicts better than the latest.
    pub average: Vec<Vector>,
    moments: Vec<[Vector; 2]>,
    lessons: VecDeque<Arc<Lesson>>,
    /// The number of lessons ever given.
    given: u64,
    dice: Dice,
    pass: Pass,
}

impl Learner {
    pub fn new(weights: Vec<Vector>, dice: Dice) -> Self {
        let moments = vec![[ZERO, [1.0; WIDTH]]; END];
        Self {
            average: weights.clone(),
            weights,
            moments,
            lessons: VecDeque::new(),
            given: 0,
            dice,
            pass: Pass::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.lessons.iter().map(|lesson| lesson.bytes()).sum()
    }

    /// Forgets the oldest lessons until the rest fit.
    pub fn keep_within(&mut self, limit: usize) {
        let mut bytes = self.bytes();
        while let Some(oldest) = self.lessons.pop_front_if(|_| bytes > limit) {
            bytes -= oldest.bytes();
        }
    }

    /// Takes in a lesson, and tells whether the weights have changed.
    pub fn learn(&mut self, lesson: Arc<Lesson>) -> bool {
        if self.lessons.len() >= LESSONS {
            self.lessons.pop_front();
        }
        self.lessons.push_back(lesson);
        self.given += 1;
        let due = self.given > FIRST_LESSONS && self.given.is_multiple_of(LESSONS_PER_STEP);
        if due {
            self.study(RATE);
        }
        due
    }

    /// Takes one step on a batch of lessons.
    fn study(&mut self, rate: f32) {
        let mut gradient = vec![ZERO; END];
        for _ in 0..BATCH {
            let lesson = &self.lessons[self.dice.below(self.lessons.len())];
            let predicted = self.pass.evaluate(&self.weights, &lesson.graph);
            // Huber's loss: a lost position, or a lucky one, must not outweigh the rest.
            let error = lesson.error(predicted).clamp(-SURPRISE, SURPRISE);
            descend(&self.weights, &lesson.graph, &self.pass, error, &mut gradient);
        }
        for (row, [mean, square]) in self.moments.iter_mut().enumerate() {
            for (i, slope) in gradient[row].into_iter().enumerate() {
                mean[i] += (slope - mean[i]) * 0.1;
                square[i] += (slope * slope + 1e-6 - square[i]) * 0.005;
                // Keeps a weight that never learns from decaying into slow subnormal numbers.
                mean[i] = if mean[i].abs() < 1e-12 { 0.0 } else { mean[i] };
                self.weights[row][i] -= rate * mean[i] / square[i].sqrt();
                self.average[row][i] += (self.weights[row][i] - self.average[row][i]) * 0.01;
            }
        }
    }
}

/// Adds `slope` times the gradient of the prediction that `pass` holds.
fn descend(weights: &[Vector], graph: &Graph, pass: &Pass, slope: f32, gradient: &mut [Vector]) {
    add(&mut gradient[OUTPUT], &pass.hidden, slope);
    add(&mut gradient[OUTPUT + 1], &graph.summary, slope);
    let hidden = gated(weights[OUTPUT].map(|weight| weight * slope), &pass.hidden);
    let [sum, mut most, _] = [0, 1, 2].map(|part| {
        outer(&mut gradient[HIDDEN + part * WIDTH..], &pass.pooled[part], &hidden);
        times(&transposed(&weights[HIDDEN + part * WIDTH..]), &hidden)
    });
    let from_pool = |cell: &Vector| -> Vector {
        std::array::from_fn(|i| {
            sum[i] * POOL + if cell[i] == pass.pooled[1][i] { std::mem::take(&mut most[i]) } else { 0.0 }
        })
    };
    let mut cells: Vec<Vector> = pass.rounds[ROUNDS - 1].cells.iter().map(from_pool).collect();
    let mut copies = vec![ZERO; pass.rounds[0].copies.len()];
    for (index, round) in pass.rounds.iter().enumerate().rev() {
        let (own, gradient) = (&weights[index * ROUND..], &mut gradient[index * ROUND..]);
        let back = transposed(&own[TO_CELLS..]);
        let mut gathered = Vec::with_capacity(cells.len());
        for (cell, slopes) in cells.iter_mut().enumerate() {
            *slopes = gated(*slopes, &round.cells[cell]);
            add(&mut gradient[BIAS], slopes, 1.0);
            let scaled = slopes.map(|slope| slope * GATHER);
            outer(&mut gradient[TO_CELLS..], &round.gathered[cell], &scaled);
            gathered.push(times(&back, &scaled));
        }
        let mut messages = vec![ZERO; cells.len()];
        for (copy, (lack, traits, members)) in graph.copies().enumerate() {
            let mut slopes = copies[copy];
            members.iter().for_each(|&cell| add(&mut slopes, &gathered[usize::from(cell)], 1.0));
            let slopes = gated(slopes, &round.copies[copy]);
            copies[copy] = slopes;
            add(&mut gradient[lack], &slopes, 1.0);
            gradient[TRAIT..].iter_mut().zip(traits).for_each(|(row, value)| add(row, &slopes, value));
            members.iter().for_each(|&cell| add(&mut messages[usize::from(cell)], &slopes, SPREAD));
        }
        if let Some(last) = pass.rounds[..index].last() {
            let back = transposed(&own[TO_COPIES..]);
            for (cell, message) in messages.iter().enumerate() {
                outer(&mut gradient[TO_COPIES..], &last.cells[cell], message);
                add(&mut cells[cell], &times(&back, message), 1.0);
            }
        }
    }
    let mut first = ZERO;
    cells.iter().for_each(|slopes| add(&mut first, slopes, 1.0));
    outer(&mut gradient[FIRST..], &graph.summary, &first);
}

/// The slopes that pass back through a rectifier with this output.
#[inline(always)]
fn gated(slopes: Vector, output: &Vector) -> Vector {
    std::array::from_fn(|i| if output[i] > 0.0 { slopes[i] } else { 0.0 })
}

#[inline(always)]
fn outer(matrix: &mut [Vector], input: &Vector, slopes: &Vector) {
    matrix[..WIDTH].iter_mut().zip(input).for_each(|(row, &scale)| add(row, slopes, scale));
}

fn transposed(matrix: &[Vector]) -> [Vector; WIDTH] {
    std::array::from_fn(|row| std::array::from_fn(|column| matrix[column][row]))
}
