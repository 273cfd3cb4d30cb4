//! Maker's side of the strong game: the kernel beside a plain checker, brute force, and the referee.

#[path = "../common/mod.rs"]
mod common;
#[path = "../plain/mod.rs"]
mod plain;

mod brute;
mod files;
mod guards;
mod mutation;
mod playing;
mod positions;
mod searching;
mod shortcuts;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

type Random = Xoshiro256PlusPlus;

fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// Counts the outcomes of seeded cases, to show that each kind comes up.
#[derive(Debug, Default)]
struct Tally(std::collections::BTreeMap<&'static str, usize>);

impl Tally {
    fn count(&mut self, outcome: &'static str) {
        *self.0.entry(outcome).or_default() += 1;
    }

    /// Each outcome must make up at least so many in a hundred of the cases.
    fn assert_shares(&self, cases: usize, shares: &[(&str, usize)]) {
        println!("{cases} cases: {:?}", self.0);
        for &(outcome, share) in shares {
            assert!(100 * self.0.get(outcome).unwrap_or(&0) >= share * cases, "{outcome}: {self:?}");
        }
    }
}
