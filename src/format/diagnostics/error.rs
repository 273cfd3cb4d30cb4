//! Why a file could not be read or written.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::excerpt::{Excerpt, harmless};
use crate::certificate::{Format, offset_in};
use crate::format::Code;

pub(crate) const SAVE_AS_UTF_8: &str = "save the file as UTF-8";

/// A malformed file, one past a limit, or a certificate that a format cannot express.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    code: Code,
    message: String,
    help: Option<String>,
    limit: bool,
    format: Option<Format>,
    place: Option<(Location, Excerpt)>,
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
    #[cold]
    pub(crate) fn malformed(code: Code, message: impl Into<String>) -> Self {
        let message = harmless(&message.into());
        Self(Box::new(Details { code, message, help: None, limit: false, format: None, place: None }))
    }

    #[cold]
    pub(crate) fn limit(code: Code, message: impl Into<String>) -> Self {
        let mut error = Self::malformed(code, message);
        error.0.limit = true;
        error
    }

    /// Underlines `part`, which must be a slice of the decoded `text`. An empty one marks a gap.
    #[cold]
    pub(crate) fn at(mut self, text: &str, part: &str) -> Self {
        let (before, after) = text.split_at(offset_in(text, part));
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        let location = Location { line, column: before.chars().count() + 1 };
        self.0.place = Some((location, Excerpt::new(before, after, part.chars().count())));
        // Whatever a reader expected there, the bytes that could not be decoded are the fault.
        if part.contains(char::REPLACEMENT_CHARACTER) && !self.0.limit {
            self.0.code = Code::BadEncoding;
            self.0.message = "found bytes that are not valid text".to_owned();
            self.0.help = Some(SAVE_AS_UTF_8.to_owned());
        }
        self
    }

    /// Adds the likely cause or the cure, in place of any earlier one.
    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        if self.0.code != Code::BadEncoding {
            self.0.help = Some(harmless(&help.into()));
        }
        self
    }

    pub(crate) fn read_as(mut self, format: Format) -> Self {
        self.0.format = Some(format);
        self
    }

    /// For an error in reading back what a writer made, whose lines the user never sees.
    pub(crate) fn in_output(self, format: Format) -> Self {
        let message = format!("the certificate cannot be written in {format}, where {}", self.0.message);
        Self(Box::new(Details { message, help: None, format: None, place: None, ..*self.0 }))
    }

    /// A stable name for the kind of fault, such as `forward-reference`.
    pub fn code(&self) -> &'static str {
        self.0.code.name()
    }

    pub(crate) fn kind(&self) -> Code {
        self.0.code
    }

    /// Whether a limit stopped the reading. Nothing is then known about the file.
    pub fn is_limit(&self) -> bool {
        self.0.limit
    }

    /// The format that the file was read as, if the reading got that far.
    pub fn format(&self) -> Option<Format> {
        self.0.format
    }

    /// Where the fault is, if it has a place.
    pub fn location(&self) -> Option<&Location> {
        self.0.place.as_ref().map(|(location, _)| location)
    }

    /// The message for a terminal, with the file's name and the source line underlined.
    pub fn render(&self, file_name: &str) -> String {
        let Details { code, message, help, format, place, .. } = &*self.0;
        let at =
            self.location().map(|Location { line, column }| format!(":{line}:{column}")).unwrap_or_default();
        let format = format.map(|format| format!(" (read as {format})")).unwrap_or_default();
        let source = place.iter().map(|(location, excerpt)| {
            Snippet::source(&excerpt.line)
                .line_start(location.line)
                .annotation(AnnotationKind::Primary.span(excerpt.fault.clone()))
        });
        let report = Level::ERROR
            .primary_title(message)
            .id(code.name())
            .element(Origin::path(format!("{}{at}{format}", harmless(file_name))))
            .elements(source)
            .elements(help.iter().map(|help| Level::HELP.message(help)));
        // The excerpt is a window on its line, so it has no origin of its own to announce.
        let text = Renderer::plain().render(&[report]);
        text.lines().filter(|line| line.trim() != ":::").collect::<Vec<_>>().join("\n")
    }
}

/// One line: the fault, and its likely cause if one is known.
impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.message)?;
        self.0.help.iter().try_for_each(|help| write!(formatter, "; {help}"))
    }
}

impl std::error::Error for Error {}
