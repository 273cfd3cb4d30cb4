//! Well-formed files, evaluated by the kernel: the objects that every later folder uses.

mod cards;
mod claim;
mod defence;
mod names;
mod pairing;
mod placing;
mod span;

pub(crate) use cards::NumberedCard;
pub use cards::{Certificate, Figures};
pub use claim::Claim;
pub use defence::BreakerCertificate;
pub(crate) use defence::{DefenceSyntax, Nodes};
pub(crate) use names::CardName;
pub use pairing::Pairing;
pub(crate) use placing::{needed_cards, suitable_placements};
pub(crate) use span::{Span, offset_in};

use std::fmt;

use crate::grid::Shape;
use crate::kernel::{Player, Question, Rejection, Verdict};

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    #[cfg_attr(feature = "cli", value(name = "cards-txt-v1"))]
    #[serde(rename = "cards-txt-v1")]
    CardsTxtV1,
    /// A periodic domino pairing for Breaker
    Pairing,
    /// A defence for Breaker: pairs, answers and bounds on moves
    Defence,
    /// Morris's tree for Breaker, as text
    #[cfg_attr(feature = "cli", value(name = "snaky-white-cert-txt-v1"))]
    #[serde(rename = "snaky-white-cert-txt-v1")]
    MorrisTxt,
    /// Morris's tree for Breaker, as JSON
    #[cfg_attr(feature = "cli", value(name = "snaky-cert-v1"))]
    #[serde(rename = "snaky-cert-v1")]
    MorrisJson,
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
            Self::Defence => "defence",
            Self::MorrisTxt => "snaky-white-cert-txt-v1",
            Self::MorrisJson => "snaky-cert-v1",
        })
    }
}

/// A well-formed file, for one player or the other. It is not yet known to prove anything.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is one for each file, and the variants are public")]
pub enum Strategy {
    /// Cards, by which Maker builds the shape.
    Maker(Certificate),
    /// A pairing, by which Breaker stops it.
    Breaker(Pairing),
    /// A defence, by which Breaker stops it on one board, or for some moves.
    Defence(BreakerCertificate),
}

impl Strategy {
    /// The kernel's answer to a question, by this file.
    pub fn verdict(&self, question: &Question) -> Result<Verdict, Rejection> {
        match self {
            Self::Maker(certificate) => certificate.verdict(question),
            Self::Breaker(pairing) => pairing.verdict(question),
            Self::Defence(defence) => defence.verdict(question),
        }
    }

    /// The shape that it was read for.
    pub fn shape(&self) -> &Shape {
        match self {
            Self::Maker(certificate) => certificate.shape(),
            Self::Breaker(pairing) => pairing.shape(),
            Self::Defence(defence) => defence.shape(),
        }
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        match self {
            Self::Maker(certificate) => certificate.format(),
            Self::Breaker(_) => Format::Pairing,
            Self::Defence(defence) => defence.format(),
        }
    }

    /// The player whose strategy it is.
    pub fn player(&self) -> Player {
        if matches!(self, Self::Maker(_)) { Player::Maker } else { Player::Breaker }
    }
}
