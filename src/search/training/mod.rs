//! Training a guide: self-play and learning in turn.

mod openings;
mod selfplay;

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::guide::{Guide, Learner, Sample};
use super::plumbing::in_parallel;
use super::tuning::training::{BATCH, LEARNING_RATES, REUSE, ROUND_SAMPLES, STEPS, WINDOW};
use crate::kernel::{Game, Position};
use selfplay::SelfPlay;

pub(crate) struct Trainer {
    learner: Learner,
    players: Vec<SelfPlay>,
    /// The latest samples. Older ones came from a weaker guide.
    window: VecDeque<Sample>,
    random: Xoshiro256PlusPlus,
    pub samples: usize,
}

impl Trainer {
    /// Starts from a guide, or from random weights. With a `root`, all games come from that position.
    pub fn new(game: &Game, root: Option<&Position>, guide: Option<Guide>, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let guide = guide.unwrap_or_else(|| Guide::random(game, &mut random));
        let root = root.map(openings::given);
        let players =
            (0..rayon::current_num_threads()).map(|_| SelfPlay::new(game, root, random.random())).collect();
        Self { learner: Learner::new(guide, game), players, window: VecDeque::new(), random, samples: 0 }
    }

    pub fn guide(&self) -> Guide {
        self.learner.guide()
    }

    /// The chance that the guide now gives Maker in the position that it learns, if there is one.
    pub fn chance(&self) -> Option<f32> {
        self.players[0].chance(&self.guide())
    }

    /// Plays some games on each thread and learns from the latest ones. `progress` runs from 0 to 1
    /// over the whole training. Returns the value loss and the policy loss of the last batch.
    pub fn round(&mut self, progress: f32, is_over: &(dyn Fn() -> bool + Sync)) -> [f32; 2] {
        let (guide, now) = (self.guide(), |[first, last]: [f32; 2]| first + (last - first) * progress);
        let play = |player: &mut SelfPlay| {
            let mut samples = Vec::new();
            while samples.is_empty() || (samples.len() < ROUND_SAMPLES && !is_over()) {
                samples.extend(player.play(&guide, now(STEPS) as u64, is_over));
            }
            samples
        };
        let fresh: Vec<Sample> = in_parallel(self.players.iter_mut(), play).into_iter().flatten().collect();
        let batches = fresh.len() * REUSE / BATCH;
        self.samples += fresh.len();
        self.window.extend(fresh);
        self.window.drain(..self.window.len().saturating_sub(WINDOW.max(self.samples / 8)));
        let mut losses = [0.0; 2];
        for _ in (0..batches).take_while(|_| !is_over()) {
            let batch: Vec<&Sample> =
                (0..BATCH).map(|_| &self.window[self.random.random_range(0..self.window.len())]).collect();
            losses = self.learner.learn(&batch, now(LEARNING_RATES));
        }
        losses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "slow"]
    fn training_lowers_the_error_on_games_that_it_has_not_seen() {
        let game = Game::weak(&"L4".parse().unwrap());
        let mut player = SelfPlay::new(&game, None, 99);
        let guide = Guide::built_in(&game);
        let held: Vec<Sample> = (0..30).flat_map(|_| player.play(&guide, 100, &|| false)).collect();
        // At a rate of zero nothing is learnt.
        let error =
            |trainer: &Trainer| Learner::new(trainer.guide(), &game).learn(&Vec::from_iter(&held), 0.0)[0];
        let (before, after) = crate::common::threads::with_threads(1, || {
            let mut trainer = Trainer::new(&game, None, None, 1);
            let before = error(&trainer);
            (0..3).for_each(|_| _ = trainer.round(0.0, &|| false));
            (before, error(&trainer))
        });
        assert!(after < 0.7 * before, "{before} to {after}");
    }
}
