//! The strong game, for both players.

use crate::common::{self, Desk};
use crate::support::{assert_proves, assert_refused, assert_says, export, opening, replace};

/// What `prove` found for N5 on 5×5. It does not hold on the plane.
const N5: &[u8] = b"5 11 4:101 4:713
6 23 5:020 5:102
7 11 0:520 5:541
8 32 6 6:404 (21 5:424 (23 5:020 (11 0:520 4:231)))
9 12 6:644 (33 (23 4:232 4:413) (32 0:242 5:230) (21 5:624 (23 4:232 0:324))) (32 7:540 7:744) (23 5:542 6:100)
10 22 8 :4143 8:100 :34 8:240 :0103 8:304 :1030 9 9:240 9:304 9:644
";
const DOMINO: &[u8] = b"2 10 0 1:010\n";

/// Maker wins this on 5×2. On 6×2 Breaker threatens (5,1), and Maker cannot force a win.
const RACE: [&str; 3] = ["--shape=I3", "--maker-stones=2,0 2,1", "--breaker-stones=3,1 4,1"];
const RACE_CARDS: &[u8] = b"3 10 0 2:010\n";
const RACE_DEFENCE: &[u8] = b"defence 6 2\n0 0010 0111\n1 51!3141 30>0 +40\n";

fn strong(flags: &[&str], file: &[u8]) -> String {
    export(&[&["-", "--game=strong"], flags].concat(), file)
}

#[test]
fn opens_with_the_strong_game_and_states_only_the_board_that_was_asked() {
    let source = strong(&["--shape=N5", "--board=5"], N5);
    assert_says(&source, &[" := WinsFirst (rectangle 5 5) 6 [] []"]);
    assert!(opening(&source).lines().filter(|line| !line.is_empty()).count() <= 45);
    assert!(source.ends_with("\n\n#print axioms strong_wins_on_the_board\n"));
    assert!(!export(&["-", "--shape=N5"], N5).contains("WinsFirst"));
}

