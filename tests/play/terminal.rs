use std::io::Write;

use serde_json::{Value, json};

use crate::{DOMINO, common};

/// Plays the domino certificate, and returns the exit code, standard output and standard error.
fn play(flags: &[&str], typed: impl Into<Vec<u8>>) -> (i32, String, String) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(DOMINO.as_bytes()).unwrap();
    let mut command = common::snaky();
    let output = command.args(["play", "--shape", "domino"]).arg(file.path()).args(flags).write_stdin(typed);
    let output = output.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn object(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn replies_give_the_moves_the_reasons_and_the_board() {
    let (exit, text, _) = play(&["--replies", "2,1"], "");
    let expected = " 1. Maker (1,1): the pivot of card 2 (line 1, height 2).
 2. Maker (1,2): (2,1) hit 1 of 2 children, and the one left is base 1 (height 1).

2  # .
1  # O
   1 2
X Maker   O Breaker   # Maker's shape
Maker has won in 2 claims, with (1,1) (1,2).
";
    assert_eq!((exit, text.split_once('\n').unwrap().1), (0, expected));
}

#[test]
fn replies_after_the_win_are_left_with_a_note() {
    let (exit, text, notes) = play(&["--json", "--board", "plane", "--replies", "-5,-5 7,7"], "");
    let game = object(&text);
    assert_eq!((exit, &game["maker"], &game["breaker"]), (0, &json!([[1, 1], [2, 1]]), &json!([[-5, -5]])));
    assert!(notes.contains("ended after 1 of the 2"));
}

#[test]
fn an_illegal_reply_or_board_is_wrong_usage() {
    for (flags, code, cause) in [
        (&["--replies", "1,1"][..], "illegal-move", "Maker already owns (1,1)"),
        (&["--replies", "0,0"], "illegal-move", "(0,0) is not on the board"),
        (&["--replies", "", "--board", "1"], "board-too-small", "2×2"),
    ] {
        let (exit, text, notes) = play(&[flags, &["--json"]].concat(), "");
        assert_eq!((exit, &object(&text)["error"]["code"]), (2, &json!(code)));
        assert!(notes.contains(cause), "{notes}");
    }
}

#[test]
fn bad_input_asks_again() {
    let typed = [&b"what\n1,1\nundo\n\x1b[2J\xc3\n"[..], &[b'7'; 100_000], b"\n\nhint\n2 1\n"].concat();
    let (exit, text, notes) = play(&[], typed);
    assert_eq!((exit, notes.lines().count()), (0, 5), "{notes}");
    assert!(notes.contains("line 2: Maker already owns (1,1)") && !notes.contains('\x1b'));
    assert!(text.contains("Whatever you reply") && text.ends_with("with (1,1) (1,2).\n"));
}

#[test]
fn a_saved_file_of_moves_plays_as_a_clean_one() {
    let utf16: Vec<u8> = "\u{feff}2,1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = ["2,1", "\u{feff}2,1\r\n", "# a game\r(2, 1)\r", "\t2\u{a0}1 # block\n"].map(Vec::from);
    for typed in saved.into_iter().chain([utf16]) {
        let (_, text, notes) = play(&["--json"], typed);
        assert_eq!((&object(&text)["breaker"], &notes[..]), (&json!([[2, 1]]), ""));
    }
}

#[test]
fn piped_input_can_undo_and_restart() {
    let breaker = |typed: &str| {
        let mut command = common::snaky();
        let output =
            command.args(["play", "@L5", "--board", "plane", "--json"]).write_stdin(typed).output().unwrap();
        object(&String::from_utf8(output.stdout).unwrap())["breaker"].clone()
    };
    assert_eq!(breaker("50,50\n60,60\nundo\n70,70\n"), json!([[50, 50], [70, 70]]));
    assert_eq!(breaker("50,50 60,60\nrestart\n70,70\nquit\n80,80\n"), json!([[70, 70]]));
}

#[test]
fn a_hint_is_no_reply_that_loses_at_once() {
    // Every reply leads to a card of height 3, but Maker's extra stones give a copy that the cards do not use.
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(b"4 21 1:221 1:401\n5 21 4:010 4:220\n6 11 5 5:520 5:100 5:402\n").unwrap();
    let path = file.path().to_str().unwrap();
    let game = ["play", path, "--shape", "L4", "--board", "4", "--maker-stones", "0,1 0,2"];
    let output = common::snaky().args(game).write_stdin("hint\n").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("greatest after (2,1) (2,0) (3,1) (3,2):"));
    for (reply, loses) in [("2,1", false), ("2,0", false), ("3,1", false), ("3,2", false), ("1,2", true)] {
        assert_eq!(common::json(&[&game[..], &["--replies", reply]].concat()).1["won"], loses, "{reply}");
    }
}
