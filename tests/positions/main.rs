//! Positions, in every command: against a solver that knows only the game, and from each fault.

mod brute;
#[path = "../common/mod.rs"]
mod common;
mod examples;
mod known;
mod passes;
mod solving;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use brute::Game;

/// A small game, with stones anywhere up to the edge.
fn random_game(random: &mut Xoshiro256PlusPlus, shapes: &[&'static str]) -> Game {
    let (width, height) = (random.random_range(1..=4), random.random_range(2..=4));
    let mut cells: Vec<(i32, i32)> = (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect();
    cells.shuffle(random);
    let mut take = |most: usize| cells.split_off(cells.len().saturating_sub(random.random_range(0..=most)));
    let (maker, breaker) = (take(4), take(2));
    Game {
        shape: shapes.choose(random).unwrap(),
        width,
        height,
        maker,
        breaker,
        breaker_starts: random.random_bool(0.3),
    }
}

fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}
