//! What the page's script is told. `script/data.js` is the other side.

use serde_json::{Map, Value, json};

use super::{Origin, pack};
use crate::certificate::Certificate;
use crate::grid::Cell;
use crate::play::longest_game;

/// JSON that is safe inside a `script` element.
pub(super) fn embedded(certificate: &Certificate, origin: &Origin) -> String {
    let (shape, root, figures) = (certificate.shape(), certificate.root(), certificate.figures());
    let data = json!({
        "shape": {
            "title": super::shape_title(shape),
            "argument": shape.name().map_or_else(|| format!("\"{}\"", shape.picture()), str::to_owned),
            "cells": pairs(shape.cells().iter().copied()),
        },
        "height": certificate.conclusion().height,
        "envelope": pairs(certificate.conclusion().envelope.iter()),
        "figures": {"cards": figures.cards, "combinations": figures.combinations},
        "root": {
            "node": root.node,
            "symmetry": root.placement.symmetry.number(),
            "shift": [root.placement.shift.x, root.placement.shift.y],
        },
        "longest": pairs(longest_game(certificate).into_iter().skip(1).step_by(2)),
        "file": {
            "name": origin.name,
            "about": origin.about,
            "format": certificate.format(),
            "sha256": origin.sha256,
            "base64": pack::bytes(origin.bytes),
        },
        "sources": sources_not_in(origin.bytes, certificate),
        "deck": pack::deck(certificate),
    });
    // Without a `<`, no text can close the element or open a comment in it.
    data.to_string().replace('<', "\\u003c")
}

fn pairs(cells: impl Iterator<Item = Cell>) -> Vec<[i32; 2]> {
    cells.map(|cell| [cell.x, cell.y]).collect()
}

/// The script cuts source lines out of the file itself, so they take no room twice. These are the
/// ones that it would get wrong, as in a file saved as UTF-16.
fn sources_not_in(bytes: &[u8], certificate: &Certificate) -> Map<String, Value> {
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<&str> = text.split('\n').collect();
    let differing = certificate.numbered().iter().enumerate().filter_map(|(number, card)| {
        let source = certificate.source_line(number)?.trim();
        let cut = lines.get(card.line? as usize - 1).map(|line| line.trim());
        (cut != Some(source)).then(|| (number.to_string(), source.into()))
    });
    differing.collect()
}
