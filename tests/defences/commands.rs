//! `verify`, `play`, `stress` and `show` on defences.

use std::fs;

use serde_json::{Value, json};
use snaky::{Cell, Position};

use crate::common;
use crate::{SAMPLES, gzip};

const ROW: &str = "defence 5 1\n0 3040\n1\n2 10>0 30>0:2 20>1\n";

/// The exit code and the JSON of a command on a file with this content.
pub fn run(bytes: impl AsRef<[u8]>, shape: &str, args: &[&str]) -> (i32, Value) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    common::json(&[args, &[file.path().to_str().unwrap(), "--shape", shape]].concat())
}

pub fn printed(text: &str, shape: &str, args: &[&str]) -> String {
    let output = common::snaky().args(args).args(["-", "--shape", shape]).write_stdin(text).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn for_breaker(board: &str) -> [&str; 5] {
    ["verify", "--for", "breaker", "--board", board]
}

/// Whether no opponent beats a defence in a position.
pub fn survives_stress(text: &str, shape: &str, position: &Position) -> bool {
    let typed =
        |stones: &[Cell]| stones.iter().map(|stone| format!("{},{} ", stone.x, stone.y)).collect::<String>();
    let board = position.board().unwrap();
    let flags = [
        format!("--board={}x{}", board.width, board.height),
        format!("--maker-stones={}", typed(position.maker_stones())),
        format!("--breaker-stones={}", typed(position.breaker_stones())),
        format!("--to-move={:?}", position.to_move()).to_lowercase(),
    ];
    let flags = flags.iter().map(String::as_str).filter(|flag| !flag.ends_with('='));
    run(text, shape, &Vec::from_iter(["stress", "--games=100"].into_iter().chain(flags))).0 == 0
}

#[test]
fn verify_says_what_is_proved() {
    let figures = |(exit, found): (i32, Value)| {
        json!([exit, found["winner"], found["survives"], found["board"], found["nodes"]])
    };
    assert_eq!(figures(run(gzip(ROW), "I3", &for_breaker("5x1"))), json!([0, "breaker", null, [5, 1], 3]));
    assert_eq!(
        figures(run(SAMPLES[1].0, "I4", &["verify", "--min-moves", "6", "--board", "6"])),
        json!([0, null, 5, [6, 6], 20])
    );
    for (arguments, code) in [
        (&for_breaker("6x1")[..], "board-too-large"),
        (&for_breaker("plane"), "board-too-large"),
        (&["verify", "--board", "5x1"], "breaker-wins"),
        (&["verify", "--max-moves", "9"], "breaker-wins"),
    ] {
        let (exit, found) = run(ROW, "I3", arguments);
        assert_eq!((exit, &found["error"]["code"]), (1, &json!(code)));
    }
}

#[test]
fn each_cause_of_a_rejection_is_explained() {
    let sample = SAMPLES[0].0;
    let rejections = [
        printed(&sample.replace(" 23>3", "").replace(" 21>3:4\n", "\n"), "I4", &for_breaker("5")),
        printed(&sample.replace(" 2434 4243\n6", " 2434\n6"), "I4", &for_breaker("5")),
        printed(ROW, "I3", &[&for_breaker("5x1")[..], &["--maker-stones", "2,0"]].concat()),
        printed("defence 3 1\nmaker 0,0\nbreaker 1,0\n0\n", "I3", &for_breaker("3x1")),
    ];
    let without_figures = |text: &String| {
        text.lines()
            .filter(|line| !line.contains("SHA-256") && !line.contains("published"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    insta::assert_snapshot!(rejections.iter().map(without_figures).collect::<Vec<_>>().join("\n\n"));

    let (exit, found) = run(ROW.replace(" 20>1", "").replace(" 30>0:2", ""), "I3", &for_breaker("5x1"));
    assert_eq!(
        (exit, &found["refutation"]["unanswered"], &found["escape"]),
        (1, &json!([1, 0]), &json!([[0, 0], [1, 0], [2, 0]]))
    );
}

#[test]
fn play_follows_the_defence_until_its_promise_ends() {
    let (exit, game) = run(ROW, "I3", &["play", "--replies", "2,0 4,0 0,0"]);
    assert_eq!((exit, &game["breaker"], &game["won"]), (0, &json!([[1, 0], [3, 0]]), &json!(false)));
    assert_eq!(game["steps"][1], json!({"rule": "pair", "node": 0, "child": null, "replacement": false}));

    let bounded = printed("defence 5 1\n0 2/\n", "I3", &["play", "--replies", "1,0 2,0 3,0"]);
    assert!(bounded.contains("for 2 moves") && bounded.contains("Breaker has held out"), "{bounded}");

    let second = "defence 5 1\nmaker 1,0\nto-move breaker\nreply 2,0\n0\n";
    let flags = ["play", "--replies", "0,0", "--maker-stones", "1,0", "--to-move", "breaker"];
    assert_eq!(run(second, "I3", &flags).1["breaker"], json!([[2, 0], [3, 0]]));
    assert_eq!(run(second, "I3", &flags[..5]).0, 1);
    assert_eq!(run(ROW, "I3", &["play", "--replies", "0,0", "--board", "plane"]).0, 1);
}

#[test]
fn stress_reaches_every_node_of_a_proof_and_refuses_what_is_none() {
    let (exit, report) = run(SAMPLES[2].0, "snaky", &["stress", "--games", "2000", "--max-states", "100000"]);
    assert_eq!((exit, &report["winner"], &report["runs"][0]["lines"]), (0, &json!("breaker"), &json!(226)));
    assert_eq!(
        report["runs"].as_array().unwrap().iter().map(|run| &run["losses"]).collect::<Vec<_>>(),
        [0; 3]
    );
    assert_eq!(run(ROW.replace(" 3040", ""), "I3", &["stress"]).0, 1);
}

#[test]
fn show_draws_a_node() {
    insta::assert_snapshot!(
        printed(SAMPLES[0].0, "I4", &["show", "--card", "4"]) + &printed(ROW, "I3", &["show", "--all"])
    );
    let (_, shown) = run(ROW, "I3", &["show", "--card", "0"]);
    assert_eq!(
        (&shown["nodes"][0]["pairs"], &shown["nodes"][0]["copies"]),
        (&json!([[[3, 0], [4, 0]]]), &json!(1))
    );
    let picture = printed(ROW, "I3", &["show", "--all", "--as", "svg"]);
    assert!(
        picture.starts_with("<svg")
            && picture.ends_with("</svg>\n")
            && picture.matches(">Node ").count() == 3
    );
    assert_eq!(run(ROW, "I3", &["show", "--card", "3"]).0, 2);
}
