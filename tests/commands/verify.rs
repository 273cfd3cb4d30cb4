//! Claims, verdicts and explanations.

use serde_json::json;

use crate::*;

const VERIFY: &str = "verify - --shape domino";

#[test]
fn a_proof_gets_a_sentence_and_every_figure() {
    let text = run(VERIFY, PROOF);
    assert_eq!((text.exit, text.stderr.as_str()), (0, ""));
    assert_says(
        &text.stdout,
        "<stdin>: verified: Maker builds the domino within 2 moves from the empty board",
    );
    let expected = json!({
        "file": "-", "verdict": "verified", "winner": "maker", "format": "cards", "published": null,
        "cards": 3, "combinations": 1, "references": 2, "reply_classes": 3,
        "height": 2, "envelope_cells": 3, "board": [3, 1], "requirement": [],
    });
    assert_keys(&run(&format!("{VERIFY} --json"), PROOF).json(), expected);
}

#[test]
fn each_flag_tightens_the_claim_exactly() {
    let hash = run(&format!("{VERIFY} --json"), PROOF).json()["sha256"].as_str().unwrap().to_uppercase();
    for (flags, exit, word) in [
        ("--max-moves 2", 0, "verified"),
        ("--max-moves 1", 1, "too-many-moves"),
        ("--board 3", 0, "verified"),
        ("--board 1x3", 0, "verified"),
        ("--board 2", 1, "board-too-small"),
        ("--board 0", 2, "usage"),
        ("--board 4294967295", 2, "usage"),
        (&format!("--sha256 {hash}"), 0, "verified"),
        (&format!("--sha256 {}", "0".repeat(64)), 1, "wrong-hash"),
        ("--sha256 3fa1", 2, "usage"),
    ] {
        assert_outcome(&format!("{VERIFY} {flags}"), PROOF, exit, word);
    }
}

#[test]
fn the_right_hash_does_not_make_a_proof() {
    let hash = run(&format!("{VERIFY} --json"), ONE_THREAT).json()["sha256"].as_str().unwrap().to_owned();
    assert_outcome(&format!("{VERIFY} --sha256 {hash}"), ONE_THREAT, 1, "missing-stones");
}

#[test]
fn a_position_holds_and_is_never_verified() {
    for (flags, exit, word) in [
        ("--card 2", 0, "verified"),
        ("--card 3", 2, "no-such-card"),
        ("--card 1", 1, "missing-stones"),
        ("--card 1 --any-placement", 1, "no-placement"),
        ("--card 1 --maker-stones 0,0", 0, "holds"),
        ("--card 1 --maker-stones 1,0", 1, "missing-stones"),
        ("--card 1 --maker-stones 0,0 --breaker-stones -1,0", 0, "holds"),
        ("--card 1 --maker-stones 0,0 --breaker-stones 1,0", 1, "blocked-envelope"),
        ("--card 1 --maker-stones 0,0 --breaker-stones 0,0", 2, "usage"),
        ("--maker-stones 9,9", 0, "holds"),
        ("--breaker-stones 9,9", 0, "holds"),
        ("--breaker-stones 2,1", 0, "holds"),
        ("--breaker-stones 2,1 --card 2", 1, "blocked-envelope"),
        ("--breaker-stones 2,1 --any-placement", 0, "holds"),
        ("--breaker-stones 2,1 --any-placement --max-moves 1", 1, "too-many-moves"),
        ("--card 1 --maker-stones 1000000,0 --any-placement", 0, "holds"),
    ] {
        assert_outcome(&format!("{VERIFY} {flags}"), PROOF, exit, word);
    }
}

#[test]
fn any_placement_finds_the_one_way_out_and_reports_it() {
    let hemmed_in =
        format!("{VERIFY} --card 1 --any-placement --maker-stones 5,5 --breaker-stones 4,5_6,5_5,6");
    let expected =
        json!({"verdict": "holds", "requirement": [[5, 5]], "placement": {"symmetry": 3, "shift": [5, 5]}});
    assert_keys(&run(&format!("{hemmed_in} --json"), PROOF).json(), expected);
    assert_says(&run(&hemmed_in, PROOF).stdout, "(x, y) -> (y + 5, -x + 5)");
    assert_outcome(&format!("{hemmed_in}_5,4"), PROOF, 1, "no-placement");
}

#[test]
fn cells_are_read_as_people_type_them() {
    let command = |stones: &str| format!("{VERIFY} --card 1 --maker-stones {stones}");
    for stones in ["-1,-2_0,0", "(−1,_−2),_(0,_0)", "[[-1,-2],[0,0]]", "_+3,4;0,0_", "0,0\u{a0}0,0"] {
        assert_outcome(&command(stones), PROOF, 0, "holds");
    }
    for stones in ["0", "0_0", "0,0,1", "0,0x", "0.5,0", "a,b", "1000001,0", "0,-99999999999999999999"] {
        assert_outcome(&command(stones), PROOF, 2, "usage");
    }
}

#[test]
fn a_non_proof_is_drawn_and_beaten() {
    let file = format!("# One threat only.\n{ONE_THREAT}");
    let text = run(VERIFY, &file);
    assert_eq!(text.exit, 1);
    for part in [
        "rejected: card 2 still requires Maker to own (2,1) (line 2)",
        "1  + !\n",
        "leaves card 2 (line 2) without a child",
        "Breaker: (2,1)",
        "faults the certificate, not the theorem",
    ] {
        assert_says(&text.stdout, part);
    }
    assert!(!text.stdout.contains("verified"));
    let game = json!({"maker": [[1, 1]], "breaker": [[2, 1]], "card": 2, "line": 2});
    let expected = json!({"verdict": "rejected", "winner": null, "height": 2, "requirement": [[2, 1]], "refutation": game});
    assert_keys(&run(&format!("{VERIFY} --json"), &file).json(), expected);
}

#[test]
fn a_malformed_file_is_located() {
    let failed = run(&format!("{VERIFY} --json"), "2 11 1:011\n3 11 4\n");
    assert_eq!(failed.exit, 1);
    assert_keys(&failed.json()["error"], json!({"code": "forward-reference", "line": 2, "column": 6}));
    assert_says(&failed.stderr, "<stdin>:2:6");
}

#[test]
fn a_forgotten_argument_is_not_a_pass() {
    assert_outcome("verify", PROOF, 2, "usage");
    assert_outcome("verify - -", PROOF, 2, "usage");
    assert_outcome("verify @nothing", "", 2, "no-such-certificate");
}
