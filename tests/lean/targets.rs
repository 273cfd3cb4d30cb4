//! Targets of several shapes, for both players and in both games.

use crate::common::Desk;
use crate::support::{assert_proves, assert_refused, assert_says, export, lean, replace};

/// The second shape is the smaller, and its cells share no side.
const MIXED: &str = "--shape I4 --shape #.#/.#.";

/// Runs a search that saves these files, and exports them with the same flags.
fn found(search: &str, files: &[&str], flags: &str) -> String {
    let desk = Desk::new();
    desk.succeed(&format!("{search} {flags} --threads 1"));
    let flags = flags.split(' ').map(|word| word.replace(';', " "));
    let args: Vec<String> = files.iter().map(|name| desk.path(name)).chain(flags).collect();
    export(&args.iter().map(String::as_str).collect::<Vec<_>>(), b"")
}

#[test]
fn the_statement_lists_each_shape_on_a_line() {
    assert_says(
        &found("prove --max-moves 3 -o %cards", &["cards"], MIXED),
        &[
            "def shapes : List (List Cell) := [[(0, 0), (1, 0), (2, 0), (3, 0)],",
            "  [(0, 1), (1, 0), (2, 1)]]",
        ],
    );
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_an_exact_value_on_the_plane_only_with_the_smaller_shape() {
    let source = found("solve --maker-proof %upper --breaker-proof %lower", &["upper", "lower"], MIXED);
    assert_says(&source, &[" Wins plane 3 [] []", " ¬Wins plane 2 [] []"]);
    assert_proves(&source, &["wins_on_the_plane", "wins_on_the_board", "no_faster_win_on_the_plane"]);
    let cards = found("prove --max-moves 3 -o %cards", &["cards"], MIXED);
    assert_refused(&replace(&cards, "(2, 1)]]", "(2, 1), (3, 1)]]"), "checkRun");
}

/// Breaker's two stones are half of the row. Moved to a diagonal, they lack one cell of the other shape.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_strong_cards_only_if_breaker_is_slow_with_every_shape() {
    let position = ["-", "--game=strong", "--maker-stones=1,1", "--breaker-stones=20,20 21,20"];
    let flags: Vec<&str> = MIXED.split(' ').chain(position).collect();
    let source = export(&flags, b"7 22 4:001 4:110\n");
    assert_says(&source, &[" MakerWins plane 2"]);
    assert_proves(&source, &["strong_wins_on_the_plane_from_the_position"]);
    assert_refused(&replace(&source, "(21, 20)", "(21, 21)"), ".ahead");
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_copy_of_the_second_shape_that_maker_owns() {
    let source = found("prove -o %cards", &["cards"], &format!("{MIXED} --maker-stones 5,5;6,6;5,7"));
    let axioms = "'wins_on_the_plane_from_the_position' depends on axioms: [propext, Quot.sound]\n";
    assert_eq!(lean(&source), (Some(0), axioms.into()));
}

#[test]
#[ignore = "needs Lean"]
fn four_in_a_row_is_won_on_the_plane_in_both_games() {
    let weak = found("prove --max-moves 5 -o %cards", &["cards"], "--shape row4");
    assert_proves(&weak, &["wins_on_the_plane", "wins_on_the_board"]);
    let strong = found("prove --max-moves 6 -o %cards", &["cards"], "--shape row4 --game strong");
    assert_says(&strong, &[" WinsFirst plane 6 [] []"]);
    assert_proves(&strong, &["strong_wins_on_the_plane"]);
}

#[test]
#[ignore = "needs Lean"]
fn maker_cannot_force_a_win_in_tic_tac_toe() {
    let source =
        found("solve --breaker-proof %defence", &["defence"], "--shape row3 --game strong --board 3");
    assert_says(&source, &[" ∀ n, ¬WinsFirst (rectangle 3 3) n [] []"]);
    assert_proves(&source, &["strong_no_win_on_the_board"]);
    let wider = replace(&replace(&source, "rectangle 3 3", "rectangle 4 3"), "(w := 3)", "(w := 4)");
    assert_refused(&replace(&wider, "inRectangle 3 3", "inRectangle 4 3"), "checkBoard");
}

#[test]
#[ignore = "needs Lean"]
fn breaker_stops_five_in_a_row_on_7x7() {
    let source = found("prove --for breaker -o %defence", &["defence"], "--shape row5 --board 7");
    assert_says(&source, &[" ∀ w ≤ 7, ∀ h ≤ 7, ∀ n, ¬Wins (rectangle w h) n [] []"]);
    assert_proves(&source, &["no_win_on_the_board"]);
}
