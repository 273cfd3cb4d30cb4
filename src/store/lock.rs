//! Locks on our own hidden files. The system ends a lock with its process, so a hidden file that can
//! be locked was left by a run that was killed.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::paths::{folder_of, follow_links, name_of};
use crate::common::fault::{Fault, Status};
use crate::format::sha256;

pub(super) const PREFIX: &str = ".snaky-";
pub(super) const PART_SUFFIX: &str = ".part";
const LOCK_SUFFIX: &str = ".lock";
/// A longer name would leave no room for the prefix and the suffix, so its hash stands for it.
const LONG_NAME: usize = 200;

/// Keeps other runs from a file. The file itself is replaced again and again, so the lock is beside it.
pub(crate) struct Lock {
    path: PathBuf,
    _held: File,
    /// Why nothing is locked after all, on a file system that has no locks.
    pub missing: Option<io::Error>,
}

impl Lock {
    pub fn on(file: &Path) -> Result<Self, Fault> {
        let path = lock_path(file);
        // The last holder may remove the file between its opening and its locking.
        for _ in 0..3 {
            let held = open(&path, true).map_err(|error| Fault::cannot_write(&path, &error))?;
            match hold(&held, &path) {
                Ok(false) => {}
                locked => return Ok(Self { path, _held: held, missing: locked.err() }),
            }
        }
        let message = format!("{} is the checkpoint of another run, which has not ended", file.display());
        Err(Fault::new(Status::Usage, "in-use", message))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays is swept away by a later run.
        let _ = fs::remove_file(&self.path);
    }
}

fn lock_path(file: &Path) -> PathBuf {
    let file = follow_links(file);
    let name = Some(name_of(&file)).filter(|name| name.len() < LONG_NAME);
    let name = name.unwrap_or_else(|| sha256(name_of(&file).as_bytes()));
    folder_of(&file).join(format!("{PREFIX}{name}{LOCK_SUFFIX}"))
}

/// Some systems lock only what is open for writing. Another user's file can at least be read.
fn open(path: &Path, create: bool) -> io::Result<File> {
    let writable = File::options().read(true).write(true).create(create).truncate(false).open(path);
    writable.or_else(|error| File::open(path).or(Err(error)))
}

/// Whether the file is now ours, and still at its path. The error is from a file system without locks.
pub(super) fn hold(file: &File, path: &Path) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?)),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Fails if another run has its checkpoint here.
pub(super) fn check_free(file: &Path) -> Result<(), Fault> {
    if lock_path(file).exists() { Lock::on(file).map(drop) } else { Ok(()) }
}

/// Removes what killed runs have left in a folder.
pub(super) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), name_of(&entry.path()));
        let is_ours =
            name.starts_with(PREFIX) && (name.ends_with(PART_SUFFIX) || name.ends_with(LOCK_SUFFIX));
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = open(&path, false)
            && hold(&file, &path).unwrap_or(false)
        {
            let _ = fs::remove_file(&path);
        }
    }
}
