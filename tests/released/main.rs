//! What was released keeps working. These tests use only the API, flags and keys of commits `3cb45f9`,
//! `ffa621b` and `e9f0336`, and `stored/` has files that those wrote. Add to them, and change one only
//! by an upgrade step of `CHANGELOG.md`.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod json;
mod library;
#[cfg(unix)]
mod manual;

use common::Desk;
use serde_json::Value;

/// A folder with a copy of each stored file.
fn desk() -> Desk {
    let desk = Desk::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/stored")).unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), desk.0.path().join(entry.file_name())).unwrap();
    }
    desk
}

#[test]
fn stored_files_open() {
    let desk = desk();
    desk.succeed("verify %L5.txt --shape L5 --board 6 --max-moves 7");
    desk.succeed("verify %O4-pairing.txt --shape O4 --for breaker");
    desk.succeed("verify %I4-position.txt --shape I4 --maker-stones 0,0;1,0 --any-placement");
    desk.succeed("prove --shape L4 --max-moves 4 --guide %L4.guide");
    desk.succeed("train --shape L4 --guide %L4.guide --time 0.01 --seed 1 -o %L4.guide");
}

#[test]
#[ignore = "slow"]
fn stored_checkpoints_are_resumed_whole_and_only_for_their_shape() {
    let desk = desk();
    for name in ["L5-checkpoint.txt", "L5-unfinished-checkpoint.txt"] {
        let before = desk.read(name);
        desk.fail(&format!("prove --shape Y5 --max-moves 6 --checkpoint %{name}"), 2, "other-checkpoint");
        assert_eq!(desk.read(name), before);
        let size = || desk.run(&format!("verify %{name} --shape L5")).1["combinations"].as_u64().unwrap();
        let (stored, found) = (
            size(),
            desk.succeed(&format!(
                "prove --shape L5 --board 6 --max-moves 7 --threads 1 --checkpoint %{name}"
            )),
        );
        assert!(size() >= stored && (found["nodes"] == 1 || name.contains("unfinished")));
    }
}

#[test]
fn each_command_keeps_its_flags_and_keys() {
    let desk = desk();
    let verdict = "file verdict winner shape format sha256 published cards combinations references reply_classes card height envelope_cells board requirement";
    for (line, keys) in [
        ("verify %L5.txt --shape L5 --format cards --max-moves 7 --board 6x6", verdict),
        ("verify @O4", "file verdict winner period dominoes escape"),
        ("table @L5 --card 5 --free-cells --as csv -o %out", "file card pivot rows"),
        ("show @L5 --all --as svg -o %out", "file cards"),
        ("show @O4", "file period pairs escape"),
        ("play @L5 --replies 0,0 --board plane", "file board maker breaker won copy steps"),
        (
            "stress @L5 --breaker random,exhaustive --games 9 --seed 1 --board envelope --threads 3 --max-states 99 --max-lines 9",
            "file winner board seed runs",
        ),
        ("explore @L5 -o %out", "file output bytes sha256"),
        ("convert @S4 --to cards-txt-v1 --board 4", "to output text height"),
        ("convert @S4 --to lean -o %out", "to output height"),
        (
            "prove --shape L5 --from @L5 --goals @L5 --max-moves 7 --time 99 --memory 1 --threads 1 --seed 1",
            "nodes seconds certificate height",
        ),
        ("minimize @L5 --time 0.1 --max-moves 8 --seed 1", "certificate height combinations"),
        ("classify --shape L5 --as svg -o %out", "shapes"),
        ("list", "certificates"),
    ] {
        let object: Value = desk.succeed(line);
        assert!(keys.split(' ').all(|key| object.get(key).is_some()), "{line}: {object}");
    }
    for bounds in [
        "@best --max-moves 15",
        "@15x15 --max-moves 16 --board 15",
        "@shortest --max-moves 21",
        "@smallest --board 14",
    ] {
        desk.succeed(&format!("verify {bounds}"));
    }
}

#[test]
fn stored_defences_open_and_their_checkpoints_are_resumed() {
    let desk = desk();
    let question = "--shape L5 --board 6 --min-moves 7";
    assert_eq!(desk.succeed(&format!("verify %L5-defence.txt.gz {question}"))["survives"], 6);
    let search = "prove --for breaker --shape L5 --board 6 --max-moves 6 --checkpoint %L5-nodes.txt";
    assert_eq!(desk.succeed(search)["positions"], 0);
    let solution = desk.succeed("solve --shape S4 --board 3 --to-move maker --each-move --nodes 99999");
    let keys = "winner at_least at_most exact move moves shape board to_move nodes seconds";
    assert!(keys.split(' ').all(|key| solution.get(key).is_some()), "{solution}");
}
