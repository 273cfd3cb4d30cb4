//! Files to certificates and back: one reader for each format, and the errors that they share.

mod alphabet;
mod cards;
mod causes;
mod certificate;
mod convert;
mod detect;
mod error;
mod excerpt;
mod grammar;
mod limits;
mod pairing;
mod prior35;
mod route25;
mod rows;
mod syntax;
mod text;
mod v1;
mod write_cards;

pub(crate) use certificate::NumberedCard;
pub use certificate::{Certificate, Figures};
pub use error::{Error, Location};
pub(crate) use excerpt::harmless;
pub(crate) use limits::MAX_FILE_BYTES;
pub use pairing::Pairing;
pub use syntax::Syntax;
pub(crate) use write_cards::{Layout, write_cards};

use std::fmt;
use std::sync::Arc;

use crate::grid::Shape;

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
    pub fn read(bytes: &[u8], shape: &Shape, format: Option<Format>) -> Result<Self, Error> {
        limits::check_size(bytes.len())?;
        causes::check_bytes(bytes)?;
        let source = Arc::new(text::decode(bytes));
        causes::check_text(&source)?;
        let read = |format: Format| {
            Self::read_as(format, &source, shape).map_err(|error| causes::explain(error, &source, format))
        };
        let Some(format) = format else { return read(detect::format(&source)?) };
        read(format).map_err(|error| match detect::format(&source) {
            Ok(detected) if detected != format => {
                error.help(format!("the file looks like {detected}, not {format}"))
            }
            _ => error,
        })
    }

    fn read_as(format: Format, source: &Arc<String>, shape: &Shape) -> Result<Self, Error> {
        let certificate = match format {
            Format::Cards => {
                causes::read_minding_case(source, |source| cards::parse(source, shape)?.into_certificate())
            }
            Format::Prior35 => prior35::parse(source, shape)?.into_certificate(),
            Format::Route25 => route25::read(source, shape),
            Format::CardsTxtV1 => causes::read_minding_pages(source, |source| v1::read(source, shape)),
            Format::Pairing => return Pairing::parse(source, shape).map(Self::Breaker),
        };
        certificate.map(Self::Maker)
    }
}
