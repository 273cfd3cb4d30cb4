//! `snaky explain`, the traces of a rejection, and the overlap of two files.

use serde_json::{Value, json};

use crate::common::{self, Desk};
use crate::{ONE_THREAT, PROOF, assert_keys, assert_outcome, assert_says, run};

/// For the domino: the double threat as card 2, and a slower proof that uses it twice and a base once.
const SLOW: &str = "2 11 1:011 0:001\n3 11 2:030 2:002 1:011\n";

#[test]
fn an_account_maps_each_reply_and_plays_the_longest_game() {
    let account = run("explain - --shape domino --json", PROOF).json();
    let reply = |cell: Value, child, card, pivot| json!({"cell": cell, "child": child, "card": card, "pivot": pivot, "moves_left": 1});
    let replies = [
        reply(json!([0, 1]), 1, 1, [2, 1]),
        reply(json!([2, 1]), 2, 0, [0, 1]),
        reply(json!(null), 1, 1, [2, 1]),
    ];
    assert_keys(
        &account,
        json!({"card": 2, "games": 2, "lemmas": [], "replies": replies, "is_longest": true}),
    );
    let rounds = account["main_line"].as_array().unwrap();
    assert_eq!((rounds.len(), &rounds[0]["maker"], &rounds[1]["breaker"]), (2, &json!([1, 1]), &Value::Null));
}

#[test]
fn a_child_that_no_reply_leads_to_carries_no_game() {
    let account = run("explain - --shape domino --json", SLOW).json();
    assert_eq!(account["games"], 4);
    assert_keys(&account["lemmas"][0], json!({"card": 2, "share": 1.0, "uses": 2, "line": 1}));
    let earlier_base = SLOW.replace("2:030 2:002 1:011", "1:011 2:002");
    let account = run("explain - --shape domino --json", &earlier_base).json();
    assert_eq!((&account["games"], account["lemmas"][0]["share"].as_f64()), (&json!(3), Some(2.0 / 3.0)));
}

#[test]
fn the_map_and_the_main_line_agree_with_play() {
    for file in ["@L5", "@strong-L5"] {
        let (desk, typed) = (Desk::new(), |cell: &Value| format!("{},{}", cell[0], cell[1]));
        let account = desk.succeed(&format!("explain {file} --board 7"));
        for reply in
            account["replies"].as_array().unwrap().iter().step_by(5).filter(|reply| !reply["cell"].is_null())
        {
            let game = desk.succeed(&format!("play {file} --board 7 --replies {}", typed(&reply["cell"])));
            assert_keys(
                &game["steps"][1],
                json!({"card": reply["card"], "pivot": reply["pivot"], "height": reply["moves_left"]}),
            );
        }
        let rounds = account["main_line"].as_array().unwrap();
        let replies = Vec::from_iter(rounds[..rounds.len() - 1].iter().map(|round| typed(&round["breaker"])));
        let game = desk.succeed(&format!("play {file} --board 7 --replies {}", replies.join(";")));
        assert_keys(
            &game,
            json!({"won": true, "maker": Vec::from_iter(rounds.iter().map(|round| &round["maker"]))}),
        );
        assert_eq!(json!(rounds.len()), account["height"]);
    }
}

#[test]
fn a_file_that_is_no_proof_is_explained_without_a_theorem() {
    let explained = run("explain - --shape domino", ONE_THREAT);
    assert_says(&explained.stderr, "is not a proof");
    assert_says(&explained.stdout, "Maker is to move and owns (2,1)");
    assert_eq!(run("explain - --shape domino --json", ONE_THREAT).json()["proves"], Value::Null);
    assert_outcome("explain @O4", "", 2, "usage");
    assert_outcome("explain @L5 --figure game", "", 2, "usage");
    assert_outcome("explain @L5 --to-move breaker", "", 2, "usage");
}

#[test]
fn a_files_name_stays_text_in_every_form() {
    let desk = Desk::new();
    desk.write("a_b#{c}$[d]", PROOF);
    for (form, escaped) in [("latex", r"a\_b\#\{c\}\$[d]"), ("markdown", r"a\_b\#{c}\$\[d\]")] {
        desk.succeed(&format!("explain %a_b#{{c}}$[d] --shape domino --as {form} -o %out"));
        assert_says(&desk.read("out"), escaped);
    }
}

