//! A pass, in words. It sees nothing but the kernel's verdict, and repeats the whole
//! position, so a flag that was misread shows here.

use crate::grid::Cell;
use crate::kernel::{FirstReplies, Player, Verdict};
use crate::report::text::{board_name, counted, target};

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
    // The strong game is not monotone in the board.
    let is_strong = position.game().both_build();
    let board = |others: &str| match position.board() {
        None => board_name(position),
        Some(size) if is_strong => size.to_string(),
        Some(size) => format!("{size} or {others}"),
    };
    let first = if is_strong { " first," } else { "" };
    let extra = match verdict.extra_breaker_stones() {
        0 => String::new(),
        stones => format!(", even if given {} first", counted(stones as usize, "more stone")),
    };
    let (most, against) = match verdict.against() {
        None => (verdict.at_most(), format!("whatever Breaker does{extra}")),
        Some((FirstReplies::Only(cells), most)) => {
            (Some(most), format!("if Breaker's first reply is among {}", Cell::list(cells)))
        }
        Some((FirstReplies::Except(cells), most)) => {
            (Some(most), format!("unless Breaker's first reply is among {}", Cell::list(cells)))
        }
    };
    match (most, verdict.at_least()) {
        (Some(0), _) => format!("Maker owns a copy of {shape} already"),
        (Some(most), _) => format!(
            "Maker builds {shape}{first} within {} from {start}{turn}, on {}, {against}",
            moves(most),
            board("larger")
        ),
        (None, least) if is_strong => format!(
            "Maker cannot force a win {} when both players build {shape}, from {start}{turn}, on {}",
            least.map_or("at all".to_owned(), |least| format!("in fewer than {}", moves(least))),
            board("smaller")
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
    [("shape", position.game().pictures().join(" or "))].into_iter().chain(cells).collect()
}
