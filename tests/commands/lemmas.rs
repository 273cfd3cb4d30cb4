//! A file as a library of lemmas: other cards than the last, and boards of any cells.

use serde_json::json;

use crate::common::{self, Desk};
use crate::{PROOF, assert_keys, assert_outcome, assert_says, run};

/// For the domino, with a double threat inline in a slower card.
const NESTED: &str = "2 55 (11 1:011 0:001) (44 1:044 0:034)\n";

#[test]
fn among_stones_the_lowest_card_that_fits_is_taken_and_named() {
    let blocked = "- --shape domino --board 3x1 --maker-stones 0,0";
    let verified = run(&format!("verify {blocked} --json"), PROOF).json();
    assert_keys(&verified, json!({"verdict": "holds", "height": 1, "move": [1, 0], "card": 0}));
    assert_says(&run(&format!("verify {blocked}"), PROOF).stdout, "card 0, by (x, y) -> (-x + 1, y)");
    assert_keys(&run(&format!("play {blocked} --replies 2,0 --json"), PROOF).json(), json!({"won": true}));
    assert_outcome(&format!("verify {blocked} --card 2"), PROOF, 1, "off-board");
    assert_outcome(&format!("play {blocked} --card 2 --replies 2,0"), PROOF, 1, "off-board");
    assert_outcome(&format!("verify {blocked} --breaker-stones 1,0"), PROOF, 1, "off-board");
    assert_outcome(
        &format!("verify {blocked} --breaker-stones 1,0 --any-placement"),
        PROOF,
        1,
        "no-placement",
    );
}

#[test]
fn a_last_card_that_fits_gives_way_only_to_any_placement() {
    let height = |flags: &str| {
        run(&format!("verify - --shape domino {flags} --json"), NESTED).json()["height"].clone()
    };
    assert_eq!([height("--maker-stones 9,9"), height("--maker-stones 9,9 --any-placement")], [3, 1]);
    assert_eq!([height("--max-moves 3"), height("--any-placement")], [3, 2]);
    assert_eq!(height("--maker-stones 9,9_9,8 --any-placement"), 0);
}

#[test]
fn proposition_7_answers_each_of_its_cases() {
    let stones = "--maker-stones 3,4_4,4_5,4_6,4 --breaker-stones 2,4_7,4_3,5";
    assert_outcome(&format!("verify @four-in-a-row --board 10x9 {stones}"), "", 0, "holds");
    assert_eq!(run(&format!("stress @four-in-a-row --board 10x9 {stones} --games 50"), "").exit, 0);
}

#[test]
fn an_inline_card_serves_every_command() {
    let desk = Desk::new();
    desk.write("file", NESTED);
    let on_card = |command: &str| desk.succeed(&format!("{command} %file --shape domino --card 2.2"));
    for command in ["verify", "table", "explain"] {
        assert_keys(&on_card(command), json!({"card": 2, "inline": 2}));
    }
    assert_eq!(on_card("play --replies 5,4")["maker"], json!([[4, 4], [3, 4]]));
    assert_eq!(on_card("stress --games 10")["runs"][0]["longest"], 2);
    assert_eq!(on_card("explore -o %page")["is_proof"], true);
    assert_eq!(on_card("minimize --nodes 100 -o %small")["height"], 2);
    on_card("convert --to cards -o %lemma");
    assert_keys(&desk.succeed("verify %lemma --shape domino"), json!({"combinations": 1, "move": [4, 4]}));
    desk.fail("convert %file --shape domino --card 2.2 --to cards -o %file", 2, "usage");
    desk.fail("play %file --shape domino --card 2.3", 2, "no-such-card");
    assert_eq!(desk.succeed("table %file --shape domino")["rows"][1]["name"], "2.2");
}

#[test]
fn a_named_card_starts_with_the_stones_that_it_requires_except_in_verify() {
    let game = run("play - --shape domino --card 1 --replies 5,5 --json", PROOF).json();
    assert_keys(&game, json!({"maker_stones": [[0, 0]], "maker": [[1, 0]], "won": true}));
    let rejected = run("verify - --shape domino --card 1", PROOF);
    assert_eq!(rejected.exit, 1);
    assert_says(&rejected.stdout, "--maker-stones 0,0 --max-moves 1 --card 1");
}

#[test]
fn a_board_may_be_any_cells() {
    let on = |board: &str| format!("- --shape domino --board {board}");
    assert_keys(
        &run(&format!("verify {} --json", on("envelope")), PROOF).json(),
        json!({"verdict": "verified", "board_cells": 3}),
    );
    assert_keys(
        &run(&format!("verify {} --json", on(".#/.#/.#/#.")), PROOF).json(),
        json!({"verdict": "verified", "move": [1, 2]}),
    );
    assert_outcome(&format!("verify {}", on("##./..#")), PROOF, 1, "off-board");
    assert_outcome(&format!("verify {} --maker-stones 0,0", on(".#/.#")), PROOF, 2, "usage");
    assert_outcome(&format!("play {} --replies 0,1", on(".#/.#/.#/#.")), PROOF, 2, "illegal-move");
    assert_eq!(run(&format!("stress {} --games 20", on(".#/.#/.#/#.")), PROOF).exit, 0);
    assert_eq!(run(&format!("stress {} --games 20 --to-move breaker", on("###/.../###")), PROOF).exit, 0);
    assert_outcome(&format!("verify {} --to-move breaker", on("###/.../#.#")), PROOF, 1, "unanswered-stones");
    for command in ["verify @O4", "play @9x9", "prove", "solve", "minimize @L5"] {
        assert_outcome(&format!("{command} --board ###/##."), "", 2, "usage");
    }
}

/// Maker idles twice, which gives Breaker time to build far away if a whole copy fits there.
#[test]
fn in_the_strong_game_every_cell_of_the_board_counts() {
    let idle = "2 40 1:010 0:000\n3 60 2 2:002\n";
    let on = |top: &str| {
        format!(
            "- --shape domino --game strong --card 3 --maker-stones 1,0_1,2 --board {top}/./###.#/./###.#.#"
        )
    };
    assert_outcome(&format!("verify {}", on("#.#")), idle, 0, "holds");
    assert_eq!(run(&format!("stress {} --games 50", on("#.#")), idle).exit, 0);
    assert_outcome(&format!("verify {}", on("##")), idle, 1, "breaker-builds-first");
}

#[test]
#[ignore = "needs the published files"]
fn the_papers_file_gives_corollary_6_and_answers_a_reply() {
    let paper = common::published_path("snaky-21.txt");
    let verify = |flags: &[&str]| common::json(&[&["verify", paper.to_str().unwrap()], flags].concat()).1;
    assert_keys(
        &verify(&["--board", "envelope"]),
        json!({"verdict": "verified", "board_cells": 251, "height": 21}),
    );
    let answered = verify(&["--maker-stones", "8,8", "--breaker-stones", "7,8", "--any-placement"]);
    assert_keys(&answered, json!({"verdict": "holds", "card": 708, "height": 20, "move": [8, 7]}));
}

#[test]
fn a_defence_in_markdown_fences_gets_the_hint() {
    for file in ["```text\ndefence 2 1\n0 0010\n```\n", "defence 2 1\n0 0010\n```\n"] {
        let rejected = run("verify - --shape domino --for breaker --board 2x1", file);
        assert_says(&(rejected.stdout + &rejected.stderr), "this is a Markdown fence");
    }
}
