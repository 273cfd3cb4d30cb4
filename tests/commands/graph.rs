//! `show --all --json` has all that another program needs to check the proof.

use std::collections::{BTreeSet, HashMap};

use crate::*;

type Cells = BTreeSet<[i64; 2]>;

fn cell(value: &Value) -> [i64; 2] {
    serde_json::from_value(value.clone()).unwrap()
}

fn placed(set: &Value, placement: &Value) -> Cells {
    let (symmetry, [right, up]) = (placement["symmetry"].as_i64().unwrap(), cell(&placement["shift"]));
    let place = |[x, y]: [i64; 2]| {
        let (x, y) = (if symmetry & 2 == 0 { x } else { -x }, if symmetry & 4 == 0 { y } else { -y });
        if symmetry & 1 == 0 { [x + right, y + up] } else { [y + right, x + up] }
    };
    set.as_array().unwrap().iter().map(cell).map(place).collect()
}

/// Works out a card from its children in the graph, and returns whether it has any.
fn follows_the_rule(card: &Value, graph: &HashMap<String, &Value>) -> bool {
    let (mut required, mut envelope, mut common, mut height) = (Cells::new(), Cells::new(), None::<Cells>, 0);
    for link in card["children"].as_array().unwrap() {
        let child = graph[&name(link)];
        let cells = placed(&child["envelope"], &link["placement"]);
        required.extend(placed(&child["requirement"], &link["placement"]));
        common = Some(common.map_or(cells.clone(), |common| &common & &cells));
        envelope.extend(cells);
        height = height.max(child["height"].as_u64().unwrap());
    }
    let Some(common) = common else { return false };
    let pivot = Cells::from([cell(&card["pivot"])]);
    let expected = [&(&required | &common) - &pivot, &envelope | &pivot];
    assert_keys(
        card,
        serde_json::json!({"requirement": expected[0], "envelope": expected[1], "height": height + 1}),
    );
    true
}

fn name(card: &Value) -> String {
    format!("{}.{}", card["card"], card["inline"])
}

fn check_graph(file: &str, input: &str, last_card: &str) {
    let object = run(&format!("show {file} --all --json"), input).json();
    let cards = ["cards", "inline_combinations"].iter().flat_map(|key| object[key].as_array().unwrap());
    let graph: HashMap<String, &Value> = cards.clone().map(|card| (name(card), card)).collect();
    let combinations = cards.filter(|card| follows_the_rule(card, &graph)).count();
    assert_eq!(run(&format!("verify {file} --json"), input).json()["combinations"], combinations);
    // A card that is shown elsewhere takes its children along.
    let shown = run(&format!("show {file} {last_card}--json"), input).json();
    assert!(shown["cards"].as_array().unwrap().iter().all(|card| follows_the_rule(card, &graph)));
}

#[test]
fn every_combination_follows_from_its_children() {
    check_graph("@L5", "", "");
    check_graph("@shortest", "", "");
    check_graph("- --shape domino --board 3x2", "2 99 1:099 1:199\n", "");
    check_graph("- --shape V3", &run("convert @V3 --to cards-txt-v1", "").stdout, "");
    check_graph("@I3", "", "--maker-stones 7,-5 --to-move breaker ");
}

#[test]
#[ignore = "needs the published files"]
fn the_papers_graph_is_whole() {
    check_graph("-", &String::from_utf8(common::published("snaky-21.txt")).unwrap(), "");
}

#[test]
fn with_a_board_every_command_has_the_cells_of_verify() {
    // The first lies off its board, the second fits only mirrored, and the third need not move.
    let far = "2 99 1:099 1:199\n";
    for (file, board, text) in
        [("- --shape domino", "5", far), ("- --shape domino", "1x4", PROOF), ("- --shape domino", "20", far)]
    {
        let json = |command: &str| run(&format!("{command} {file} --board {board} --json"), text).json();
        let first_move = json("verify")["move"].clone();
        assert_eq!(json("show")["cards"][0]["pivot"], first_move, "{file}");
        let converted = json("convert --to cards-txt-v1");
        assert_eq!(converted["move"], first_move, "{file}");
        let again =
            format!("verify - --shape {} --board {board} --json", converted["shape"].as_str().unwrap());
        assert_eq!(run(&again, converted["text"].as_str().unwrap()).json()["move"], first_move, "{file}");

        let page = run(&format!("explore {file} --board {board} -o -"), text).stdout;
        let data: Value = serde_json::from_str(
            page.lines()
                .find_map(|line| {
                    line.find("{\"target\"").map(|start| line[start..].trim_end_matches("</script>"))
                })
                .unwrap(),
        )
        .unwrap();
        assert_eq!(data["roots"][0]["envelope"], json("show")["cards"][0]["envelope"], "{file}");
    }
}

#[test]
fn a_defence_is_shown_as_it_lies_on_the_board() {
    let row = "defence 5 1\n0 3040\n1\n2 10>0 30>0:2 20>1\n";
    let nodes = run("show - --shape I3 --board 1x5 --all --json", row).json()["nodes"].clone();
    assert_keys(&nodes[0], serde_json::json!({"pairs": [[[0, 3], [0, 4]]], "zone": [[0, 3], [0, 4]]}));
    assert_eq!(nodes[2]["answers"][1], serde_json::json!({"reply": [0, 3], "node": 0, "symmetry": 4}));
}
