//! A figure as TikZ. It needs no library, and is plain ASCII.

use std::fmt::Write;

use super::{CELL, Font, Ink, Panel, Part, Point};
use crate::grid::Cell;

/// The size of a pixel, which makes a cell 6 mm wide.
const POINTS: f32 = 0.6;
/// TeX has no length for a cell that is much further from (0,0).
const FARTHEST_CELL: i32 = 400;

/// Its coordinates are those of the board's cells, so that an author can add to it.
pub(super) fn picture(panel: &Panel, title: &str) -> String {
    let (centre, cell) = anchor(&panel.parts, (0, 0)).unwrap_or_default();
    let first_cell = Some(cell).filter(|cell| cell.is_within(FARTHEST_CELL)).unwrap_or_default();
    let mut picture = Picture { centre, first_cell, ..Picture::default() };
    panel.parts.iter().for_each(|part| picture.draw(part, (0, 0)));
    let define = |Ink(name, colour): &Ink| format!("\\definecolor{{snaky{name}}}{{HTML}}{{{colour}}}\n");
    // An unseen frame keeps pictures apart.
    let frame = "\\path ([shift={(-0.3,-0.3)}]current bounding box.south west) rectangle ([shift={(0.3,0.3)}]current bounding box.north east);";
    format!(
        "% {}. It needs \\usepackage{{tikz}}. The cell {cell} has its centre at {first_cell}.\n\
         \\begin{{tikzpicture}}[x={unit:.1}pt, y={unit:.1}pt, inner sep=0pt, snaky/.try]\n{}{}{frame}\n\\end{{tikzpicture}}\n",
        escaped(title),
        picture.inks.iter().map(define).collect::<String>(),
        picture.commands,
        unit = CELL as f32 * POINTS,
    )
}

/// The first board's anchor.
fn anchor(parts: &[Part], (x, y): Point) -> Option<(Point, Cell)> {
    parts.iter().find_map(|part| match part {
        Part::Anchor { centre, cell } => Some(((x + centre.0, y + centre.1), *cell)),
        Part::Group { corner, parts } => anchor(parts, (x + corner.0, y + corner.1)),
        _ => None,
    })
}

/// A number of pixels, in cells.
fn in_cells(pixels: f32) -> f32 {
    (pixels * 1000.0 / CELL as f32).round() / 1000.0
}

#[derive(Default)]
struct Picture {
    /// A point of the panel, and the coordinates that it gets.
    centre: Point,
    first_cell: Cell,
    commands: String,
    /// Those that the commands name.
    inks: Vec<Ink>,
}

impl Picture {
    fn ink(&mut self, option: &str, ink: Ink) -> String {
        if !self.inks.contains(&ink) {
            self.inks.push(ink);
        }
        format!("{option}=snaky{}", ink.0)
    }

    fn pen(&mut self, (ink, width): (Ink, i32)) -> String {
        format!("{}, line width={:.1}pt", self.ink("draw", ink), width as f32 * POINTS)
    }

    /// A piece of the path stands on each line, since TeX limits a line's length.
    fn path(&mut self, options: [Option<String>; 2], pieces: impl Iterator<Item = String>) {
        let (options, pieces) = (Vec::from_iter(options.into_iter().flatten()), Vec::from_iter(pieces));
        if !pieces.is_empty() {
            let _ = writeln!(self.commands, "\\path[{}] {};", options.join(", "), pieces.join("\n  "));
        }
    }

    fn draw(&mut self, part: &Part, origin: Point) {
        let (left, top) = (origin.0 - self.centre.0, origin.1 - self.centre.1);
        let (left, top) = (left + self.first_cell.x * CELL, self.first_cell.y * CELL - top);
        let point =
            |(x, y): Point| format!("({},{})", in_cells((left + x) as f32), in_cells((top - y) as f32));
        match part {
            Part::Text { at, text, font: Font(size, bold), ink, centred } => {
                let style = if *bold {
                    "heading"
                } else if *size < Font::PLAIN.0 {
                    "small"
                } else {
                    "text"
                };
                let (size, ink) = ((*size as f32 * POINTS).round(), self.ink("text", *ink));
                let (anchor, weight) =
                    (if *centred { "base" } else { "base west" }, if *bold { "\\bfseries" } else { "" });
                let font = format!("\\fontsize{{{size}}}{{{size}}}\\selectfont{weight}");
                let (at, text) = (point(*at), escaped(text));
                let _ = writeln!(
                    self.commands,
                    "\\node[anchor={anchor}, {ink}, font={font}, snaky {style}/.try] at {at} {{{text}}};"
                );
            }
            Part::Disc { centre, radius, fill, edge } => {
                let options = [fill.map(|ink| self.ink("fill", ink)), edge.map(|edge| self.pen(edge))];
                self.path(
                    options,
                    [format!("{} circle[radius={}]", point(*centre), in_cells(*radius))].into_iter(),
                );
            }
            Part::Squares { corners, side, fill, edge } => {
                let options = [Some(self.ink("fill", *fill)), edge.map(|ink| self.pen((ink, 1)))];
                let side = in_cells(*side as f32);
                self.path(
                    options,
                    corners.iter().map(|&corner| format!("{} rectangle +({side},-{side})", point(corner))),
                );
            }
            Part::Lines { ends, ink, width, veil } => {
                let options =
                    [Some(self.pen((*ink, *width))), veil.then(|| "opacity=0.15, line cap=round".to_owned())];
                self.path(
                    options,
                    ends.iter().map(|&[from, to]| format!("{} -- {}", point(from), point(to))),
                );
            }
            Part::Optional { name, parts } => {
                let _ = writeln!(self.commands, "\\ifdefined\\snakyNo{name}\\else");
                parts.iter().for_each(|part| self.draw(part, origin));
                self.commands += "\\fi\n";
            }
            Part::Anchor { .. } => {}
            Part::Group { corner: (x, y), parts } => {
                parts.iter().for_each(|part| self.draw(part, (origin.0 + x, origin.1 + y)));
            }
        }
    }
}

pub(in crate::report) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (place, letter) in text.char_indices() {
        let _ = match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => write!(escaped, "\\{letter}"),
            '\\' | '^' | '~' => write!(escaped, "\\symbol{{{}}}", u32::from(letter)),
            '<' | '>' | '|' => write!(escaped, "${letter}$"),
            '×' => write!(escaped, "$\\times$"),
            '∞' => write!(escaped, "$\\infty$"),
            '–' => write!(escaped, "--"),
            '-' if !text[..place].ends_with(char::is_alphanumeric) => write!(escaped, "$-$"),
            _ => escaped.write_char(letter),
        };
    }
    escaped
}
