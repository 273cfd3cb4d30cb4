//! Trevor Morris's two spellings of a tree for Breaker, turned into lines for the kernel.

mod json;
mod tree;
mod txt;
mod walk;

use std::path::Path;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::defence::cited::Citation;
use super::defence::limits::{self, Budget};
use super::{Code, Error};
use crate::certificate::{DefenceSyntax, Format, Nodes};
use crate::kernel::Game;
use crate::kernel::Header;
use tree::{Setting, Tree};
use walk::Cited;

/// How many files deep citations may go.
const MAX_DEPTH: usize = 16;

/// The defence, and the number of nodes in its files.
pub(super) fn read(
    format: Format,
    bytes: &[u8],
    game: &Game,
    folder: Option<&Path>,
) -> Result<(DefenceSyntax, usize), Error> {
    let budget = Budget::default();
    let tree =
        if format == Format::MorrisTxt { txt::parse(bytes, &budget) } else { json::parse(bytes, &budget) }?;
    let Converted { setting, nodes, written_nodes } =
        Converter { game, folder, budget: &budget }.convert(tree, &[])?;
    let header = Header {
        maker_stones: setting.cells(setting.maker),
        breaker_stones: setting.cells(setting.breaker),
        ..Header::new(setting.size)
    };
    Ok((DefenceSyntax { header, nodes }, written_nodes))
}

/// What a JSON file cites, and what those files cite, as far as they can be read.
pub(super) fn citations(bytes: &[u8], folder: &Path) -> Vec<Citation> {
    let budget = Budget::default();
    let mut found: IndexSet<Citation> = json::citations(bytes, &budget).into_iter().collect();
    let mut next = 0;
    while let Some(citation) = found.get_index(next) {
        if let Ok(bytes) = citation.open(Some(folder), &budget) {
            found.extend(json::citations(&bytes, &budget));
        }
        next += 1;
    }
    found.into_iter().collect()
}

/// One file and all that it cites, as lines. The last is its root.
struct Converted {
    setting: Setting,
    nodes: Nodes,
    written_nodes: usize,
}

struct Converter<'a> {
    game: &'a Game,
    folder: Option<&'a Path>,
    budget: &'a Budget,
}

impl Converter<'_> {
    /// `trail` holds the names by which this file was reached.
    fn convert(&self, tree: Tree, trail: &[&str]) -> Result<Converted, Error> {
        if !Game::weak(&tree.shape).is_congruent(self.game) {
            let message = format!("the file is for the shape {}, and not for {}", tree.shape, self.game);
            return Err(Error::malformed(Code::WrongShape, message).help("name the shape with --shape"));
        }
        let (mut nodes, mut written_nodes, mut cited) = (Nodes::default(), tree.nodes.len(), Vec::new());
        let citations: Vec<&Citation> = tree.citations.iter().collect();
        let converted: Vec<_> = match citations[..] {
            [] => Vec::new(),
            _ => citations.par_iter().with_max_len(1).map(|citation| self.follow(citation, trail)).collect(),
        };
        for file in converted {
            let file = file?;
            nodes.append(&file.nodes);
            written_nodes += file.written_nodes;
            cited.push(Cited { setting: file.setting, root: nodes.len() as u32 - 1 });
        }
        walk::convert(&tree, &cited, self.budget, &mut nodes)?;
        Ok(Converted { setting: tree.setting, nodes, written_nodes })
    }

    fn follow(&self, citation: &Citation, trail: &[&str]) -> Result<Converted, Error> {
        if trail.contains(&citation.name.as_str()) {
            return Err(Error::limit(
                Code::CitationCycle,
                format!("`{}` is cited by a file that it cites", citation.name),
            ));
        } else if trail.len() == MAX_DEPTH {
            return Err(limits::past(Code::CitationsTooDeep, format!("{MAX_DEPTH} levels of citation")));
        }
        let tree = json::parse(&citation.open(self.folder, self.budget)?, self.budget);
        let converted = tree.and_then(|tree| self.convert(tree, &[trail, &[&citation.name]].concat()));
        converted.map_err(|error| citation.blame(&error))
    }
}
