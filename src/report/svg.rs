//! The parts that SVG pictures are made of: a board, lines of text, and a document.
//!
//! Every length is in pixels. No text from a file reaches a picture, so none needs escaping.

use std::fmt::Write;

use crate::grid::{Bounds, Cell};
use crate::kernel::Position;

pub(super) const INK: &str = "#1f2937";
pub(super) const FAINT_INK: &str = "#6b7280";
pub(super) const MAKER_INK: &str = "#1d4ed8";
pub(super) const MAKER_TINT: &str = "#cfe0fc";
pub(super) const BREAKER_INK: &str = "#c2410c";
pub(super) const BREAKER_TINT: &str = "#fde3cd";
const GRID_INK: &str = "#c4cad3";

pub(super) const CELL: i32 = 28;
pub(super) const MARGIN: i32 = 16;
const LINE: i32 = 20;
/// Room for the coordinates, left of a board and below it.
const AXIS: i32 = 30;
/// A generous width of one letter, since fonts differ.
const LETTER: i32 = 7;

pub(super) const TAIL: &str = "</g>\n</svg>\n";

/// Shapes that fill a box, whose upper-left corner is the origin.
#[derive(Default)]
pub(crate) struct Panel {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) shapes: String,
}

impl Panel {
    /// Puts another panel with its corner at (x, y), and grows to hold it.
    pub(super) fn put(&mut self, x: i32, y: i32, panel: &Self) {
        let shapes = self.place(x, y, panel);
        self.shapes += &shapes;
    }

    /// Only grows, and returns the shapes that [`put`](Self::put) would add.
    fn place(&mut self, x: i32, y: i32, panel: &Self) -> String {
        (self.width, self.height) = (self.width.max(x + panel.width), self.height.max(y + panel.height));
        format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", panel.shapes)
    }

    /// Places a panel at `next` or on a new row, and moves `next` past it.
    pub(super) fn place_in_flow(
        &mut self,
        panel: &Self,
        next: &mut (i32, i32),
        width: i32,
        gap: i32,
    ) -> String {
        let (x, y) = if next.0 > 0 && next.0 + panel.width > width { (0, self.height + gap) } else { *next };
        *next = (x + panel.width + gap, y);
        self.place(x, y, panel)
    }

    /// Adds a line of text below everything else.
    pub(super) fn write_line(&mut self, text: &str, bold: bool) {
        let (y, weight) = (self.height + LINE - 6, if bold { "bold" } else { "normal" });
        let _ = writeln!(self.shapes, r#"<text y="{y}" font-weight="{weight}">{text}</text>"#);
        self.width = self.width.max(text.chars().count() as i32 * (LETTER + i32::from(bold)));
        self.height += LINE;
    }

    /// Adds panels below everything else, in rows that wrap at `width`.
    pub(super) fn flow(&mut self, panels: impl IntoIterator<Item = Self>, width: i32, gap: i32) {
        let mut next = (0, self.height);
        for panel in panels {
            let shapes = self.place_in_flow(&panel, &mut next, width, gap);
            self.shapes += &shapes;
        }
    }

    /// A whole SVG file, on white so that it reads on any page.
    pub(super) fn document(&self, title: &str) -> String {
        self.head(title) + &self.shapes + TAIL
    }

    /// What comes before the shapes in a file. [`TAIL`] comes after them.
    pub(super) fn head(&self, title: &str) -> String {
        let (width, height) = (self.width + 2 * MARGIN, self.height + 2 * MARGIN);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" \
             font-size=\"13\" fill=\"{INK}\">\n<title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n"
        )
    }
}

/// Where the cells of a box lie on a panel, with y growing upwards.
#[derive(Clone, Copy)]
pub(super) struct Board(pub Bounds);

impl Board {
    /// The upper-left corner of a cell.
    pub fn corner(self, cell: Cell) -> (i32, i32) {
        (AXIS + (cell.x - self.0.min.x) * CELL, (self.0.max.y - cell.y) * CELL)
    }

