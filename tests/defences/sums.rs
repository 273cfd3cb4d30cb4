//! The rule for sums, in the checker, in play and in the search.

use serde_json::json;

use crate::common::Desk;
use crate::compare::plain_cells;
use crate::plain::{Cells, Checker};
use crate::shape;

/// Two rows of five cells, with a stone of Breaker's between them.
fn two_rows(last: &str) -> String {
    let half = "0 3040\n1 0010\n2\n3 10>0 30>1 20>2";
    format!("defence 11 1\nbreaker 5,0\n{half}\n4 {last}\n")
}

#[test]
fn separate_games_add_up_and_neither_is_spared() {
    let (desk, flags) = (Desk::new(), "--shape I3 --board 11x1 --breaker-stones 5,0");
    desk.write("sum", &two_rows("&3 &3:2"));
    desk.succeed(&format!("verify %sum {flags} --for breaker"));
    desk.succeed(&format!("stress %sum {flags} --games 200"));
    let shown = desk.succeed(&format!("show %sum {flags}"));
    assert_eq!(shown["nodes"][0]["summands"][1], json!({"reply": null, "node": 3, "symmetry": 2}));
    // Breaker replies in the game of each claim.
    let game = desk.succeed(&format!("play %sum {flags} --replies 2,0;8,0;3,0;7,0"));
    assert_eq!(game["breaker"], json!([[1, 0], [9, 0], [4, 0], [6, 0]]));

    desk.write("half", &two_rows("&3"));
    desk.fail(&format!("verify %half {flags} --for breaker"), 1, "shape-escapes");
    desk.fail("verify %sum --shape I3 --board 11x1 --for breaker", 1, "shape-escapes");
}

#[test]
fn a_sum_lasts_only_as_long_as_its_shortest_game() {
    let desk = Desk::new();
    desk.write("sum", "defence 6 1\n0 2/304050\n1 1/001020\n2 &0 &1\n");
    let check = "verify %sum --shape I3 --board 6x1";
    assert_eq!(desk.succeed(&format!("{check} --min-moves 2"))["survives"], 1);
    desk.fail(&format!("{check} --min-moves 3"), 1, "too-few-moves");
    // A count takes every cell that it does not concede.
    desk.write("sum", "defence 6 1\n0 2/3040\n1 1/001020\n2 &0 &1\n");
    desk.fail(&format!("{check} --min-moves 2"), 1, "cell-in-use");
}

#[test]
fn a_summand_may_not_rest_on_a_threat() {
    let desk = Desk::new();
    desk.write("sum", "defence 6 1\n0 00!1020 30!1020\n1 &0\n");
    desk.fail("verify %sum --shape I3 --game strong --board 6x1 --for breaker", 1, "threat-in-sum");
}

#[test]
#[ignore = "slow"]
fn the_search_cuts_a_long_board_into_a_sum() {
    let (desk, flags) = (Desk::new(), "--shape I4 --board 12x4");
    let found = desk.succeed(&format!("prove --for breaker {flags} --threads 1 --nodes 3000 -o %sum"));
    // Without sums it takes 1,500.
    assert!(found["nodes"].as_u64().unwrap() < 500, "{found}");
    let text = desk.read("sum");
    assert!(text.lines().any(|line| line.matches('&').count() > 1), "{text}");
    let checker = Checker::read(&text, &[plain_cells(&shape("I4"))]).unwrap();
    assert!(checker.nodes.last().unwrap().holds(&checker.copies, &Cells::new(), &Cells::new()));
    desk.succeed(&format!("stress %sum {flags} --games 300 --max-states 200000"));
    desk.succeed(&format!("minimize %sum {flags} -o %smaller"));
    desk.succeed(&format!("verify %smaller {flags} --for breaker"));
}
