//! Fitting the guide to what searches found.

use rand::{Rng, RngExt};

use super::file::weak_rows;
use super::gradient::Transposed;
use super::graph::{MAX_MISSING, PATTERNS, SEATS};
use super::network::Activations;
use super::optimizer::Optimizer;
use super::vector::{Vector, ZERO, add, zip};
use super::{Graph, Guide, logistic, table};
use crate::kernel::{Game, Rules};
use crate::search::board::{Plane, Player, Position, Spot};
use crate::search::cpu::widest;
use crate::search::plumbing::in_parallel;
use crate::search::tuning::training::{SMOOTHING, VALUE_LOSS_WEIGHT};

/// What a search concluded about a position.
#[derive(Clone)]
pub(in crate::search) struct Sample {
    pub position: Position,
    /// As in [`Graph::region`], before the search.
    pub region: Plane,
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
        // With fewer claims, the cards behind the region may be too slow.
        let region = if self.value > 0.5 { self.region } else { Plane::EMPTY };
        Some(Self { position: self.position.with_claims(claims), region, value: self.value, policy })
    }
}

pub(in crate::search) struct Learner {
    latest: Guide,
    /// A running mean of the weights, which plays better than the latest.
    smoothed: Vec<Vector>,
    optimizer: Optimizer,
}

impl Guide {
    pub(in crate::search) fn random(game: &Game, random: &mut impl Rng) -> Self {
        let mut spreads = vec![0.05_f32; table::END];
        spreads[table::POTENTIAL..table::CLAIMS].fill(0.5);
        spreads[table::FROM_SUM..table::VALUE].fill(0.15);
        for round in spreads[table::FIRST_ROUND..].chunks_mut(table::ROUND_SIZE) {
            round[table::PATTERN..table::SCATTER].fill(0.4);
            round[table::FROM_CELL..table::FROM_PEAK].fill(0.15);
            // Weak copies are many, so each must start by saying little.
            (0..SEATS)
                .for_each(|seat| round[table::SCATTER + seat] = 0.8 / (1 << (seat / MAX_MISSING)) as f32);
        }
        let mut weights = vec![ZERO; table::END];
        for row in weak_rows() {
            weights[row] = std::array::from_fn(|_| random.random_range(-spreads[row]..spreads[row]));
        }
        // A link starts by treating its cells alike.
        for round in weights[table::FIRST_ROUND..].chunks_mut(table::ROUND_SIZE) {
            round[table::GATHER..table::NEAR].chunks_mut(MAX_MISSING).for_each(|seats| seats.fill(seats[0]));
        }
        Self::new(game.with_rules(Rules::Weak), weights)
    }
}

impl Learner {
    pub fn new(Guide { game: known, mut weights, .. }: Guide, game: &Game) -> Self {
        // Links of zeros would never learn. So Breaker's copies start by listening as Maker's do, and say nothing.
        if game.both_build() && !known.both_build() {
            for round in weights[table::FIRST_ROUND..].chunks_mut(table::ROUND_SIZE) {
                for lacking in 0..MAX_MISSING {
                    round[table::PATTERN + PATTERNS + lacking] =
                        round[table::PATTERN + PATTERNS - MAX_MISSING + lacking];
                    round[table::GATHER + SEATS + lacking] = round[table::GATHER + lacking * MAX_MISSING];
                }
            }
        }
        Self {
            smoothed: weights.clone(),
            latest: Guide::new(game.clone(), weights),
            optimizer: Optimizer::new(),
        }
    }

    pub fn guide(&self) -> Guide {
        Guide::new(self.latest.game.clone(), self.smoothed.clone())
    }

    /// One step on a batch. Returns the mean value loss and policy loss before it.
    pub fn learn(&mut self, batch: &[&Sample], rate: f32) -> [f32; 2] {
        const CHUNK: usize = 64;
        let network = Transposed::new(&self.latest.weights);
        let parts = in_parallel(batch.chunks(CHUNK), |chunk| self.gradient(&network, chunk));
        let (mut gradient, mut losses) = (vec![ZERO; table::END], [0.0; 2]);
        for (part, part_losses) in parts {
            gradient.iter_mut().zip(&part).for_each(|(sum, term)| add(sum, term));
            losses = [0, 1].map(|which| losses[which] + part_losses[which] / batch.len() as f32);
        }
        let weights = self.optimizer.step(&self.latest.weights, &gradient, rate);
        for (mean, weights) in self.smoothed.iter_mut().zip(&weights) {
            *mean = zip(mean, weights, |mean, weight| mean + SMOOTHING * (weight - mean));
        }
        self.latest = Guide::new(self.latest.game.clone(), weights);
        losses
    }

