//! A board as text, with its coordinates.

use std::fmt::Write;

use anstyle::Style;

use super::text::{BREAKER, FAINT, MAKER};
use crate::grid::{Bounds, Cell, MAX_EXTENT};
use crate::kernel::{PlacedCard, Position};

/// A game that strays further than this from its start is listed, and not drawn.
pub(crate) const MAX_DRAWN_SIDE: u32 = 72;

/// What one cell shows. Colour is lost off a terminal, so the text must be enough.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    text: String,
    style: Style,
}

impl Mark {
    pub fn new(text: impl ToString, style: Style) -> Self {
        Self { text: text.to_string(), style }
    }

    /// A cell with nothing to show.
    pub fn empty() -> Self {
        Self::new('.', FAINT)
    }
}

/// Draws the cells of a box, with y growing upwards. Columns are as wide as the widest mark.
pub(crate) fn draw(bounds: Bounds, mark: impl Fn(Cell) -> Mark) -> String {
    let (xs, ys) = (bounds.min.x..=bounds.max.x, bounds.min.y..=bounds.max.y);
    let mut rows: Vec<(String, Vec<Mark>)> =
        ys.rev().map(|y| (y.to_string(), xs.clone().map(|x| mark(Cell::new(x, y))).collect())).collect();
    rows.push((String::new(), xs.map(|x| Mark::new(x, FAINT)).collect()));

    let margin = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let marks = rows.iter().flat_map(|(_, marks)| marks);
    let width = marks.map(|mark| mark.text.chars().count()).max().unwrap_or(0);
    let mut picture = String::new();
    for (label, marks) in &rows {
        let _ = write!(picture, "{FAINT}{label:>margin$}{FAINT:#} ");
        for Mark { text, style } in marks {
            let _ = write!(picture, " {style}{text:>width$}{style:#}");
        }
        picture.push('\n');
    }
    picture
}

/// One line that says what the marks mean.
pub(crate) fn legend<'a>(entries: impl IntoIterator<Item = (Mark, &'a str)>) -> String {
    let entries = entries
        .into_iter()
        .map(|(Mark { text, style }, meaning)| format!("{style}{text}{style:#} {meaning}"));
    entries.collect::<Vec<_>>().join("   ") + "\n"
}

/// Draws each cell with the first of the marks that `applies` to it, above a legend of those used.
pub(crate) fn draw_marked<const N: usize>(
    bounds: Bounds,
    marks: &[(Mark, &str); N],
    applies: impl Fn(Cell) -> [bool; N],
) -> String {
    let kind = |cell: Cell| applies(cell).iter().position(|&applies| applies);
    let picture = draw(bounds, |cell| kind(cell).map_or_else(Mark::empty, |kind| marks[kind].0.clone()));
    let used = (0..N).filter(|&used| bounds.cells().any(|cell| kind(cell) == Some(used)));
    picture + &legend(used.map(|kind| marks[kind].clone()))
}

/// The box in which to draw a card. `cards-txt-v1` lets a requirement stray from the envelope, and
/// one that strays too far for a picture is left out.
pub(crate) fn view(card: &PlacedCard) -> Bounds {
    let whole = card.requirement.iter().copied().map(Bounds::at).fold(card.bounds(), Bounds::join);
    if whole.size().longer_side() <= 2 * MAX_EXTENT { whole } else { card.bounds() }
}

/// A view, widened to the stones that are near it.
pub(crate) fn with_stones(view: Bounds, position: &Position) -> Bounds {
    const REACH: i32 = 6;
    let stones = position.maker_stones().iter().chain(position.breaker_stones());
    stones
        .filter(|&&stone| view.widened(REACH).contains(stone))
        .fold(view, |view, &stone| view.join(Bounds::at(stone)))
}

/// Both players' moves, numbered, unless they lie too far apart.
pub(crate) fn draw_game(history: &[Cell]) -> Option<String> {
    let bounds = Bounds::around(history.iter().copied())
        .filter(|bounds| bounds.size().width.max(bounds.size().height) <= MAX_DRAWN_SIDE)?;
    Some(draw(bounds, |cell| match history.iter().position(|&played| played == cell) {
        None => Mark::empty(),
        Some(turn) if turn % 2 == 0 => Mark::new(format!("M{}", turn / 2 + 1), MAKER),
        Some(turn) => Mark::new(format!("B{}", turn / 2 + 1), BREAKER),
    }))
}
