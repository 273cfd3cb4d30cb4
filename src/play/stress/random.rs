//! Random Breakers, which reply anywhere, near Maker, or inside the envelope, and in the strong game race.

use super::dice::{Dice, play_games};
use super::{Run, ShouldStop, Stress};
use crate::grid::{Bounds, Cell};
use crate::play::fault::TestedPolicy;
use crate::play::{Board, PolicyMatch, widened};

/// How far beyond the envelope's box "anywhere" reaches on the plane.
const PLANE_MARGIN: i32 = 4;
/// After this many misses a Breaker takes any free cell.
const TRIES: usize = 64;
/// The number of replies that a stubborn Breaker compares, and of the cells that a racing one looks around.
const CANDIDATES: usize = 4;
/// One game in this many is stubborn. Such a game takes several times as long as the others.
const STUBBORN_ONE_IN: usize = 16;
/// A Breaker that races keeps to its style with one reply in this many, which may steer the policy.
const STEERS_ONE_IN: usize = 4;

#[derive(Clone, Copy)]
enum Style {
    Anywhere,
    NearMaker,
    InEnvelope,
    /// The best of a few cells of the envelope near Maker. The other styles seldom last half of the height.
    Stubborn,
    /// On a copy that Breaker is nearest to owning.
    Building,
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
        let races = policy.setting.position.game().both_build() && dice.below(2) == 0;
        while !game.is_over() {
            let building = (races && dice.below(STEERS_ONE_IN) > 0).then_some(Style::Building);
            let style = building.or(kept).unwrap_or_else(|| STYLES[dice.below(STYLES.len())]);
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
        Style::Building => (0..CANDIDATES).find_map(|_| on_best_copy(game, anywhere, dice)),
    };
    found.or_else(|| game.replies().next())
}

/// A free cell of an open copy that lacks the fewest, among those through one of Breaker's stones, or now
/// and then through any cell.
fn on_best_copy(game: &PolicyMatch, anywhere: Bounds, dice: &mut Dice) -> Option<Cell> {
    let choice = dice.below(8 * game.breaker_stones().count() + 1) / 8;
    let through = game.breaker_stones().nth(choice).unwrap_or_else(|| dice.cell_in(anywhere));
    let copies = game.referee.copies().orientations().flat_map(|lying| lying.through(through));
    let open = copies.filter_map(|copy| game.referee.lacking(copy));
    let lacking = open.min_by_key(|lacking| (lacking.len(), dice.below(TRIES)))?;
    Some(lacking[dice.below(lacking.len())])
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
