//! The files that `e9f0336` wrote open whole. `I4-in-parts.txt` is its `I4-defence.txt`, cut up as it cuts
//! a large one, and its guide is gzipped only to be stored.

use std::fs::File;

use flate2::read::GzDecoder;
use serde_json::json;

use crate::common::Desk;
use crate::desk;

const MAKER: &str = "--shape L5 --board 6 --max-moves 7";
const BREAKER: &str = "--shape I4 --board 5 --for breaker";

/// A figure that `verify` gives for a well-formed file, whatever the verdict.
fn figure(desk: &Desk, arguments: &str, key: &str) -> u64 {
    let (_, verdict) = desk.run(&format!("verify {arguments}"));
    verdict[key].as_u64().unwrap_or_else(|| panic!("{arguments}: {verdict}"))
}

fn failures(desk: &Desk, name: &str) -> Vec<String> {
    desk.read(name).lines().filter(|line| line.starts_with("# failed:")).map(str::to_owned).collect()
}

/// Runs a line of a job file as `job.sh` does. Its cells are separated by `;`, which `Desk` makes a space.
fn run_job(desk: &Desk, line: &str, from: &str, checkpoint: &str) -> (i32, serde_json::Value) {
    desk.run(&format!("prove {line} --nodes 100 --threads 1 --from %{from} --checkpoint %{checkpoint}"))
}

#[test]
fn cards_keep_their_placement_and_their_declared_sets() {
    let desk = desk();
    let placed = desk.succeed("verify %L4-placed.txt --shape L4 --maker-stones=-40,5000 --max-moves 3");
    assert_eq!(placed["placement"], json!({"symmetry": 0, "shift": [-42, 5000]}));
    assert_eq!(placed["move"], json!([-41, 5000]));
    let declared = desk.succeed("verify %S4-v1.txt --shape S4 --board 3");
    assert_eq!((&declared["format"], &declared["height"]), (&json!("cards-txt-v1"), &json!(5)));
}

#[test]
fn a_defence_is_the_same_plain_gzipped_and_in_parts() {
    let desk = desk();
    for name in ["I4-defence.txt", "I4-defence.txt.gz", "I4-in-parts.txt"] {
        let verdict = desk.succeed(&format!("verify %{name} {BREAKER}"));
        assert_eq!((&verdict["winner"], &verdict["nodes"]), (&json!("breaker"), &json!(14)), "{name}");
        desk.succeed(&format!("diff %{name} %I4-defence.txt --shape I4"));
    }
    desk.write("I4-part-1.txt", &(desk.read("I4-part-1.txt") + "\n"));
    desk.fail(&format!("verify %I4-in-parts.txt {BREAKER}"), 1, "wrong-hash");
}

#[test]
fn defences_keep_their_plane_and_their_first_reply() {
    let desk = desk();
    let plane = desk.succeed("verify %I4-plane.txt --shape I4 --min-moves 5");
    assert_eq!((&plane["survives"], &plane["board"]), (&json!(4), &json!(null)));
    desk.fail("verify %I4-plane.txt --shape I4 --min-moves 6", 1, "too-few-moves");
    let stones =
        desk.succeed(&format!("verify %I4-stones.txt {BREAKER} --maker-stones 2,2 --to-move breaker"));
    assert_eq!((&stones["verdict"], &stones["move"]), (&json!("holds"), &json!([1, 2])));
}

