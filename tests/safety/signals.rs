//! Every signal that a user or a cluster sends ends in a saved checkpoint.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use crate::checkpoints::SEARCHES;
use crate::*;

const SIGINT: i32 = 2;

/// Starts a search with the checkpoint `saved`, and waits until it has taken that. It has its handlers then.
fn searching(desk: &Desk, signals: &str, search: &str) -> Child {
    let mut child = start(desk, &format!("exec env {signals} snaky {search} --threads 1 --checkpoint saved"));
    while !desk.has(".snaky-saved.lock") {
        assert_eq!(child.try_wait().unwrap(), None, "{search}");
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

fn signal(desk: &Desk, child: &Child, names: &str) {
    expect(desk, &format!("for name in {names}; do kill -$name {}; done", child.id()), &[0]);
}

#[test]
fn each_saves_and_exits_as_at_the_end_of_the_time() {
    let signals = ["TERM TERM", "HUP HUP", "USR1", "USR2", "XCPU", "USR1 TERM HUP"];
    for (search, names) in SEARCHES.into_iter().cycle().zip(signals) {
        let desk = desk();
        let child = searching(&desk, "--default-signal", search);
        signal(&desk, &child, names);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), hidden_files(&desk)), (Some(3), vec![]), "{search}, {names}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"), "{search}, {names}");
        assert!(desk.has("saved"), "{search}, {names}");
    }
}

#[test]
fn ctrl_c_saves_and_then_ends_the_process_by_that_signal() {
    let desk = desk();
    let mut child = searching(&desk, "--default-signal", SEARCHES[0]);
    for second in ["prove --max-moves 12 --checkpoint ./saved", "table in --shape I3 -o saved"] {
        let refused = expect(&desk, &format!("snaky {second}"), &[2]);
        assert!(String::from_utf8_lossy(&refused.stderr).contains("another run"));
    }
    signal(&desk, &child, "INT");
    assert_eq!((child.wait().unwrap().signal(), desk.has("saved")), (Some(SIGINT), true));
}

#[test]
fn an_ignored_signal_stays_ignored_and_a_kill_leaves_no_lock() {
    let desk = desk();
    let mut child = searching(&desk, "--ignore-signal=HUP,INT,USR1", SEARCHES[0]);
    signal(&desk, &child, "HUP INT INT USR1");
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(child.try_wait().unwrap(), None);
    child.kill().and_then(|()| child.wait()).unwrap();
    expect(&desk, "snaky prove --max-moves 12 --nodes 1 --checkpoint saved", &[3]);
}
