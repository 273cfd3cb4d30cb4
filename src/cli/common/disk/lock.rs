//! Locks on our own hidden files. The system ends a lock with its process, so a hidden file that can
//! be locked was left by a run that was killed.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::cannot_write;
use super::identity::{Identity, folder_of, follow_links};
use crate::cli::common::outcome::{Exit, Failure};

pub(super) const PREFIX: &str = ".snaky-";
pub(super) const PART_SUFFIX: &str = ".part";
const LOCK_SUFFIX: &str = ".lock";

/// Keeps other runs from a file. The file itself is replaced again and again, so the lock is beside it.
pub(crate) struct Lock {
    path: PathBuf,
    _held: File,
}

impl Lock {
    pub fn on(file: &Path) -> Result<Self, Failure> {
        let path = lock_path(file);
        // The last holder may remove the file between its opening and its locking.
        for _ in 0..3 {
            let held = File::options()
                .create(true)
                .append(true)
                .open(&path)
                .map_err(|error| cannot_write(file, &error))?;
            if hold(&held, &path).unwrap_or(true) {
                return Ok(Self { path, _held: held });
            }
        }
        Err(in_use(file))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays is swept away by a later run.
        let _ = fs::remove_file(&self.path);
    }
}

fn lock_path(file: &Path) -> PathBuf {
    let (file, mut name) = (follow_links(file), OsString::from(PREFIX));
    name.extend([file.file_name().unwrap_or_default(), LOCK_SUFFIX.as_ref()]);
    folder_of(&file).join(name)
}

fn in_use(file: &Path) -> Failure {
    Failure::new(
        Exit::Usage,
        "in-use",
        format!("{} is the checkpoint of another run, which has not ended", file.display()),
    )
}

/// Whether the file is now ours, and still at its path. The error is from a file system without locks.
pub(super) fn hold(file: &File, path: &Path) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(fs::metadata(path).is_ok_and(|there| {
            file.metadata().is_ok_and(|ours| Identity::of_metadata(&ours) == Identity::of_metadata(&there))
        })),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Fails if another run has its checkpoint here.
pub(super) fn check_free(file: &Path) -> Result<(), Failure> {
    let path = lock_path(file);
    if path.exists() { Lock::on(file).map(drop) } else { Ok(()) }
}

/// Removes what killed runs have left in a folder.
pub(super) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let name = name.to_string_lossy();
        let is_ours =
            name.starts_with(PREFIX) && (name.ends_with(PART_SUFFIX) || name.ends_with(LOCK_SUFFIX));
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().append(true).open(&path)
            && hold(&file, &path).unwrap_or(false)
        {
            let _ = fs::remove_file(&path);
        }
    }
}
