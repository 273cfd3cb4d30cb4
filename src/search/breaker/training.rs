//! Trains Breaker's guide on short searches, on boards that are just hard enough.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::guide::{Learner, SizeGuide};
use super::tuning::*;
use super::{Defender, Standing, Task};
use crate::grid::{Cell, Size};
use crate::kernel::Game;
use crate::search::plumbing::{in_parallel, lock};

pub(crate) struct Trainer {
    game: Game,
    learner: Learner,
    /// The side of the boards, for tasks without a bound on moves and with one.
    sides: [f32; 2],
    random: SplitMix64,
    pub samples: usize,
}

impl Trainer {
    /// Starts from a guide, or from random weights.
    pub fn new(game: &Game, guide: Option<SizeGuide>, seed: u64) -> Self {
        let mut random = SplitMix64::seed_from_u64(seed);
        let guide = guide.unwrap_or_else(|| SizeGuide::random(game, &mut random));
        let (learner, sides) = (Learner::new(&guide, random.random()), [game.longest_side() as f32; 2]);
        Self { game: game.clone(), learner, sides, random, samples: 0 }
    }

    pub fn guide(&self) -> SizeGuide {
        SizeGuide::new(&self.game, &self.learner.average)
    }

    /// Searches one task on each thread, and learns from the sizes that their proofs turn out to have.
    pub fn round(&mut self, is_over: &(dyn Fn() -> bool + Sync)) {
        let tasks =
            Vec::from_iter((0..rayon::current_num_threads()).map(|_| (self.task(), self.random.random())));
        let guide = self.guide();
        let search = |(task, seed): (Task, u64)| {
            let mut defender = Defender::new(&task, usize::MAX, seed);
            defender.steer_by(&guide);
            let standing = defender.advance_on(1, &|spent| spent.nodes >= TASK_NODES || is_over());
            let change = match standing {
                Standing::Safe if defender.nodes() < EASY_NODES => SIDE_STEP,
                Standing::Safe => 0.0,
                _ => -SIDE_STEP,
            };
            let samples = lock(&defender.common.learner).take_samples();
            (task.moves.is_some(), change, defender.nodes(), samples)
        };
        for (is_bounded, change, nodes, samples) in in_parallel(tasks.into_iter(), search) {
            let (side, least) =
                (&mut self.sides[usize::from(is_bounded)], self.game.longest_side() as f32 / 2.0);
            *side = (*side + change).min(LONGEST_SIDE).max(least);
            self.samples += nodes as usize;
            self.learner.study(samples, is_over);
        }
    }

    /// A board near the present size, with a few stones of each player's and Breaker to move.
    fn task(&mut self) -> Task {
        let (random, cells) = (&mut self.random, self.game.fewest_cells());
        let moves = random.random_bool(BOUNDED_SHARE).then(|| (cells + random.random_range(0..3)) as u32);
        let side = self.sides[usize::from(moves.is_some())];
        let [width, height] =
            [0.0, 1.0].map(|more| (side + more + random.random_range(-1.0..1.0)).max(1.0) as u32);
        let board = Size { width, height: height.max(self.game.longest_side()) };
        let mut stones = |count: usize| {
            let count = random.random_range(0..count);
            let mut coordinate = |side| random.random_range(0..side) as i32;
            Vec::from_iter((0..count).map(|_| Cell::new(coordinate(board.width), coordinate(board.height))))
        };
        let (maker, mut breaker) = (stones(TASK_STONES.min(cells)), stones(TASK_STONES.min(cells)));
        breaker.retain(|stone| !maker.contains(stone));
        let (game, breaker_builds) = (self.game.clone(), self.game.both_build());
        Task { game, board, maker, breaker, breaker_to_move: true, breaker_builds, moves }
    }
}
