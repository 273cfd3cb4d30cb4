//! What a file does prove, and the command that passes. It serves messages, and never a verdict.

use std::path::Path;

use super::theorem;
use crate::certificate::RootChoice;
use crate::format::stated_game;
use crate::grid::Shape;
use crate::kernel::{FirstReplies, Player, Question, Verdict};
use crate::report::text::{board_flag, command, file_word, typed_cells};
use crate::store::Input;

/// For a file at `path` that does not answer a question: what it shows there, or of its own position, or
/// in the game that its comments name.
pub(crate) fn for_rejected(input: &Input, path: Option<&Path>, asked: &Question) -> Option<String> {
    if let Some(game) = stated_game(&input.bytes).filter(|stated| stated != input.game()) {
        return for_own_position(
            &Input::parse(input.name.clone(), input.bytes.clone(), path, &game, None).ok()?,
        );
    }
    let unbounded = Question { winner: None, max_moves: None, min_moves: None, ..asked.clone() };
    let there = input.strategy.verdict(&input.strategy.on_own_board(&unbounded)).ok();
    there.map(|verdict| advice(input, &verdict)).or_else(|| for_own_position(input))
}

pub(crate) fn for_own_position(input: &Input) -> Option<String> {
    Some(advice(input, &input.strategy.own_verdict()?))
}

fn advice(input: &Input, verdict: &Verdict) -> String {
    format!(
        "The file does prove this: {}.\nThat passes: {}",
        theorem::sentence(verdict),
        command_for(input, verdict)
    )
}

/// The command that asks for exactly this verdict.
pub(crate) fn command_for(input: &Input, verdict: &Verdict) -> String {
    let mut flags = flags(&verdict.restated());
    if let Some(brought) = input.question.as_ref().filter(|_| input.name.starts_with('@')) {
        // An `@name` brings its shape, and may bring further stones, which must then be named away.
        flags.retain(|(flag, _)| *flag != "shape");
        if brought.extra_breaker_stones > 0 && verdict.extra_breaker_stones() == 0 {
            flags.push(("extra-breaker-stones", "0".to_owned()));
        }
    }
    let words = flags.into_iter().flat_map(|(flag, value)| [format!("--{flag}"), value]);
    let card = match input.strategy.cards().map(|cards| (cards.root_choice(), cards.root_name())) {
        Some((RootChoice::Named, name)) => vec!["--card".to_owned(), name.to_string()],
        Some((RootChoice::Fitted, _)) => vec!["--any-placement".to_owned()],
        _ => Vec::new(),
    };
    command(["verify".to_owned(), file_word(&input.name)].into_iter().chain(words).chain(card))
}

/// The flags of `verify` that ask a question, without their dashes.
pub(crate) fn flags(question: &Question) -> Vec<(&'static str, String)> {
    let (position, shapes) = (&question.position, question.position.game().shapes());
    let stones = |cells: &[_]| (!cells.is_empty()).then(|| typed_cells(cells.iter().copied()));
    let number = |number: Option<u32>| number.map(|number| number.to_string());
    let replies = &question.first_replies;
    let flags = [
        ("game", position.game().both_build().then(|| position.game().rules().to_string())),
        ("board", board_flag(position)),
        ("maker-stones", stones(position.maker_stones())),
        ("breaker-stones", stones(position.breaker_stones())),
        ("to-move", (position.to_move() == Player::Breaker).then(|| "breaker".to_owned())),
        ("extra-breaker-stones", number(Some(question.extra_breaker_stones).filter(|&stones| stones > 0))),
        ("first-replies", if let Some(FirstReplies::Only(cells)) = replies { stones(cells) } else { None }),
        (
            "except-first-replies",
            if let Some(FirstReplies::Except(cells)) = replies { stones(cells) } else { None },
        ),
        ("for", question.winner.map(|winner| format!("{winner:?}").to_lowercase())),
        ("max-moves", number(question.max_moves)),
        ("min-moves", number(question.min_moves)),
    ];
    let target = (shapes != [Shape::snaky()]).then(|| position.game().to_string());
    [("shape", target)].into_iter().chain(flags).filter_map(|(flag, value)| Some((flag, value?))).collect()
}
