//! The self-contained page: `page.html` with its styles, its script and a certificate filled in.
//!
//! In `script/`, `proof/` has the cards as Rust packed them, `game/` the policy and the kept games, and `parts/`
//! what the three views share. `tests/browser.rs` drives the page in Chromium and Firefox, and
//! `npm --prefix tests/browser run picture` remakes the manual's picture of it.

mod data;
mod pack;

use std::borrow::Cow;

use super::text::{counted, target};
use super::verdict::{Verification, theorem};
use crate::certificate::Certificate;
use crate::format::{is_gzipped, sha256};
use crate::grid::{Shape, Size};
use crate::kernel::{Game, Question, Verdict};

const TEMPLATE: &str = include_str!("page.html");

const STYLES: &[&str] = &[
    include_str!("style/base.css"),
    include_str!("style/pictures.css"),
    include_str!("style/keys.css"),
    include_str!("style/frame.css"),
    include_str!("style/play.css"),
    include_str!("style/cards.css"),
    include_str!("style/check.css"),
];

/// Each module comes after those that it imports. They share one scope once they are joined, so
/// an import renames nothing, and no two declare the same name.
const MODULES: &[&str] = &[
    include_str!("script/proof/grid.js"),
    include_str!("script/proof/data.js"),
    include_str!("script/proof/unpack.js"),
    include_str!("script/proof/words.js"),
    include_str!("script/proof/deck.js"),
    include_str!("script/game/policy.js"),
    include_str!("script/game/race.js"),
    include_str!("script/game/game.js"),
    include_str!("script/game/outlook.js"),
    include_str!("script/game/storage.js"),
    include_str!("script/game/games.js"),
    include_str!("script/game/link.js"),
    include_str!("script/parts/dom.js"),
    include_str!("script/parts/draw.js"),
    include_str!("script/parts/card-parts.js"),
    include_str!("script/parts/notice.js"),
    include_str!("script/play/board.js"),
    include_str!("script/play/cursor.js"),
    include_str!("script/play/heights.js"),
    include_str!("script/play/explain.js"),
    include_str!("script/play/terms.js"),
    include_str!("script/play/status.js"),
    include_str!("script/play/earlier.js"),
    include_str!("script/play/play.js"),
    include_str!("script/cards/rule.js"),
    include_str!("script/cards/intersection.js"),
    include_str!("script/cards/cards.js"),
    include_str!("script/fault.js"),
    include_str!("script/check.js"),
    include_str!("script/keys.js"),
    include_str!("script/main.js"),
];

/// The file that a page offers for download.
pub(crate) struct Offer<'a> {
    name: &'a str,
    /// Who published it, or what the catalog says of it.
    about: Option<&'a str>,
    bytes: Cow<'a, [u8]>,
    pub sha256: String,
    pub comments_left_out: usize,
}

impl<'a> Offer<'a> {
    /// A page gets published, so it holds a file's own bytes only if they are public or say nothing but the
    /// proof. Comments may be private, and so may the name and the date in a gzipped file.
    pub fn new(certificate: &Certificate, name: &'a str, about: Option<&'a str>, bytes: &'a [u8]) -> Self {
        let (text, comments) = certificate.without_comments();
        let (bytes, comments_left_out) = match (about.is_some() || comments == 0) && !is_gzipped(bytes) {
            true => (Cow::Borrowed(bytes), 0),
            false => (Cow::Owned(text.into_bytes()), comments),
        };
        Self { name, about, sha256: sha256(&bytes), bytes, comments_left_out }
    }
}

/// What a page is about: cards, a position, and the kernel's word on them.
pub(crate) struct Subject<'a> {
    pub certificate: &'a Certificate,
    pub asked: &'a Question,
    pub verification: &'a Verification,
}

pub(crate) fn render(subject: &Subject, offer: &Offer) -> String {
    let (game, verdict) = (subject.certificate.game(), subject.verification.proved());
    let (shape, first) = (target_title(game), if game.both_build() { " first" } else { "" });
    let [headline, bound] = match verdict {
        Some(verdict) => {
            let noun = if verdict.position().has_stones() { "more move" } else { "move" };
            [
                format!("Maker builds {shape}{first}"),
                format!("in {}", counted(verdict.at_most().unwrap_or(0) as usize, noun)),
            ]
        }
        None => ["This file is no proof".to_owned(), format!("that Maker builds {shape}{first}")],
    };
    let kind = format!("{} {}", game.rules(), if verdict.is_some() { "proof" } else { "no-proof" });
    TEMPLATE
        .replace("{{headline}}", &headline)
        .replace("{{bound}}", &bound)
        .replace("{{kind}}", &kind)
        .replace("{{claim}}", &verdict.map(claim).unwrap_or_default())
        .replace("{{version}}", env!("CARGO_PKG_VERSION"))
        .replace("{{style}}", &STYLES.join("\n"))
        .replace("{{script}}", &script())
        // The data holds users' text, so nothing is replaced after it.
        .replacen("{{data}}", &data::embedded(subject, offer), 1)
}

/// The theorem, and a list of what it refers to.
fn claim(verdict: &Verdict) -> String {
    let (position, slot) = (verdict.position(), "<span class=\"shape-slot\"></span>");
    let (shape, moves) =
        (target_title(position.game()), counted(verdict.at_most().unwrap_or(0) as usize, "move"));
    if let Some(Size { width, height }) = position.board().filter(|_| !data::is_exact(position)) {
        return format!(
            "<p id=\"claim\">Moving first on an empty board of {width}&nbsp;×&nbsp;{height} cells or more, or on the infinite plane, \
             Maker owns a copy of {shape} {slot} within {moves}, however Breaker replies.</p>"
        );
    }
    let rows = theorem::rows(verdict).into_iter().map(|(name, cells)| {
        let value = if name == "shape" { slot } else { &cells };
        format!("<div><dt>{}{}</dt><dd>{value}</dd></div>", name[..1].to_uppercase(), &name[1..])
    });
    format!(
        "<p id=\"claim\">{}.</p><dl id=\"claim-facts\">{}</dl>",
        theorem::sentence(verdict),
        rows.collect::<String>()
    )
}

/// The modules as one, without their imports.
fn script() -> String {
    let mut in_import = false;
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let kept = lines.filter(|line| {
        let skipped = in_import || line.starts_with("import ");
        in_import = skipped && !line.trim_end().ends_with(';');
        !skipped
    });
    kept.collect()
}

/// The page draws the target, so a shape without a name needs no picture in its title.
fn target_title(game: &Game) -> String {
    let is_named = game.row_length().is_some() || game.shapes().iter().all(|shape| shape.name().is_some());
    match game.shapes().len() {
        _ if is_named => target(game),
        1 => "the shape".to_owned(),
        _ => "one of the shapes".to_owned(),
    }
}

/// The flags that name the game, each after a space. Snaky needs none.
fn target_flags(game: &Game) -> String {
    let argument =
        |shape: &Shape| shape.name().map_or_else(|| format!("\"{}\"", shape.picture()), str::to_owned);
    let target = match game.shapes() {
        [shape] if *shape == Shape::snaky() => String::new(),
        _ if game.row_length().is_some() => format!(" --shape {game}"),
        shapes => shapes.iter().map(|shape| format!(" --shape {}", argument(shape))).collect(),
    };
    target + if game.both_build() { " --game strong" } else { "" }
}