    fn gradient(&self, network: &Transposed, samples: &[&Sample]) -> (Vec<Vector>, [f32; 2]) {
        /// One sample in this many hides the exact patterns, so that the guide serves other shapes,
        const INEXACT_ONE_IN: usize = 32;
        /// and one in this many its region, so that it serves a search that has few cards yet.
        const NO_REGION_ONE_IN: usize = 7;
        let (mut gradient, mut losses) = (vec![ZERO; table::END], [0.0; 2]);
        let (mut graph, mut seen) = (Graph::new(&self.latest.game), Activations::default());
        for (index, sample) in (1..).zip(samples) {
            graph.survey.take(&sample.position);
            graph.region = if index % NO_REGION_ONE_IN == 0 { Plane::EMPTY } else { sample.region };
            let exact = self.latest.knows(&self.latest.game) && index % INEXACT_ONE_IN != 0;
            self.latest.judge(exact, &mut graph, &mut seen);
            let value = logistic(seen.value).clamp(1e-6, 1.0 - 1e-6);
            losses[0] += divergence(sample.value, value) + divergence(1.0 - sample.value, 1.0 - value);
            let (score_errors, policy_loss) = score_errors(sample, &graph, &seen.scores);
            losses[1] += policy_loss;
            let value_error = VALUE_LOSS_WEIGHT * (value - sample.value);
            widest(
                #[inline(always)]
                || network.backward(&graph, &seen, value_error, &score_errors, &mut gradient),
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
    // The search never weighs a reply outside the region.
    let counts = |spot: Spot| graph.region.is_empty() || graph.region.contains(spot);
    let mut targets = vec![0.0; scores.len()];
    for &(spot, weight) in sample.policy.iter().filter(|&&(spot, _)| counts(spot)) {
        graph.vertex(spot).into_iter().for_each(|vertex| targets[vertex] = weight);
    }
    let total: f32 = targets.iter().sum();
    if total == 0.0 {
        return (targets, 0.0);
    }
    let score = |(&score, &spot): (&f32, &Spot)| if counts(spot) { score } else { f32::MIN };
    let scores: Vec<f32> = scores.iter().zip(&graph.spots).map(score).collect();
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
    use crate::grid::{Cell, Shape};
    use crate::search::guide::vector::add_scaled;

    #[test]
    #[ignore = "slow"]
    fn the_gradient_matches_finite_differences() {
        let (game, mut random) =
            (Game::weak(&Shape::snaky()), rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1));
        // Many samples, so that the network's rounding averages out.
        let sample = |_| {
            let mut spot = || Spot::at(Cell::new(random.random_range(8..13), random.random_range(8..13)));
            let mut position = Position::new((0..4).map(|_| spot()).collect(), !Plane::EMPTY, 12);
            position.to_move = Player::Breaker;
            let region: Plane = (0..9).map(|_| spot()).collect::<Plane>() & position.free();
            Sample { position, region, value: 0.9, policy: region.iter().zip([3.0, 1.0]).collect() }
        };
        let samples: Vec<Sample> = (0..40).map(sample).collect();
        let at = |weights: &[Vector]| {
            let learner = Learner::new(Guide::new(game.clone(), weights.to_vec()), &game);
            let (gradient, [value, policy]) =
                learner.gradient(&Transposed::new(weights), &Vec::from_iter(&samples));
            (gradient, VALUE_LOSS_WEIGHT * value + policy)
        };
        let weights = Guide::random(&game, &mut random).weights;
        let gradient = at(&weights).0;
        let in_round = |number| {
            [table::PATTERN, table::GATHER, table::SCATTER, table::NEAR, table::BIAS, table::FROM_CELL]
                .map(|start| table::round(number) + start)
        };
        let inputs = [table::ROLE, table::ROOM, table::POTENTIAL, table::PLAYER, table::POLICY];
        let mut starts: Vec<usize> = (0..table::ROUNDS).flat_map(in_round).chain(table::matrices()).collect();
        starts.extend(inputs.into_iter().chain([table::VALUE, table::REGION, table::END]));
        starts.sort_unstable();
        starts.dedup();
        let mut sums = [0.0; 2];
        for rows in starts.windows(2).map(|pair| pair[0]..pair[1]) {
            // Along a table's own gradient, the loss rises by that gradient's length.
            let length =
                gradient[rows.clone()].as_flattened().iter().map(|slope| slope * slope).sum::<f32>().sqrt();
            let loss_after = |step: f32| {
                let mut moved = weights.clone();
                rows.clone().for_each(|row| add_scaled(&mut moved[row], &gradient[row], step / length));
                at(&moved).1
            };
            let slope = (loss_after(0.04) - loss_after(-0.04)) / 0.08;
            // A step may cross a kink of the loss, and the network's rounding adds noise of a fixed size.
            assert!((slope - length).abs() < 0.25 * length + 0.03, "rows {rows:?}: {slope} against {length}");
            sums = [sums[0] + slope, sums[1] + length];
        }
        assert!((sums[0] / sums[1] - 1.0).abs() < 0.02, "{sums:?}");
    }
}
