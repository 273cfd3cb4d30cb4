//! The page in real browsers. The tests themselves are the scripts in `tests/browser/`.

mod common;

use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs Chromium, Firefox, Node.js, `npm ci` in tests/browser, and the published files"]
fn the_page_works_in_browsers() {
    let status = Command::new("npm")
        .args(["test", "--silent"])
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/browser"))
        .env("SNAKY_PROGRAM", env!("CARGO_BIN_EXE_snaky"))
        .env("SNAKY_PUBLISHED", std::path::absolute(common::published_path("")).unwrap())
        .status()
        .expect("npm is on PATH");
    assert!(status.success(), "the browser tests failed: their report is above");
}
