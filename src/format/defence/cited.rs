//! Files that a defence cites by name and hash.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};

use super::limits::Budget;
use crate::format::diagnostics::excerpt::quoted;
use crate::format::diagnostics::limits::check_size;
use crate::format::{Code, Error, MAX_FILE_BYTES};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::format) struct Citation {
    pub name: String,
    /// In hexadecimal.
    pub sha256: String,
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Citation {
    /// Where the file is. Nothing outside the citing file's folder is ever opened.
    pub fn path(&self, folder: Option<&Path>) -> Result<PathBuf, Error> {
        let name = self.name.strip_prefix("./").unwrap_or(&self.name);
        let is_plain = matches!(Path::new(name).components().next(), Some(Component::Normal(_)));
        if !is_plain || name.contains(['/', '\\', ':', '\0']) {
            return Err(self.not_beside("is not the name of a file beside this one"));
        }
        folder.map(|folder| folder.join(name)).ok_or_else(|| {
            Error::malformed(
                Code::MissingPart,
                format!("{} is cited, and there is no folder to look in", quoted(name)),
            )
            .help("give the citing file by its path")
        })
    }

    /// The file's bytes, if they have the hash.
    pub fn open(&self, folder: Option<&Path>, budget: &Budget) -> Result<Vec<u8>, Error> {
        budget.file()?;
        let path = self.path(folder)?;
        let unreadable = |error: io::Error| {
            Error::malformed(
                Code::MissingPart,
                format!("cannot read the cited file `{}`: {error}", self.name),
            )
            .help("keep a defence's files together in one folder")
        };
        // Opening a FIFO would block, and a link could lead anywhere.
        let metadata = fs::symlink_metadata(&path).map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(self.not_beside("is a link, a folder or a device, and not a plain file"));
        }
        let length = metadata.len().min(MAX_FILE_BYTES as u64 + 1);
        check_size(length as usize).map_err(|error| self.blame(&error))?;
        let mut bytes = Vec::with_capacity(length as usize);
        File::open(&path).and_then(|file| file.take(length).read_to_end(&mut bytes)).map_err(unreadable)?;
        let found = sha256(&bytes);
        if found.eq_ignore_ascii_case(&self.sha256) {
            return Ok(bytes);
        }
        let message =
            format!("the cited file `{}` has the SHA-256 {found}, which is not the one cited", self.name);
        Err(Error::malformed(Code::WrongHash, message)
            .help("it may have been cut short, unpacked, or saved again by an editor"))
    }

    fn not_beside(&self, reason: &str) -> Error {
        Error::limit(Code::BadCitation, format!("the cited {} {reason}", quoted(&self.name)))
    }

    /// An error in the cited file, as one of the citing file. The place moves into the message.
    pub fn blame(&self, error: &Error) -> Error {
        let place = error.location().map(|place| format!(", line {}, column {}", place.line, place.column));
        let message = format!("in the cited file `{}`{}: {error}", self.name, place.unwrap_or_default());
        if error.is_limit() {
            Error::limit(error.kind(), message)
        } else {
            Error::malformed(error.kind(), message)
        }
    }
}
