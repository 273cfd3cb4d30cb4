//! Every certificate that ships, checked by `verify`, by the plain evaluator and by `stress`.

mod common;
mod plain;

use common::{is_among_the_largest, json};
use serde_json::Value;
use snaky::Certificate;
use snaky::catalog::{self, BuiltIn};

fn manifest(section: &str) -> Vec<Value> {
    let manifest: Value = serde_json::from_str(include_str!("../certificates/manifest.json")).unwrap();
    manifest[section].as_array().unwrap().clone()
}

/// Runs a command on a file, with the flags of the position that its entry is for.
fn run(command: &[&str], file: &str, entry: &Value) -> (i32, Value) {
    let flags = entry["flags"].as_array().into_iter().flatten().map(|flag| flag.as_str().unwrap());
    json(&command.iter().copied().chain([file]).chain(flags).collect::<Vec<_>>())
}

fn assert_figures(file: &str, entry: &Value) -> (i32, Value) {
    let player = entry["figures"]["winner"].as_str().into_iter().flat_map(|winner| ["--for", winner]);
    let (code, report) = run(&Vec::from_iter(["verify"].into_iter().chain(player)), file, entry);
    for (key, figure) in entry["figures"].as_object().into_iter().flatten() {
        assert_eq!(&report[key], figure, "{key} of {file}");
    }
    (code, report)
}

/// The entries that are no second name for another's file, each with its argument.
fn originals() -> Vec<(String, Value)> {
    let (originals, others): (Vec<Value>, _) =
        manifest("built_in").into_iter().partition(|entry| entry["figures"].is_object());
    assert!(others.iter().all(|other| originals.iter().any(|entry| entry["file"] == other["file"])));
    originals.into_iter().map(|entry| (format!("@{}", entry["name"].as_str().unwrap()), entry)).collect()
}

/// Maker's certificates. Breaker's are left unread, since some are large.
fn cards() -> impl Iterator<Item = (&'static BuiltIn, Certificate)> {
    let entries = catalog::all().iter().zip(manifest("built_in"));
    let makers = entries.filter(|(entry, stated)| {
        stated["figures"]["winner"] == "maker" && !is_among_the_largest(entry.name())
    });
    makers.map(|(entry, _)| (entry, entry.read().unwrap().cards().unwrap().clone()))
}

#[test]
fn each_is_verified_with_the_figures_of_the_manifest_and_of_the_list() {
    let listed = json(&["list"]).1["certificates"].as_array().unwrap().clone();
    assert_eq!(listed.len(), manifest("built_in").len());
    for (entry, listed) in manifest("built_in").iter().zip(listed) {
        let name = format!("@{}", entry["name"].as_str().unwrap());
        let (code, mut report) = assert_figures(&name, entry);
        assert_eq!((code, entry["found_by"][0].is_string()), (0, entry["figures"].is_object()), "{name}");
        if entry["flags"].is_array() {
            report = json(&["verify", &name, "--maker-stones", "", "--breaker-stones", ""]).1;
        }
        for key in ["shape", "winner", "height", "board", "cards"] {
            assert_eq!(listed[key], report[key], "{key} of {name}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn those_too_large_to_build_in_are_verified_and_lose_no_game() {
    let mut large = manifest("others");
    large.retain(|entry| entry["figures"].is_object());
    assert!(!large.is_empty());
    for entry in large {
        let file = format!("{}/certificates/{}", env!("CARGO_MANIFEST_DIR"), entry["file"].as_str().unwrap());
        assert_eq!(assert_figures(&file, &entry).0, 0);
        let (code, report) = run(&["stress", "--games", "2000", "--breaker", "random"], &file, &entry);
        assert_eq!((code, &report["runs"][0]["losses"]), (0, &0.into()), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn the_plain_evaluator_agrees_on_the_last_card_of_each() {
    for (entry, certificate) in cards() {
        let cells = |shape: &snaky::Shape| Vec::from_iter(shape.cells().iter().map(|cell| (cell.x, cell.y)));
        let shapes = Vec::from_iter(entry.game().shapes().iter().map(cells));
        let evaluation = plain::read_for_shapes(entry.text(), &shapes).unwrap();
        let (ours, theirs) = (certificate.conclusion(), evaluation.last());
        assert_eq!(theirs.requirement.is_empty(), entry.name() != "four-in-a-row");
        assert_eq!(ours.height, theirs.height);
        assert!(ours.envelope.iter().map(|cell| (cell.x, cell.y)).eq(theirs.envelope.iter().copied()));
    }
}

#[test]
#[ignore = "slow"]
fn none_loses_a_game() {
    for (name, mut entry) in originals() {
        // A game has one extra stone at most: that of a Breaker who starts.
        if let Some(flags) = entry["flags"].as_array_mut() {
            let extra = flags.iter().position(|flag| flag == "--extra-breaker-stones").unwrap();
            flags.splice(extra..extra + 2, ["--to-move".into(), "breaker".into()]);
        }
        // On the largest files, the exhaustive opponent takes over a minute.
        let is_large =
            ["nodes", "combinations"].iter().any(|size| entry["figures"][size].as_u64() > Some(50_000));
        for opponent in &["exhaustive", "random", "adversarial"][usize::from(is_large)..] {
            let (code, report) = run(&["stress", "--games", "2000", "--breaker", opponent], &name, &entry);
            assert_eq!((code, &report["runs"][0]["losses"]), (0, &0.into()), "{report}");
        }
    }
}

#[test]
fn best_and_smallest_follow_the_records() {
    let wins = originals()
        .into_iter()
        .map(|(_, entry)| entry)
        .filter(|entry| entry["shape"] == "snaky" && entry["flags"].is_null());
    let wins: Vec<Value> =
        wins.map(|entry| entry["figures"].clone()).filter(|figures| figures["winner"] == "maker").collect();
    let area =
        |figures: &Value| figures["board"][0].as_u64().unwrap() * figures["board"][1].as_u64().unwrap();
    assert_eq!(
        json(&["verify", "@best"]).1["height"].as_u64(),
        wins.iter().map(|figures| figures["height"].as_u64().unwrap()).min()
    );
    assert_eq!(Some(area(&json(&["verify", "@smallest"]).1)), wins.iter().map(area).min());
}

#[test]
fn those_within_17_by_17_use_only_the_papers_characters() {
    for (entry, certificate) in cards() {
        let (board, text) = (certificate.figures().board, entry.text());
        if board.width.max(board.height) <= 17 && !entry.game().both_build() {
            assert!(text.chars().all(|digit| "0123456789ABCDEFG:() \n".contains(digit)), "{}", entry.name());
            assert!(["  ", " \n", "\n\n", "( ", " )"].iter().all(|gap| !text.contains(gap)));
        }
    }
}

#[test]
#[ignore = "needs the published files"]
fn the_manifest_describes_the_published_files() {
    for entry in manifest("published") {
        let path = common::published_path(entry["name"].as_str().unwrap()).display().to_string();
        assert_figures(&path, &entry);
        assert_eq!(json(&["verify", &path]).1["sha256"], entry["sha256"]);
    }
}
