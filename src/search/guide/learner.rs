//! Fitting the guide to what searches found, by the Adam method.

use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::gradient::Transposed;
use super::graph::MAX_MISSING;
use super::network::{Activations, ROUNDS, table};
use super::vector::{Vector, WIDTH, ZERO, add, numbers, numbers_mut};
use super::{Graph, Guide, Orientations, logistic};
use crate::grid::Shape;
use crate::search::board::plane::Spot;
use crate::search::board::position::{Player, Position};
use crate::search::tuning::training::{VALUE_LOSS_WEIGHT, WEIGHT_DECAY};

/// What a search concluded about a position.
#[derive(Clone)]
pub(in crate::search) struct Sample {
    pub position: Position,
    /// The chance that Maker wins.
    pub value: f32,
    /// The good moves, with weights. It may be empty.
    pub policy: Vec<(Spot, f32)>,
}

impl Sample {
    /// A clear win stays one with more claims, and a clear loss with fewer.
    pub fn implied(&self, random: &mut impl Rng) -> Option<Self> {
        let (claims, change) = (self.position.claims_left, random.random_range(1..=6));
        let claims = match self.value {
            0.97.. => claims + change,
            ..0.03 if claims > change => claims - change,
            _ => return None,
        };
        let mover_wins = (self.value > 0.5) == (self.position.to_move == Player::Maker);
        let policy = if mover_wins { self.policy.clone() } else { Vec::new() };
        Some(Self { position: self.position.with_claims(claims), value: self.value, policy })
    }
}

pub(in crate::search) struct Learner {
    pub guide: Guide,
    orientations: Orientations,
    /// Running means of each weight's gradient and of its square.
    moments: Vec<(f32, f32)>,
    steps: i32,
}

impl Guide {
    pub(in crate::search) fn random(shape: &Shape, random: &mut impl Rng) -> Self {
        let mut spreads = vec![0.05; table::END];
        spreads[table::POTENTIAL..table::CLAIMS].fill(0.5);
        spreads[table::FROM_SUM..table::VALUE].fill(0.15);
        for round in (0..ROUNDS).map(|round| table::FIRST_ROUND + round * table::ROUND_SIZE) {
            spreads[round + table::PATTERN..round + table::SCATTER].fill(0.4);
            spreads[round + table::FROM_CELL..round + table::ROUND_SIZE].fill(0.15);
            // Weak copies are many, so each must start by saying little.
            (0..MAX_MISSING)
                .for_each(|lacking| spreads[round + table::SCATTER + lacking] = 0.8 / (1 << lacking) as f32);
        }
        let weights = spreads
            .into_iter()
            .map(|spread: f32| bytemuck::cast([(); WIDTH].map(|()| random.random_range(-spread..spread))))
            .collect();
        Self { shape: shape.clone(), weights }
    }
}

impl Learner {
    pub fn new(guide: Guide, shape: &Shape) -> Self {
        let moments = vec![(0.0, 0.0); table::END * WIDTH];
        Self {
            guide: Guide { shape: shape.clone(), ..guide },
            orientations: Orientations::new(shape),
            moments,
            steps: 0,
        }
    }

    /// One step on a batch. Returns the mean value loss and policy loss before it.
    pub fn learn(&mut self, batch: &[&Sample], rate: f32) -> [f32; 2] {
        const CHUNK: usize = 64;
        let parts: Vec<_> = batch.par_chunks(CHUNK).map(|chunk| self.gradient(chunk)).collect();
        let (mut gradient, mut losses) = (vec![ZERO; table::END], [0.0; 2]);
        for (part, part_losses) in parts {
            gradient.iter_mut().zip(&part).for_each(|(sum, term)| add(sum, term));
            losses = [0, 1].map(|which| losses[which] + part_losses[which] / batch.len() as f32);
        }
        const DECAYS: [f32; 2] = [0.9, 0.995];
        self.steps += 1;
        let [mean_scale, square_scale] =
            DECAYS.map(|decay| 1.0 / (1.0 - libm::powf(decay, self.steps as f32)));
        let weights = numbers_mut(&mut self.guide.weights).iter_mut().zip(&mut self.moments);
        for ((weight, (mean, square)), &slope) in weights.zip(numbers(&gradient)) {
            // The tiny terms keep the means of unused weights clear of slow subnormal numbers.
            *mean = DECAYS[0] * *mean + (1.0 - DECAYS[0]) * slope + 1e-20;
            *square = DECAYS[1] * *square + (1.0 - DECAYS[1]) * slope * slope + 1e-20;
            *weight -= rate
                * (*mean * mean_scale / ((*square * square_scale).sqrt() + 1e-4) + WEIGHT_DECAY * *weight);
        }
        losses
    }

