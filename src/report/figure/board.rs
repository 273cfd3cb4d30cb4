//! A board in a figure, the stones on it, and its legend.

use super::{CELL, Font, Ink, LETTER, Panel, Part, Point};
use crate::grid::{Bounds, Cell};
use crate::kernel::{Player, Position};

/// Room for the coordinates, left of a board and below it.
const AXIS: i32 = 30;
/// A longer coordinate is wider than a cell.
const DIGITS_IN_A_CELL: usize = 3;

/// Where the cells of a box lie on a panel, with y growing upwards.
#[derive(Clone, Copy)]
pub(in crate::report) struct Board(pub Bounds);

impl Board {
    /// How many cells a coordinate from this range may be wide.
    fn label_cells(ends: [i32; 2]) -> i32 {
        ends.iter().map(|end| end.to_string().len()).max().unwrap_or(1).div_ceil(DIGITS_IN_A_CELL) as i32
    }

    fn left(self) -> i32 {
        AXIS + (Self::label_cells([self.0.min.y, self.0.max.y]) - 1) * CELL
    }

    /// The upper-left corner of a cell.
    fn corner(self, cell: Cell) -> Point {
        (self.left() + (cell.x - self.0.min.x) * CELL, (self.0.max.y - cell.y) * CELL)
    }

    pub fn centre(self, cell: Cell) -> Point {
        let (x, y) = self.corner(cell);
        (x + CELL / 2, y + CELL / 2)
    }

    /// The position's stones that are in view, as squares that leave room for other marks.
    pub fn squares(self, position: &Position) -> impl Iterator<Item = Part> {
        sides(position).into_iter().flat_map(move |(stones, ink, _)| {
            stones
                .iter()
                .filter(move |&&stone| self.0.contains(stone))
                .map(move |&stone| square(self.centre(stone), ink))
        })
    }

    /// The tinted cells, the grid with its coordinates, and on top the `marks`.
    pub fn panel(
        self,
        tinted: impl Iterator<Item = Cell>,
        tint: Ink,
        marks: impl IntoIterator<Item = Part>,
    ) -> Panel {
        let (Bounds { min, max }, left) = (self.0, self.left());
        let (right, bottom) = self.corner(Cell::new(max.x + 1, min.y - 1));
        let corners = tinted.map(|cell| (left + (cell.x - min.x) * CELL, (max.y - cell.y) * CELL)).collect();
        let columns = (left..=right).step_by(CELL as usize).map(|x| [(x, 0), (x, bottom)]);
        let rows = (0..=bottom).step_by(CELL as usize).map(|y| [(left, y), (right, y)]);
        let mut parts = vec![
            Part::Anchor { centre: self.centre(min), cell: min },
            Part::Squares { corners, side: CELL, fill: tint, edge: None },
            Part::Lines { ends: columns.chain(rows).collect(), ink: Ink::GRID, width: 1, veil: false },
        ];
        let xs = (min.x..=max.x).step_by(Self::label_cells([min.x, max.x]) as usize);
        let xs = xs.map(|x| ((self.centre(Cell::new(x, min.y)).0, bottom + CELL / 2 - 3), x));
        let ys = (min.y..=max.y).map(|y| ((left / 2, self.centre(Cell::new(min.x, y)).1), y));
        parts.extend(xs.chain(ys).map(|(at, number)| Part::label(at, number, Font::SMALL, Ink::FAINT)));
        parts.extend(marks);
        Panel { width: right, height: bottom + CELL * 3 / 4, parts }
    }
}

/// A stone with a label on it. Maker's is full and Breaker's hollow, so that they differ in print too.
pub(in crate::report) fn stone(centre: Point, player: Player, label: Option<usize>) -> Part {
    let (fill, edge, ink) = match player {
        Player::Maker => (Ink::MAKER, Ink::MAKER, Ink::PAPER),
        Player::Breaker => (Ink::PAPER, Ink::BREAKER, Ink::BREAKER),
    };
    let disc = Part::Disc { centre, radius: 10.5, fill: Some(fill), edge: Some((edge, 2)) };
    let label = label
        .map(|label| Part::label(centre, label, if label < 100 { Font::PLAIN } else { Font::TINY }, ink));
    Part::Group { corner: (0, 0), parts: [disc].into_iter().chain(label).collect() }
}

/// One entry of a legend. The sample is drawn around the point that it is given.
pub(in crate::report) fn key(sample: impl Fn(Point) -> Part, meaning: &str) -> Panel {
    let text = Part::text((CELL + 2, CELL / 2 + 4), meaning, Font::PLAIN, Ink::TEXT);
    let width = CELL + 2 + meaning.chars().count() as i32 * LETTER;
    Panel { width, height: CELL, parts: vec![sample((CELL / 2, CELL / 2)), text] }
}

/// A legend's entry for tinted cells.
pub(in crate::report) fn swatch(fill: Ink, meaning: &str) -> Panel {
    key(
        |(x, y)| Part::Squares { corners: vec![(x - 10, y - 10)], side: 20, fill, edge: Some(Ink::GRID) },
        meaning,
    )
}

fn sides(position: &Position) -> [(&[Cell], Ink, &'static str); 2] {
    [
        (position.maker_stones(), Ink::MAKER, "Maker's stone"),
        (position.breaker_stones(), Ink::BREAKER, "Breaker's stone"),
    ]
}

fn square((x, y): Point, fill: Ink) -> Part {
    Part::Squares { corners: vec![(x - 6, y - 6)], side: 12, fill, edge: None }
}

/// A legend's entries for [`Board::squares`].
pub(in crate::report) fn square_keys(position: &Position) -> impl Iterator<Item = Panel> {
    let present = sides(position).into_iter().filter(|(stones, ..)| !stones.is_empty());
    present.map(|(_, ink, meaning)| key(|centre| square(centre, ink), meaning))
}
