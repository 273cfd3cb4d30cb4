//! Every certificate that ships, checked by `verify`, by the plain evaluator and by `stress`.

mod common;
mod plain;

use common::json;
use serde_json::Value;
use snaky::{Strategy, catalog};

fn manifest(section: &str) -> Vec<Value> {
    let manifest: Value = serde_json::from_str(include_str!("../certificates/manifest.json")).unwrap();
    manifest[section].as_array().unwrap().clone()
}

fn assert_figures(file: &str, entry: &Value) -> i32 {
    let (code, report) = json(&["verify", file]);
    for (key, figure) in entry["figures"].as_object().unwrap() {
        assert_eq!(&report[key], figure, "{key} of {file}");
    }
    code
}

#[test]
fn each_is_verified_with_the_figures_of_the_manifest() {
    for entry in manifest("built_in") {
        assert_eq!(assert_figures(&format!("@{}", entry["name"].as_str().unwrap()), &entry), 0);
        assert!(entry["found_by"][0].as_str().unwrap().starts_with("snaky prove"));
    }
}

#[test]
fn the_plain_evaluator_agrees_that_each_is_a_proof() {
    for entry in catalog::all() {
        let Strategy::Maker(certificate) = entry.read().unwrap() else { continue };
        let shape: Vec<_> = entry.shape().cells().iter().map(|cell| (cell.x, cell.y)).collect();
        let evaluation = plain::read(entry.text(), &shape).unwrap();
        let (ours, theirs) = (certificate.conclusion(), evaluation.last());
        assert!(theirs.requirement.is_empty(), "{}", entry.name());
        assert_eq!(ours.height, theirs.height);
        assert!(ours.envelope.iter().map(|cell| (cell.x, cell.y)).eq(theirs.envelope.iter().copied()));
    }
}

#[test]
fn none_loses_a_game() {
    for entry in catalog::all() {
        let (code, report) = json(&["stress", &format!("@{}", entry.name()), "--games", "2000"]);
        assert_eq!(code, 0, "{report}");
        assert!(report["runs"].as_array().unwrap().iter().all(|run| run["losses"] == 0));
    }
}

#[test]
fn best_has_the_fewest_moves() {
    let snakies = manifest("built_in").into_iter().filter(|entry| entry["shape"] == "snaky");
    let fewest = snakies.map(|entry| entry["figures"]["height"].as_u64().unwrap()).min();
    assert_eq!(json(&["verify", "@best"]).1["height"].as_u64(), fewest);
}

#[test]
fn those_within_17_by_17_use_only_the_papers_characters() {
    for entry in catalog::all() {
        let Strategy::Maker(certificate) = entry.read().unwrap() else { continue };
        let (board, text) = (certificate.figures().board, entry.text());
        if board.width.max(board.height) <= 17 {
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
