//! Published values, from the search to Lean's kernel.

use std::path::Path;

use crate::common;
use crate::support::{assert_proves, export};

/// Runs `solve`, and returns the paths of Maker's certificate and Breaker's.
fn solve(folder: &Path, shape: &str, side: u32) -> [String; 2] {
    let [maker, breaker] =
        ["maker", "breaker"].map(|player| format!("{}/{player}-{side}.txt", folder.display()));
    let proofs = ["--maker-proof", &maker, "--breaker-proof", &breaker];
    common::snaky()
        .args(["solve", "--shape", shape, "--board", &side.to_string()])
        .args(proofs)
        .assert()
        .success();
    [maker, breaker]
}

/// Lean also checks that the export's theorem covers this square.
fn assert_breaker_wins(source: String, side: u32) {
    let example = format!(
        "example : ∀ n, ¬Wins (rectangle {side} {side}) n [] [] := no_win_on_the_board _ (by decide) _ (by decide)\n"
    );
    assert_proves(&(source + &example), &["no_win_on_the_board"]);
}

/// Maker needs exactly `moves` on a square of this side, and loses on any smaller one.
fn assert_row(shape: &str, side: u32, moves: u32) {
    let folder = tempfile::tempdir().unwrap();
    let [maker, breaker] = solve(folder.path(), shape, side);
    let source = export(&[&maker, &breaker, "--shape", shape, "--board", &side.to_string()], b"");
    let example = format!(
        "example : Wins (rectangle {side} {side}) {moves} [] [] ∧ ¬Wins (rectangle {side} {side}) {} [] [] :=
           ⟨wins_on_the_board _ (by decide) _ (by decide), no_faster_win_on_the_board _ (by decide) _ (by decide)⟩\n",
        moves - 1
    );
    assert_proves(
        &(source + &example),
        &["wins_on_the_plane", "wins_on_the_board", "no_faster_win_on_the_board"],
    );
    if side > 1 {
        let [_, breaker] = solve(folder.path(), shape, side - 1);
        assert_breaker_wins(
            export(&[&breaker, "--shape", shape, "--board", &(side - 1).to_string()], b""),
            side - 1,
        );
    }
}

/// A test for each row of Harries's table, so that they run side by side.
macro_rules! rows {
    ($($name:ident: $shape:literal, $side:literal, $moves:literal;)*) => {$(
        #[test]
        #[ignore = "needs Lean"]
        fn $name() {
            assert_row($shape, $side, $moves);
        }
    )*};
}

rows! {
    monomino: "#", 1, 1;
    domino: "##", 2, 2;
    i3: "I3", 4, 3;
    v3: "V3", 3, 3;
    i4: "I4", 6, 6;
    l4: "L4", 4, 4;
    t4: "T4", 5, 4;
    s4: "S4", 3, 5;
    l5: "L5", 6, 7;
    y5: "Y5", 6, 6;
    n5: "N5", 5, 6;
}

#[test]
#[ignore = "needs Lean"]
fn breaker_wins_snaky_on_8x8() {
    let mut command = common::snaky();
    let defence =
        command.args(["prove", "--for", "breaker", "--board", "8", "-o", "-"]).output().unwrap().stdout;
    assert_breaker_wins(export(&["-", "--board", "8"], &defence), 8);
}
