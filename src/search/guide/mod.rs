//! The guide: a small network, trained by self-play, that orders moves and guesses who wins.
//! It only steers the search. No card depends on its being right.

pub(super) mod adam;
pub(super) mod file;
mod fixed;
mod gradient;
mod graph;
mod learner;
mod network;
mod optimizer;
mod table;
pub(super) mod vector;

pub(super) use graph::Graph;
pub(super) use learner::{Learner, Sample};
pub(super) use network::Activations;

use fixed::{Lanes, whole_weights};
use graph::MAX_MISSING;
use vector::Vector;

use super::cpu::widest;
use crate::kernel::Game;

#[derive(Clone)]
pub(crate) struct Guide {
    /// The game that it was trained on. It serves any other too, less well.
    game: Game,
    weights: Vec<Vector>,
    /// The same, rounded.
    whole: Vec<Lanes>,
}

impl Guide {
    fn new(game: Game, weights: Vec<Vector>) -> Self {
        Self { game, whole: whole_weights(&weights), weights }
    }

    pub fn built_in(game: &Game) -> Self {
        let text = match (game.both_build(), game.row_length()) {
            (true, Some(5)) => include_str!("gomoku.guide"),
            (true, _) => include_str!("strong.guide"),
            (false, Some(5)) => include_str!("row5.guide"),
            (false, _) => include_str!("snaky.guide"),
        };
        Self::read(text).expect("the built-in guide is well formed")
    }

    /// Whether it tells this game's copies apart by their exact patterns.
    pub(super) fn knows(&self, game: &Game) -> bool {
        self.game.shapes() == game.shapes()
            && matches!(game.shapes(), [only] if only.cells().len() <= MAX_MISSING)
    }

    /// Judges the position that `graph` last surveyed.
    pub(super) fn judge(&self, exact: bool, graph: &mut Graph, out: &mut Activations) {
        widest(
            #[inline(always)]
            || {
                graph.connect(exact);
                network::forward(self, graph, out);
            },
        );
    }
}

pub(super) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// The chance whose odds are `factor` times those of `chance`.
pub(super) fn times_odds(chance: f32, factor: f32) -> f32 {
    chance * factor / (chance * factor + 1.0 - chance)
}