#[test]
fn what_is_not_proved_or_not_stated_is_not_exported() {
    let desk = Desk::new();
    desk.write("n5", std::str::from_utf8(N5).unwrap());
    desk.write("three", std::str::from_utf8(RACE_CARDS).unwrap());
    desk.write("finish", "defence 4 1\nbreaker 0,0\nto-move breaker\nreply 1,0\n0\n");
    desk.write("wide", "2 10 0 :z0 1:010\n3 10 0 2:010\n");
    for (file, flags, exit, says) in [
        ("wide", &["--shape=##", "--board=63x1"][..], 3, "margins"),
        ("n5", &["--shape=N5"], 1, "breaker-builds-first"),
        ("three", &["--shape=I3", "--maker-stones=0,0 1,0", "--to-move=breaker"], 2, "Maker to move"),
        ("finish", &["--shape=##", "--breaker-stones=0,0", "--to-move=breaker"], 2, "makes a copy"),
    ] {
        let path = desk.path(file);
        let (code, object) =
            common::json(&[&["convert", &path, "--game=strong", "--to=lean"], flags].concat());
        assert!(code == exit && object.to_string().contains(says), "{object}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_the_plane_and_the_definition_is_neither_vacuous_nor_the_weak_game() {
    let source = strong(&["--shape=##"], DOMINO);
    assert_says(&source, &[" := WinsFirst plane 2 [] []"]);
    let examples = concat!(include_str!("Faithful.lean"), include_str!("Strong.lean"));
    assert_proves(&(source + examples), &["strong_wins_on_the_plane"]);
}

/// The last card has a needless child far away.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_the_largest_frame() {
    let source = strong(&["--shape=##"], &[DOMINO, b"3 10 0 1:010 2:0S0\n"].concat());
    assert!(source.contains("def levels : Nat := 6\n"));
    assert_proves(&source, &["strong_wins_on_the_plane"]);
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_an_exact_value_and_refuses_it_without_a_guard() {
    let desk = Desk::new();
    desk.succeed("solve --shape N5 --board 5 --threads 1 --breaker-proof %bound");
    let source = strong(&[&desk.path("bound"), "--shape=N5", "--board=5"], N5);
    assert_says(&source, &[" ∀ w ≤ 5, ∀ h ≤ 5, ¬WinsFirst (rectangle w h) 5 [] []"]);
    assert_proves(&source, &["strong_wins_on_the_board", "strong_no_faster_win_on_the_board"]);

    // The highest digits of the last card's gains are guards.
    let mut source = strong(&["--shape=N5", "--board=5"], N5);
    let entry = source[..source.find("end Races").unwrap()].rfind("0x").unwrap() + 2;
    let guard = entry + source[entry..].find(|digit| digit != '0').unwrap();
    source.replace_range(guard..=guard, "0");
    assert_refused(&source, "checkRaces");
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_position_only_on_its_own_board() {
    let source = strong(&[&RACE[..], &["--board=5x2"]].concat(), RACE_CARDS);
    assert_says(&source, &["∨ WinsFirst board n makerStones breakerStones", " MakerWins (rectangle 5 2) 2"]);
    assert_proves(&source, &["strong_wins_on_the_board_from_the_position"]);
    let larger = replace(&replace(&source, "rectangle 5 2", "rectangle 6 2"), ".box 5 2", ".box 6 2");
    assert_refused(&larger, ".ahead");
}

/// Maker has no strong win for I4 on 6×6. The weak one serves only while stones block each of Breaker's copies.
#[test]
#[ignore = "needs Lean"]
fn lean_refuses_a_proof_that_is_only_weak() {
    let cards = common::snaky().args(["convert", "@I4", "--to", "cards"]).output().unwrap().stdout;
    let stones = "--maker-stones=0,0 0,4 1,1 1,5 2,2 3,3 4,0 4,4 5,1 5,5";
    let source = strong(&["--shape=I4", "--board=6", stones], &cards);
    let (_, stones) = source.split_once("def makerStones : List Cell := ").unwrap();
    assert_refused(&replace(&source, stones.lines().next().unwrap(), "[]"), ".ahead");
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_threat_only_with_its_stones() {
    let source = strong(&RACE, RACE_DEFENCE);
    assert_says(&source, &[" := ∀ n, ¬MakerWins (rectangle 6 2) n"]);
    assert_proves(&source, &["strong_no_win_on_the_board_from_the_position"]);
    assert_refused(&replace(&source, "[(3, 1), (4, 1)]", "[(3, 1)]"), "checkStones");
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_summand_beside_a_threat() {
    let source = strong(&RACE, b"defence 6 2\n0 0010\n1 51!3141 30>0 +40 &0:4\n");
    assert_proves(&source, &["strong_no_win_on_the_board_from_the_position"]);
}

/// Breaker's first stone and then a reply make a double threat, at either end of the row.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_threats_that_are_mirrored_with_breaker_to_move() {
    let defence = b"defence 10 1\nto-move breaker\nreply 2,0\n0 00!1020 30!1020\n1 4050 10>0 80>0:2\n";
    let source = strong(&["--shape=I3", "--breaker-stones=7,0", "--to-move=breaker"], defence);
    assert_says(
        &source,
        &["¬HasCopy (reply :: breakerStones) ∧ WinsFirst board n makerStones (reply :: breakerStones)"],
    );
    assert_proves(&source, &["strong_no_win_on_the_board_from_the_position"]);
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_a_pairing_in_the_strong_game() {
    let source = export(&["@O4", "--game=strong"], b"");
    assert_says(&source, &[" ∀ n, ¬WinsFirst plane n [] []"]);
    assert_proves(&source, &["strong_no_win_on_the_plane"]);
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_strong_cards_on_listed_cells_only_if_no_far_copy_fits() {
    let position = ["--card=3", "--maker-stones=1,0 1,2", "--board=#.#/./###.#/./###.#.#"];
    let flags = [["-", "--shape=domino", "--game=strong"], position].concat();
    let source = export(&flags, b"2 40 1:010 0:000\n3 60 2 2:002\n");
    assert_proves(&source, &["strong_wins_on_the_cells_from_the_position"]);
    assert_refused(&replace(&source, "(0, 4), ", "(0, 4), (1, 4), "), ".ahead");
}
