//! Figures, laid out once and written as SVG or as TikZ. Every length is in pixels, and y grows downwards.

mod board;
mod svg;
mod tikz;

use std::iter::once;

pub(super) use board::{Board, key, square_keys, stone, swatch};
pub(super) use tikz::escaped as escaped_for_tex;

use crate::grid::Cell;

pub(super) const CELL: i32 = 28;
pub(super) const MARGIN: i32 = 16;
const LINE: i32 = 20;
/// A generous width of one letter, since fonts differ.
const LETTER: i32 = 7;
/// Text and legends wrap at this width, unless their panel is wider anyway.
const TEXT_WIDTH: i32 = 440;
/// The width at which a sheet of panels wraps.
const SHEET_WIDTH: i32 = 1600;

#[derive(Clone, Copy)]
pub(crate) enum Notation {
    Svg,
    Tikz,
}

pub(super) type Point = (i32, i32);

/// A name for TeX, and red, green and blue in hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ink(&'static str, &'static str);

impl Ink {
    pub const TEXT: Self = Self("Text", "1F2937");
    pub const FAINT: Self = Self("Faint", "6B7280");
    pub const GRID: Self = Self("Grid", "C4CAD3");
    pub const PAPER: Self = Self("Paper", "FFFFFF");
    pub const MAKER: Self = Self("Maker", "1D4ED8");
    pub const MAKER_TINT: Self = Self("MakerTint", "CFE0FC");
    pub const BREAKER: Self = Self("Breaker", "C2410C");
    pub const BREAKER_TINT: Self = Self("BreakerTint", "FDE3CD");
    pub const SHARED: Self = Self("Shared", "F6B26B");
    /// For telling a few things apart.
    pub const TINTS: [Self; 6] = [
        Self::MAKER_TINT,
        Self::BREAKER_TINT,
        Self("Green", "CDEBD3"),
        Self("Yellow", "FAF0B5"),
        Self("Violet", "E3D5F5"),
        Self("Grey", "E2E4E8"),
    ];
}

/// A size in pixels, and whether it is bold.
#[derive(Clone, Copy)]
pub(super) struct Font(i32, bool);

impl Font {
    pub const HEADING: Self = Self(13, true);
    pub const PLAIN: Self = Self(13, false);
    pub const SMALL: Self = Self(11, false);
    pub const TINY: Self = Self(9, false);
}

#[derive(Clone)]
pub(super) enum Part {
    /// `at` is on the baseline: the start of the text, or its middle.
    Text {
        at: Point,
        text: String,
        font: Font,
        ink: Ink,
        centred: bool,
    },
    /// `edge` is the ink and the width of a ring.
    Disc {
        centre: Point,
        radius: f32,
        fill: Option<Ink>,
        edge: Option<(Ink, i32)>,
    },
    /// The corners are the upper-left ones.
    Squares {
        corners: Vec<Point>,
        side: i32,
        fill: Ink,
        edge: Option<Ink>,
    },
    /// A `veil` has round ends, and lets through what lies under it.
    Lines {
        ends: Vec<[Point; 2]>,
        ink: Ink,
        width: i32,
        veil: bool,
    },
    Group {
        corner: Point,
        parts: Vec<Part>,
    },
    /// What an author may leave out: the `Title` or the `Key`.
    Optional {
        name: &'static str,
        parts: Vec<Part>,
    },
    /// It draws nothing, and says where a cell of the board has its centre.
    Anchor {
        centre: Point,
        cell: Cell,
    },
}

impl Part {
    pub fn text(at: Point, text: &str, font: Font, ink: Ink) -> Self {
        Self::Text { at, text: text.to_owned(), font, ink, centred: false }
    }

    /// Text whose middle is at a point.
    pub fn label((x, y): Point, text: impl ToString, font: Font, ink: Ink) -> Self {
        Self::Text { at: (x, y + font.0 / 3), text: text.to_string(), font, ink, centred: true }
    }

    pub fn disc(centre: Point, radius: f32, ink: Ink) -> Self {
        Self::Disc { centre, radius, fill: Some(ink), edge: None }
    }
}

/// Parts that fill a box, whose upper-left corner is the origin.
#[derive(Clone, Default)]
pub(crate) struct Panel {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) parts: Vec<Part>,
}

