//! Where a result goes.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::paths::{is_open_as, is_same_file};

/// Where a result goes. Make one from a path with [`From`].
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(from = "PathBuf")]
pub enum Destination {
    /// Standard output. A command's main result is then only returned, for its caller to print.
    #[default]
    Stdout,
    /// The null device.
    Nowhere,
    /// A pipe or a device, which can be written to once and never replaced.
    Stream(PathBuf),
    /// An ordinary file, which need not exist yet.
    File(PathBuf),
}

impl From<PathBuf> for Destination {
    fn from(path: PathBuf) -> Self {
        let is_special = fs::metadata(&path).is_ok_and(|file| !file.is_file() && !file.is_dir());
        if is_same_file(&path, Path::new("/dev/null")) {
            Self::Nowhere
        } else if path == Path::new("-")
            || is_same_file(&path, Path::new("/dev/stdout"))
            // Opening it anew would truncate a file that the shell appends to.
            || is_open_as(&path, Handle::stdout)
        {
            Self::Stdout
        } else if is_special {
            Self::Stream(path)
        } else {
            Self::File(path)
        }
    }
}

impl From<OsString> for Destination {
    fn from(name: OsString) -> Self {
        PathBuf::from(name).into()
    }
}

impl Destination {
    /// `None` for standard output.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdout => None,
            Self::Nowhere => Some(Path::new("/dev/null")),
            Self::Stream(path) | Self::File(path) => Some(path),
        }
    }

    /// `None` unless it is an ordinary file.
    pub(crate) fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// What a report calls it.
    pub(crate) fn name(&self) -> String {
        self.path().map_or("<stdout>".to_owned(), |path| path.to_string_lossy().into_owned())
    }
}
