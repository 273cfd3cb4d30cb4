//! Which file a name means, however it is spelt.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    Stdout,
    /// The device, and the file's number on it.
    Numbered(u64, u64),
    /// The full path of a file that has no number, or is not there yet.
    Named(PathBuf),
}

/// Where a result goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Destination {
    #[default]
    Stdout,
    /// The null device.
    Nowhere,
    /// A pipe or a device, which can be written to once and never replaced.
    Stream(PathBuf),
    File(PathBuf),
}

impl Identity {
    pub fn of(path: &Path) -> Self {
        fs::metadata(path).ok().and_then(|file| Self::of_metadata(&file)).unwrap_or_else(|| {
            let path = follow_links(path);
            let folder = folder_of(&path).canonicalize();
            Self::Named(
                path.canonicalize()
                    .or_else(|_| Ok::<_, std::io::Error>(folder?.join(path.file_name().unwrap_or_default())))
                    .unwrap_or(path),
            )
        })
    }

    #[cfg(unix)]
    pub fn of_metadata(file: &Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self::Numbered(file.dev(), file.ino()))
    }

    #[cfg(not(unix))]
    pub fn of_metadata(_: &Metadata) -> Option<Self> {
        None
    }

    pub fn of_standard_input() -> Option<Self> {
        Self::of_stream(std::io::stdin())
    }

    pub fn of_standard_error() -> Option<Self> {
        Self::of_stream(std::io::stderr())
    }

    #[cfg(unix)]
    fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        Self::of_metadata(&fs::File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?)
    }

    #[cfg(not(unix))]
    fn of_stream<Stream>(_: Stream) -> Option<Self> {
        None
    }
}

impl From<OsString> for Destination {
    fn from(name: OsString) -> Self {
        let path = PathBuf::from(name);
        let identity = Identity::of(&path);
        if path == Path::new("-") {
            Self::Stdout
        } else if identity == Identity::of(Path::new("/dev/null")) {
            Self::Nowhere
        } else if Some(identity) == Identity::of_stream(std::io::stdout()) {
            // Opening it anew would truncate a file that the shell appends to.
            Self::Stdout
        } else if fs::metadata(&path).is_ok_and(|file| !file.is_file() && !file.is_dir()) {
            Self::Stream(path)
        } else {
            Self::File(path)
        }
    }
}

impl Destination {
    pub fn identity(&self) -> Identity {
        self.path().map_or(Identity::Stdout, Identity::of)
    }

    /// `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdout => None,
            Self::Nowhere => Some(Path::new("/dev/null")),
            Self::Stream(path) | Self::File(path) => Some(path),
        }
    }

    /// What a report calls it.
    pub fn name(&self) -> String {
        self.path().map_or("<stdout>".to_owned(), |path| path.to_string_lossy().into_owned())
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a chain of links ends. No file need be there yet.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS + 1).last().unwrap_or_default()
}