    pub fn centre(self, cell: Cell) -> (i32, i32) {
        let (x, y) = self.corner(cell);
        (x + CELL / 2, y + CELL / 2)
    }

    /// The position's stones that are in view.
    pub fn stones(self, position: &Position) -> String {
        let stones = sides(position)
            .into_iter()
            .flat_map(|(stones, ink, _)| stones.iter().map(move |&stone| (stone, ink)));
        stones
            .filter(|&(stone, _)| self.0.contains(stone))
            .map(|(stone, ink)| given_stone(self.centre(stone), ink))
            .collect()
    }

    /// The tinted cells, the grid with its coordinates, and on top the `stones`.
    pub fn panel(self, tinted: impl Iterator<Item = Cell>, tint: &str, stones: &str) -> Panel {
        let Bounds { min, max } = self.0;
        let (right, bottom) = self.corner(Cell::new(max.x + 1, min.y - 1));
        let squares: String = tinted
            .map(|cell| self.corner(cell))
            .map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z"))
            .collect();
        let columns = (AXIS..=right).step_by(CELL as usize).map(|x| format!("M{x} 0V{bottom}"));
        let rows = (0..=bottom).step_by(CELL as usize).map(|y| format!("M{AXIS} {y}H{right}"));
        let grid: String = columns.chain(rows).collect();
        let mut shapes = format!(
            "<path d=\"{squares}\" fill=\"{tint}\"/>\n<path d=\"{grid}\" stroke=\"{GRID_INK}\"/>\n\
             <g font-size=\"11\" fill=\"{FAINT_INK}\" text-anchor=\"middle\">\n"
        );
        for x in min.x..=max.x {
            let (left, top) = self.centre(Cell::new(x, min.y - 1));
            let _ = writeln!(shapes, r#"<text x="{left}" y="{top}">{x}</text>"#);
        }
        for y in min.y..=max.y {
            let (left, top) = self.centre(Cell::new(min.x - 1, y));
            let _ = writeln!(shapes, r#"<text x="{left}" y="{}">{y}</text>"#, top + 4);
        }
        Panel { width: right, height: bottom + CELL * 3 / 4, shapes: shapes + "</g>\n" + stones }
    }
}

/// One entry of a legend. The sample is drawn around the point that it is given.
pub(super) fn key(sample: impl Fn((i32, i32)) -> String, meaning: &str) -> Panel {
    let text = format!("<text x=\"{}\" y=\"{}\">{meaning}</text>\n", CELL + 2, CELL / 2 + 4);
    let width = CELL + 2 + meaning.chars().count() as i32 * LETTER;
    Panel { width, height: CELL, shapes: sample((CELL / 2, CELL / 2)) + &text }
}

/// A legend's sample of a tinted cell.
pub(super) fn swatch((x, y): (i32, i32), tint: &str) -> String {
    format!(
        "<rect x=\"{}\" y=\"{}\" width=\"20\" height=\"20\" fill=\"{tint}\" stroke=\"{GRID_INK}\"/>\n",
        x - 10,
        y - 10
    )
}

fn sides(position: &Position) -> [(&[Cell], &'static str, &'static str); 2] {
    [
        (position.maker_stones(), MAKER_INK, "Maker's stone"),
        (position.breaker_stones(), BREAKER_INK, "Breaker's stone"),
    ]
}

fn given_stone((x, y): (i32, i32), ink: &str) -> String {
    format!("<rect x=\"{}\" y=\"{}\" width=\"12\" height=\"12\" fill=\"{ink}\"/>\n", x - 6, y - 6)
}

/// A legend's entries for the players who have stones.
pub(super) fn stone_keys(position: &Position) -> impl Iterator<Item = Panel> {
    let present = sides(position).into_iter().filter(|(stones, ..)| !stones.is_empty());
    present.map(|(_, ink, meaning)| key(|centre| given_stone(centre, ink), meaning))
}
