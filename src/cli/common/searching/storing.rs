//! Saving a defence, which may be gzipped, and may need several files.

use std::fs;
use std::path::{Path, PathBuf};

use crate::certificate::DefenceSyntax;
use crate::cli::common::disk::{Destination, folder_of};
use crate::cli::common::input::Source;
use crate::cli::common::outcome::Failure;

/// The bytes of the file at `path`, once any parts that it cites have been saved beside it.
pub(super) fn store_parts(defence: &DefenceSyntax, path: &Path) -> Result<Vec<u8>, Failure> {
    let mut files = defence.files(&path.file_name().unwrap_or_default().to_string_lossy());
    let (_, root) = files.pop().expect("the last file cites the others");
    files
        .into_iter()
        .try_for_each(|(name, bytes)| Destination::File(folder_of(path).join(name)).save([bytes]))?;
    Ok(root)
}

/// Replaces the file at `path`, and then removes the parts that only the old one had.
pub(super) fn replace_root(path: &Path, root: &[u8]) -> Result<(), Failure> {
    let parts = || Source::File(path).cited_paths();
    let old = parts();
    Destination::File(path.to_owned()).save([root])?;
    let new: Vec<PathBuf> = if old.is_empty() { Vec::new() } else { parts() };
    // Parts are named after their file. Any other may be cited from elsewhere.
    let is_own = |part: &PathBuf| part.file_prefix() == path.file_prefix();
    old.iter().filter(|part| is_own(part) && !new.contains(part)).for_each(|part| _ = fs::remove_file(part));
    Ok(())
}
