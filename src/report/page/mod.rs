//! The self-contained page: `page.html` with its styles, its script and a certificate filled in.

mod data;
mod pack;

use super::text::{counted, title};
use super::verdict::theorem;
use crate::certificate::Certificate;
use crate::grid::Shape;
use crate::kernel::Verdict;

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
    include_str!("script/proof/deck.js"),
    include_str!("script/proof/words.js"),
    include_str!("script/game/policy.js"),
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
    include_str!("script/check.js"),
    include_str!("script/keys.js"),
    include_str!("script/main.js"),
];

/// The file that a certificate was read from.
pub(crate) struct Origin<'a> {
    pub name: &'a str,
    /// Who published it, or what the catalog says of it.
    pub about: Option<&'a str>,
    pub bytes: &'a [u8],
    pub sha256: &'a str,
}

/// The page for a certificate, and the verdict on it.
pub(crate) fn render(certificate: &Certificate, verdict: &Verdict, origin: &Origin) -> String {
    let (shape, position) = (shape_title(certificate.game().shape()), verdict.position());
    let moves = counted(
        verdict.at_most().unwrap_or(0) as usize,
        if position.has_stones() { "more move" } else { "move" },
    );
    let claim = match position.board().map(|size| size.width.max(size.height)) {
        Some(side) if !data::is_pinned(position) => format!(
            "Moving first on an empty board of {side}&nbsp;×&nbsp;{side} cells or more, or on the infinite plane, Maker owns a copy of \
             {shape} <span class=\"shape-slot\"></span> within {moves}, however Breaker replies."
        ),
        _ => theorem::rows(verdict).iter().fold(theorem::sentence(verdict) + ".", |claim, (name, cells)| {
            format!("{claim} {}{}: {cells}.", name[..1].to_uppercase(), &name[1..])
        }),
    };
    TEMPLATE
        .replace("{{shape}}", &shape)
        .replace("{{moves}}", &moves)
        .replace("{{claim}}", &claim)
        .replace("{{version}}", env!("CARGO_PKG_VERSION"))
        .replace("{{style}}", &STYLES.join("\n"))
        .replace("{{script}}", &script())
        // The data holds users' text, so nothing is replaced after it.
        .replacen("{{data}}", &data::embedded(certificate, verdict, origin), 1)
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

/// The page draws the shape, so one without a name needs no picture in its title.
fn shape_title(shape: &Shape) -> String {
    match shape.name() {
        Some(_) => title(shape),
        None => "the shape".to_owned(),
    }
}
