//! Stress tests: a strategy against three kinds of opponent, under the referee.

mod adversarial;
mod defence;
mod dice;
mod exhaustive;
mod line;
mod makers;
mod mask;
mod race;
mod random;
mod run;

pub(super) use race::Race;
pub use run::{Counterexample, Coverage, Run};

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use super::fault::TestedPolicy;
use super::{Match, PlantedFault, Policy, Stage};
use crate::grid::Cell;

/// Stands for all the replies outside an envelope.
const FAR_AWAY: Cell = Cell::new(500_000_000, 500_000_000);

/// A Breaker that only looks for a loss races through this many states.
pub(super) const QUICK_RACE: usize = 500_000;

/// Asked often, on every thread.
type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);

/// A kind of opponent. Against Breaker's strategy it plays as Maker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct Stress {
    /// The number of random games
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().games))]
    pub games: u64,
    /// The seed of the random games
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().seed))]
    pub seed: u64,
    /// Past this many placed states, try each further node in one placement only
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().max_states))]
    pub max_states: usize,
    /// Past this many lines, try the states alone
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().max_lines))]
    pub max_lines: u64,
    /// Plant a fault in Maker's policy, to see the test catch it
    #[cfg_attr(feature = "cli", arg(long))]
    pub fault: Option<PlantedFault>,
}

impl Default for Stress {
    fn default() -> Self {
        Self { games: 100_000, seed: 0, max_states: 5_000_000, max_lines: 50_000_000, fault: None }
    }
}

impl Stress {
    /// Plays an opponent against a strategy, from the start of the game.
    pub fn run(&self, strategy: &dyn Testable, opponent: Breaker) -> Run {
        strategy.face(opponent, self, &|| false)
    }

    /// The same, or `None` once `should_stop` says so. It is asked often and on every thread, so it
    /// must be quick.
    pub fn run_until(
        &self,
        strategy: &dyn Testable,
        opponent: Breaker,
        should_stop: ShouldStop,
    ) -> Option<Run> {
        // Part of a run speaks for nothing, so one yes stands even if the next answer is no.
        let stopped = AtomicBool::new(false);
        let run = strategy.face(opponent, self, &|| {
            if should_stop() {
                stopped.store(true, Relaxed);
            }
            stopped.load(Relaxed)
        });
        (!stopped.into_inner()).then_some(run)
    }
}

/// What a stress test is run on: a [`Policy`], a [`Defender`](super::Defender), or the strategy of a [`Match`].
pub trait Testable {
    #[doc(hidden)]
    fn face(&self, opponent: Breaker, stress: &Stress, should_stop: ShouldStop) -> Run;
}

impl Testable for Policy {
    fn face(&self, opponent: Breaker, stress: &Stress, should_stop: ShouldStop) -> Run {
        let policy = TestedPolicy::new(self, stress.fault);
        let run = opponent.block(&policy, stress, should_stop);
        let raced = opponent.race(&policy, &mut opponent.new_race(stress, should_stop));
        raced.into_iter().fold(run, Run::then)
    }
}

impl Breaker {
    /// Its run in either game. Only the random Breaker builds in it.
    fn block(self, policy: &TestedPolicy, stress: &Stress, should_stop: ShouldStop) -> Run {
        match self {
            Self::Exhaustive => exhaustive::run(policy, stress, should_stop),
            Self::Random => random::run(policy, stress, should_stop),
            Self::Adversarial => adversarial::run(policy, adversarial::BUDGET, should_stop),
        }
    }

    fn new_race<'a>(self, stress: &Stress, should_stop: ShouldStop<'a>) -> Race<'a> {
        Race::new(if self == Self::Exhaustive { stress.max_states } else { QUICK_RACE }, should_stop)
    }

    /// What the strong game adds to its run. The adversary's race counts only if it finds a loss.
    fn race(self, policy: &TestedPolicy, race: &mut Race) -> Option<Run> {
        let races = policy.setting.position.game().both_build() && self != Self::Random;
        let run = Run { breaker: self, ..races.then(|| race.run(&mut policy.start(), &[]))? };
        match self {
            Self::Exhaustive => Some(run),
            _ => (run.losses > 0).then_some(Run { coverage: Coverage::Sample, copies: None, ..run }),
        }
    }
}

impl Testable for Match {
    fn face(&self, opponent: Breaker, stress: &Stress, should_stop: ShouldStop) -> Run {
        let openings = match (self.openings.as_deref(), &self.stage) {
            (Some(openings), _) => openings,
            (None, Stage::Cards(game)) => return game.policy.face(opponent, stress, should_stop),
            (None, Stage::Defender(defender)) => return defender.face(opponent, stress, should_stop),
            (None, Stage::FirstStone) => unreachable!("a first stone chooses among openings"),
        };
        // Breaker starts, so the opponent faces the policy of each card that a first stone leads to. A stone
        // that leaves no card is in a class of its own, and is seen to lose.
        let (stones, both_build) = (openings.first_stones(), self.strategy.game().both_build());
        let shares = if both_build { stones.len().max(1) } else { openings.cards.len() };
        let stress = Stress { games: stress.games.div_ceil(shares as u64), ..*stress };
        let (mut runs, mut race) = (Vec::new(), opponent.new_race(&stress, should_stop));
        let mut seen = FxHashSet::default();
        for stone in stones {
            // In a race it matters where the stone is, and not only which card it leads to.
            let is_first = seen.insert(openings.choose(stone));
            let goes_on = is_first || both_build && !should_stop();
            let Some(Ok(policy)) = goes_on.then(|| openings.after(stone)) else { continue };
            let policy = TestedPolicy::new(&policy, stress.fault);
            let blocks = is_first || opponent == Breaker::Random;
            let parts = [
                blocks.then(|| opponent.block(&policy, &stress, should_stop)),
                opponent.race(&policy, &mut race),
            ];
            runs.extend(parts.into_iter().flatten().map(|run| run.after_first_stone(stone)));
        }
        runs.into_iter().reduce(Run::then).unwrap_or_else(|| Run::new(opponent, Coverage::Lines))
    }
}

/// The longest game that a search finds in a `share`-th of a moment.
pub(crate) fn longest_game(policy: &Policy, share: usize) -> Run {
    adversarial::run(&TestedPolicy::new(policy, None), adversarial::BUDGET / 20 / share, &|| false)
}
