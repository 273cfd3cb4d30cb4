//! How a command ends: its exit code, and its error as text and as JSON.

use serde_json::{Value, json};

use crate::format::{Error, harmless};
use crate::report::text::BAD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Success = 0,
    Rejected = 1,
    Usage = 2,
    Limit = 3,
}

impl Exit {
    /// The exit code of a run over several files.
    pub fn worst(exits: &[Self]) -> Self {
        let by_rank = [Self::Usage, Self::Rejected, Self::Limit];
        by_rank.into_iter().find(|exit| exits.contains(exit)).unwrap_or(Self::Success)
    }
}

pub(crate) type Outcome = Result<Exit, Failure>;

/// An error that ends a command.
#[derive(Debug)]
pub(crate) struct Failure {
    pub exit: Exit,
    /// For standard error.
    pub text: String,
    /// For standard output, under `--json`.
    pub json: Value,
}

impl Failure {
    pub fn new(exit: Exit, code: &str, message: impl Into<String>) -> Self {
        let message = message.into();
        let verdict = if exit == Exit::Limit { "limit" } else { "rejected" };
        let error = json!({"code": code, "message": message, "line": null, "column": null});
        let lines: Vec<String> = message.split('\n').map(harmless).collect();
        let text = format!("{BAD}error{BAD:#}: {}", lines.join("\n"));
        Self { exit, text, json: json!({"verdict": verdict, "error": error}) }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Exit::Usage, "usage", message)
    }

    pub fn in_file(name: &str, error: &Error) -> Self {
        let exit = if error.is_limit() { Exit::Limit } else { Exit::Rejected };
        let text = error.render(&label(name));
        let mut failure = Self { text, ..Self::new(exit, error.code(), error.to_string()) };
        if let Some(location) = error.location() {
            failure.json["error"]["line"] = location.line.into();
            failure.json["error"]["column"] = location.column.into();
        }
        if let Some(format) = error.format() {
            failure.json["format"] = json!(format);
        }
        failure.about(name)
    }

    /// Says in the JSON object which file failed.
    pub fn about(mut self, name: &str) -> Self {
        if let Some(object) = self.json.as_object_mut() {
            object.shift_insert(0, "file".to_owned(), name.into());
        }
        self
    }

    /// Adds keys to the JSON object.
    pub fn with(mut self, keys: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        keys.into_iter().for_each(|(key, value)| self.json[key] = value);
        self
    }

    /// The cause, without `error:`.
    pub fn message(&self) -> String {
        harmless(self.json["error"]["message"].as_str().unwrap_or_default())
    }
}

/// How messages name a `FILE` argument.
pub(crate) fn label(name: &str) -> String {
    if name == "-" { "<stdin>".to_owned() } else { harmless(name) }
}
