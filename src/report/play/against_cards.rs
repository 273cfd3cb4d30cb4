//! The words of a game in which the user is Breaker, against the policy of Maker's cards.

use anstyle::Style;

use crate::grid::Cell;
use crate::play::{Openings, PolicyMatch, Step};
use crate::report::text::{BREAKER, MAKER, cell_list, counted};

/// The most cells that a hint names.
const HINTED_CELLS: usize = 6;

pub(super) fn summary(game: &PolicyMatch, good: Style) -> String {
    if game.is_over() {
        return format!("{good}Maker has won{good:#} in {}", counted(game.steps().len(), "claim"));
    }
    let left = game.steps().next_back().map_or(0, |step| step.height as usize - 1);
    format!("Maker needs at most {}", counted(left, "more claim"))
}

pub(super) fn first_hint(openings: &Openings) -> String {
    let height = |stone: &Cell| openings.choose(*stone).map(|card| openings.cards[card].height);
    format!(
        "The greatest height is left by {}.",
        cell_list(openings.first_stones().into_iter().max_by_key(height))
    )
}

pub(super) fn hint(game: &PolicyMatch) -> String {
    // A card's height is only a bound: the next claim may complete some other copy.
    let claims_left = |reply: Cell| {
        let mut after = game.clone();
        game.height_after(reply)
            .map(|height| if after.reply(reply).is_ok() && after.is_over() { 1 } else { height })
    };
    let replies: Vec<_> = game.reply_classes().map(|reply| (claims_left(reply), reply)).collect();
    let Some(height) = replies.iter().filter_map(|&(height, _)| height).max() else {
        return "No reply is left.".to_owned();
    };
    let mut best: Vec<Cell> =
        replies.iter().filter(|reply| reply.0 == Some(height)).map(|reply| reply.1).collect();
    let left = counted(height as usize, "more claim");
    if best.len() == replies.len() {
        return format!("Whatever you reply, Maker needs at most {left}.");
    }
    best.sort_by_key(|&cell| game.remoteness(cell));
    let others = if best.len() > HINTED_CELLS { " and others" } else { "" };
    best.truncate(HINTED_CELLS);
    format!(
        "The cards' bound is greatest after {}{others}: Maker then needs at most {left}.",
        cell_list(best)
    )
}

pub(super) fn reasons(game: &PolicyMatch) -> Vec<String> {
    game.steps().enumerate().map(|(round, step)| reason(game, round, step)).collect()
}

fn reason(game: &PolicyMatch, round: usize, step: Step) -> String {
    let claim = format!("{MAKER}Maker {}{MAKER:#}", step.cell);
    let card = match (step.inline, step.height) {
        (true, _) => format!("a combination inside card {}", step.card),
        (false, 1) => format!("base {}", step.card),
        (false, _) => format!("card {}", step.card),
    };
    let line = game.line_of(step.card).map_or_else(String::new, |line| format!("line {line}, "));
    let card = format!("{card} ({line}height {})", step.height);
    let Some(before) = round.checked_sub(1) else { return format!("{claim}: the pivot of {card}") };

    let (reply, (survivors, children)) = (game.history()[2 * before + 1], game.survivors(before));
    let reply = format!("{BREAKER}{reply}{BREAKER:#}");
    let effect = match children - survivors {
        0 => format!("{reply} hit no child, and the first is"),
        hit if survivors == 1 => format!("{reply} hit {hit} of {children} children, and the one left is"),
        hit => format!("{reply} hit {hit} of {children} children, and the first left is"),
    };
    if step.replacement {
        format!("{claim}, a replacement: {effect} {card}, whose pivot {} Maker already owns", step.pivot)
    } else {
        format!("{claim}: {effect} {card}")
    }
}
