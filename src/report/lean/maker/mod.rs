//! Maker's half: cards, and what they prove of a position.

mod gains;
mod last_card;
mod placed;
mod table;

use super::Half;
use super::statement::Setting;
use crate::certificate::Certificate;
use crate::format::Error;
use crate::kernel::Verdict;
pub(super) use last_card::LastCard;
use placed::{Finished, Placed};

pub(super) fn half<'a>(
    setting: Setting<'a>,
    certificate: &'a Certificate,
    verdict: &Verdict,
) -> Result<Box<dyn Half<'a> + 'a>, Error> {
    Ok(match Finished::new(setting) {
        Some(finished) => Box::new(finished),
        None => Box::new(Placed::new(setting, certificate, verdict)?),
    })
}
