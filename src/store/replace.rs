//! Replacing a file in one step, so that no reader and no crash ever meets half of it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::lock;
use super::paths::{folder_of, follow_links};
use crate::common::fault::Fault;

/// Writes a file's contents, which may be too large for memory.
pub(crate) type Writer<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Fails now, not after hours of search, if nothing can be saved at this path.
pub(crate) fn prepare(path: &Path) -> Result<(), Fault> {
    let target = follow_links(path);
    let names_a_folder =
        target.file_name().is_none() || target.as_os_str().as_encoded_bytes().ends_with(b"/");
    let tried = match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if old.permissions().readonly() => Err(read_only()),
        Err(error) if error.kind() != io::ErrorKind::NotFound || names_a_folder => Err(error),
        _ => begin(folder_of(&target)).map(drop),
    };
    tried.map_err(|error| Fault::cannot_write(path, &error))?;
    lock::sweep(folder_of(&target));
    lock::check_free(path)
}

/// With `keep`, the old file gets another name first, which is returned. The path must not be a link.
pub(super) fn replace(path: &Path, write: Writer, keep: bool) -> io::Result<Option<PathBuf>> {
    let mut file = begin(folder_of(path))?;
    match fs::metadata(path).map(|old| old.permissions()) {
        Ok(permissions) if permissions.readonly() => return Err(read_only()),
        Ok(permissions) => file.as_file().set_permissions(permissions)?,
        Err(_) => {}
    }
    write_all(file.as_file_mut(), write)?;
    file.as_file().sync_all()?;
    let copy = keep.then(|| keep_copy(path)).transpose()?;
    file.persist(path)?;
    // The new name must survive a crash too. Not every system can sync a folder.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(copy)
}

/// Gives a file the first free name of `NAME.~1~`, `NAME.~2~` and so on.
fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let names = (1_u64..).map(|number| path.with_added_extension(format!("~{number}~")));
    let copy =
        names.into_iter().find(|name| name.symlink_metadata().is_err()).expect("there is no last name");
    match fs::hard_link(path, &copy) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => keep_copy(path),
        // Not every file system has such links.
        Err(_) => fs::rename(path, &copy).map(|()| copy),
        Ok(()) => Ok(copy),
    }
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

pub(super) fn write_all(stream: &mut dyn Write, write: Writer) -> io::Result<()> {
    let mut stream = io::BufWriter::new(stream);
    write(&mut stream)?;
    stream.flush()
}

fn read_only() -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only")
}
