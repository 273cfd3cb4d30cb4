//! The keys, error codes and exit codes that the manual of `e9f0336` promises to scripts.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::{Desk, snaky};

const CARDS: &str = "file verdict winner shape format sha256 published cards combinations references \
    reply_classes card height envelope_cells board requirement";
const GAME: &str =
    "file board maker breaker maker_stones breaker_stones to_move player answer over won copy steps";
const CARD: &str = "card pivot requirement envelope height line children";

/// The stored files, a proof for the domino, the same with one threat too few, and a malformed file.
fn desk() -> Desk {
    let desk = crate::desk();
    desk.write("proof", "2 11 1:011 0:001\n");
    desk.write("threat", "2 11 1:011\n");
    desk.write("malformed", "2 11 1:911\n");
    desk
}

/// Each row is a command, its exit code, and the keys that it has at some places, given as JSON pointers.
type Row<'a> = (&'a str, i32, &'a [(&'a str, &'a str)]);

fn assert_keys(rows: &[Row]) {
    let desk = desk();
    for &(line, exit, places) in rows {
        let (code, object) = desk.run(line);
        assert_eq!(code, exit, "{line}: {object}");
        for (place, keys) in places {
            for key in keys.split(' ') {
                assert!(
                    object.pointer(&format!("{place}/{key}")).is_some(),
                    "{line}: no {place}/{key} in {object}"
                );
            }
        }
    }
}

#[test]
fn verdicts_keep_their_keys() {
    assert_keys(&[
        ("verify @L5", 0, &[("", CARDS), ("", "move")]),
        (
            "verify %threat --shape domino",
            1,
            &[
                ("", CARDS),
                ("/refutation", "maker breaker card line"),
                ("/error", "code message line column"),
            ],
        ),
        ("verify %proof --shape domino --board 3 --extra-breaker-stones 4", 1, &[("", "unanswered")]),
        (
            "verify %proof --shape domino --breaker-stones 1,1 --any-placement",
            0,
            &[("/placement", "symmetry shift")],
        ),
        ("verify @O4", 0, &[("", "file verdict winner period dominoes escape survives board")]),
        ("verify @I4-5x5", 0, &[("", "file verdict winner move shape format sha256 survives board nodes")]),
        ("verify %malformed --shape domino", 1, &[("", "file verdict format sha256 error")]),
    ]);
}

#[test]
fn reports_keep_their_keys() {
    assert_keys(&[
        (
            "table @L5 --free-cells --as latex",
            0,
            &[
                ("", "file card pivot text"),
                ("/rows/0", "card requirement envelope_cells free_cells height placements remaining"),
            ],
        ),
        (
            "show @L5 --all",
            0,
            &[
                ("/cards/5", CARD),
                ("/cards/5/children/0/placement", "symmetry shift"),
                ("/inline_combinations/0", CARD),
                ("/inline_combinations/0", "inline"),
            ],
        ),
        (
            "show @I4-5x5",
            0,
            &[
                ("", "board"),
                ("/nodes/0", "node bound pairs answers zone copies survives"),
                ("/nodes/0/answers/0", "reply node symmetry"),
            ],
        ),
        ("show --position --board 3", 0, &[("", "shape board maker_stones breaker_stones to_move")]),
        (
            "diff %proof %threat --shape domino",
            1,
            &[
                ("", "files equal"),
                ("/first", "card inline line differs"),
                ("/first/places/0", "card line source"),
            ],
        ),
        ("list", 0, &[("/certificates/0", "name shape height board cards winner about")]),
        (
            "classify --shape L5",
            0,
            &[
                ("/shapes/0", "picture cells winner moves name certificate"),
                ("/shapes/0/least_board", "at_least at_most"),
                ("/shapes/0/on_least_board", "at_least at_most"),
                ("/shapes/0/on_plane", "at_least at_most"),
            ],
        ),
        ("convert @L5 --to cards", 0, &[("", CARDS), ("", "to text")]),
        ("convert @I4 @I4-plane-5 --to lean", 0, &[("", CARDS), ("/breaker", "verdict survives")]),
    ]);
}

