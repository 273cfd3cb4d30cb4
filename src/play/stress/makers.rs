//! The three opponents as Makers, against a pairing.

use super::dice::play_games;
use super::{Breaker, Coverage, Run, Stress};
use crate::grid::{Bounds, Cell};
use crate::play::defence::cells_of;
use crate::play::{DefendedGame, Loss, PairingPlayer};

/// A game on a large board is stopped after this many claims.
const MAX_CLAIMS: usize = 128;

/// Checks that partners are mutual, and tries to build each copy of the shape, up to the period.
pub(super) fn exhaustive(defence: &PairingPlayer) -> Run {
    let pairing = defence.pairing();
    let mut run = Run::new(Breaker::Exhaustive, Coverage::Lines);
    for cell in Bounds::of_board(pairing.period()).cells() {
        run.states += 1;
        if pairing.partner(cell).is_some_and(|to| to == cell || pairing.partner(to) != Some(cell)) {
            run.lose(Loss::Escaped, None, &[]);
        }
    }
    let mut game = defence.start();
    for copy in defence.telling_copies() {
        run.lines += 1;
        game.rewind(0);
        // Breaker stops the attempt by taking a cell of the copy, which the referee then refuses.
        let lacking = || cells_of(copy).filter(|&cell| !defence.position().maker_owns(cell));
        let _ = lacking().try_for_each(|cell| game.claim(cell));
        record(&mut run, &game);
        // A spare stone may have done that by luck. Only a partner does it in every game.
        let mut partners = lacking().filter_map(|cell| pairing.partner(cell));
        if game.loss().is_none() && !partners.any(|to| lacking().any(|cell| cell == to)) {
            run.lose(Loss::Escaped, None, &[]);
        }
    }
    run
}

/// Half of the games claim anywhere, and half near Maker's stones.
pub(super) fn random(defence: &PairingPlayer, stress: &Stress) -> Run {
    let arena = defence.arena();
    play_games(
        stress,
        || defence.start(),
        |game, dice, run| {
            let near = dice.below(2) == 0;
            play(game, run, |game| {
                dice.claim(arena, if near { game.history() } else { &[] }, |cell| game.is_free(cell))
            });
        },
    )
}

/// Always adds to the copy that is nearest completion, until Breaker has touched them all.
pub(super) fn adversarial(defence: &PairingPlayer) -> Run {
    let mut run = Run::new(Breaker::Adversarial, Coverage::Sample);
    play(&mut defence.start(), &mut run, |game| game.best_try().map(|(cell, _)| cell));
    run
}

fn play(game: &mut DefendedGame, run: &mut Run, mut choose: impl FnMut(&DefendedGame) -> Option<Cell>) {
    game.rewind(0);
    for _ in 0..MAX_CLAIMS {
        if choose(game).is_none_or(|cell| game.claim(cell).is_err()) {
            break;
        }
    }
    record(run, game);
}

fn record(run: &mut Run, game: &DefendedGame) {
    run.count(game.history());
    if let Some(loss) = game.loss() {
        run.lose(loss, None, game.history());
    }
}
