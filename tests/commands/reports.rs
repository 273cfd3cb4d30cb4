//! Tables and drawings of cards.

use serde_json::json;

use crate::*;

/// Base 1 to the right, an inline detour, and base 1 again upwards.
const MIXED: &str = "2 11 1:011 (00 1:011) 1:111\n";

#[test]
fn a_table_groups_children_by_card_in_every_form() {
    let table = |form: &str| run(&format!("table - --shape domino --as {form}"), MIXED).stdout;
    assert_eq!(
        table("csv"),
        "card,requirement,envelope_cells,height,placements,remaining\n1,\"(0,0)\",2,1,2,0\n2.1,\"(1,1) (2,1)\",3,2,1,0\n"
    );
    assert_says(&table("text"), " 2.1  (1,1) (2,1)         3       2           1          0\n");
    assert_says(&table("markdown"), "|---:|:---|---:|---:|---:|---:|\n| 1 | (0,0) | 2 | 1 | 2 | 0 |\n");
    assert_says(&table("latex"), "2.1 & $\\{(1,1), (2,1)\\}$ & 3 & 2 & 1 & 0 \\\\\n");
    let row = json!({"card": 1, "requirement": [[0, 0]], "envelope_cells": 2, "height": 1, "placements": 2, "remaining": 0});
    let object: Value = serde_json::from_str(&table("json")).unwrap();
    assert_eq!((&object["rows"][0], &object["rows"][1]["card"]), (&row, &Value::Null));
}

#[test]
fn a_base_has_no_rows() {
    assert_eq!(run("table - --shape domino --card 0 --json", PROOF).json()["rows"], json!([]));
    assert_outcome("table - --shape domino --card 3", PROOF, 2, "no-such-card");
}

#[test]
fn a_non_proof_is_reported_with_a_warning() {
    for command in ["table", "show"] {
        let [proof, other] =
            [PROOF, ONE_THREAT].map(|file| run(&format!("{command} - --shape domino"), file));
        assert_eq!((proof.exit, proof.stderr.as_str(), other.exit), (0, "", 0));
        assert_says(&other.stderr, "warning: <stdin> is not a proof");
    }
    assert_eq!(run("table - --shape domino --json", ONE_THREAT).json()["rows"][0]["remaining"], 1);
}

#[test]
fn a_card_is_drawn_with_y_upwards() {
    assert_says(&run("show - --shape domino", MIXED).stdout, "\n2  . + .\n1  . P M\n0  + . .\n   0 1 2\n");
    let svg = run("show - --shape domino --as svg", MIXED).stdout;
    assert!(svg.starts_with("<svg xmlns=") && svg.ends_with("</svg>\n"));
    assert_says(&svg, r#"<circle cx="72" cy="42" r="8.5""#);
    assert_says(&svg, r#"<circle cx="100" cy="42" r="10""#);
}

#[test]
fn show_all_dumps_every_set() {
    let expected = json!([
        {"card": 0, "pivot": [0, 0], "requirement": [[1, 0]], "envelope": [[0, 0], [1, 0]], "height": 1, "line": null, "children": []},
        {"card": 1, "pivot": [1, 0], "requirement": [[0, 0]], "envelope": [[0, 0], [1, 0]], "height": 1, "line": null, "children": []},
        {"card": 2, "pivot": [1, 1], "requirement": [], "envelope": [[0, 1], [1, 1], [2, 1]], "height": 2, "line": 1, "children": [
            {"card": 1, "placement": {"symmetry": 0, "shift": [1, 1]}},
            {"card": 0, "placement": {"symmetry": 0, "shift": [0, 1]}},
        ]},
    ]);
    assert_eq!(run("show - --shape domino --all --json", PROOF).json()["cards"], expected);
    assert_eq!(run("show - --shape domino --all", PROOF).stdout.matches("pivot (").count(), 3);
}

#[test]
fn the_default_file_is_named() {
    for command in ["table", "show"] {
        assert!(run(command, "").stdout.starts_with("@best: card "));
        assert_eq!(run(&format!("{command} --json"), "").json()["file"], "@best");
    }
}

#[test]
fn an_inline_combination_is_named_by_its_parenthesis() {
    let nested = "2 00 (11 (22 0) (33 0)) (44 0)\n";
    let show = |name: &str| run(&format!("show - --shape domino --card {name} --json"), nested);
    for inline in 1..=4 {
        assert_keys(
            &show(&format!("2.{inline}")).json()["cards"][0],
            json!({"card": 2, "inline": inline, "pivot": [inline, inline]}),
        );
    }
    assert_eq!(
        ["2.5", "2.0", "2.x"].map(|name| show(name).outcome().1),
        ["no-such-card", "no-such-card", "usage"]
    );
}

#[test]
fn the_trusted_files_outside_the_kernel_stay_under_400_lines() {
    let manual = include_str!("../../docs/trust.md");
    let table = manual.split("### Outside the kernel").nth(1).unwrap().split("\n## ").next().unwrap();
    let files: Vec<&str> = table.split("](../").skip(1).map(|link| link.split(')').next().unwrap()).collect();
    let code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with("//");
    let lines = files.iter().map(|file| std::fs::read_to_string(file).unwrap().lines().filter(code).count());
    assert!(files.len() >= 3 && lines.clone().sum::<usize>() < 400, "{:?}", lines.collect::<Vec<_>>());
}

#[test]
fn each_commands_help_starts_with_its_summary() {
    let overview = run("--help", "").stdout;
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.trim().split_once(' ')).collect();
    assert!(commands.len() > 10);
    for (command, summary) in commands.into_iter().filter(|&(command, _)| command != "help") {
        assert_eq!(run(&format!("{command} --help"), "").stdout.lines().next(), Some(summary.trim()));
    }
}
