//! `snaky train`.

use std::path::Path;

use super::outcome::{Exit, Failure};
use crate::search::Guide;

pub(super) fn load_guide(path: &Path) -> Result<Guide, Failure> {
    let name = path.display();
    let bytes = std::fs::read(path)
        .map_err(|error| Failure::new(Exit::Usage, "cannot-read", format!("cannot read {name}: {error}")))?;
    Guide::from_bytes(&bytes)
        .map_err(|cause| Failure::new(Exit::Rejected, "bad-guide", format!("{name} is not a guide: {cause}")))
}