#[test]
fn makers_round_goes_on_with_its_cards_and_failures() {
    let desk = desk();
    let size = || figure(&desk, "%L5-rounds.txt --shape L5", "combinations");
    let (stored, failed) = (size(), failures(&desk, "L5-rounds.txt"));
    assert_eq!(failed.len(), 3);

    for (number, line) in desk.read("L5-jobs.txt").lines().enumerate() {
        let (code, report) = run_job(&desk, line, "L5-rounds.txt", &number.to_string());
        assert!(matches!(code, 0 | 3) && desk.has(&number.to_string()), "{line}: {report}");
    }
    let merge = "--from %0 %1 %2 --checkpoint %L5-rounds.txt --jobs %L5-jobs.txt";
    desk.fail(&format!("prove {MAKER} --threads 1 --nodes 1 {merge}"), 3, "out-of-nodes");
    let kept = failures(&desk, "L5-rounds.txt");
    assert!(size() >= stored && failed.iter().all(|line| kept.contains(line)), "{kept:?}");

    // The job of the stored round that succeeded.
    let won = "--shape L5 --board 6 --maker-stones 2,2 --breaker-stones 2,3 --max-moves 6";
    assert_eq!(desk.succeed(&format!("prove {won} --threads 1 --from %L5-rounds.txt"))["nodes"], 1);
}

#[test]
fn breakers_round_goes_on_to_a_proof() {
    let desk = desk();
    for (number, line) in desk.read("I4-breaker-jobs.txt").lines().enumerate() {
        let (code, report) = run_job(&desk, line, "I4-unfinished-nodes.txt", &number.to_string());
        assert_eq!(code, 0, "{line}: {report}");
    }
    let merge = "--from %0 %1 --checkpoint %I4-unfinished-nodes.txt --jobs %I4-breaker-jobs.txt";
    desk.succeed(&format!("prove {BREAKER} --threads 1 {merge}"));
    assert_eq!(desk.read("I4-breaker-jobs.txt"), "");
}

#[test]
fn breakers_checkpoints_are_resumed_whole() {
    let desk = desk();
    let positions = |flags: &str| {
        desk.succeed(&format!("prove {BREAKER} --threads 1{flags}"))["positions"].as_u64().unwrap()
    };
    for (name, nodes, most_positions) in
        [("I4-nodes.txt", 33, 0), ("I4-unfinished-nodes.txt", 7, positions("") - 1)]
    {
        let size = || figure(&desk, &format!("%{name} {BREAKER}"), "nodes");
        assert_eq!(size(), nodes);
        assert!(positions(&format!(" --checkpoint %{name}")) <= most_positions, "{name}");
        assert!(size() >= nodes, "{name}");
        desk.succeed(&format!("verify %{name} {BREAKER}"));
    }
}

#[test]
fn breakers_failures_travel_to_the_merged_checkpoint() {
    let desk = desk();
    desk.run(
        "prove --for breaker --shape L5 --board 6 --nodes 1 --from %L5-failed-nodes.txt --checkpoint %all",
    );
    assert_eq!(failures(&desk, "all"), ["# failed: 0 494 --as-job --for=breaker --shape=L5 --board=6x6"]);
}

#[test]
fn both_checkpoints_of_solve_are_resumed_whole() {
    let desk = desk();
    let solution =
        desk.succeed("solve --shape N5 --board 5 --threads 1 --nodes 100 --checkpoint %N5-solve.txt");
    assert_eq!((&solution["at_least"], &solution["at_most"]), (&json!(6), &json!(6)));
    let cards = desk.succeed("verify %N5-solve.txt --shape N5 --board 5 --max-moves 6");
    let nodes = desk.succeed("verify %N5-solve.txt.defence --shape N5 --board 5 --min-moves 6");
    assert!(cards["combinations"].as_u64() >= Some(21) && nodes["nodes"].as_u64() >= Some(7));
}

#[test]
fn guides_of_both_versions_steer_the_search() {
    let desk = desk();
    let mut packed = GzDecoder::new(File::open(desk.path("L4-v2.guide.gz")).unwrap());
    std::io::copy(&mut packed, &mut File::create(desk.path("L4-v2.guide")).unwrap()).unwrap();
    assert!(desk.read("L4-v2.guide").starts_with("snaky-guide-v2 #../###\n"));

    let nodes = |flags: &str| {
        desk.succeed(&format!("prove --shape L4 --max-moves 4 --threads 1{flags}"))["nodes"].clone()
    };
    let built_in = nodes("");
    assert_ne!(nodes(" --guide %L4.guide"), built_in);
    assert_ne!(nodes(" --guide %L4-v2.guide"), built_in);
}
