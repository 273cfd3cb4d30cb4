//! Cards with no position: what the export states, and what Lean accepts and refuses.

use crate::common;
use crate::support::{assert_plain, assert_proves, assert_refused, export, opening, replace};

/// Claim the middle of three cells, then either end.
const DOMINO: &str = "2 10 0 1:010\n";
/// With one stone, make two in a row that is open at both ends.
const THREE_GIVEN_ONE: &str = "3 10 0 2:010\n";

fn export_text(shape: &str, certificate: &str) -> String {
    export(&["-", "--shape", shape], certificate.as_bytes())
}

fn export_published() -> String {
    export(&["-"], &common::published("snaky-21.txt"))
}

fn assert_accepted_as(source: &str, suffix: &str) {
    assert_proves(source, &[&format!("wins_on_the_plane{suffix}"), &format!("wins_on_the_board{suffix}")]);
}

fn assert_accepted(source: &str) {
    assert_accepted_as(source, "");
}

fn assert_states(source: &str, moves: u64, [width, height]: [u64; 2]) {
    let plane = format!("\ndef WinsOnThePlane : Prop := Wins plane {moves} [] []\n");
    let board = format!("Prop := ∀ w ≥ {width}, ∀ h ≥ {height}, Wins (rectangle w h) {moves} [] []\n");
    assert!(source.contains(&plane) && source.contains(&board), "{}", opening(source));
}

/// Flips bits of one hexadecimal digit of the last card, counted from the right.
fn damage(source: &str, digit: usize, bits: u32) -> String {
    let data = &source[..source.find("def table :=").unwrap()];
    let start = data.rfind("0x").unwrap() + 2;
    let number = data[start..].split([')', '\n']).next().unwrap();
    let (offset, old) = number.char_indices().filter(|&(_, digit)| digit != '_').nth_back(digit).unwrap();
    let new = old.to_digit(16).unwrap() ^ bits;
    format!("{}{new:x}{}", &source[..start + offset], &source[start + offset + 1..])
}

#[test]
fn opens_with_the_game_and_the_theorem() {
    let source = export_text("##", DOMINO);
    assert_states(&source, 2, [3, 1]);
    assert!(opening(&source).contains("def shapes : List (List Cell) := [[(0, 0), (1, 0)]]\n"));
    assert!(opening(&source).lines().filter(|line| !line.is_empty()).count() <= 40);
    assert!(!opening(&source).to_lowercase().contains("card"));
}

#[test]
fn leaves_the_kernel_no_way_around() {
    let source = export_text("##", DOMINO);
    assert_plain(&source);
    assert!(source.ends_with("#print axioms wins_on_the_plane\n#print axioms wins_on_the_board\n"));
}

#[test]
fn unused_cards_repeated_children_and_the_frame_change_nothing() {
    let far_and_wasteful = "2 00 0 1\n3 Az 0:09z 0:09z 1:0Az 1:0Az\n";
    assert_eq!(export_text("##", far_and_wasteful), export_text("##", DOMINO));
}

#[test]
fn a_file_that_proves_nothing_states_its_condition() {
    let source = export_text("I3", THREE_GIVEN_ONE);
    assert!(opening(&source).contains("def stones : List Cell := [(2, 0)]\n"));
    assert!(!source.contains("WinsOnThePlane ") && !source.contains("wins_on_the_plane "));
}

#[test]
#[ignore = "needs Lean and the published files"]
fn lean_accepts_the_published_certificate() {
    let source = export_published();
    assert!(
        source.contains(
            "def shapes : List (List Cell) := [[(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (4, 1)]]\n"
        )
    );
    assert_states(&source, 21, [17, 17]);
    assert_accepted(&source);
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_the_records() {
    for name in ["@best", "@smallest"] {
        let (source, (_, figures)) = (export(&[name], b""), common::json(&["verify", name]));
        let board = [0, 1].map(|axis| figures["board"][axis].as_u64().unwrap());
        assert_states(&source, figures["height"].as_u64().unwrap(), board);
        assert_accepted(&source);
    }
}

/// It has placed bases and negative coordinates, and needs the largest frame.
#[test]
#[ignore = "needs Lean and the published files"]
fn lean_accepts_the_35_move_certificate() {
    let source = export(&["-"], &["snaky-35.txt", "snaky-35-opening.txt"].map(common::published).concat());
    assert_states(&source, 35, [35, 35]);
    assert_accepted(&source);
}

/// The root is a placed base, turned, which declares more height and more cells than it needs.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_what_a_card_declares() {
    let source = export_text("#", "snaky-cards-txt-v1 2 5 0 2 11 8\n3 -7 7 0 2 -7 7 -8 11 -1 0\n");
    assert_states(&source, 3, [5, 2]);
    assert_accepted(&source);
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_conditional_theorem_only_with_its_stones() {
    let source = export_text("I3", THREE_GIVEN_ONE);
    assert_accepted_as(&source, "_given_stones");
    assert_refused(&replace(&source, "List Cell := [(2, 0)]", "List Cell := []"), "checkRoot");
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_requirement_outside_the_declared_envelope() {
    let source = export_text("##", "snaky-cards-txt-v1 9 9 0 0 0 0\n1 3 3 3 2 3 -5 -7 40 40 1 3 3 -1 0\n");
    assert!(source.contains("[(-7, -10), (0, 0), (38, 37)]") && source.contains("∀ w ≥ 2, ∀ h ≥ 1,"));
    assert_accepted_as(&source, "_given_stones");
}

#[test]
#[ignore = "needs Lean"]
fn the_definition_of_a_win_is_not_vacuous() {
    assert_accepted(&(export_text("##", DOMINO) + include_str!("Faithful.lean")));
}

#[test]
#[ignore = "needs Lean and the published files"]
fn lean_refuses_one_changed_datum() {
    let first_child_symmetry = 17;
    assert_refused(&damage(&export_published(), first_child_symmetry, 1), "checkRun");
}

#[test]
#[ignore = "needs Lean and the published files"]
fn lean_refuses_the_bound_lowered_by_one() {
    let source = replace(&replace(&export_published(), " 21 [] []", " 20 [] []"), " 21 17 17 ", " 20 17 17 ");
    assert_states(&source, 20, [17, 17]);
    assert_refused(&source, "checkRoot");
}

#[test]
#[ignore = "needs Lean"]
fn lean_refuses_a_lower_height_a_smaller_envelope_a_smaller_board_and_another_shape() {
    let source = export_text("##", DOMINO);
    let (height, envelope) = (0, 36);
    assert_refused(&damage(&source, height, 3), "checkRun");
    assert_refused(&damage(&source, envelope, 1), "checkRun");
    assert_refused(&replace(&replace(&source, "w ≥ 3", "w ≥ 2"), " 2 3 1 []", " 2 2 1 []"), "checkRoot");
    assert_refused(&replace(&source, "[[(0, 0), (1, 0)]]", "[[(0, 0), (1, 0), (2, 0)]]"), "checkRun");
}