    fn gradient(&self, samples: &[&Sample]) -> (Vec<Vector>, [f32; 2]) {
        /// One sample in this many hides the exact patterns, so that the guide serves other shapes.
        const INEXACT_ONE_IN: usize = 16;
        let network = Transposed::new(&self.guide.weights);
        let (mut gradient, mut losses) = (vec![ZERO; table::END], [0.0; 2]);
        let (mut graph, mut seen) = (Graph::new(), Activations::default());
        for (index, sample) in (1..).zip(samples) {
            graph.survey.take(&self.orientations, &sample.position);
            let exact = self.guide.knows(&self.guide.shape) && index % INEXACT_ONE_IN != 0;
            self.guide.judge(&self.orientations, exact, &mut graph, &mut seen);
            let value = logistic(seen.value).clamp(1e-6, 1.0 - 1e-6);
            losses[0] += divergence(sample.value, value) + divergence(1.0 - sample.value, 1.0 - value);
            let (score_errors, policy_loss) = score_errors(sample, &graph, &seen.scores);
            losses[1] += policy_loss;
            network.backward(
                &graph,
                &seen,
                VALUE_LOSS_WEIGHT * (value - sample.value),
                &score_errors,
                &mut gradient,
            );
        }
        (gradient, losses)
    }
}

/// One term of the Kullback–Leibler divergence.
fn divergence(target: f32, guess: f32) -> f32 {
    if target > 0.0 { target * libm::logf(target / guess.max(1e-9)) } else { 0.0 }
}

/// The derivative of the policy's loss by each score, and that loss.
fn score_errors(sample: &Sample, graph: &Graph, scores: &[f32]) -> (Vec<f32>, f32) {
    let mut targets = vec![0.0; scores.len()];
    for (vertex, weight) in
        sample.policy.iter().filter_map(|&(spot, weight)| Some((graph.vertex(spot)?, weight)))
    {
        targets[vertex] = weight;
    }
    let total: f32 = targets.iter().sum();
    if total == 0.0 {
        return (targets, 0.0);
    }
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = scores.iter().map(|score| libm::expf((score - best).max(-30.0))).collect();
    let all_odds: f32 = odds.iter().sum();
    let pairs = targets.iter().zip(&odds).map(|(target, odds)| (target / total, odds / all_odds));
    (
        pairs.clone().map(|(target, guess)| guess - target).collect(),
        pairs.map(|(target, guess)| divergence(target, guess)).sum(),
    )
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::grid::Cell;
    use crate::search::board::plane::Plane;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        let spot = |x, y| Spot::at(Cell::new(x, y));
        let mut position = Position::new(Plane::EMPTY, !Plane::EMPTY, 12);
        for (x, y) in [(9, 9), (8, 9), (10, 9), (10, 10), (11, 8), (12, 7)] {
            position.play(spot(x, y));
        }
        let sample = Sample { position, value: 0.9, policy: vec![(spot(11, 9), 3.0), (spot(10, 8), 1.0)] };
        let mut learner = Learner::new(Guide::random(&Shape::snaky(), &mut random), &Shape::snaky());
        let gradient = learner.gradient(&[&sample]).0;
        let used: Vec<usize> = (0..table::END).filter(|&row| gradient[row] != ZERO).collect();
        assert!(used.len() > 500);
        for row in used {
            // Along the row's own gradient, the loss rises by that gradient's length.
            let length = numbers(&gradient[row..=row]).iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let mut loss_after = |step: f32| {
                let before = learner.guide.weights[row];
                crate::search::guide::vector::add_scaled(
                    &mut learner.guide.weights[row],
                    &gradient[row],
                    step / length,
                );
                let [value, policy] = learner.gradient(&[&sample]).1;
                learner.guide.weights[row] = before;
                VALUE_LOSS_WEIGHT * value + policy
            };
            let slope = (loss_after(1e-3) - loss_after(-1e-3)) / 2e-3;
            assert!((slope - length).abs() < 0.05 * length + 0.01, "row {row}: {slope} against {length}");
        }
    }
}
