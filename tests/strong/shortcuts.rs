//! What is true of the weak game, and false of the strong one.

use serde_json::json;

use crate::brute::maker_wins;
use crate::common::Desk;
use crate::files::shape_cells;
use crate::plain::strong::Position;

#[test]
fn with_breaker_to_move_it_is_not_enough_that_each_stone_misses_an_envelope() {
    let desk = Desk::new();
    let stones = "@I3 --maker-stones 1,0 --breaker-stones 0,5 --to-move breaker";
    desk.succeed(&format!("verify {stones}"));
    desk.fail(&format!("verify {stones} --game strong"), 1, "unanswered-stones");
    desk.fail(&format!("play {stones} --game strong --replies 1,5"), 1, "unanswered-stones");
    desk.succeed("verify @I3 --maker-stones 1,0 --to-move breaker --game strong");
    // The same stones, with room around them.
    let position = Position { board: Some((7, 9)), maker: [(3, 2)].into(), breaker: [(2, 7), (3, 7)].into() };
    assert!(!maker_wins(&shape_cells("I3"), &position, false, 5));
}

#[test]
fn a_win_does_not_carry_to_a_larger_board() {
    let desk = Desk::new();
    // Maker blocks at (2,1) already, and threatens at both ends of (1,0) (2,0).
    desk.write("cards", "3 10 0 2:010\n");
    for (width, wins) in [(5, true), (6, false)] {
        let position = Position {
            board: Some((width, 2)),
            maker: [(2, 0), (2, 1)].into(),
            breaker: [(3, 1), (4, 1)].into(),
        };
        assert_eq!(maker_wins(&shape_cells("I3"), &position, false, 4), wins);
        let flags =
            format!("%cards --shape I3 --board {width}x2 --maker-stones 2,0;2,1 --breaker-stones 3,1;4,1");
        desk.succeed(&format!("verify {flags}"));
        let (exit, report) = desk.run(&format!("verify {flags} --game strong"));
        let lost = (!wins).then(|| json!({"maker": [[1, 0]], "breaker": [[5, 1]], "card": 3, "line": 1}));
        assert_eq!((exit, report.get("refutation")), (i32::from(!wins), lost.as_ref()), "{report}");
    }
}

#[test]
fn a_first_reply_counts_as_a_stone_in_the_race() {
    let desk = Desk::new();
    // The child alone fits the position. After the reply (1,9), it leaves Breaker the time to finish.
    desk.write("cards", "3 10 0 2:010\n4 55 3\n");
    let flags = "%cards --shape I3 --maker-stones 2,0 --breaker-stones 0,9";
    desk.succeed(&format!("verify {flags} --game strong --card 3"));
    desk.succeed(&format!("verify {flags} --first-replies 1,9"));
    desk.succeed(&format!("verify {flags} --game strong --first-replies 7,9"));
    for replies in ["--first-replies 7,9;1,9", "--except-first-replies 0,0;1,0;3,0"] {
        desk.fail(&format!("verify {flags} --game strong {replies}"), 1, "breaker-builds-first");
    }
}

#[test]
fn a_weak_defence_holds_in_the_strong_game_and_a_weak_win_may_not() {
    let desk = Desk::new();
    desk.succeed("verify @I4-5x5 --game strong");
    desk.succeed("verify @I4 --board 6");
    desk.fail("verify @I4 --board 6 --game strong", 1, "breaker-builds-first");
}
