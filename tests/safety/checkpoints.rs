//! Checkpoints, and signals, in each command that has them.

use std::time::Duration;

use crate::*;

/// None of these ends by itself.
const SEARCHES: [&str; 3] =
    ["prove --max-moves 12", "prove --for breaker --board 12", "solve --board 12 --time 999"];

/// Starts a search with the checkpoint `saved`, and waits until it has its handlers and has run a moment.
fn searching(desk: &Desk, signals: &str, search: &str) -> Child {
    let child = start(desk, &format!("exec env {signals} snaky {search} --threads 1 --checkpoint saved"));
    while !desk.has(".snaky-saved.lock") || !catches_sigterm(&child) {
        std::thread::sleep(Duration::from_millis(10));
    }
    std::thread::sleep(Duration::from_millis(200));
    child
}

fn catches_sigterm(child: &Child) -> bool {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    assert!(!status.contains("zombie"), "the search has ended");
    status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigCgt:")?.trim(), 16).ok())
        .unwrap()
        >> 14
        & 1
        == 1
}

fn signal(desk: &Desk, child: &Child, name: &str) {
    expect(desk, &format!("kill -{name} {}", child.id()), &[0]);
}

#[test]
fn a_checkpoint_is_an_ordinary_file() {
    for (search, path) in SEARCHES
        .into_iter()
        .flat_map(|search| ["-", "/dev/stdout", "/dev/full", "pipe", "."].map(|path| (search, path)))
    {
        assert!(
            expect(&desk(), &format!("mkfifo pipe; snaky {search} --checkpoint {path}"), &[2])
                .stdout
                .is_empty()
        );
    }
}

#[test]
fn it_is_locked_while_in_use_and_a_signal_ends_the_run_cleanly() {
    for (search, name) in SEARCHES.into_iter().zip(["INT", "TERM", "HUP"]) {
        let desk = desk();
        let child = searching(&desk, "--default-signal=HUP", search);
        for second in [format!("{search} --checkpoint ./saved"), "table in --shape I3 -o saved".to_owned()] {
            assert!(
                String::from_utf8_lossy(&expect(&desk, &format!("snaky {second}"), &[2]).stderr)
                    .contains("another run")
            );
        }
        signal(&desk, &child, name);
        assert_eq!(
            (child.wait_with_output().unwrap().status.code(), hidden_files(&desk)),
            (Some(3), vec![]),
            "{search}"
        );
    }
}

#[test]
fn an_ignored_hang_up_stays_ignored_and_a_kill_leaves_no_lock() {
    let desk = desk();
    let mut child = searching(&desk, "--ignore-signal=HUP", SEARCHES[0]);
    signal(&desk, &child, "HUP");
    std::thread::sleep(Duration::from_millis(500));
    assert!(child.try_wait().unwrap().is_none());
    child.kill().and_then(|()| child.wait()).unwrap();
    expect(&desk, "snaky prove --max-moves 12 --nodes 1 --checkpoint saved", &[3]);
}

#[test]
fn it_knows_its_shape() {
    for search in ["prove --max-moves 7 --board 6", "prove --for breaker --board 5", "solve --board 6"] {
        let desk = desk();
        expect(&desk, &format!("snaky {search} --shape L5 --checkpoint saved"), &[0]);
        let before = desk.read("saved");
        expect(&desk, &format!("snaky {search} --shape Y5 --checkpoint saved"), &[2]);
        assert_eq!(desk.read("saved"), before);
    }
}

#[test]
fn a_proof_stays_one_and_the_format_of_other_files_does_not_matter() {
    let desk = desk();
    desk.write("saved", snaky::catalog::find("L5").unwrap().text());
    desk.write("rows", "000\n");
    for (flags, exit) in [
        ("--from saved --max-moves 5 --nodes 2000", 3),
        ("--maker-stones 0,0;1,0 --max-moves 7", 0),
        ("--format route25 --from rows --max-moves 7", 0),
    ] {
        expect(
            &desk,
            &format!("snaky prove --shape L5 {} --checkpoint saved", flags.replace(';', "\\;")),
            &[exit],
        );
        expect(&desk, "snaky verify saved --shape L5", &[0]);
    }
}

#[test]
fn one_that_cannot_be_saved_costs_no_proof() {
    let script = "trap '' XFSZ; ulimit -f 0; snaky prove --shape L5 --max-moves 7 --checkpoint saved --json";
    let report: serde_json::Value = serde_json::from_slice(&expect(&desk(), script, &[0]).stdout).unwrap();
    assert!(
        report["certificate"].is_string() && report["checkpoint_error"]["code"] == "cannot-write",
        "{report}"
    );
}
