//! Each file of `tests/rejected` is named `CODE.txt` or `CODE.DETAIL.txt`, after the error it gets.

use std::fs;
use std::path::Path;

use crate::{common, read};

#[test]
fn each_file_gets_its_own_code_and_message() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rejected");
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name.ends_with(".txt")).collect();
    names.sort();
    let mut messages = String::new();
    for name in &names {
        let error = read(fs::read(folder.join(name)).unwrap()).expect_err(name);
        assert_eq!(name.split('.').next(), Some(error.code()), "{}", error.render(name));
        messages += &format!(
            "{}\n{}\n\n",
            if error.is_limit() { "[limit]" } else { "[rejected]" },
            error.render(name)
        );
    }
    insta::with_settings!({ snapshot_path => "../rejected", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("messages", messages);
    });
}

#[test]
fn the_command_gives_the_exit_code_and_the_place() {
    let (exit, object) = common::json(&["verify", "tests/rejected/forward-reference.txt"]);
    assert_eq!((exit, &object["verdict"], &object["format"]), (1, &"rejected".into(), &"cards".into()));
    let error = &object["error"];
    assert_eq!(
        (&error["code"], &error["line"], &error["column"]),
        (&"forward-reference".into(), &2.into(), &12.into())
    );

    let (exit, object) = common::json(&["verify", "tests/rejected/envelope-too-large.txt"]);
    assert_eq!((exit, &object["verdict"]), (3, &"limit".into()));
}

#[test]
fn a_message_is_short_and_cannot_steer_a_terminal() {
    let line = format!("6 14{0} \x1b]0;\u{202e}\u{9b}\x07{0}\n", " 4:100".repeat(100_000));
    let message = read(line).unwrap_err().render("a\x1b[31m\nb");
    assert!(message.len() < 600, "{message}");
    assert!(!message.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'), "{message:?}");
    let lines: Vec<&str> = message.lines().collect();
    assert_eq!(lines[3].chars().position(|c| c == '␛'), lines[4].chars().position(|c| c == '^'));
}

#[test]
fn route25_cannot_count_back_past_the_first_base() {
    assert_eq!(crate::read_for("domino", "440\n").unwrap_err().code(), "no-such-card");
    assert!(crate::read_for("domino", "340\n").is_ok());
}
