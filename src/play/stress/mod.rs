//! Stress tests: a strategy against three kinds of opponent, under the referee.

mod adversarial;
mod defence;
mod dice;
mod exhaustive;
mod line;
mod makers;
mod random;
mod run;

pub use run::{Counterexample, Coverage, Run};

use super::{Openings, PairingPlayer, Policy};
use crate::grid::Cell;

/// Stands for all the replies outside an envelope.
const FAR_AWAY: Cell = Cell::new(500_000_000, 500_000_000);

/// A kind of opponent. Against a pairing it plays as Maker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Breaker {
    /// Covers every game
    Exhaustive,
    /// Plays seeded games: anywhere, near Maker's stones, and inside the envelope
    Random,
    /// Finds the longest game
    Adversarial,
}

/// The settings of a stress test. It runs on rayon's current threads, and their number never changes
/// a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stress {
    /// The number of random games.
    pub games: u64,
    /// The seed of the random games.
    pub seed: u64,
    /// Past this many placed states, the exhaustive Breaker adds only states of nodes that it has not met.
    pub max_states: usize,
    /// Past this many lines, the exhaustive Breaker tries the states alone.
    pub max_lines: u64,
}

impl Default for Stress {
    fn default() -> Self {
        Self { games: 100_000, seed: 0, max_states: 5_000_000, max_lines: 50_000_000 }
    }
}

impl Stress {
    /// Plays a Breaker against Maker's policy.
    pub fn run(&self, policy: &Policy, breaker: Breaker) -> Run {
        match breaker {
            Breaker::Exhaustive => exhaustive::run(policy, self),
            Breaker::Random => random::run(policy, self),
            Breaker::Adversarial => adversarial::run(policy, adversarial::BUDGET),
        }
    }

    /// Plays the same kind of opponent, as Maker, against a pairing.
    pub fn run_pairing(&self, defence: &PairingPlayer, opponent: Breaker) -> Run {
        match opponent {
            Breaker::Exhaustive => makers::exhaustive(defence),
            Breaker::Random => makers::random(defence, self),
            Breaker::Adversarial => makers::adversarial(defence),
        }
    }
}

impl Stress {
    /// Plays a Breaker who starts: against the policy of each card that a first stone leads to.
    pub(crate) fn run_openings(&self, openings: &Openings, breaker: Breaker) -> Run {
        let (stones, mut runs, mut seen) = (openings.first_stones(), Vec::new(), Vec::new());
        let games = self.games.div_ceil(openings.cards.len() as u64);
        for stone in stones {
            // A stone that misses no card is in a class of its own, and is seen to lose.
            let choice = openings.choose(stone);
            if let Some(policy) = (!seen.contains(&choice)).then(|| openings.after(stone).ok()).flatten() {
                seen.push(choice);
                runs.push(Self { games, ..*self }.run(&policy, breaker).after_first_stone(stone));
            }
        }
        runs.into_iter().reduce(Run::then).unwrap_or_else(|| Run::new(breaker, Coverage::Lines))
    }
}

/// The longest game that a search finds in a `share`-th of a moment.
pub(crate) fn longest_game(policy: &Policy, share: usize) -> Run {
    adversarial::run(policy, adversarial::BUDGET / 20 / share)
}
