//! Files to certificates and back: one reader for each format, and the errors that they share.

mod cards;
mod convert;
mod defence;
mod detect;
mod diagnostics;
mod grammar;
mod mark;
mod morris;
mod pairing;
mod prior35;
mod route25;
mod rows;
mod text;
mod unpack;
mod v1;

pub(crate) use cards::write::{Layout, idle_row, write_cards, write_cards_in_place};
pub(crate) use defence::{cited_paths, gzip, is_part_of, sha256, sniff_defence};
pub(crate) use diagnostics::code::Code;
pub use diagnostics::error::{Error, Location};
pub(crate) use diagnostics::excerpt::harmless;
pub(crate) use diagnostics::limits::MAX_FILE_BYTES;
pub(crate) use mark::{Marks, game_comments, stated_game};
pub use rows::syntax::Syntax;
pub(crate) use unpack::{is_gzipped, opening};

use std::path::Path;
use std::sync::Arc;

use crate::certificate::{BreakerCertificate, Certificate, Defence, Format, Strategy};
use crate::grid::Shape;
use crate::kernel::Game;
use diagnostics::{causes, limits};

impl Strategy {
    /// Reads a file for a shape, in the given format or else the one detected. A defence that cites
    /// other files needs [`read_in`](Self::read_in).
    pub fn read(bytes: &[u8], shape: &Shape, format: Option<Format>) -> Result<Self, Error> {
        Self::read_in(None, bytes, &Game::weak(shape), format)
    }

    /// The same for any game, and for a file that may cite others in its folder.
    pub fn read_in(
        folder: Option<&Path>,
        bytes: &[u8],
        game: &Game,
        format: Option<Format>,
    ) -> Result<Self, Error> {
        limits::check_size(bytes.len())?;
        let format = format.or_else(|| sniff_defence(bytes));
        if let Some(format @ (Format::Defence | Format::MorrisTxt | Format::MorrisJson)) = format {
            let defence = Defence::read_as(format, bytes, game, folder);
            let explained = |error| causes::explain(error, &opening(bytes, MAX_FILE_BYTES), format);
            return defence.map(Self::from).map_err(explained);
        }
        let source = Arc::new(whole_text(bytes)?);
        detect::check_kind(&source)?;
        let read = |format: Format| {
            Self::read_as(format, &source, game).map_err(|error| causes::explain(error, &source, format))
        };
        let Some(format) = format else { return read(detect::format(&source)?) };
        read(format).map_err(|error| match detect::format(&source) {
            Ok(detected) if detected != format => {
                error.help(format!("the file looks like {detected}, not {format}"))
            }
            _ => error,
        })
    }

    fn read_as(format: Format, source: &Arc<String>, game: &Game) -> Result<Self, Error> {
        Ok(match format {
            Format::Cards => Self::Maker(causes::read_minding_case(source, game)?),
            Format::Prior35 => Self::Maker(prior35::parse(source, game)?.into_certificate()?),
            Format::Route25 => Self::Maker(route25::read(source, game)?),
            Format::CardsTxtV1 => Self::Maker(v1::read(source, game)?),
            Format::Pairing => Self::Breaker(BreakerCertificate::Pairing(pairing::parse(source, game)?)),
            Format::Defence | Format::MorrisTxt | Format::MorrisJson => unreachable!("a defence is streamed"),
        })
    }
}

/// A file's text. The limit on its size holds for what it unpacks to.
fn whole_text(bytes: &[u8]) -> Result<String, Error> {
    let bytes = unpack::unpacked(bytes)?;
    limits::check_size(bytes.len())?;
    Ok(text::decode(&bytes))
}

impl Certificate {
    /// Reads a file of cards for a shape, in any format.
    pub fn read(bytes: &[u8], shape: &Shape) -> Result<Self, Error> {
        match Strategy::read(bytes, shape, None)? {
            Strategy::Maker(certificate) => Ok(certificate),
            _ => Err(Error::malformed(
                Code::NotCards,
                "this is a certificate for Breaker, not a file of cards",
            )),
        }
    }
}
