//! Seeded choices of cells, and the sharing of random games among threads.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::{Breaker, Coverage, Run, ShouldStop, Stress};
use crate::grid::{Bounds, Cell};

/// Each batch has its own generator, so a game does not depend on the thread that plays it.
const GAMES_PER_BATCH: u64 = 1024;

/// A generator that gives the same numbers on every platform.
pub(super) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64, batch: u64) -> Self {
        let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(scrambled ^ batch))
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        scale(self.0.next_u32(), count as u32) as usize
    }

    #[inline]
    pub fn cell_in(&mut self, bounds: Bounds) -> Cell {
        let (bits, size) = (self.0.next_u64(), bounds.size());
        let (x, y) = (scale(bits as u32, size.width), scale((bits >> 32) as u32, size.height));
        Cell::new(bounds.min.x + x as i32, bounds.min.y + y as i32)
    }

    /// A cell at most two columns and two rows from one of Maker's in a history that is not empty.
    #[inline]
    pub fn near_maker(&mut self, history: &[Cell]) -> Cell {
        let Cell { x, y } = history[2 * self.below(history.len().div_ceil(2))];
        self.cell_in(Bounds { min: Cell::new(x - 2, y - 2), max: Cell::new(x + 2, y + 2) })
    }

    /// A free cell for a random Maker: near Maker's cells in `history`, or with none anywhere. After a
    /// few misses, the first free one.
    pub fn claim(&mut self, arena: Bounds, history: &[Cell], is_free: impl Fn(Cell) -> bool) -> Option<Cell> {
        let tries =
            (0..8).map(|_| if history.is_empty() { self.cell_in(arena) } else { self.near_maker(history) });
        tries.chain(arena.cells()).find(|&cell| is_free(cell))
    }
}

#[inline]
fn scale(bits: u32, count: u32) -> u32 {
    ((u64::from(bits) * u64::from(count)) >> 32) as u32
}

/// Plays the random games in parallel. `play` is given a clone of `start` to reuse, and records its result.
pub(super) fn play_games<Reused: Clone + Sync>(
    stress: &Stress,
    should_stop: ShouldStop,
    start: &Reused,
    play: impl Fn(&mut Reused, &mut Dice, &mut Run) + Sync,
) -> Run {
    let none = || Run::new(Breaker::Random, Coverage::Sample);
    let batches = (0..stress.games.div_ceil(GAMES_PER_BATCH)).into_par_iter().map(|batch| {
        let (mut game, mut dice, mut run) = (start.clone(), Dice::new(stress.seed, batch), none());
        for _ in 0..GAMES_PER_BATCH.min(stress.games - batch * GAMES_PER_BATCH) {
            if should_stop() {
                return None;
            }
            play(&mut game, &mut dice, &mut run);
        }
        Some(run)
    });
    batches.try_reduce(none, |earlier, later| Some(earlier.then(later))).unwrap_or_else(none)
}
