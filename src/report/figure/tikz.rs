//! A figure as TikZ. It needs no library, and is plain ASCII.

use std::fmt::Write;

use super::{Font, Ink, MARGIN, Panel, Part, Point};

/// The size of a pixel, which makes a cell 6 mm wide.
const POINTS: f32 = 0.6;

pub(super) fn picture(panel: &Panel, title: &str) -> String {
    let mut picture = Picture::default();
    panel.parts.iter().for_each(|part| picture.draw(part, (0, 0)));
    // An unseen frame keeps pictures apart.
    let (gap, right, bottom) = (-MARGIN / 2, panel.width + MARGIN / 2, panel.height + MARGIN / 2);
    let define = |Ink(name, colour): &Ink| format!("\\definecolor{{snaky{name}}}{{HTML}}{{{colour}}}\n");
    format!(
        "% {}. It needs \\usepackage{{tikz}}.\n\
         \\begin{{tikzpicture}}[x={POINTS}pt, y=-{POINTS}pt, inner sep=0pt]\n{}\\path ({gap},{gap}) rectangle ({right},{bottom});\n{}\\end{{tikzpicture}}\n",
        escaped(title),
        picture.inks.iter().map(define).collect::<String>(),
        picture.commands
    )
}

#[derive(Default)]
struct Picture {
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
        let point = |(x, y): Point| format!("({},{})", origin.0 + x, origin.1 + y);
        match part {
            Part::Text { at, text, font: Font(size, bold), ink, centred } => {
                let (size, ink) = ((*size as f32 * POINTS).round(), self.ink("text", *ink));
                let (anchor, weight) =
                    (if *centred { "base" } else { "base west" }, if *bold { "\\bfseries" } else { "" });
                let font = format!("\\fontsize{{{size}}}{{{size}}}\\selectfont{weight}");
                let (at, text) = (point(*at), escaped(text));
                let _ = writeln!(
                    self.commands,
                    "\\node[anchor={anchor}, {ink}, font={font}] at {at} {{{text}}};"
                );
            }
            Part::Disc { centre, radius, fill, edge } => {
                let options = [fill.map(|ink| self.ink("fill", ink)), edge.map(|edge| self.pen(edge))];
                self.path(
                    options,
                    [format!("{} circle[radius={:.1}pt]", point(*centre), radius * POINTS)].into_iter(),
                );
            }
            Part::Squares { corners, side, fill, edge } => {
                let options = [Some(self.ink("fill", *fill)), edge.map(|ink| self.pen((ink, 1)))];
                self.path(
                    options,
                    corners.iter().map(|&corner| format!("{} rectangle +({side},{side})", point(corner))),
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
            Part::Group { corner: (x, y), parts } => {
                parts.iter().for_each(|part| self.draw(part, (origin.0 + x, origin.1 + y)));
            }
        }
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (place, letter) in text.char_indices() {
        let _ = match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => write!(escaped, "\\{letter}"),
            '\\' | '^' | '~' => write!(escaped, "\\symbol{{{}}}", u32::from(letter)),
            '×' => write!(escaped, "$\\times$"),
            '∞' => write!(escaped, "$\\infty$"),
            '–' => write!(escaped, "--"),
            '-' if !text[..place].ends_with(char::is_alphanumeric) => write!(escaped, "$-$"),
            _ => escaped.write_char(letter),
        };
    }
    escaped
}
