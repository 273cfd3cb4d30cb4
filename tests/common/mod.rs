//! What the integration tests and the benchmarks share.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::path::PathBuf;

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
