//! The claim comes from the command line, and never from the file.

use serde_json::json;

use crate::common::Desk;
use crate::*;

#[test]
fn no_file_chooses_its_own_player_or_board() {
    let (idle, tiny, bricks) =
        ("defence 17 17\n0 0/\n", "defence 1 1\n0\n", "pairing 2 2\n0,0 1,0\n1,1 2,1\n");
    for (flags, file, code, winner) in [
        ("", idle, "breaker-wins", None),
        (" --board 17", idle, "breaker-wins", None),
        (" --board 17 --for breaker", idle, "too-few-moves", None),
        ("", tiny, "breaker-wins", None),
        (" --for breaker", tiny, "board-too-large", None),
        (" --for breaker --board plane", tiny, "board-too-large", None),
        (" --min-moves 2", tiny, "board-too-large", None),
        (" --board 1", tiny, "breaker-wins", Some("breaker")),
        (" --shape O4", bricks, "breaker-wins", Some("breaker")),
        (" --shape domino --board 2", PROOF, "board-too-small", None),
        (" --shape domino --max-moves 1", PROOF, "too-many-moves", Some("maker")),
    ] {
        let rejected = run(&format!("verify - --json{flags}"), file);
        assert_eq!(rejected.outcome(), (1, code.to_owned()), "{flags}");
        assert_keys(&rejected.json(), json!({"verdict": "rejected", "winner": winner}));
    }
    assert_outcome("verify - --for breaker --board 1", tiny, 0, "verified");
    assert_outcome("verify - --shape O4 --min-moves 99", bricks, 0, "verified");
}

#[test]
fn a_built_in_name_brings_its_question_and_a_flag_replaces_its_part() {
    for (flags, exit, word) in [
        ("@I4-5x5", 0, "verified"),
        ("@I4-5x5 --for breaker", 0, "verified"),
        ("@I4-5x5 --board 4", 0, "verified"),
        ("@I4-5x5 --board plane", 1, "board-too-large"),
        ("@I4-5x5 --max-moves 9", 1, "breaker-wins"),
        ("@I4-plane-5", 0, "verified"),
        ("@I4-plane-5 --min-moves 7", 1, "too-few-moves"),
        ("@I4 --breaker-stones 90,90", 0, "holds"),
        ("@four-in-a-row", 0, "holds"),
        ("@four-in-a-row --extra-breaker-stones 4", 1, "unanswered-stones"),
    ] {
        assert_outcome(&format!("verify {flags}"), "", exit, word);
    }
}

/// Runs the command that follows `lead` in a report, as a shell would.
#[track_caller]
fn assert_suggestion_passes(desk: &Desk, report: &Run, lead: &str) {
    let text = format!("{}{}", report.stdout, report.stderr);
    let lines: Vec<_> = text.lines().filter_map(|line| Some(line.split_once(lead)?.1)).collect();
    assert!(!lines.is_empty(), "{text}");
    for line in lines {
        let words = shlex::split(line).unwrap();
        assert!(!line.replace("'my; file'", "").contains(';') && words[..2] == ["snaky", "verify"], "{line}");
        assert_eq!(finish(common::snaky().current_dir(&desk.0).args(&words[1..])).exit, 0, "{line}");
    }
}

#[test]
fn a_search_and_a_rejection_both_give_a_command_that_passes() {
    for search in [
        "prove --shape L4 --max-moves 4 -o",
        "prove --shape .#/##/.# --board 5 --max-moves 4 -o",
        "prove --shape I3 --maker-stones=-7,-7 --max-moves 2 -o",
        "prove --shape O4 -o",
        "prove --for breaker --shape I4 --max-moves 4 -o",
        "prove --for breaker --shape I4 --board 5 --maker-stones 2,2 --to-move breaker -o",
        "solve --shape T4 --board 4 --breaker-proof",
    ] {
        let desk = Desk::new();
        let snaky =
            |line: &str| finish(common::snaky().current_dir(&desk.0).args(line.split(' ')).arg("my; file"));
        assert_suggestion_passes(&desk, &snaky(search), "To check it again: ");
        let rejected = snaky("verify");
        assert_eq!(rejected.exit, 1, "{search}");
        assert_suggestion_passes(&desk, &rejected, "That passes: ");
    }
}

#[test]
fn a_pairing_that_refutes_a_search_is_reported_whole_and_fails_only_a_job() {
    let refuted = run("prove --shape O4 --max-moves 5 --json", "");
    assert_eq!(refuted.outcome(), (1, "breaker-wins".to_owned()));
    assert_keys(&refuted.json(), json!({"winner": "breaker", "period": [2, 2]}));
    let desk = Desk::new();
    let (exit, _) = desk.run("prove --shape O4 --max-moves 5 --nodes 50 --as-job --checkpoint %job");
    assert_eq!((exit, desk.read("job").contains("# failed:")), (3, true));
}

#[test]
fn the_move_is_on_the_board_that_was_asked_about() {
    for board in ["3x1", "1x3"] {
        // This card lies from (0,1) to (2,1).
        let flags = format!("- --shape domino --board {board} --json");
        let claimed = run(&format!("play {flags} --replies="), PROOF).json()["maker"][0].clone();
        let expected = if board == "3x1" { json!([1, 0]) } else { json!([0, 1]) };
        assert_eq!([&run(&format!("verify {flags}"), PROOF).json()["move"], &claimed], [&expected; 2]);
    }
}

#[test]
fn a_table_says_all_that_its_card_requires() {
    // These envelopes have two cells in common, and the children need one more.
    let overlapping = run("table - --shape I3", "3 00 0:022 0:032\n").stdout;
    assert_says(
        &overlapping,
        "have 2 cells in common. With what its children need, the card requires 3 cells",
    );
    let apart = run("table - --shape I3", "3 22 0:022 2:002\n").stdout;
    assert_says(&apart, "No cell is in every envelope, but for its children the card requires 4 cells");
}
