//! Looking for a periodic pairing by which Breaker stops a shape.

use std::fmt::Write;
use std::iter::once;

use crate::grid::{Cell, Size};
use crate::kernel::{Dominoes, Player, Position};

/// Enough for every polyomino that Breaker can stop.
const MAX_PERIOD: u32 = 4;
/// One reply mends one domino, so it seldom helps against many stones.
const MAX_REPLIES: usize = 16;

/// The text of a pairing with the smallest period that stops the shape on the plane, and in this position.
pub(crate) fn find_pairing(position: &Position) -> Option<String> {
    let on_empty_plane = smallest_pairing(&Position::empty(position.game()))?;
    if position.maker_stones().is_empty() {
        return Some(on_empty_plane);
    }
    // A Breaker who starts can complete the domino that a stone of Maker's has spoilt.
    let partners = position.maker_stones().iter().flat_map(|stone| stone.neighbours()).take(MAX_REPLIES);
    let replied = partners
        .filter(|_| position.to_move() == Player::Breaker)
        .filter_map(|reply| position.clone().with_stones(&[], &[reply]).ok());
    once(position.clone()).chain(replied).find_map(|position| smallest_pairing(&position))
}

fn smallest_pairing(position: &Position) -> Option<String> {
    let sides = (1..=MAX_PERIOD).flat_map(|width| (1..=width).map(move |height| Size { width, height }));
    let mut periods: Vec<Size> = sides.collect();
    periods.sort_by_key(|period| period.width * period.height);
    periods.into_iter().find_map(|period| {
        let mut dominoes = extend(position, period, Vec::new())?;
        dominoes.sort_unstable();
        let mut text = format!("pairing {} {}\n", period.width, period.height);
        for [first, second] in dominoes {
            writeln!(text, "{},{} {},{}", first.x, first.y, second.x, second.y).ok()?;
        }
        Some(text)
    })
}

/// Some domino must lie in the first copy that escapes, so this tries each in turn.
fn extend(position: &Position, period: Size, dominoes: Vec<[Cell; 2]>) -> Option<Vec<[Cell; 2]>> {
    let Some(copy) = Dominoes::new(period, &dominoes).ok()?.escape(position) else {
        return Some(dominoes);
    };
    let mut choices = Vec::new();
    for (cell, (x, y)) in copy.iter().flat_map(|&cell| [(cell, (1, 0)), (cell, (0, 1))]) {
        let first =
            Cell::new(cell.x.rem_euclid(period.width as i32), cell.y.rem_euclid(period.height as i32));
        let domino = [first, Cell::new(first.x + x, first.y + y)];
        if copy.contains(&Cell::new(cell.x + x, cell.y + y)) && !choices.contains(&domino) {
            choices.push(domino);
        }
    }
    choices.into_iter().find_map(|domino| extend(position, period, [&dominoes[..], &[domino]].concat()))
}
