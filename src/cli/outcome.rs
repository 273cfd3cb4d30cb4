//! How a command ends: its exit code, and its error as text and as JSON.

use serde_json::{Value, json};

use super::output;
use crate::format::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Success = 0,
    Rejected = 1,
    Usage = 2,
    Limit = 3,
}

pub(super) type Outcome = Result<Exit, Failure>;

/// An error that ends a command.
#[derive(Debug)]
pub(super) struct Failure {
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
        let json = json!({"verdict": verdict, "error": {"code": code, "message": message, "line": null, "column": null}});
        Self { exit, text: format!("error: {message}"), json }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Exit::Usage, "usage", message)
    }

    pub fn in_file(name: &str, error: &Error) -> Self {
        let exit = if error.is_limit() { Exit::Limit } else { Exit::Rejected };
        let mut failure =
            Self { text: error.render(name), ..Self::new(exit, error.code(), error.to_string()) };
        if let Some(location) = error.location() {
            failure.json["error"]["line"] = location.line.into();
            failure.json["error"]["column"] = location.column.into();
        }
        failure
    }

    pub fn report(&self, json: bool) -> Exit {
        output::note(&self.text);
        if json {
            // The exit code already tells of a failure, so a second one adds nothing.
            let _ = output::print_json(&self.json);
        }
        self.exit
    }
}
