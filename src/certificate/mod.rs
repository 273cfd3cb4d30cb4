//! Well-formed files, evaluated by the kernel: the objects that every later folder uses.

mod breaker;
mod cards;
mod claim;
mod defence;
mod lemmas;
mod names;
mod own;
mod pairing;
mod placing;
mod span;

pub use breaker::BreakerCertificate;
pub use cards::{Certificate, Figures};
pub(crate) use cards::{NumberedCard, RootChoice};
pub use claim::Claim;
pub use defence::Defence;
pub(crate) use defence::{DefenceSyntax, Nodes, Zones};
pub use names::CardName;
pub use pairing::Pairing;
pub(crate) use placing::needed_cards;
pub(crate) use span::{Span, offset_in};

use std::fmt;

use crate::kernel::Game;
use crate::kernel::{Player, Question, Rejection, Verdict};

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
    /// A periodic pairing for Breaker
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
    /// A pairing or a defence, by which Breaker stops that.
    Breaker(BreakerCertificate),
}

impl Strategy {
    /// The kernel's answer to exactly this question: with no board, it is about the plane.
    pub fn verdict(&self, question: &Question) -> Result<Verdict, Rejection> {
        match self {
            Self::Maker(certificate) => certificate.verdict(question),
            Self::Breaker(BreakerCertificate::Pairing(pairing)) => pairing.verdict(question),
            Self::Breaker(BreakerCertificate::Defence(defence)) => defence.verdict(question),
        }
    }

    /// The game that it was read for.
    pub fn game(&self) -> &Game {
        match self {
            Self::Maker(certificate) => certificate.game(),
            Self::Breaker(certificate) => certificate.game(),
        }
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        match self {
            Self::Maker(certificate) => certificate.format(),
            Self::Breaker(certificate) => certificate.format(),
        }
    }

    /// The player whose strategy it is.
    pub fn player(&self) -> Player {
        if self.cards().is_some() { Player::Maker } else { Player::Breaker }
    }

    /// The cards, if it is Maker's.
    pub fn cards(&self) -> Option<&Certificate> {
        if let Self::Maker(certificate) = self { Some(certificate) } else { None }
    }

    /// The defence, if it is one.
    pub fn defence(&self) -> Option<&Defence> {
        if let Self::Breaker(BreakerCertificate::Defence(defence)) = self { Some(defence) } else { None }
    }

    /// The question, on a defence's own board if it names none and its stones lie there.
    pub(crate) fn on_own_board(&self, question: &Question) -> Question {
        let own = self.defence().and_then(|defence| defence.on_own_board(question).ok());
        own.unwrap_or_else(|| question.clone())
    }
}

impl From<Defence> for Strategy {
    fn from(defence: Defence) -> Self {
        Self::Breaker(BreakerCertificate::Defence(defence))
    }
}
