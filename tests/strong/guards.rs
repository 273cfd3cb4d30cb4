//! Guards and the order of children, in the commands that show, compare, convert and play cards.

use serde_json::{Value, json};

use crate::common::{self, Desk};
use crate::files::File;
use crate::plain::strong::Checker;
use crate::seeded;

/// Maker claims (1,1), and then (2,1), (1,2) or (0,1). The first child keeps clear of (1,2) and (2,2).
const GUARDED: &str = "2 11 1:011 :1222 1:111 1:211\n";
const UNGUARDED: &str = "2 11 1:011 1:111 1:211\n";

fn printed(line: &str, text: &str) -> String {
    let output =
        common::snaky().args(line.split(' ')).args(["-", "--shape", "domino"]).write_stdin(text).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

fn object(line: &str, text: &str) -> Value {
    serde_json::from_str(&printed(&format!("{line} --json"), text)).unwrap()
}

#[test]
fn the_policy_follows_guards_in_both_games() {
    for game in ["weak", "strong"] {
        for (reply, answer) in [("0,0", [2, 1]), ("2,1", [1, 2]), ("2,2", [1, 2]), ("1,2", [0, 1])] {
            let play = format!("play --game {game} --board plane --replies {reply}");
            assert_eq!(object(&play, GUARDED)["answer"], json!(answer), "{play}");
        }
        let lines = |text| {
            object(&format!("stress --game {game} --breaker exhaustive"), text)["runs"][0]["lines"].clone()
        };
        assert_eq!([lines(GUARDED), lines(UNGUARDED)], [3, 2]);
    }
    assert!(printed("play --replies 1,2", GUARDED).contains("(1,2) hit 2 of 3 children"));
    let many = format!("2 11 {}1:111 1:211\n", "1:011 :12 ".repeat(100));
    assert_eq!(object("play --replies 1,2", &many)["answer"], json!([0, 1]));
}

#[test]
fn a_table_keeps_the_order_and_counts_guards() {
    let csv = "card,requirement,envelope_cells,height,placements,remaining";
    assert_eq!(printed("table --as csv", UNGUARDED), format!("{csv}\n1,\"(0,0)\",2,1,3,0\n"));
    assert_eq!(
        printed("table --as csv", GUARDED),
        format!("{csv},guards\n1,\"(0,0)\",2,1,1,3,2\n1,\"(0,0)\",2,1,2,0,0\n")
    );
    let table = object("table --game strong", "2 11 1:011 0:001 1:111 :00\n");
    let column =
        |key: &str| json!(table["rows"].as_array().unwrap().iter().map(|row| &row[key]).collect::<Vec<_>>());
    assert_eq!(
        [column("card"), column("guards"), column("order")],
        [json!([1, 0, 1]), json!([null, null, [[0, 0]]]), json!([0, 0, 0])]
    );
    assert_eq!(table["order"], 1);
    for (form, part) in [
        ("text", "Remaining  Guards  Order\n"),
        ("markdown", "| Guards | Order |\n"),
        ("latex", "{rlrrrrrr}"),
    ] {
        assert!(printed(&format!("table --game strong --as {form}"), GUARDED).contains(part), "{form}");
    }
}

#[test]
fn a_card_is_shown_with_its_guards_and_in_the_strong_game_with_its_order() {
    for (form, guard) in [
        ("text", "shift (1,1), guards (1,2) (2,2)"),
        ("svg", "guard of a child"),
        ("tikz", "guard of a child"),
    ] {
        let shown = |game: &str, text| printed(&format!("show --game {game} --as {form}"), text);
        assert!(
            shown("weak", GUARDED).contains(guard) && !shown("weak", GUARDED).contains("order"),
            "{form}"
        );
        assert!(
            shown("strong", UNGUARDED).contains("height 2, order 1")
                && !shown("strong", UNGUARDED).contains(guard)
        );
    }
    // The guards move with the card.
    let moved = object("show", &format!("{GUARDED}# placement: card 2, symmetry 1, shift 10,0\n"));
    assert_eq!(moved["cards"][0]["children"][0]["guards"], json!([[12, 1], [12, 2]]));
}

#[test]
fn the_graph_has_the_plain_checkers_guards_and_orders() {
    let (desk, mut random, mut file) = (Desk::new(), seeded(5), File::built_in("N5"));
    (0..40).for_each(|_| file.mutate(&mut random));
    desk.write("file", &file.text());
    let (graph, evaluation) = (desk.succeed("show %file --shape N5 --game strong --all"), file.evaluate());
    let (checker, mut guards) = (Checker::new(&evaluation, &file.shape), 0);
    for (card, &node) in graph["cards"].as_array().unwrap().iter().zip(&evaluation.numbered) {
        assert_eq!(
            (&card["order"], &card["envelope"]),
            (&json!(checker.order(node)), &json!(evaluation.nodes[node].envelope))
        );
        for (index, child) in evaluation.uses.get(&node).into_iter().flatten().enumerate() {
            assert_eq!(card["children"][index].get("guards").unwrap_or(&json!([])), &json!(child.guards));
            guards += child.guards.len();
        }
    }
    assert!(guards > 5);
}

#[test]
fn files_that_differ_only_in_order_or_guards_are_not_equal() {
    let desk = Desk::new();
    let reordered = "2 11 1:111 1:011 1:211\n";
    for (one, other, game, differs) in [
        (UNGUARDED, reordered, "strong", json!(["order"])),
        // Without guards, the order proves nothing in the weak game.
        (UNGUARDED, reordered, "weak", json!(null)),
        (GUARDED, "2 11 1:111 1:011 :1222 1:211\n", "weak", json!(["order"])),
        (UNGUARDED, "2 11 1:011 :12 1:111 1:211\n", "weak", json!(["guards"])),
        (GUARDED, "2 11 1:011 :12 1:111 :22 1:211\n", "strong", json!(["guards"])),
        (GUARDED, "2 22 1:022 :332333 1:122 1:222\n", "strong", json!(null)),
    ] {
        desk.write("one", one);
        desk.write("other", other);
        let (exit, report) = desk.run(&format!("diff %one %other --shape domino --game {game}"));
        assert_eq!((exit, &report["first"]["differs"]), (i32::from(!differs.is_null()), &differs), "{other}");
    }
}

#[test]
fn a_conversion_never_proves_less_in_silence() {
    let desk = Desk::new();
    desk.write("guarded", GUARDED);
    let convert = "convert %guarded --shape domino --to cards-txt-v1 -o %declared";
    desk.fail(&format!("{convert} --game strong"), 1, "inexpressible");
    // No hint names the last child, so the envelope would shrink, and a parent would choose otherwise.
    desk.write("unguarded", UNGUARDED);
    desk.fail(&format!("{} --game strong", convert.replace("%guarded", "%unguarded")), 1, "inexpressible");
    assert!(!desk.has("declared"));
    assert_eq!(desk.succeed(convert)["verdict"], "verified");
    desk.succeed("verify %declared --shape domino");
    assert_eq!(desk.run("diff %guarded %declared --shape domino").0, 1);

    // The hints keep the order of the children. A file that holds only on a small board converts too.
    desk.write("ordered", "2 11 1:011 :00 1:111\n3 55 2 2:044\n");
    for (file, format) in [
        ("%ordered --shape domino", "cards"),
        ("@T4", "cards-txt-v1"),
        ("@L5", "cards-txt-v1"),
        ("@L5", "cards"),
    ] {
        desk.succeed(&format!("convert {file} --game strong --to {format} -o %converted"));
        desk.succeed(&format!("diff %converted {file} --game strong"));
    }
}

#[test]
fn a_page_claims_the_strong_game_only_for_a_strong_proof() {
    let desk = Desk::new();
    assert_eq!(desk.succeed("explore @I3 --game strong -o %page.html")["is_proof"], true);
    assert_eq!(desk.succeed("explore @L5 --game strong -o %page.html")["is_proof"], false);
}
