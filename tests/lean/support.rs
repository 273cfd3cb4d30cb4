//! Exporting, and running Lean on the result.

use std::process::Command;

use crate::common;

pub fn export(args: &[&str], input: &[u8]) -> String {
    let output =
        common::snaky().arg("convert").args(args).args(["--to", "lean"]).write_stdin(input).output().unwrap();
    assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Lean's exit code and everything that it prints.
pub fn lean(source: &str) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Snaky.lean"), source).unwrap();
    // The tests run side by side, so each Lean has one thread, on which it is faster to take proofs in turn.
    let mut command = Command::new("lean");
    command.args(["-j1", "-DElab.async=false", "Snaky.lean"]).current_dir(&folder);
    let output = command.output().expect("`lean` is on PATH");
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Lean prints the standard axioms for just these theorems, and nothing else.
pub fn assert_proves(source: &str, theorems: &[&str]) {
    assert_plain(source);
    let line = |name| format!("'{name}' depends on axioms: [propext, Classical.choice, Quot.sound]\n");
    assert_eq!(lean(source), (Some(0), theorems.iter().map(line).collect()), "{}", opening(source));
}

/// The checker, run in the kernel, is what says no, and no theorem stands.
pub fn assert_refused(source: &str, check: &str) {
    let (code, output) = lean(source);
    assert_eq!(code, Some(1), "{output}");
    assert!(output.contains(check) && output.matches(": error").count() == 1, "{output}");
    assert_eq!(output.matches("sorryAx").count(), source.matches("#print axioms").count(), "{output}");
}

/// Nothing in the file could lead around the kernel, or change what its statements mean.
pub fn assert_plain(source: &str) {
    let banned = "sorry native native_decide axiom import set_option unsafe macro elab instance notation";
    for word in source.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
        assert!(!banned.split(' ').any(|banned| banned == word), "{word}");
    }
}

/// All that a reader has to audit.
pub fn opening(source: &str) -> &str {
    source.split_once("/-! ## Numbers").unwrap().0
}

/// The audited part has these lines.
pub fn assert_says(source: &str, lines: &[&str]) {
    for line in lines {
        assert!(opening(source).contains(&format!("{line}\n")), "no {line} in {}", opening(source));
    }
}

pub fn replace(source: &str, old: &str, new: &str) -> String {
    assert!(source.contains(old), "no {old} in the export");
    source.replace(old, new)
}