impl Panel {
    /// A heading and a caption above a board.
    pub(super) fn headed(heading: &str, caption: &str, board: Self) -> Self {
        let mut panel = Self { width: board.width, ..Self::default() };
        panel.write_line(heading, Font::HEADING);
        panel.write_line(caption, Font::PLAIN);
        panel.make_optional("Title", 0);
        let board = panel.place((0, panel.height + 6), board);
        panel.parts.push(board);
        panel
    }

    /// Wraps the parts from the `first` on.
    fn make_optional(&mut self, name: &'static str, first: usize) {
        let parts = self.parts.split_off(first);
        self.parts.extend((!parts.is_empty()).then_some(Part::Optional { name, parts }));
    }

    /// Grows to hold another panel, and returns the part that draws it.
    fn place(&mut self, corner: Point, panel: Self) -> Part {
        self.width = self.width.max(corner.0 + panel.width);
        self.height = self.height.max(corner.1 + panel.height);
        Part::Group { corner, parts: panel.parts }
    }

    /// Places a panel at `next` or on a new row, and moves `next` past it.
    fn place_in_flow(&mut self, panel: Self, next: &mut Point, width: i32, gap: i32) -> Part {
        let (x, y) = if next.0 > 0 && next.0 + panel.width > width { (0, self.height + gap) } else { *next };
        *next = (x + panel.width + gap, y);
        self.place((x, y), panel)
    }

    /// Adds text below everything else.
    pub(super) fn write_line(&mut self, mut text: &str, font: Font) {
        let letter = LETTER + i32::from(font.1);
        let room = (self.width.max(TEXT_WIDTH) / letter) as usize;
        while !text.is_empty() {
            let fitting = text.char_indices().nth(room).and_then(|(end, _)| text[..end].rfind(' '));
            let (line, rest) = text.split_at(fitting.unwrap_or(text.len()));
            self.parts.push(Part::text((0, self.height + LINE - 6), line, font, Ink::TEXT));
            self.width = self.width.max(line.chars().count() as i32 * letter);
            (self.height, text) = (self.height + LINE, rest.trim_start());
        }
    }

    /// Adds panels below everything else, in rows that wrap at `width`.
    pub(super) fn flow(&mut self, panels: impl IntoIterator<Item = Self>, width: i32, gap: i32) {
        let mut next = (0, self.height);
        for panel in panels {
            let part = self.place_in_flow(panel, &mut next, width, gap);
            self.parts.push(part);
        }
    }

    pub(super) fn with_legend(mut self, keys: impl IntoIterator<Item = Self>) -> Self {
        let first = self.parts.len();
        self.flow(keys, self.width.max(TEXT_WIDTH), MARGIN / 2);
        self.make_optional("Key", first);
        self
    }

    /// A whole SVG file, or a `tikzpicture`.
    pub(super) fn write(&self, title: &str, notation: Notation) -> String {
        match notation {
            Notation::Svg => svg::head(self, title) + &svg::parts(&self.parts) + svg::TAIL,
            Notation::Tikz => tikz::picture(self, title),
        }
    }
}

/// Many panels, in pieces, since they may not fit in memory as one text. In SVG they lie side by side
/// above one legend, and are made twice, the first time only for their sizes. TeX cannot hold so large
/// a picture, so there each is one of its own.
pub(crate) fn sheet<'a>(
    title: String,
    keys: Vec<Panel>,
    panels: &dyn Fn(bool) -> Box<dyn Iterator<Item = Panel> + 'a>,
    notation: Notation,
) -> Box<dyn Iterator<Item = String> + 'a> {
    if let Notation::Tikz = notation {
        return Box::new(
            panels(true).map(move |panel| panel.with_legend(keys.clone()).write(&title, notation)),
        );
    }
    let (mut sheet, mut next) = (Panel::default(), (0, 0));
    panels(false).for_each(|panel| drop(sheet.place_in_flow(panel, &mut next, SHEET_WIDTH, 2 * MARGIN)));
    sheet.flow(keys, SHEET_WIDTH, MARGIN / 2);
    let (head, tail) = (svg::head(&sheet, &title), svg::parts(&sheet.parts) + svg::TAIL);
    let (mut sheet, mut next) = (Panel::default(), (0, 0));
    let drawn = move |panel| svg::parts(&[sheet.place_in_flow(panel, &mut next, SHEET_WIDTH, 2 * MARGIN)]);
    Box::new(once(head).chain(panels(true).map(drawn)).chain([tail]))
}