#[test]
fn each_figure_has_a_panel_for_each_step() {
    let figures = [
        ("children", "Child 2: card 0", 3),
        ("intersection", "share 1 cell", 2),
        ("replies", "{B1}", 1),
        ("game", "Move 2", 2),
    ];
    for (figure, words, panels) in figures {
        let tikz = run(&format!("explain - --shape domino --as tikz --figure {figure}"), PROOF).stdout;
        assert_says(&tikz, words);
        assert_eq!(tikz.matches("\\begin{tikzpicture}").count(), panels, "{figure}");
        // The pivot is drawn at its own coordinates.
        assert_says(&tikz, "(1,1) circle");
    }
}

#[test]
#[ignore = "needs the published files"]
fn the_papers_account_has_its_figures() {
    let (_, account) = common::json(&["explain", common::published_path("snaky-21.txt").to_str().unwrap()]);
    assert_eq!(account["games"], 390_112);
    let replies = account["replies"].as_array().unwrap();
    let beside = replies.iter().find(|reply| reply["cell"] == json!([7, 8])).unwrap();
    assert_keys(beside, json!({"card": 708, "pivot": [8, 7], "moves_left": 20}));
    assert_eq!((replies.len(), account["main_line"].as_array().unwrap().len()), (251, 21));
}

#[test]
fn a_required_cell_is_traced_to_its_child_line_and_column() {
    let file = "# two lines on\n2 11 1:011\n  3 55 (66 1:066 0:056) :00 (44 0:034 1:044) 2:070\n";
    let verified = run("verify - --shape domino --json", file).json();
    let trace = json!([{"card": 3, "child": 3, "line": 3, "column": 46}, {"card": 2, "child": null, "line": 2, "column": null}]);
    assert_eq!(verified["required"], json!([{"cell": [9, 1], "trace": trace, "cause": "envelopes"}]));

    let inline = "2 55 (66 1:066 0:056) (44 0:034 1:044 1:070)\n";
    let words = run("verify - --shape domino", inline).stdout;
    assert_says(&words, "(7,0) comes from child 2 of card 2 (line 1, column 23).");
    assert_says(&words, "It is handed up by 2.2 (line 1, column 39).");
    assert_says(&words, "It starts in card 1, which is a base.");
}

#[test]
fn diff_names_the_shared_cards_and_the_stronger_ones() {
    let desk = Desk::new();
    // The same double threat on end, and a triple one, whose envelope is larger.
    desk.write("one", PROOF);
    desk.write("other", "2 11 1:011 0:001 1:111\n3 55 1:155 0:154\n");
    let (name, overlap) =
        (|card| json!({"card": card}), &desk.run("diff %one %other --shape domino").1["overlap"]);
    assert_eq!(
        *overlap,
        json!({"combinations": [1, 2], "shared": [[name(2), name(3)]], "stronger": [[[name(2), name(2)]], []]})
    );
    assert_eq!(desk.succeed("diff %one %one --shape domino").get("overlap"), None);
}

#[test]
fn diff_lists_no_cell_under_both_files() {
    let original = run("convert @L5 --to cards", "").stdout;
    for (place, _) in original.match_indices('\n').filter(|&(place, _)| place + 1 < original.len()).take(12) {
        let pivot = place + original[place..].find(' ').unwrap() + 1;
        let changed = if &original[pivot..=pivot] == "1" { "2" } else { "1" };
        let bad = format!("{}{changed}{}", &original[..pivot], &original[pivot + 1..]);
        let words = run("diff @L5 -", &bad).stdout;
        for aspect in words.split("\n\n").filter(|aspect| aspect.contains("also has")) {
            let cells = Vec::from_iter(
                aspect
                    .split([' ', '\n'])
                    .filter(|word| word.starts_with('('))
                    .map(|cell| cell.trim_end_matches(',')),
            );
            assert!(
                cells.iter().all(|cell| cells.iter().filter(|other| *other == cell).count() == 1),
                "{words}"
            );
        }
    }
}
