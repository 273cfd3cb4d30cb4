//! Random Breakers, which reply anywhere, near Maker, or inside the envelope.

use super::dice::{Dice, play_games};
use super::{Run, ShouldStop, Stress};
use crate::grid::{Bounds, Cell};
use crate::play::fault::TestedPolicy;
use crate::play::{Board, PolicyMatch, widened};

/// How far beyond the envelope's box "anywhere" reaches on the plane.
const PLANE_MARGIN: i32 = 4;
/// After this many misses a Breaker takes any free cell.
const TRIES: usize = 64;
/// The number of replies that a stubborn Breaker compares.
const CANDIDATES: usize = 4;
/// One game in this many is stubborn. Such a game takes several times as long as the others.
const STUBBORN_ONE_IN: usize = 16;

#[derive(Clone, Copy)]
enum Style {
    Anywhere,
    NearMaker,
    InEnvelope,
    /// The best of a few cells of the envelope near Maker. The other styles seldom last half of the height.
    Stubborn,
}

const STYLES: [Style; 3] = [Style::Anywhere, Style::NearMaker, Style::InEnvelope];

pub(super) fn run(policy: &TestedPolicy, stress: &Stress, should_stop: ShouldStop) -> Run {
    let anywhere = match policy.setting.board {
        Board::Plane => widened(policy.setting.home, PLANE_MARGIN, policy.setting.bounds),
        _ => policy.setting.bounds,
    };
    play_games(stress, should_stop, &policy.start(), |game, dice, run| {
        game.rewind(0);
        let kept = match dice.below(STUBBORN_ONE_IN) {
            0 => Some(Style::Stubborn),
            // A quarter of the others keep to each style, and the rest choose one for each reply.
            _ => STYLES.get(dice.below(STYLES.len() + 1)).copied(),
        };
        while !game.is_over() {
            let style = kept.unwrap_or_else(|| STYLES[dice.below(STYLES.len())]);
            if choose_reply(game, style, anywhere, dice).is_none_or(|reply| game.reply(reply).is_err()) {
                break;
            }
        }
        run.record(game);
    })
}

#[inline]
fn choose_reply(game: &PolicyMatch, style: Style, anywhere: Bounds, dice: &mut Dice) -> Option<Cell> {
    let is_free = |&cell: &Cell| game.is_free(cell);
    let tries = 0..TRIES;
    let found = match style {
        Style::Anywhere => tries.map(|_| dice.cell_in(anywhere)).find(is_free),
        Style::NearMaker => tries.map(|_| dice.near_maker(game.history())).find(is_free),
        Style::InEnvelope => tries.filter_map(|_| in_envelope(game, dice)).find(is_free),
        Style::Stubborn => {
            let candidates =
                tries.filter_map(|_| near_in_envelope(game, dice)).filter(is_free).take(CANDIDATES);
            candidates.max_by_key(|&reply| game.height_after(reply))
        }
    };
    found.or_else(|| game.replies().next())
}

/// A cell of the live envelope's box, if it is in the envelope.
#[inline]
fn in_envelope(game: &PolicyMatch, dice: &mut Dice) -> Option<Cell> {
    let state = game.state();
    let envelope = &game.policy.statement(state).envelope;
    let cell = dice.cell_in(envelope.frame());
    envelope.contains(cell).then(|| state.placement.apply(cell))
}

/// A cell near Maker, if it is in the live envelope.
#[inline]
fn near_in_envelope(game: &PolicyMatch, dice: &mut Dice) -> Option<Cell> {
    Some(dice.near_maker(game.history())).filter(|&cell| game.envelope_holds(cell))
}
