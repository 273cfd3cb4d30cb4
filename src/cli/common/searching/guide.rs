//! From `--guide` to a guide.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::cli::common::outcome::{Exit, Failure};
use crate::search::Guide;

/// Far more than any guide, so that an endless file is not read for ever.
const MAX_GUIDE_BYTES: u64 = 16 << 20;

// The flag of the commands that use a guide.
#[derive(clap::Args)]
pub(crate) struct GuideArgs {
    /// Steer by this file from `snaky train` [default: the built-in guide]
    #[arg(long, value_name = "PATH")]
    pub guide: Option<PathBuf>,
}

impl GuideArgs {
    pub fn load(&self) -> Result<Guide, Failure> {
        self.guide.as_deref().map_or_else(|| Ok(Guide::built_in()), load_guide)
    }
}

pub(crate) fn load_guide(path: &Path) -> Result<Guide, Failure> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let read = File::open(path).and_then(|file| file.take(MAX_GUIDE_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| Failure::new(Exit::Usage, "cannot-read", format!("cannot read {name}: {error}")))?;
    Guide::read(&String::from_utf8_lossy(&bytes))
        .map_err(|cause| Failure::new(Exit::Rejected, "bad-guide", format!("{name} is not a guide: {cause}")))
}
