//! A figure as SVG.

use std::fmt::Write;

use super::{Font, Ink, MARGIN, Panel, Part};

pub(super) const TAIL: &str = "</g>\n</svg>\n";

/// What comes before the parts in a file. It is on white, so that it reads on any page.
pub(super) fn head(panel: &Panel, title: &str) -> String {
    let (width, height, title) = (panel.width + 2 * MARGIN, panel.height + 2 * MARGIN, escaped(title));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\">\n\
         <title>{title}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n\
         <g transform=\"translate({MARGIN} {MARGIN})\">\n"
    )
}

pub(super) fn parts(parts: &[Part]) -> String {
    parts.iter().map(element).collect()
}

fn element(part: &Part) -> String {
    let stroke = |Ink(_, colour): Ink, width: i32| format!(" stroke=\"#{colour}\" stroke-width=\"{width}\"");
    let mut path = String::new();
    match part {
        Part::Text { at: (x, y), text, font: Font(size, bold), ink: Ink(_, colour), centred } => {
            let weight = if *bold { " font-weight=\"bold\"" } else { "" };
            let (anchor, text) = (if *centred { " text-anchor=\"middle\"" } else { "" }, escaped(text));
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"#{colour}\"{weight}{anchor}>{text}</text>\n"
            )
        }
        Part::Disc { centre: (x, y), radius, fill, edge } => {
            let fill = fill.map_or("none".to_owned(), |Ink(_, colour)| format!("#{colour}"));
            let edge = edge.map(|(ink, width)| stroke(ink, width)).unwrap_or_default();
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\"{edge}/>\n")
        }
        Part::Squares { corners, side, fill: Ink(_, fill), edge } => {
            corners.iter().for_each(|(x, y)| _ = write!(path, "M{x} {y}h{side}v{side}h-{side}z"));
            let edge = edge.map(|ink| stroke(ink, 1)).unwrap_or_default();
            format!("<path d=\"{path}\" fill=\"#{fill}\"{edge}/>\n")
        }
        Part::Lines { ends, ink, width, veil } => {
            ends.iter().for_each(|[(x, y), (to_x, to_y)]| _ = write!(path, "M{x} {y}L{to_x} {to_y}"));
            let veil = if *veil { " stroke-opacity=\"0.15\" stroke-linecap=\"round\"" } else { "" };
            format!("<path d=\"{path}\"{}{veil}/>\n", stroke(*ink, *width))
        }
        Part::Optional { parts: inner, .. } => parts(inner),
        Part::Anchor { .. } => String::new(),
        Part::Group { corner: (x, y), parts: inner } => {
            format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", parts(inner))
        }
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
