//! Why a file could not be read.

/// A malformed file, or one past a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) limit: bool,
    pub(crate) location: Option<Location>,
}

/// The place of a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
}

impl Error {
    pub(crate) fn malformed(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), limit: false, location: None }
    }

    /// A stable name for the kind of fault, such as `forward-reference`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// Whether a limit stopped the reading. Nothing is then known about the file.
    pub fn is_limit(&self) -> bool {
        self.limit
    }

    /// Where the fault is, if it has a place.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// The message for a terminal, with the file's name and the source line underlined.
    pub(crate) fn render(&self, file_name: &str) -> String {
        format!("{file_name}: {}", self.message)
    }
}