#[test]
fn games_keep_their_keys() {
    let run = "breaker coverage games lines states replacements unreached_replacements losses first_loss longest \
        at_most longest_game";
    assert_keys(&[
        (
            "play @L5 --replies 0,0",
            0,
            &[("", GAME), ("/steps/0", "card height replacement inline pivot symmetry shift")],
        ),
        ("play @O4 --replies 0,0", 0, &[("", GAME), ("/steps/0", "partner replacement")]),
        ("stress @L5 --games 9", 0, &[("", "file winner board seed"), ("/runs/0", run), ("/runs/2", run)]),
        (
            "stress @L5 --breaker exhaustive --fault wrong-child",
            1,
            &[("/runs/0/first_loss", "message card game")],
        ),
        ("stress @L5 --breaker exhaustive --fault wrong-order", 1, &[("/runs/0", "losses")]),
        ("stress %proof --shape domino --to-move breaker --games 9", 0, &[("/runs/0", "first_stone")]),
    ]);
}

#[test]
fn searches_keep_their_keys() {
    let solution = "winner at_least at_most exact move shape board to_move nodes seconds";
    assert_keys(&[
        ("prove --shape L4 --max-moves 4", 0, &[("", CARDS), ("", "certificate nodes seconds")]),
        ("prove --shape L4 --max-moves 4 --first-replies 7,8", 0, &[("", "answered_replies open_replies")]),
        (
            "prove --shape Y5 --max-moves 6 --nodes 1 --checkpoint %all --jobs %jobs",
            3,
            &[("", "error open_replies jobs")],
        ),
        (
            "prove --for breaker --shape I4 --board 5",
            0,
            &[("", "verdict survives board nodes positions seconds")],
        ),
        ("prove --for breaker --shape I4 --board 5 --nodes 1", 3, &[("", "error open_claims")]),
        (
            "solve --shape S4 --board 3 --each-move",
            0,
            &[("", solution), ("/moves/0", "cell winner at_least at_most")],
        ),
        ("solve --board 10 --nodes 1", 3, &[("", solution), ("", "error")]),
    ]);
}

#[test]
fn a_verdict_keeps_its_values() {
    let desk = desk();
    let expected = json!({
        "verdict": "verified", "winner": "maker", "move": [1, 1], "shape": "domino", "format": "cards",
        "published": null, "cards": 3, "combinations": 1, "references": 2, "card": 2, "height": 2,
        "envelope_cells": 3, "board": [3, 1], "requirement": [],
    });
    let verdict = desk.succeed("verify %proof --shape domino");
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&verdict[key], value, "{key}");
    }
    desk.succeed(&format!("verify %proof --shape domino --sha256 {}", verdict["sha256"].as_str().unwrap()));
    assert_eq!(desk.succeed("verify %threat --shape domino --maker-stones (2,;1)")["verdict"], "holds");
    let error = &desk.fail("verify %malformed --shape domino", 1, "bad-symmetry")["error"];
    assert_eq!((&error["line"], &error["column"]), (&json!(1), &json!(8)));
}

