//! Saving a defence, which may be gzipped, and may need several files.

use std::fs;
use std::path::Path;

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

/// Replaces the file at `path`, and then removes the old one's parts, unless a file beside it cites them.
pub(super) fn replace_root(path: &Path, root: &[u8]) -> Result<(), Failure> {
    let mut old = Source::File(path).cited_paths();
    Destination::File(path.to_owned()).save([root])?;
    // Parts are named after their file. Any other was not written here.
    old.retain(|part| part.file_prefix() == path.file_prefix());
    let Some(neighbours) = old.first().and_then(|_| fs::read_dir(folder_of(path)).ok()) else {
        return Ok(());
    };
    for neighbour in neighbours.flatten().map(|entry| entry.path()) {
        if !old.contains(&neighbour) {
            let cited = Source::File(&neighbour).cited_paths();
            old.retain(|part| !cited.contains(part));
        }
    }
    old.iter().for_each(|part| _ = fs::remove_file(part));
    Ok(())
}
