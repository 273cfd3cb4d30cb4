//! A pass, in words. It sees nothing but the kernel's verdict, and repeats the whole
//! position, so a flag that was misread shows here.

use crate::grid::{Cell, Shape};
use crate::kernel::{Player, Verdict};
use crate::report::text::{counted, target};

pub(crate) fn sentence(verdict: &Verdict) -> String {
    let position = verdict.position();
    let shape = target(position.game());
    let noun = if position.has_stones() { "more move" } else { "move" };
    let moves = |moves: u32| counted(moves as usize, noun);
    let start = if position.has_stones() { "this position" } else { "the empty board" };
    let turn = match position.to_move() {
        Player::Maker if !position.has_stones() => "",
        Player::Maker => " with Maker to move",
        Player::Breaker => " with Breaker to move",
    };
    let board =
        |others: &str| position.board().map_or("the plane".to_owned(), |size| format!("{size} or {others}"));
    let extra = match verdict.extra_breaker_stones() {
        0 => String::new(),
        stones => format!(", even if given {} first", counted(stones as usize, "more stone")),
    };
    match (verdict.at_most(), verdict.at_least()) {
        (Some(0), _) => format!("Maker owns a copy of {shape} already"),
        (Some(most), _) => format!(
            "Maker builds {shape} within {} from {start}{turn}, on {}, whatever Breaker does{extra}",
            moves(most),
            board("larger")
        ),
        (None, Some(least)) => format!(
            "Maker needs at least {} to build {shape} from {start}{turn}, on {}, if it can be done at all",
            moves(least),
            board("smaller")
        ),
        (None, None) => format!(
            "Breaker wins: Maker cannot build {shape} from {start}{turn}, on {}, in any number of moves",
            board("smaller")
        ),
    }
}

/// The shape as a picture, and the stones and the first move where there are any.
pub(crate) fn rows(verdict: &Verdict) -> Vec<(&'static str, String)> {
    let (position, first_move) = (verdict.position(), verdict.first_move());
    let rows = [
        ("Maker's stones", position.maker_stones()),
        ("Breaker's stones", position.breaker_stones()),
        ("move", first_move.as_slice()),
    ];
    let cells = rows
        .into_iter()
        .filter(|(_, cells)| !cells.is_empty())
        .map(|(name, cells)| (name, Cell::list(cells)));
    let pictures: Vec<_> = position.game().shapes().iter().map(Shape::picture).collect();
    [("shape", pictures.join(" or "))].into_iter().chain(cells).collect()
}
