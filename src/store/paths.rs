//! Which file a name means, however it is spelt.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Neither need exist yet. Only ordinary files are opened, since a pipe would block.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    let are_linked =
        || one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false);
    full_path(one) == full_path(other) || are_linked()
}

/// Whether one of the standard streams has this ordinary file open.
pub(crate) fn is_open_as(path: &Path, stream: fn() -> io::Result<Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| stream().is_ok_and(|stream| stream == file))
}

fn full_path(path: &Path) -> PathBuf {
    let path = follow_links(path);
    let in_folder = folder_of(&path).canonicalize().ok().zip(path.file_name());
    in_folder.map_or(path.clone(), |(folder, name)| folder.join(name))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a chain of links ends. No file need be there yet.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1).last().unwrap_or_default()
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
