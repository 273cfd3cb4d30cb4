//! The commands, as their users run them.

mod claims;
#[path = "../common/mod.rs"]
mod common;
mod diff;
mod explain;
mod figures;
mod files;
mod graph;
mod jobs;
mod lemmas;
mod pairings;
mod published;
mod reports;
mod shapes;
mod stream;
mod verify;

use serde_json::Value;

/// For the domino: a stone at (1,1), and then one to its right or to its left.
const PROOF: &str = "2 11 1:011 0:001\n";
/// The same without its second threat.
const ONE_THREAT: &str = "2 11 1:011\n";

struct Run {
    exit: i32,
    stdout: String,
    stderr: String,
}

/// Runs a command whose arguments stand apart by spaces. A `_` is a space within one.
fn run(command: &str, input: &str) -> Run {
    let arguments = command.split(' ').map(|argument| argument.replace('_', " "));
    finish(common::snaky().args(arguments).write_stdin(input))
}

fn finish(command: &mut assert_cmd::Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { exit: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Run {
    fn json(&self) -> Value {
        assert_eq!(self.stdout.lines().count(), 1, "{}{}", self.stdout, self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The exit code, with the error's code or else the verdict.
    fn outcome(&self) -> (i32, String) {
        let object = self.json();
        (self.exit, object["error"]["code"].as_str().or(object["verdict"].as_str()).unwrap().to_owned())
    }
}

#[track_caller]
fn assert_outcome(command: &str, input: &str, exit: i32, word: &str) {
    assert_eq!(run(&format!("{command} --json"), input).outcome(), (exit, word.to_owned()), "{command}");
}

/// Asserts that `actual` has each key of `expected`, with the same value.
#[track_caller]
fn assert_keys(actual: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(key), Some(value), "{key}");
    }
}

#[track_caller]
fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in\n{text}");
}
