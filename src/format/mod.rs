//! Files to certificates and back: one reader for each format, and the errors that they share.

mod cards;
mod convert;
#[allow(dead_code)]
mod defence;
mod detect;
mod diagnostics;
mod grammar;
#[allow(dead_code)]
mod morris;
mod pairing;
mod prior35;
mod route25;
mod rows;
mod text;
mod v1;

pub(crate) use cards::write::{Layout, write_cards, write_cards_in_place};
#[allow(unused_imports)]
pub(crate) use defence::{cited_paths, sniff_defence};
pub use diagnostics::error::{Error, Location};
pub(crate) use diagnostics::excerpt::harmless;
pub(crate) use diagnostics::limits::MAX_FILE_BYTES;
pub use rows::syntax::Syntax;

use std::sync::Arc;

use crate::certificate::{Certificate, Format, Strategy};
use crate::grid::Shape;
use diagnostics::{causes, limits};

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
            Format::Cards => causes::read_minding_case(source, |source| {
                cards::read::parse(source, shape)?.into_certificate()
            }),
            Format::Prior35 => prior35::parse(source, shape)?.into_certificate(),
            Format::Route25 => route25::read(source, shape),
            Format::CardsTxtV1 => causes::read_minding_pages(source, |source| v1::read(source, shape)),
            Format::Defence | Format::MorrisTxt | Format::MorrisJson => {
                Err(Error::malformed("not-cards", "a defence is read by `BreakerCertificate::read`"))
            }
            Format::Pairing => return pairing::parse(source, shape).map(Self::Breaker),
        };
        certificate.map(Self::Maker)
    }
}

impl Certificate {
    /// Reads a file of cards for a shape, in any format.
    pub fn read(bytes: &[u8], shape: &Shape) -> Result<Self, Error> {
        match Strategy::read(bytes, shape, None)? {
            Strategy::Maker(certificate) => Ok(certificate),
            Strategy::Breaker(_) => {
                Err(Error::malformed("not-cards", "this is a pairing for Breaker, not a file of cards"))
            }
        }
    }
}
