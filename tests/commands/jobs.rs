//! A search that is cut into jobs, run by GNU parallel as the manual says, and merged.

use crate::common::Desk;

/// Stands in for `snaky`. The first time that job 2 runs, it is killed when it has saved some work. No
/// more than 20 rounds are allowed.
const FAULTY: &str = r#"#!/bin/sh
    case "$*" in
        *--jobs*) echo >> rounds; test "$(wc -l < rounds)" -le 20 || exit 9 ;;
        *round/2.txt*)
            if mkdir killed 2>/dev/null; then "$SNAKY" $(echo "$*" | sed 's/--nodes [0-9]*/--nodes 1/'); kill -KILL $$; fi
            test "$(wc -l < rounds)" = 1 && test -s round/2.txt && touch repeated ;;
    esac
    exec "$SNAKY" "$@"
"#;

/// Runs the manual's script, and returns the rounds that it took. Runs of `nodes` do not get there alone.
#[cfg(unix)]
fn rounds_to_finish(question: &str, nodes: u32) -> usize {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    desk.write("snaky", FAULTY);
    std::fs::set_permissions(desk.path("snaky"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut script =
        std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cluster/rounds.sh"));
    script.args(question.split(' ')).current_dir(desk.0.path()).env("SNAKY", env!("CARGO_BIN_EXE_snaky"));
    script.env("PATH", format!("{}:{}", desk.path(""), std::env::var("PATH").unwrap()));
    script.env("CUT_FLAGS", format!("--threads 1 --nodes {nodes} --cut 24")).env("JOB_FLAGS", "--nodes 1000");
    let output = script.output().unwrap();
    assert!(output.status.success() && desk.has("repeated"), "{output:?}");
    assert_eq!(desk.read("jobs.txt"), "");
    desk.succeed(&format!("verify %proof.txt {question}"));

    let rounds = desk.read("rounds").len();
    for _ in 0..rounds {
        desk.fail(
            &format!("prove {question} --threads 1 --nodes {nodes} --checkpoint %alone"),
            3,
            "out-of-nodes",
        );
    }
    rounds
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn makers_rounds_get_past_the_jobs_that_fail() {
    assert!(rounds_to_finish("--shape I4 --board 6 --max-moves 6", 1000) > 2);
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn breakers_rounds_finish_the_defence() {
    assert!(rounds_to_finish("--for breaker --board 8", 60) > 1);
}

#[test]
fn a_job_that_breaker_loses_is_not_cut_again() {
    let desk = Desk::new();
    let cut =
        "prove --for breaker --shape L5 --board 6 --threads 1 --nodes 60 --checkpoint %all --jobs %jobs";
    desk.fail(cut, 3, "out-of-nodes");
    let first = desk.read("jobs").lines().next().unwrap().to_owned();
    desk.fail(&format!("prove {first} --from %all --checkpoint %job"), 3, "no-moves-left");
    desk.fail(&format!("{cut} --from %job"), 3, "out-of-nodes");
    assert!(desk.read("all").contains(&first) && !desk.read("jobs").contains(&first));
}

#[test]
fn a_job_keeps_only_what_is_new_and_merging_twice_adds_nothing() {
    for (question, nodes, key) in [
        ("--maker-stones 0,0 --breaker-stones 2,1 --max-moves 15", 3000, "combinations"),
        ("--for breaker --board 8", 100, "nodes"),
    ] {
        let desk = Desk::new();
        let size = |name: &str, flags: &str| {
            desk.run(&format!("prove {question} --threads 1 {flags} --checkpoint %{name}"));
            desk.run(&format!("verify %{name} {question}")).1[key].as_u64().unwrap()
        };
        size("all", &format!("--nodes {nodes}"));
        let whole = size("whole", "--nodes 20 --from %all");
        assert!(size("new", "--nodes 20 --from %all --as-job") < whole, "{question}");
        assert_eq!(size("twice", "--nodes 20 --from %all %all"), whole, "{question}");
    }
}

#[test]
fn jobs_need_a_checkpoint_and_for_breaker_a_board() {
    let desk = Desk::new();
    desk.fail("prove --shape L5 --jobs %jobs", 2, "usage");
    desk.fail("prove --for breaker --max-moves 6 --jobs %jobs --checkpoint %nodes", 2, "usage");
    desk.fail("prove --shape L5 --jobs %same --checkpoint %same", 2, "usage");
}
