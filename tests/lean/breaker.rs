//! Defences and pairings.

use crate::common;
use crate::support::{assert_proves, assert_refused, assert_says, export, replace};

const I4_ON_5X5: &[u8] = include_bytes!("../defences/samples/I4-5x5.txt");
const I4_FIVE_MOVES: &[u8] = include_bytes!("../defences/samples/I4-6x6-5.txt");

/// Bricks stop the square. Maker has the middle of the box, and Breaker replies with its partner.
fn bricks_on_the_plane(bound: &str) -> Vec<u8> {
    let starts = (0..6).flat_map(|x| (0..7).map(move |y| (x, y)));
    let pairs: String = starts
        .filter(|&(x, y)| (x + y) % 2 == 0 && (x, y) != (3, 3))
        .map(|(x, y)| format!(" {x}{y}{}{y}", x + 1))
        .collect();
    format!("defence 7 7\nplane -3,-3\nmaker 0,0\nto-move breaker\nreply 1,0\n0 {bound}{pairs}\n").into()
}

#[test]
fn two_files_state_both_bounds_in_either_order() {
    let source = export(&["@I4", "-"], I4_FIVE_MOVES);
    assert_says(&source, &[" ∀ w ≤ 6, ∀ h ≤ 6, ¬Wins (rectangle w h) 5 [] []"]);
    assert!(source.ends_with("wins_on_the_board\n#print axioms no_faster_win_on_the_board\n"));
    assert_eq!(source, export(&["-", "@I4"], I4_FIVE_MOVES));
}

#[test]
fn a_defence_is_not_exported_for_a_larger_board() {
    let mut command = common::snaky();
    command.args(["convert", "-", "--shape", "I4", "--board", "6", "--to", "lean"]).write_stdin(I4_ON_5X5);
    command.assert().code(1).stdout("");
}

#[test]
fn a_pairing_with_too_many_copies_to_try_is_a_limit() {
    let mut command = common::snaky();
    command
        .args(["convert", "-", "--shape", "O4", "--board", "1x300", "--to", "lean"])
        .write_stdin("pairing 2 2\n0,0 1,0\n");
    command.assert().code(3).stdout("");
}

#[test]
#[ignore = "needs Lean"]
fn lean_refuses_a_changed_answer_a_higher_bound_and_a_larger_board() {
    let source = export(&["-", "--shape", "I4"], I4_FIVE_MOVES);
    // The digits of the last entry start with its last answer, and the seventh is that one's symmetry.
    let symmetry = source.rfind("nat_lit 0x").unwrap() + "nat_lit 0x".len() + 6;
    let mut damaged = source.clone().into_bytes();
    damaged[symmetry] ^= 2;
    assert_refused(&String::from_utf8(damaged).unwrap(), "checkNodes");

    let higher = [("h) 5 []", "h) 6 []"), ("Stops 5", "Stops 6"), ("(n := 5)", "(n := 6)")];
    let larger = [("w ≤ 6", "w ≤ 7"), ("rectangle 6 6", "rectangle 7 6"), ("(w := 6)", "(w := 7)")];
    for changes in [higher, larger] {
        let changed = changes.iter().fold(source.clone(), |source, (old, new)| replace(&source, old, new));
        assert_refused(&changed, "checkBoard");
    }
}

/// Every copy holds the middle of a row: Breaker has one, and replies with the other.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_position_only_with_breakers_stones() {
    let defence = b"defence 5 2\nmaker 1,0 3,0\nbreaker 2,1\nto-move breaker\nreply 2,0\n0\n";
    let flags = ["-", "--shape=I3", "--maker-stones=1,0 3,0", "--breaker-stones=2,1", "--to-move=breaker"];
    let source = export(&flags, defence);
    assert_says(&source, &[" ∀ w ≤ 5, ∀ h ≤ 2, ∀ n, ¬MakerWins (rectangle w h) n"]);
    assert_proves(&source, &["no_win_on_the_board_from_the_position"]);
    assert_refused(&replace(&source, ":= [(2, 1)]", ":= []"), "checkBoard");
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_board_on_its_side_only_with_no_stone_in_the_zone() {
    let source =
        export(&["-", "--shape=I3", "--board=2x4"], b"defence 4 2\n0 1020\n1 11>0 21>0 10>0:4 20>0:4\n");
    assert_says(&source, &[" ∀ w ≤ 2, ∀ h ≤ 4, ∀ n, ¬Wins (rectangle w h) n [] []"]);
    assert_proves(&source, &["no_win_on_the_board"]);
    let with_stone = [
        ("h) n [] []", "h) n [(0, 1)] []"),
        ("2 4) [] []", "2 4) [(0, 1)] []"),
        ("(0, 0), [], []", "(0, 0), [(0, 1)], []"),
    ];
    let changed = with_stone.iter().fold(source, |source, (old, new)| replace(&source, old, new));
    assert_refused(&changed, "checkBoard");
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_defences_on_the_plane() {
    let source = export(&["-", "--shape=O4"], &bricks_on_the_plane(""));
    assert_says(&source, &[" ¬Wins plane 5 [] []"]);
    assert_proves(&source, &["no_faster_win_on_the_plane"]);

    let source =
        export(&["-", "--shape=O4", "--maker-stones=0,0", "--to-move=breaker"], &bricks_on_the_plane("2/33"));
    assert_says(&source, &[" ¬MakerWins plane 2"]);
    assert_proves(&source, &["no_faster_win_on_the_plane_from_the_position"]);
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_pairing_only_for_its_shape() {
    let source = export(&["@O4"], b"");
    assert_says(&source, &[" ∀ n, ¬Wins plane n [] []"]);
    assert_proves(&source, &["no_win_on_the_plane"]);
    assert_refused(&replace(&source, "(1, 0), (1, 1)]", "(1, 0), (0, 2)]"), "checkPeriod");
}

/// On the plane, the columns would escape.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_pairing_that_only_holds_on_its_board() {
    let flags = ["-", "--shape=I3", "--board=6x2", "--maker-stones=0,0", "--to-move=breaker"];
    assert_proves(&export(&flags, b"pairing 2 1\n0,0 1,0\n"), &["no_win_on_the_board_from_the_position"]);
}

/// The rows are paired in twos along rising diagonals, so a shape needs three rows in every turn.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_diagonal_pairs_only_if_they_stop_every_shape() {
    let source = export(&["-", "--shape=###/###/###", "--shape=###/###/.#."], b"pairing 1 2\n0,0 1,1\n");
    assert_proves(&source, &["no_win_on_the_plane"]);
    assert_refused(&replace(&source, "[(0, 1), (0, 2), (1, 0),", "[(0, 1), (0, 2),"), "checkPeriod");
}

/// The answers hold the lower row. Node 2 counts in that row, and node 3 turns it into the upper one.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_sum_only_of_separate_zones_and_with_the_least_bound() {
    let defence = b"defence 5 2\n0 3040\n1\n2 2/0111213141\n3 &2:4\n4 10>0 30>0:2 20>1 &3 &1\n";
    let source = export(&["-", "--shape=I3"], defence);
    assert_says(&source, &[" ∀ w ≤ 5, ∀ h ≤ 2, ¬Wins (rectangle w h) 2 [] []"]);
    assert_proves(&source, &["no_faster_win_on_the_board"]);
    // The last entry starts with its summands, and ends with its counts and its moves.
    assert_refused(&replace(&source, "0x00000300000000010000", "0x00000300000000030000"), "checkNodes");
    assert_refused(&replace(&source, "_0020000000030002", "_0020000000030003"), "checkNodes");
}
