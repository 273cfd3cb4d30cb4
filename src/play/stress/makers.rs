//! The three opponents as Makers, against a pairing or a defence.

use super::dice::play_games;
use super::{Breaker, Coverage, Run, ShouldStop, Stress, Testable, defence};
use crate::certificate::Pairing;
use crate::grid::{Bounds, Cell};
use crate::play::referee::Shifted;
use crate::play::{Defender, Loss, Method};

/// A game against a pairing is stopped after this many claims.
const MAX_PAIRING_CLAIMS: usize = 128;
/// Enough to fill the largest board that a defence has.
const MAX_DEFENCE_CLAIMS: usize = 512;
/// The most first claims that the adversarial Maker tries against a defence.
const OPENINGS: usize = 128;

impl Testable for Defender {
    fn face(&self, opponent: Breaker, stress: &Stress, should_stop: ShouldStop) -> Run {
        let mut game = self.clone();
        game.rewind(0);
        match (opponent, &self.method) {
            (Breaker::Exhaustive, Method::Pairing(pairing)) => try_each_copy(game, pairing, should_stop),
            (Breaker::Exhaustive, Method::Defence(_)) => defence::run(&game, stress, should_stop),
            (Breaker::Random, _) => random(&game, stress, should_stop),
            (Breaker::Adversarial, _) => adversarial(game, should_stop),
        }
    }
}

/// Checks that partners are mutual, and tries to build each copy of the shape, up to the period.
fn try_each_copy(mut game: Defender, pairing: &Pairing, should_stop: ShouldStop) -> Run {
    let mut run = Run::new(Breaker::Exhaustive, Coverage::Lines);
    for cell in Bounds::of_board(pairing.period()).cells() {
        run.states += 1;
        if pairing.partner(cell).is_some_and(|to| to == cell || pairing.partner(to) != Some(cell)) {
            run.lose(Loss::Escaped, None, &[]);
        }
    }
    let setting = game.setting.clone();
    let (start, period, last) = (&setting.position, pairing.period(), setting.bounds.max);
    let is_open =
        |copy: &Shifted| copy.cells().all(|cell| setting.bounds.contains(cell) && !start.breaker_owns(cell));
    // These stand for all open copies: one for each place in the period, and each through a stone of Maker's.
    let copies = setting.referee.copies().orientations().flat_map(|lying| {
        let in_period = Bounds::of_board(period).cells().filter_map(move |first| {
            let far = lying.far_corner();
            let rows = (first.y..=last.y - far.y).step_by(period.height as usize);
            let columns = (first.x..=last.x - far.x).step_by(period.width as usize);
            columns.flat_map(|x| rows.clone().map(move |y| lying.at(Cell::new(x, y)))).find(is_open)
        });
        in_period
            .chain(start.maker_stones().iter().flat_map(move |&stone| lying.through(stone)).filter(is_open))
    });
    for copy in copies.take_while(|_| !should_stop()) {
        run.lines += 1;
        let lacking: Vec<Cell> = copy.cells().filter(|&cell| !start.maker_owns(cell)).collect();
        // Breaker stops the attempt by taking a cell of the copy, which the referee then refuses.
        let mut claims = lacking.iter().copied();
        play(&mut game, &mut run, &mut |_| claims.next());
        // A spare stone may have done that by luck. Only a partner does it in every game.
        let mut partners = lacking.iter().filter_map(|&cell| pairing.partner(cell));
        if game.loss().is_none() && !partners.any(|to| lacking.contains(&to)) {
            run.lose(Loss::Escaped, None, &[]);
        }
    }
    run
}

/// Half of the games claim anywhere, and half near Maker's stones.
fn random(start: &Defender, stress: &Stress, should_stop: ShouldStop) -> Run {
    play_games(stress, should_stop, start, |game, dice, run| {
        let near = dice.below(2) == 0;
        play(game, run, &mut |game| {
            let history = if near { game.history() } else { &[] };
            dice.claim(start.setting.home, history, |cell| game.referee.is_free(cell))
        });
    })
}

/// Always adds to the copies nearest completion, until Breaker has touched them all. A pairing is alike
/// everywhere, but against a defence that is done from many first claims.
fn adversarial(mut game: Defender, should_stop: ShouldStop) -> Run {
    let mut run = Run::new(Breaker::Adversarial, Coverage::Sample);
    let free: Vec<Cell> = game.arena().cells().filter(|&cell| game.referee.is_free(cell)).collect();
    let first_claims = match game.method {
        Method::Pairing(_) => vec![None],
        Method::Defence(_) => {
            free.iter().step_by(free.len().div_ceil(OPENINGS).max(1)).copied().map(Some).collect()
        }
    };
    for mut first in first_claims {
        play(&mut game, &mut run, &mut |game| {
            if should_stop() { None } else { first.take().or_else(|| Some(game.best_try()?.0)) }
        });
    }
    run
}

/// Plays one game from the start, and counts it.
pub(super) fn play(game: &mut Defender, run: &mut Run, choose: &mut dyn FnMut(&Defender) -> Option<Cell>) {
    game.rewind(0);
    for _ in 0..if game.plan().is_some() { MAX_DEFENCE_CLAIMS } else { MAX_PAIRING_CLAIMS } {
        if game.is_over() || choose(game).is_none_or(|cell| game.claim(cell).is_err()) {
            break;
        }
    }
    run.count(game.history());
    if let Some(loss) = game.loss() {
        run.lose(loss, game.plan().and_then(|plan| Some(plan.entered(0).last()? as usize)), game.history());
    }
}
