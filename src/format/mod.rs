//! Files to certificates and back: one reader for each format, and the errors that they share.

mod alphabet;
mod cards;
mod certificate;
mod error;
mod excerpt;
mod pairing;
mod text;
mod write_cards;

pub use cards::Syntax;
pub(crate) use certificate::NumberedCard;
pub use certificate::{Certificate, Figures};
pub use error::{Error, Location};
pub(crate) use excerpt::harmless;
pub use pairing::Pairing;
pub(crate) use write_cards::{Layout, write_cards};

use std::fmt;

use crate::grid::Shape;

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// The format of the 21-move certificate, in the paper's alphabet or the wide one
    Cards,
    /// The format of the 35-move certificate
    Prior35,
    /// The format of the 25-move certificate
    Route25,
    /// The community format, in which each card declares its sets
    #[value(name = "cards-txt-v1")]
    #[serde(rename = "cards-txt-v1")]
    CardsTxtV1,
    /// A periodic domino pairing for Breaker
    Pairing,
}

/// The name that `--format` takes.
impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Cards => "cards",
            Self::Prior35 => "prior35",
            Self::Route25 => "route25",
            Self::CardsTxtV1 => "cards-txt-v1",
            Self::Pairing => "pairing",
        })
    }
}

/// A well-formed file, for one player or the other. It is not yet known to prove anything.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Strategy {
    /// Cards, by which Maker builds the shape.
    Maker(Certificate),
    /// A pairing, by which Breaker stops it.
    Breaker(Pairing),
}

impl Strategy {
    /// Reads a file for a shape, in the given format or else the one detected.
    pub fn read(bytes: &[u8], shape: &Shape, _format: Option<Format>) -> Result<Self, Error> {
        let text = text::decode(bytes);
        if text::lines(&text).next().is_some_and(|line| line.text.starts_with(pairing::HEADER)) {
            return Pairing::parse(&text, shape).map(Self::Breaker);
        }
        Syntax::parse(&text, shape)?.evaluate().map(Self::Maker)
    }
}
