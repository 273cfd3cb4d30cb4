//! Why something failed, as a stable code and a sentence, and how that ends a command.

use std::path::Path;
use std::{fmt, io};

use serde::Serialize;

use crate::certificate::Format;
use crate::format::{Error, harmless};

/// How a command ends. Its number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The claim is proved, no game was lost, or the result was written.
    Success = 0,
    /// A file is malformed, or does not prove the claim.
    Rejected = 1,
    /// An option is wrong, or a file cannot be read or written.
    Usage = 2,
    /// A limit was reached, and the question is still open.
    Limit = 3,
}

/// The cause of a failure. It serialises to the JSON key `error`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// A stable word, such as `cannot-write`.
    pub code: &'static str,
    /// The cause in words.
    pub message: String,
    /// The line of the file at fault, from 1.
    pub line: Option<usize>,
    /// The column, in characters from 1.
    pub column: Option<usize>,
    /// Never [`Status::Success`].
    #[serde(skip)]
    pub status: Status,
    #[serde(skip)]
    pub(crate) file: Box<FaultyFile>,
}

/// As much as is known of the file that a fault is about.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct FaultyFile {
    #[serde(rename = "file", skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    /// The message, with the line at fault underlined.
    #[serde(skip)]
    pub excerpt: Option<String>,
}

impl Fault {
    pub(crate) fn new(status: Status, code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), line: None, column: None, status, file: Box::default() }
    }

    /// A wrong option.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Status::Usage, "usage", message)
    }

    pub(crate) fn cannot_read(name: &str, error: &io::Error) -> Self {
        Self::new(Status::Usage, "cannot-read", format!("cannot read {}: {error}", label(name)))
    }

    pub(crate) fn cannot_write(target: &Path, error: &io::Error) -> Self {
        Self::new(Status::Usage, "cannot-write", format!("cannot write {}: {error}", target.display()))
    }

    /// A file is malformed, or past a limit.
    pub(crate) fn in_file(name: &str, error: &Error) -> Self {
        let status = if error.is_limit() { Status::Limit } else { Status::Rejected };
        let mut fault = Self::new(status, error.code(), error.to_string()).about(name);
        (fault.line, fault.column) = error.location().map(|place| (place.line, place.column)).unzip();
        (fault.file.format, fault.file.excerpt) = (error.format(), Some(error.render(&label(name))));
        fault
    }

    /// Says which file failed.
    pub(crate) fn about(mut self, name: &str) -> Self {
        self.file.name = Some(name.to_owned());
        self
    }
}

/// The message, without any character that would steer a terminal.
impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message.split('\n').map(harmless).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Fault {}

/// How messages name a file.
pub(crate) fn label(name: &str) -> String {
    if name == "-" { "<stdin>".to_owned() } else { harmless(name) }
}
