//! The commands of the manual's tutorial print what it says.

use std::path::Path;
use std::process::Command;

use crate::common::{self, Desk};

#[test]
#[ignore = "needs Lean and the published files"]
fn the_tutorial_ends_in_a_theorem_that_lean_accepts() {
    let (desk, programs) = (Desk::new(), Path::new(env!("CARGO_BIN_EXE_snaky")).parent().unwrap());
    std::fs::write(desk.path("snaky-21.txt"), common::published("snaky-21.txt")).unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut printed = String::new();
    for block in include_str!("../../docs/tutorial.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", script) => {
                let mut shell = Command::new("sh");
                let output = shell
                    .args(["-ec", script])
                    .current_dir(desk.0.path())
                    .env("PATH", &path)
                    .output()
                    .unwrap();
                assert!(output.status.success(), "{script}{output:?}");
                printed = String::from_utf8(output.stdout).unwrap();
            }
            (_, expected) => assert!(printed.starts_with(expected.trim_end()), "{expected}{printed}"),
        }
    }
    assert!(printed.contains("depends on axioms") && !printed.contains("sorryAx"), "{printed}");
}
