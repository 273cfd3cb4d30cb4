//! The three opponents as Makers, against a defence.

mod exhaustive;
#[cfg(test)]
mod tests;

use super::dice::play_games;
use super::{Breaker, Coverage, Run, Stress};
use crate::grid::Cell;
use crate::play::{Defender, DefenderGame};

/// Enough to fill the largest board that a defence has.
const MAX_CLAIMS: usize = 512;
/// The most first claims that the adversarial Maker tries.
const OPENINGS: usize = 128;

impl Stress {
    /// Plays an opponent, as Maker, against a defence. The exhaustive one counts as states the positions
    /// in which it tried every claim, and as lines the nodes that it reached.
    pub(crate) fn run_defence(&self, defender: &Defender, opponent: Breaker) -> Run {
        match opponent {
            Breaker::Exhaustive => exhaustive::run(defender, self),
            Breaker::Random => random(defender, self),
            Breaker::Adversarial => adversarial(defender),
        }
    }
}

/// Half of the games claim anywhere, and half near Maker's stones.
fn random(defender: &Defender, stress: &Stress) -> Run {
    let arena = defender.arena();
    play_games(
        stress,
        || defender.start(),
        |game, dice, run| {
            let near = dice.below(2) == 0;
            play(game, run, |game| {
                dice.claim(arena, if near { game.history() } else { &[] }, |cell| game.is_free(cell))
            });
        },
    )
}

/// From each first claim, always adds to the copies nearest completion, until Breaker has touched them all.
fn adversarial(defender: &Defender) -> Run {
    let (mut game, mut run) = (defender.start(), Run::new(Breaker::Adversarial, Coverage::Sample));
    let free: Vec<Cell> = defender.arena().cells().filter(|&cell| game.is_free(cell)).collect();
    for &first in free.iter().step_by(free.len().div_ceil(OPENINGS).max(1)) {
        play(&mut game, &mut run, |game| {
            if game.history().is_empty() { Some(first) } else { Some(game.best_try()?.0) }
        });
    }
    run
}

fn play(game: &mut DefenderGame, run: &mut Run, mut choose: impl FnMut(&DefenderGame) -> Option<Cell>) {
    game.rewind(0);
    for _ in 0..MAX_CLAIMS {
        if game.is_over() || choose(game).is_none_or(|cell| game.claim(cell).is_err()) {
            break;
        }
    }
    run.count(game.history());
    if let Some(loss) = game.loss() {
        run.lose(loss, game.node().map(|node| node as usize), game.history());
    }
}
