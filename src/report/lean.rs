//! The Lean export.

use crate::format::{Certificate, Error};

pub(crate) fn export(_certificate: &Certificate) -> Result<String, Error> {
    Err(Error::malformed("unfinished", "the Lean export is not written yet"))
}
