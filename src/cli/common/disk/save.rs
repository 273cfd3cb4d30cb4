//! Writing a result, so that no reader and no crash ever meets half of a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::identity::{Destination, folder_of, follow_links};
use super::lock;
use crate::cli::common::host;
use crate::cli::common::outcome::{Exit, Failure};

impl Destination {
    /// A file is replaced in one step. A symbolic link stays, and its target is replaced.
    pub fn save(&self, pieces: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<(), Failure> {
        let saved = match self {
            Self::Nowhere => Ok(()),
            Self::Stdout => write_all(host::stdout(|| io::stdout().lock()), pieces),
            Self::Stream(path) => {
                File::options().write(true).open(path).and_then(|stream| write_all(stream, pieces))
            }
            Self::File(path) => replace(&follow_links(path), pieces),
        };
        match saved {
            // A reader that has gone away has all that it wants.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(cannot_write(self.path().unwrap_or(Path::new("to standard output")), &error))
            }
            _ => Ok(()),
        }
    }
}

fn replace(path: &Path, pieces: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<()> {
    let mut file = begin(folder_of(path))?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    write_all(file.as_file_mut(), pieces)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    // The new name must survive a crash too. Not every system can sync a folder.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A hidden file, locked so that no other run sweeps it away.
fn begin(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    // Unlike a temporary file's default, this gives the permissions of any new file.
    let create = |path: &Path| {
        let file = File::create_new(path)?;
        // This error has another name tried.
        if lock::hold(&file, path).unwrap_or(true) {
            Ok(file)
        } else {
            Err(io::ErrorKind::AlreadyExists.into())
        }
    };
    tempfile::Builder::new().prefix(lock::PREFIX).suffix(lock::PART_SUFFIX).make_in(folder, create)
}

/// Fails now, not after hours of search, if nothing can be saved at this path.
pub(crate) fn prepare(path: &Path) -> Result<(), Failure> {
    let target = follow_links(path);
    let names_a_folder =
        target.file_name().is_none() || target.as_os_str().as_encoded_bytes().ends_with(b"/");
    let tried = match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Err(error) if error.kind() != io::ErrorKind::NotFound || names_a_folder => Err(error),
        _ => begin(folder_of(&target)).map(drop),
    };
    tried.map_err(|error| cannot_write(path, &error))?;
    lock::sweep(folder_of(&target));
    lock::check_free(path)
}

fn write_all(stream: impl Write, pieces: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<()> {
    let mut stream = io::BufWriter::new(stream);
    pieces.into_iter().try_for_each(|piece| stream.write_all(piece.as_ref()))?;
    stream.flush()
}

pub(crate) fn cannot_write(target: &Path, error: &io::Error) -> Failure {
    Failure::new(Exit::Usage, "cannot-write", format!("cannot write {}: {error}", target.display()))
}
