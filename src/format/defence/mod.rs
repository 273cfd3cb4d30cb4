//! Breaker's certificates from files: the `defence` format, and what Morris's formats share with it.

pub(super) mod cited;
mod header;
pub(super) mod limits;
pub(super) mod line;
mod read;
pub(super) mod stream;
mod write;

pub(super) use super::unpack::opening;
pub(crate) use cited::sha256;
pub(crate) use write::{gzip, is_part_of};

use std::path::{Path, PathBuf};

use super::diagnostics::causes;
use super::{Code, Error, morris, text};
use crate::certificate::{BreakerCertificate, Defence, DefenceSyntax, Format, Strategy};
use crate::grid::Shape;
use crate::kernel::Game;
use limits::Budget;
use stream::Stream;

/// Which of the formats for defences a file is in, if any. Only its start is unpacked.
pub(crate) fn sniff_defence(bytes: &[u8]) -> Option<Format> {
    let first_line = |text: &str| {
        // The reader has a hint for a Markdown fence.
        text::lines(text).find(|line| !line.text.starts_with("```")).map(|line| line.text.to_lowercase())
    };
    // A short start will do, unless the cut may have fallen in the first word or before it.
    let short = first_line(&opening(bytes, 1 << 10)).filter(|line| line.contains(' '));
    let first = short.or_else(|| first_line(&opening(bytes, 1 << 20)))?;
    let is_tree =
        |start: &str| ["\"snaky-cert-v", "\"pave\"", "\"cite\""].iter().any(|sign| start.contains(sign));
    match first.split(|letter: char| !letter.is_alphabetic() && letter != '-').next()? {
        header::FIRST_WORD | "defense" => Some(Format::Defence),
        word if word.starts_with("snaky-white") => Some(Format::MorrisTxt),
        _ => (first.starts_with('{') && is_tree(&opening(bytes, 1 << 20))).then_some(Format::MorrisJson),
    }
}

/// The files that a defence cites, as far as they can be found. It may still be malformed.
pub(crate) fn cited_paths(bytes: &[u8], folder: &Path) -> Vec<PathBuf> {
    let citations = match sniff_defence(bytes) {
        Some(Format::Defence) => {
            let preamble = read::preamble(&mut Stream::new(bytes, &Budget::default()));
            preamble.map(|(preamble, _)| preamble.parts).unwrap_or_default()
        }
        Some(Format::MorrisJson) => morris::citations(bytes, folder),
        _ => Vec::new(),
    };
    citations.iter().filter_map(|citation| citation.path(Some(folder)).ok()).collect()
}

pub(super) fn no_nodes() -> Error {
    causes::truncated("its first node")
}

impl BreakerCertificate {
    /// Reads a pairing or a defence for a shape, in any format. The files that it cites are looked for in
    /// `folder`, and nowhere else. Large files use rayon's current pool.
    pub fn read(bytes: &[u8], shape: &Shape, folder: Option<&Path>) -> Result<Self, Error> {
        match Strategy::read_in(folder, bytes, &Game::weak(shape), None)? {
            Strategy::Breaker(certificate) => Ok(certificate),
            Strategy::Maker(_) => Err(Error::malformed(
                Code::MissingHeader,
                "this is a file of cards, not a pairing or a defence",
            )),
        }
    }
}

impl Defence {
    /// Reads it in one of the three formats for defences.
    pub(crate) fn read_as(
        format: Format,
        bytes: &[u8],
        game: &Game,
        folder: Option<&Path>,
    ) -> Result<Self, Error> {
        let (syntax, written_nodes) = if format == Format::Defence {
            let syntax = read::parse(bytes, folder, None)?;
            let nodes = syntax.nodes.len();
            (syntax, nodes)
        } else {
            morris::read(format, bytes, game, folder)?
        };
        let size = syntax.header.size;
        limits::check_statements(game, size, &syntax.nodes)?;
        Self::new(syntax, game, format, written_nodes).map_err(|(node, fault)| {
            // The text is gone, so it is read again to point at the place.
            let again = (format == Format::Defence).then(|| read::parse(bytes, folder, Some((node, fault))));
            again.and_then(Result::err).unwrap_or_else(|| line::fault_error(node, fault, size))
        })
    }

    /// Evaluates a defence that was built in memory.
    pub(crate) fn from_syntax(syntax: DefenceSyntax, game: &Game) -> Result<Self, Error> {
        let (size, nodes) = (syntax.header.size, syntax.nodes.len());
        if nodes == 0 {
            return Err(no_nodes());
        } else if size.width.max(size.height) > crate::kernel::MAX_SIDE {
            return Err(limits::board_too_large());
        }
        limits::check_statements(game, size, &syntax.nodes)?;
        Self::new(syntax, game, Format::Defence, nodes)
            .map_err(|(node, fault)| line::fault_error(node, fault, size))
    }
}
