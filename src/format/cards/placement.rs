//! The comment that puts a file's claim where the format's digits cannot:
//!
//! ```text
//! # placement: card 9, symmetry 0, shift -3,5000
//! ```

use crate::format::text;
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::Position;

const START: &str = "# placement: card ";

pub(crate) fn comment(card: usize, Placement { symmetry, shift }: Placement) -> String {
    format!("{START}{card}, symmetry {}, shift {},{}\n", symmetry.number(), shift.x, shift.y)
}

/// The card and placement of the last such comment in a text. Any other comment means nothing.
pub(crate) fn find(comments: &str) -> Option<(usize, Placement)> {
    let read = |line: text::Line| {
        let line = line.text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (card, rest) = line.strip_prefix(START)?.split_once(", symmetry ")?;
        let (symmetry, shift) = rest.split_once(", shift ")?;
        let (x, y) = shift.split_once(',')?;
        let shift = Some(Cell::new(x.parse().ok()?, y.trim_start().parse().ok()?))
            .filter(|shift| shift.is_within(2 * Position::MAX_COORDINATE))?;
        Some((
            card.parse().ok()?,
            Placement::new(*Symmetry::ALL.get(symmetry.parse::<usize>().ok()?)?, shift),
        ))
    };
    text::lines_and_comments(comments)
        .filter(|line| line.text.contains("placement:") && line.text.len() < 256)
        .filter_map(read)
        .last()
}
