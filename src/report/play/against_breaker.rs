//! The words and marks of a game in which the user is Maker, against a pairing or a defence.

use anstyle::Style;

use super::FreeMarks;
use crate::grid::Cell;
use crate::kernel::Player;
use crate::play::{Defender, Method, Reason, Response};
use crate::report::board::Mark;
use crate::report::defence::pair_label;
use crate::report::pairing;
use crate::report::text::{BREAKER, FAINT, MAKER, counted, target};

pub(super) fn promise(defender: &Defender) -> String {
    let time = defender.survives.map(|moves| format!(" for {}", counted(moves as usize, "move")));
    format!("stops {}{}", target(defender.setting.position.game()), time.unwrap_or_default())
}

pub(super) fn introduction(defender: &Defender) -> String {
    let kind = if defender.plan().is_some() { "defence" } else { "pairing" };
    let first = defender.first_stone.map(|stone| format!(", and Breaker has started at {stone}"));
    let (game, board) = (defender.setting.position.game(), defender.setting.board);
    let claim = if game.both_build() {
        let time = defender.survives.map(|moves| format!(" within {}", counted(moves as usize, "move")));
        let (time, shape) = (time.unwrap_or_default(), target(game));
        format!(
            "Maker cannot force a win{time} when both players build {shape} on {board}, against this {kind}"
        )
    } else {
        format!("Breaker {} on {board} with a {kind}", promise(defender))
    };
    format!("{claim}. You are Maker{}.", first.unwrap_or_default())
}

pub(super) fn reasons(defender: &Defender) -> Vec<String> {
    let reason = |([claim, played], Response { reply, reason }): ([Cell; 2], Response)| {
        let claim = format!("{MAKER}{claim}{MAKER:#}");
        let purpose = match reason {
            Reason::Partner => format!("the partner of {claim}"),
            Reason::Opening => format!("the first reply, with the defence shifted onto {claim}"),
            Reason::Pair { node } => format!("the partner of {claim} in node {node}"),
            Reason::Answer { node, child } => {
                format!("the answer of node {node} to {claim}, going on with node {child}")
            }
            Reason::Threat { node } => format!("the threat of node {node}, which {claim} does not block"),
            Reason::Harmless => format!("as {claim} needs no answer"),
        };
        let why = match (reply, reason) {
            (Some(reply), _) if reply == played => purpose,
            (Some(reply), Reason::Partner) if defender.setting.bounds.contains(reply) => {
                format!("the first free cell, as {purpose} is taken")
            }
            (_, Reason::Partner) => format!("the first free cell, as {claim} has no partner on the board"),
            (Some(reply), _) => format!("the first free cell, in place of {reply}, {purpose}"),
            (None, Reason::Harmless) => format!("the first free cell, {purpose}"),
            (None, _) => format!("the first free cell, in place of a pass, {purpose}"),
        };
        format!("{BREAKER}Breaker {played}{BREAKER:#}: {why}")
    };
    defender.rounds().map(reason).collect()
}

pub(super) fn summary(defender: &Defender, good: Style) -> String {
    let no_copy = "Maker owns no copy of the shape";
    let both_build = defender.setting.position.game().both_build();
    match defender.claims_left() {
        _ if defender.referee.winner() == Some(Player::Breaker) => {
            format!("{good}Breaker has built the shape first{good:#}")
        }
        _ if defender.is_board_full() && both_build => {
            format!("{good}The game is drawn{good:#}: the board is full, and neither player owns a copy")
        }
        _ if defender.is_board_full() => {
            format!("{good}Breaker has won{good:#}: the board is full, and {no_copy}")
        }
        Some(0) => {
            format!("{good}Breaker has held out{good:#} for as long as the defence promises, and {no_copy}")
        }
        Some(left) if both_build => format!("You cannot force a win within {}", counted(left, "more claim")),
        None if both_build => "You cannot force a win".to_owned(),
        Some(left) => format!("You cannot build the shape within {}", counted(left, "more claim")),
        None if defender.plan().is_some() => "You cannot build the shape, however you play".to_owned(),
        None => "Every open copy of the shape needs both cells of a pair, and you cannot get them".to_owned(),
    }
}

pub(super) fn hint(defender: &Defender) -> String {
    let Some((cell, lacking)) = defender.best_try() else {
        return "No copy of the shape is still open in this part of the board.".to_owned();
    };
    let catch = if defender.plan().is_some() { "" } else { ", though two of those are partners" };
    format!("Try {cell}: a copy through it lacks {}{catch}.", counted(lacking, "stone"))
}

pub(super) fn free_marks(defender: &Defender) -> FreeMarks<'_> {
    match &defender.method {
        Method::Pairing(pairing) => {
            let sign = |cell: Cell| match pairing.partner(cell) {
                Some(_) => Mark::new(pairing::sign(pairing, cell), FAINT),
                None => Mark::empty(),
            };
            let arrows = (Mark::new("< > ^ v", FAINT), "towards the partner");
            (Box::new(sign), pairing::number_key(pairing, FAINT).or(Some(arrows)))
        }
        Method::Defence(plan) => {
            let is_open = |pair: &[Cell; 2]| pair.iter().all(|&cell| defender.referee.is_free(cell));
            let pairs: Vec<[Cell; 2]> = plan.pairs(0).filter(is_open).collect();
            let entry =
                pairs.first().map(|_| (Mark::new("a a", FAINT), "Breaker answers either with the other"));
            let letter = move |cell| {
                let pair = pairs.iter().position(|pair| pair.contains(&cell));
                pair.map_or_else(Mark::empty, |pair| Mark::new(pair_label(pair), FAINT))
            };
            (Box::new(letter), entry)
        }
    }
}
