//! Maker's cards in a position.

use crate::common;
use crate::support::{assert_proves, assert_refused, assert_says, export, lean, opening, replace};

const ON_THE_PLANE: &str = "wins_on_the_plane_from_the_position";
const ON_THE_BOARD: &str = "wins_on_the_board_from_the_position";
const FOUR_IN_A_ROW: &str = include_str!("../../certificates/four-in-a-row.txt");

/// The stones lie where the last card has them.
fn four_in_a_row(flags: &[&str]) -> String {
    let position = ["-", "--board", "10x9", "--maker-stones", "3,1 4,1 5,1 6,1"];
    export(&[&position, flags].concat(), FOUR_IN_A_ROW.as_bytes())
}

#[test]
fn states_the_stones_and_who_moves_in_a_few_lines() {
    let source = four_in_a_row(&["--to-move", "breaker"]);
    assert_says(
        &source,
        &[
            "def makerStones : List Cell := [(3, 1), (4, 1), (5, 1), (6, 1)]",
            "      Wins board n makerStones (reply :: breakerStones)",
            " ∀ w ≥ 10, ∀ h ≥ 9, MakerWins (rectangle w h) 3",
        ],
    );
    assert!(opening(&source).lines().filter(|line| !line.is_empty()).count() <= 50);
}

#[test]
fn a_position_that_the_cards_do_not_win_is_not_exported() {
    let (code, object) = common::json(&["convert", "@L5", "--board", "3", "--to", "lean"]);
    assert_eq!((code, object.get("text")), (1, None));
}

#[test]
fn json_holds_the_same_text() {
    let (code, object) = common::json(&["convert", "@L5", "--board", "9", "--to", "lean"]);
    assert_eq!((code, object["text"].as_str()), (0, Some(&export(&["@L5", "--board", "9"], b"")[..])));
}

#[test]
fn only_lean_takes_a_position_or_two_files_and_those_are_one_for_each_player() {
    for args in [
        &["@L5", "--maker-stones", "0,0", "--to", "cards"][..],
        &["@L5", "--to-move", "breaker", "--to", "cards-txt-v1"],
        &["@L5", "@L5", "--to", "cards"],
        &["@L5", "@L5", "--to", "lean"],
        &["@O4", "@O4", "--to", "lean"],
        &["@L5", "@O4", "--to", "lean"],
    ] {
        assert_eq!(common::json(&[&["convert"], args].concat()).0, 2, "{args:?}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_board_only_with_its_stones_and_its_size() {
    let source = four_in_a_row(&["--breaker-stones", "7,0"]);
    assert_proves(&source, &[ON_THE_PLANE, ON_THE_BOARD]);
    assert_refused(&replace(&source, "[(3, 1), (4, 1),", "[(3, 1),"), ".fits");
    assert_refused(
        &replace(&source, "breakerStones : List Cell := [(7, 0)]", "breakerStones : List Cell := [(2, 1)]"),
        ".fits",
    );
    assert_refused(&replace(&replace(&source, "h ≥ 9", "h ≥ 2"), "inBox 10 9", "inBox 10 2"), ".fits");
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_breaker_to_move_only_with_an_answer_to_each_stone() {
    let source = four_in_a_row(&["--to-move", "breaker"]);
    assert_proves(&source, &[ON_THE_PLANE, ON_THE_BOARD]);
    let (_, others) = source.rsplit_once("⟩ [").unwrap();
    assert_refused(&replace(&source, others.split_once(']').unwrap().0, ""), ".answers");
}

/// The card that wins is a base.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_far_stones_on_the_plane() {
    let flags = ["--shape=I3", "--maker-stones=-1000000,999999 -1000000,1000000", "--breaker-stones=0,0"];
    let cards = common::snaky().arg("prove").args(flags).args(["-o", "-"]).output().unwrap().stdout;
    let source = export(&[&["-"], &flags[..]].concat(), &cards);
    assert_says(&source, &["[(-1000000, 999999), (-1000000, 1000000)]", " MakerWins plane 1"]);
    assert_proves(&source, &[ON_THE_PLANE]);
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_copy_that_maker_owns() {
    let source = export(&["@V3", "--maker-stones=-5,7 -4,7 -4,6", "--to-move", "breaker"], b"");
    assert_says(&source, &[" MakerWins plane 0"]);
    assert_eq!(
        lean(&source),
        (Some(0), format!("'{ON_THE_PLANE}' depends on axioms: [propext, Quot.sound]\n"))
    );
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_an_empty_board_on_which_the_card_lies_on_its_side() {
    let source = export(&["-", "--shape", "##", "--board", "1x3"], b"2 10 0 1:010\n");
    assert_says(&source, &[" ∀ w ≥ 1, ∀ h ≥ 3, Wins (rectangle w h) 2 [] []"]);
    assert_proves(&source, &["wins_on_the_plane", "wins_on_the_board"]);
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_win_on_listed_cells_only_with_all_of_them() {
    let source = export(&["-", "--shape=domino", "--board=.#/.#/.#/#."], b"2 11 1:011 0:001\n");
    assert_says(&source, &[" := [(0, 0), (1, 1), (1, 2), (1, 3)]", " Wins (· ∈ boardCells) 2 [] []"]);
    assert_proves(&source, &["wins_on_the_cells"]);
    assert_refused(&replace(&source, "(1, 2), (1, 3)]", "(1, 2), (2, 3)]"), "fits");
}
