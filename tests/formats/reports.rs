//! `show`, `diff`, `explore` and `convert`, as a Rust program calls them.

use snaky::Cell;
use snaky::commands::{self, ConvertOptions, ExploreOptions, Form, Outcome, ShowOptions, Shown, Target};

fn show_all(file: &str) -> Shown {
    let mut options = ShowOptions::default();
    (options.input.file, options.all) = (Some(file.into()), true);
    commands::show(&options, &()).unwrap()
}

#[test]
fn cards_are_values_and_figures() {
    let shown = show_all("@domino");
    let Shown::Cards { cards, .. } = &shown else { panic!("{shown:?}") };
    let last = cards.iter().last().unwrap();
    assert_eq!((last.name.card, last.placed.height, last.placed.requirement), (2, 2, Vec::<Cell>::new()));
    assert_eq!(shown.text(Form::Tikz).matches("\\begin{tikzpicture}").count(), 3);
    assert!(shown.check_memory().is_ok());
}

#[test]
fn a_page_and_a_lean_file_need_no_disk() {
    let (mut explore, mut convert) = (ExploreOptions::default(), ConvertOptions::default());
    explore.input.file = Some("@I3".into());
    assert!(commands::explore(&explore, &()).unwrap().html.starts_with("<!doctype html>"));
    (convert.input.file, convert.other, convert.to) =
        (Some("@I3-3x3".into()), Some("@I3".into()), Target::Lean);
    let lean = commands::convert(&convert, &()).unwrap().text(Form::Text);
    assert!(lean.contains("theorem wins_on_the_board") && lean.contains("theorem no_win_on_the_board"));
}

#[test]
fn a_difference_names_what_differs() {
    let comparison = commands::diff(&"@I3".into(), &"@I3-3x3".into(), &Default::default()).unwrap();
    assert_eq!((comparison.equal, comparison.first.unwrap().differs), (false, vec!["kind"]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_too_large_to_hold_is_a_limit() {
    // The cap on memory holds for a whole process, so the test runs itself again under one.
    if std::env::var_os("SNAKY_CAPPED").is_some() {
        let fault = show_all("@9x9").check_memory().unwrap_err();
        return assert_eq!((fault.code, fault.status), ("out-of-memory", commands::Status::Limit));
    }
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -d 120000 && exec \"$0\" a_result_too_large_to_hold"]);
    let output = command.arg(std::env::current_exe().unwrap()).env("SNAKY_CAPPED", "1").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
}
