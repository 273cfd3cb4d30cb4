//! Pairings as text and as figures.

use anstyle::Style;

use super::board::{self, Mark};
use super::figure::{self, Board, CELL, Font, Ink, Notation, Panel, Part, Point};
use super::text::{BREAKER, MAKER, counted, target};
use crate::certificate::Pairing;
use crate::grid::{Bounds, Cell, MAX_EXTENT, Size};
use crate::kernel::Position;

/// A picture shows whole periods, and enough of them to span this many cells.
const LEAST_SPAN: u32 = 8;

/// `period 4×4, 8 dominoes`.
pub(crate) fn summary(pairing: &Pairing) -> String {
    format!("period {}, {}", pairing.period(), counted(pairing.dominoes().len(), pairing.noun()))
}

/// An arrow to a partner beside the cell, or else the number of its pair in the file.
pub(crate) fn sign(pairing: &Pairing, cell: Cell) -> String {
    let Size { width, height } = pairing.period();
    let repeats = |other: &Cell| {
        cell.x.abs_diff(other.x).is_multiple_of(width) && cell.y.abs_diff(other.y).is_multiple_of(height)
    };
    match pairing.partner(cell).map(|partner| (partner.x - cell.x, partner.y - cell.y)) {
        None => ".".to_owned(),
        Some((1, 0)) => ">".to_owned(),
        Some((-1, 0)) => "<".to_owned(),
        Some((0, 1)) => "^".to_owned(),
        Some((0, -1)) => "v".to_owned(),
        Some(_) => {
            let index = pairing.dominoes().iter().position(|pair| pair.iter().any(repeats));
            (index.unwrap_or_default() + 1).to_string()
        }
    }
}

/// What the signs mean, beyond the arrows.
pub(crate) fn number_key(pairing: &Pairing, style: Style) -> Option<(Mark, &'static str)> {
    (pairing.noun() != "domino").then(|| (Mark::new("1 1", style), "partners that share no side"))
}

/// The pairing, and on it a copy of the shape that escapes, if there is one.
pub(crate) fn text(pairing: &Pairing, position: &Position, escape: &[Cell]) -> String {
    let picture = board::draw(view(pairing, position, escape), |cell| {
        let arrow = sign(pairing, cell);
        if position.maker_owns(cell) {
            Mark::new('M', MAKER)
        } else if position.breaker_owns(cell) {
            Mark::new('B', BREAKER)
        } else if escape.contains(&cell) {
            Mark::new(format!("#{arrow}"), MAKER)
        } else {
            Mark::new(arrow, Style::new())
        }
    });
    let arrows = (Mark::new("> < ^ v", Style::new()), "point to the cell's partner");
    let meaning = format!("a copy that holds no whole {}", pairing.noun());
    let copy = (!escape.is_empty()).then(|| (Mark::new('#', MAKER), meaning.as_str()));
    let stones = [(Mark::new('M', MAKER), "Maker"), (Mark::new('B', BREAKER), "Breaker")]
        .into_iter()
        .filter(|_| position.has_stones());
    picture
        + &board::legend(
            [arrows].into_iter().chain(number_key(pairing, Style::new())).chain(stones).chain(copy),
        )
}

pub(crate) fn figure(pairing: &Pairing, position: &Position, escape: &[Cell], notation: Notation) -> String {
    let board = Board(view(pairing, position, escape));
    // Each cell draws its own half, so a pair that leaves the view ends at the edge. Cells that do not
    // touch get numbers.
    let halves = board.0.cells().filter_map(|cell| {
        let partner = pairing.partner(cell)?;
        let (centre, step) = (board.centre(cell), Cell::new(partner.x - cell.x, cell.y - partner.y));
        Some(if step.is_within(1) {
            bar(centre, (step.x * CELL / 2, step.y * CELL / 2))
        } else {
            Part::label(centre, sign(pairing, cell), Font::PLAIN, Ink::BREAKER)
        })
    });
    let marks =
        halves.chain(board.squares(position)).chain(escape.iter().map(|&cell| outline(board.centre(cell))));
    let period = periods(pairing, 0).cells().filter(|&cell| board.0.contains(cell));

    let domino =
        |(x, y)| Part::Group { corner: (x, y), parts: vec![bar((-7, 0), (14, 0)), bar((7, 0), (-14, 0))] };
    let keys = [figure::key(domino, pairing.noun()), figure::swatch(Ink::BREAKER_TINT, "one period")];
    let copy = (!escape.is_empty()).then(|| figure::key(outline, "a copy that escapes"));
    let heading = format!("A pairing against {}", target(pairing.game()));
    Panel::headed(&heading, &summary(pairing), board.panel(period, Ink::BREAKER_TINT, marks))
        .with_legend(keys.into_iter().chain(figure::square_keys(position)).chain(copy))
        .write(&heading, notation)
}

/// The fewest whole periods from the origin that span this many cells each way, and at least one.
fn periods(pairing: &Pairing, span: u32) -> Bounds {
    let last = |period: u32| span.max(1).next_multiple_of(period) as i32 - 1;
    Bounds {
        min: Cell::new(0, 0),
        max: Cell::new(last(pairing.period().width), last(pairing.period().height)),
    }
}

fn view(pairing: &Pairing, position: &Position, escape: &[Cell]) -> Bounds {
    let small_board = position.board().filter(|size| size.longer_side() <= MAX_EXTENT);
    let usual = small_board.map_or(periods(pairing, LEAST_SPAN), Bounds::of_board);
    // Stones may lie far from the origin, and then the view goes to them.
    let focus =
        Bounds::around(escape.iter().copied()).or(position.maker_stones().first().copied().map(Bounds::at));
    let view = match focus {
        Some(focus) if usual.widened(MAX_EXTENT as i32).contains(focus.min) => usual.join(focus),
        Some(focus) => focus.widened(LEAST_SPAN as i32 / 2),
        None => usual,
    };
    board::with_stones(view, position)
}

/// Half a domino: round at its start, and square at its end.
fn bar(corner: Point, end: Point) -> Part {
    let shaft = Part::Lines { ends: vec![[(0, 0), end]], ink: Ink::BREAKER, width: 12, veil: false };
    Part::Group { corner, parts: vec![Part::disc((0, 0), 6.0, Ink::BREAKER), shaft] }
}

fn outline(centre: Point) -> Part {
    Part::Disc { centre, radius: 11.0, fill: None, edge: Some((Ink::MAKER, 3)) }
}
