//! Well-formed files, evaluated by the kernel: the objects that every later folder uses.

mod cards;
mod pairing;
mod span;

pub use cards::{Certificate, Figures};
pub(crate) use cards::{Declared, NumberedCard};
pub use pairing::Pairing;
pub(crate) use span::{Span, offset_in};

use std::fmt;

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
