//! Single positions, each of which stands for a kind.

use serde_json::json;

use crate::common::Desk;

const ROW: &str = "verify @four-in-a-row --board 10x9 --maker-stones 3,4;4,4;5,4;6,4";

#[test]
fn a_card_must_lie_on_the_board() {
    let desk = Desk::new();
    desk.fail("verify @domino --board 2 --breaker-stones 0,0;0,1;1,0;1,1 --any-placement", 1, "no-placement");
    desk.succeed("verify @domino --board 2x3 --breaker-stones 0,2 --any-placement");
    desk.fail("verify @domino --card 1 --maker-stones 0,0 --board 1x2", 1, "off-board");
    desk.succeed("verify @domino --card 1 --maker-stones 0,0 --board 2x1");
    desk.fail("verify @domino --maker-stones 2,0 --board 2", 2, "usage");
}

#[test]
fn four_in_a_row_wins_against_three_stones_and_these_cards_no_more() {
    let desk = Desk::new();
    let report = desk.succeed(&format!("{ROW} --extra-breaker-stones 3"));
    assert_eq!((&report["verdict"], &report["height"]), (&"holds".into(), &6.into()));
    desk.fail(&format!("{ROW} --extra-breaker-stones 3 --max-moves 5"), 1, "too-many-moves");
    let beaten = desk.fail(&format!("{ROW} --extra-breaker-stones 4"), 1, "unanswered-stones");
    assert_eq!(beaten["unanswered"].as_array().unwrap().len(), 4);
}

#[test]
#[ignore = "slow"]
fn a_proof_survives_extra_stones_on_the_plane_and_not_on_its_own_board() {
    let desk = Desk::new();
    assert_eq!(desk.succeed("verify @L5 --extra-breaker-stones 9")["height"], 7);
    assert_eq!(desk.succeed("verify @L5 --to-move breaker")["verdict"], "verified");
    desk.fail("verify @L5 --to-move breaker --board 6", 1, "unanswered-stones");
    desk.fail("verify @L5 --extra-breaker-stones 4000000000", 3, "too-much-work");
}

#[test]
fn a_win_in_one_is_written_wherever_the_stones_are() {
    let desk = Desk::new();
    for (stones, moves) in [
        ("0,0;1,0", [[-1, 0], [2, 0]]),
        ("5000,0;5001,0", [[4999, 0], [5002, 0]]),
        ("0,0;1,0;100,100", [[-1, 0], [2, 0]]),
    ] {
        let flags = format!("--shape I3 --maker-stones {stones}");
        let found = desk.succeed(&format!("prove {flags} --max-moves 1 -o %card"));
        assert!(moves.map(|cell| json!(cell)).contains(&found["move"]), "{found}");
        assert_eq!(desk.succeed(&format!("verify %card {flags} --max-moves 1"))["move"], found["move"]);
        assert_eq!(desk.succeed(&format!("show %card {flags}"))["cards"][0]["pivot"], found["move"]);
        let game = desk.succeed(&format!("play %card {flags} --replies ;"));
        assert_eq!((&game["maker"], &game["won"]), (&json!([found["move"]]), &true.into()));
        desk.succeed("convert %card --shape I3 --to cards -o %copy");
        desk.succeed(&format!("verify %copy {flags} --max-moves 1"));
        desk.fail("verify %card --shape I3 --maker-stones 7,7;9,8", 1, "missing-stones");
    }
}

#[test]
fn stones_far_apart_do_not_hide_a_win() {
    let found = Desk::new().succeed("prove --shape I4 --maker-stones -90,-90;0,0;1,0;100,100 --max-moves 2");
    assert_eq!(found["height"], 2);
}

#[test]
fn a_placement_counts_only_after_the_last_row() {
    let desk = Desk::new();
    let (proof, comment) = ("2 11 1:011 0:001\n", "#  placement: card 1, symmetry 0, shift -5, 5\r\n");
    desk.write("file", &format!("{comment}{proof}# placement: as you like\n"));
    desk.succeed("verify %file --shape domino");
    desk.write("file", &format!("{proof}{comment}"));
    desk.fail("verify %file --shape domino", 1, "missing-stones");
    assert_eq!(desk.succeed("verify %file --shape domino --maker-stones -5,5")["move"], json!([-4, 5]));
}

#[test]
fn a_pairing_is_checked_against_the_board_and_the_stones() {
    let desk = Desk::new();
    assert_eq!(desk.succeed("prove --shape O4 --breaker-stones 0,0 --nodes 0")["format"], "pairing");
    desk.write("rows", "pairing 4 4\n0,0 1,0\n2,1 3,1\n0,2 1,2\n2,3 3,3\n");
    desk.succeed("verify %rows --for breaker --shape I4 --board 4x3");
    desk.fail("verify %rows --for breaker --shape I4 --board 4", 1, "shape-escapes");
    desk.fail("verify %rows --for breaker --shape I4 --board 4x3 --maker-stones 0,0", 1, "shape-escapes");
    assert!(
        !desk.succeed(
            "verify %rows --for breaker --shape I4 --board 4x3 --maker-stones 0,0 --to-move breaker"
        )["move"]
            .is_null()
    );
    desk.succeed("verify %rows --for breaker --shape I4 --board 4x3 --maker-stones 0,0 --breaker-stones 3,0");
}

#[test]
fn a_planted_fault_is_caught_from_a_position() {
    let desk = Desk::new();
    for flags in ["--maker-stones 3,3", "--maker-stones 3,3 --to-move breaker"] {
        desk.succeed(&format!("prove --shape L5 {flags} --max-moves 7 -o %card"));
        desk.succeed(&format!("stress %card --shape L5 {flags} --games 100"));
        let (exit, report) =
            desk.run(&format!("stress %card --shape L5 {flags} --fault wrong-child --breaker exhaustive"));
        assert!(exit == 1 && report["runs"][0]["losses"] != 0, "{report}");
    }
}

#[test]
fn breaker_starts_a_game() {
    let game = Desk::new().succeed("play @domino --maker-stones 5,5 --to-move breaker --replies 4,5");
    assert_eq!(
        (&game["breaker"], &game["won"], game["maker"].as_array().unwrap().len()),
        (&json!([[4, 5]]), &true.into(), 1)
    );
}

#[test]
fn a_part_says_which_replies_it_answers_and_a_failure_the_nearest_open_ones() {
    let output = crate::common::snaky()
        .args(["prove", "--shape", "Y5", "--max-moves", "6", "--first-replies", "7,8 9,8 0,0"])
        .output()
        .unwrap();
    let words = String::from_utf8(output.stderr).unwrap();
    assert!(words.contains("holds: Maker builds Y5 within 6 moves"), "{words}");
    assert!(words.contains("Maker wins within 5 more moves after: 7,8 9,8"), "{words}");
    let failed = Desk::new().fail("prove --max-moves 14 --nodes 10", 3, "out-of-nodes");
    assert!(
        failed["error"]["message"].as_str().unwrap().contains("up to symmetry: 7,8 7,7 6,8 6,7"),
        "{failed}"
    );
}