#[test]
fn failures_keep_their_codes() {
    let desk = desk();
    desk.write("deep", &format!("2 11 {}1{}\n", "(11 ".repeat(300), ")".repeat(300)));
    desk.write("wide", "pairing 65 1\n");
    let wrong_hash = format!("verify @L5 --sha256 {}", "0".repeat(64));
    for (line, exit, code) in [
        ("verify %threat --shape domino", 1, "missing-stones"),
        ("verify %proof --shape domino --card 2 --breaker-stones 1,1", 1, "blocked-envelope"),
        ("verify %proof --shape domino --card 2 --board 2 --breaker-stones 0,0", 1, "off-board"),
        ("verify %proof --shape domino --board 3x1 --breaker-stones 1,0 --any-placement", 1, "no-placement"),
        ("verify %proof --shape domino --board 3 --extra-breaker-stones 4", 1, "unanswered-stones"),
        ("verify @L5 --max-moves 6", 1, "too-many-moves"),
        ("verify @L5 --board 5", 1, "board-too-small"),
        (&wrong_hash, 1, "wrong-hash"),
        ("verify %O4-pairing.txt --shape I5 --for breaker", 1, "shape-escapes"),
        ("verify @I4-plane-5 --for breaker", 1, "too-few-moves"),
        ("verify @I4-5x5 --board 6", 1, "board-too-large"),
        ("verify @O4 --for maker", 1, "breaker-wins"),
        ("verify @L5 --for breaker", 1, "maker-wins"),
        ("convert @S4 --to cards-txt-v1", 1, "inexpressible"),
        ("verify @L5 --board 6 --maker-stones 6,6", 2, "usage"),
        ("verify @L5 --card 99", 2, "no-such-card"),
        ("verify @nothing", 2, "no-such-certificate"),
        ("verify %missing", 2, "cannot-read"),
        ("table @L5 -o %missing/table", 2, "cannot-write"),
        ("prove --shape Y5 --checkpoint %L5-rounds.txt", 2, "other-checkpoint"),
        ("verify %deep --shape domino", 3, "nesting-too-deep"),
        ("verify %wide --for breaker", 3, "period-too-large"),
        ("prove --shape Y5 --max-moves 6 --nodes 1", 3, "out-of-nodes"),
        ("prove --shape L4 --max-moves 3", 3, "no-moves-left"),
        ("prove --for breaker --shape L5", 3, "beyond-defences"),
    ] {
        desk.fail(line, exit, code);
    }
}

#[test]
fn several_files_are_reported_in_order_and_the_worst_exit_code_wins() {
    let desk = desk();
    desk.write("limit", &format!("2 11 {}1{}\n", "(11 ".repeat(300), ")".repeat(300)));
    for (files, exit) in [
        (["proof", "proof"], 0),
        (["limit", "proof"], 3),
        (["limit", "threat"], 1),
        (["missing", "threat"], 2),
    ] {
        let mut command = snaky();
        command.current_dir(desk.path("")).args(["verify", "--shape", "domino", "--json"]).args(files);
        let output = command.output().unwrap();
        let name = |line: std::io::Result<String>| {
            serde_json::from_str::<Value>(&line.unwrap()).unwrap()["file"].take()
        };
        assert_eq!(output.stdout.lines().map(name).collect::<Vec<_>>(), files);
        assert_eq!(output.status.code(), Some(exit), "{files:?}");
    }
}

/// Each line is sent only once the last has been answered, so an answer that is held back hangs this.
#[test]
fn a_program_plays_through_the_stream() {
    let mut game = Command::new(env!("CARGO_BIN_EXE_snaky"))
        .args(["play", "@best", "--board", "plane", "--json", "--stream"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (game.stdin.take().unwrap(), BufReader::new(game.stdout.take().unwrap()).lines());
    let mut send = |line: &str| -> Value {
        writeln!(input, "{line}").unwrap();
        serde_json::from_str(&output.next().unwrap().unwrap()).unwrap()
    };

    // A comment gets no line, so this reads the one that the game starts with.
    let start = send("# a comment");
    assert!(GAME.split(' ').all(|key| start.get(key).is_some()), "{start}");
    let refusal = send(&start["answer"].to_string());
    assert_eq!((&refusal["error"]["code"], &refusal["error"]["line"]), (&json!("illegal-move"), &json!(2)));
    assert_eq!(send("nonsense")["error"]["code"], "usage");
    assert!(send("hint").get("hint").is_some());
    for take_back in ["undo", "restart"] {
        assert_eq!(send("50 50")["breaker"], json!([[50, 50]]));
        assert_eq!(send(take_back)["maker"], start["maker"]);
    }
    let end =
        (0..15).map(|turn| send(&format!("[{turn}, -50]"))).find(|state| state["over"] == true).unwrap();
    assert_eq!((&end["won"], end["copy"].as_array().unwrap().len()), (&json!(true), 6));
    assert!(game.wait().unwrap().success());
}
