//! What the integration tests and the benchmarks share.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

/// Shape, smallest board, and the fewest moves on it (Harries, 2026).
pub const WINNERS: [(&str, u32, u32); 10] = [
    ("domino", 2, 2),
    ("I3", 4, 3),
    ("V3", 3, 3),
    ("I4", 6, 6),
    ("L4", 4, 4),
    ("T4", 5, 4),
    ("S4", 3, 5),
    ("L5", 6, 7),
    ("Y5", 6, 6),
    ("N5", 5, 6),
];

/// Whether a built-in has too many strong cards for the slower tests. `benches/largest.rs` checks those.
pub fn is_among_the_largest(name: &str) -> bool {
    ["gomoku", "strong", "strong-19x19"].contains(&name)
}

/// The path of a published file: in `$SNAKY_PUBLISHED`, or else in `../shared/published`.
pub fn published_path(name: &str) -> PathBuf {
    let default = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/published");
    std::env::var_os("SNAKY_PUBLISHED").map_or_else(default, PathBuf::from).join(name)
}

pub fn published(name: &str) -> Vec<u8> {
    let path = published_path(name);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn snaky() -> assert_cmd::Command {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_snaky"))
}

/// Runs `snaky ARGS --json`, and returns the exit code and the one object that it prints.
pub fn json(args: &[&str]) -> (i32, serde_json::Value) {
    let output = snaky().args(args).arg("--json").output().unwrap();
    let value = serde_json::from_slice(&output.stdout).unwrap_or_else(|error| panic!("{error}: {output:?}"));
    (output.status.code().unwrap(), value)
}

/// A folder for the files that a command line names as `%name`.
pub struct Desk(pub TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// In `line`, a `;` stands for a space within an argument.
    pub fn run(&self, line: &str) -> (i32, Value) {
        let argument =
            |word: &str| word.strip_prefix('%').map_or(word.replace(';', " "), |name| self.path(name));
        let arguments: Vec<String> = line.split(' ').map(argument).collect();
        json(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
    }

    pub fn succeed(&self, line: &str) -> Value {
        let (code, value) = self.run(line);
        assert_eq!(code, 0, "{line}: {value}");
        value
    }

    pub fn fail(&self, line: &str, exit: i32, error: &str) -> Value {
        let (code, value) = self.run(line);
        assert_eq!((code, value["error"]["code"].as_str()), (exit, Some(error)), "{line}: {value}");
        value
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }
}
