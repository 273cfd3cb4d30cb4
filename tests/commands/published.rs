//! The figures of the published certificates.

use serde_json::json;

use crate::*;

fn on(name: &str, command: &str) -> Run {
    finish(common::snaky().args(command.split(' ')).arg(common::published_path(name)))
}

fn rows(table: &Value, keys: &[&str]) -> Value {
    let rows = table["rows"].as_array().unwrap().iter();
    rows.map(|row| keys.iter().map(|&key| row[key].clone()).collect::<Value>()).collect()
}

#[test]
#[ignore = "needs the published certificates"]
fn the_21_move_certificate_is_verified() {
    let expected = json!({
        "verdict": "verified", "published": "snaky-21.txt", "cards": 728, "combinations": 1620, "references": 4089,
        "reply_classes": 37042, "height": 21, "envelope_cells": 251, "board": [17, 17], "requirement": [],
        "sha256": "3fa12d36a6d4dbb185e3f2808c8dfde13d85ee309afbca030d6ad17ae9fe3d04",
    });
    assert_keys(&on("snaky-21.txt", "verify --max-moves 21 --board 17 --json").json(), expected);
    assert_says(&on("snaky-21.txt", "verify").stdout, "Maker builds Snaky within 21 moves");
    for flags in ["--max-moves 20", "--board 16", "--board 17x16"] {
        assert_eq!(on("snaky-21.txt", &format!("verify {flags}")).exit, 1);
    }
    let resaved = String::from_utf8(common::published("snaky-21.txt")).unwrap().replace('\n', "\r\n");
    assert_keys(&run("verify - --json", &resaved).json(), json!({"verdict": "verified", "published": null}));
}

#[test]
#[ignore = "needs the published certificates"]
fn the_final_tables_are_the_papers() {
    let keys = ["card", "requirement", "envelope_cells", "height", "placements", "remaining"];
    let expected = json!([
        [648, [[4, 5]], 87, 15, 4, 35],
        [708, [[8, 8]], 225, 20, 4, 31],
        [712, [[5, 5]], 96, 15, 8, 21],
        [713, [[5, 5]], 98, 15, 4, 12],
        [725, [[7, 7]], 167, 20, 8, 4],
        [726, [[7, 7]], 169, 20, 4, 0],
    ]);
    assert_eq!(rows(&on("snaky-21.txt", "table --json").json(), &keys), expected);

    let keys = ["card", "free_cells", "height", "placements", "remaining"];
    let expected = json!([
        [1874, 292, 24, 4, 184],
        [1985, 162, 19, 4, 96],
        [1996, 117, 15, 4, 49],
        [1998, 119, 20, 8, 32],
        [2014, 76, 14, 8, 0],
    ]);
    assert_eq!(rows(&on("snaky-25.txt", "table --free-cells --json").json(), &keys), expected);
}

#[test]
#[ignore = "needs the published certificates"]
fn the_first_and_last_cards_are_the_papers() {
    let cards = &on("snaky-21.txt", "show --all --json").json()["cards"];
    let column = |x: i32, ys: &[i32]| ys.iter().map(|&y| [x, y]).collect::<Vec<_>>();
    let envelope = [column(0, &[0, 1, 2, 3, 4]), column(1, &[3, 4, 5])].concat();
    assert_keys(
        &cards[6],
        json!({"requirement": column(0, &[0, 1, 2, 3, 4]), "envelope": envelope, "height": 2}),
    );
    let envelope = [column(0, &[1, 2, 3, 4, 5]), column(1, &[0, 1, 2, 4, 5, 6])].concat();
    assert_keys(
        &cards[7],
        json!({"requirement": column(0, &[1, 2, 3, 4]), "envelope": envelope, "height": 3}),
    );
    assert_keys(&cards[727], json!({"pivot": [8, 8], "requirement": [], "height": 21}));
    assert_eq!(cards.as_array().unwrap().len(), 728);
}

#[test]
#[ignore = "needs the published certificates"]
fn the_35_move_file_is_told_how_to_get_its_opening() {
    let opening = include_str!("../../certificates/snaky-35-opening.txt");
    let file = String::from_utf8(common::published("snaky-35.txt")).unwrap();
    let alone = run("verify -", &file.replace('\n', "\r\n"));
    assert_eq!(alone.exit, 1);
    for part in ["own (1,0)", "in prose", "snaky-35-opening.txt"].into_iter().chain(opening.lines()) {
        assert_says(&alone.stdout, part);
    }
    let expected =
        json!({"verdict": "verified", "cards": 618, "height": 35, "envelope_cells": 837, "board": [35, 35]});
    assert_keys(&run("verify - --json", &(file + opening)).json(), expected);
}

#[test]
#[ignore = "needs the published certificates"]
fn the_community_sample_reports_what_it_declares() {
    let figures =
        json!({"verdict": "rejected", "height": 9, "envelope_cells": 41, "requirement": [[3, 4], [3, 5]]});
    assert_keys(&on("v1-sample.txt", "verify --json").json(), figures);
    let moved = on("v1-sample.txt", "verify --json --any-placement --maker-stones 20,20;21,20").json();
    assert_keys(&moved, json!({"verdict": "holds", "height": 9, "requirement": [[20, 20], [21, 20]]}));
    for command in ["table", "show --all", "show --as svg"] {
        assert_eq!(on("v1-sample.txt", command).exit, 0);
    }
}

#[test]
#[ignore = "needs the published certificates"]
fn a_rust_program_gets_the_papers_figures_as_the_command_does() {
    use snaky::commands::{self, Source, StressOptions, TableOptions, VerifyOptions, Word};

    let file = Source::File(common::published_path("snaky-21.txt"));
    let verified = commands::verify(&file, &VerifyOptions::default()).unwrap();
    let figures = verified.cards.as_ref().unwrap();
    assert_eq!(
        (verified.verdict, figures.height, figures.envelope_cells),
        (Word::Verified, Some(21), Some(251))
    );
    assert_eq!(
        [figures.cards, figures.combinations, figures.references, figures.reply_classes],
        [728, 1620, 4089, 37_042]
    );
    assert_eq!(json!(verified), on("snaky-21.txt", "verify --json").json());

    let (mut table, mut stress) = (TableOptions::default(), StressOptions::default());
    (table.input.file, stress.start.input.file) = (Some(file.clone()), Some(file));
    let table = commands::table(&table, &()).unwrap();
    assert_eq!(table.rows().map(|row| row.remaining).collect::<Vec<_>>(), [35, 31, 21, 12, 4, 0]);

    let stress = commands::stress(&stress, &()).unwrap();
    let [exhaustive, _, adversarial] = &stress.runs[..] else { panic!("there are three opponents") };
    assert_eq!((exhaustive.lines, exhaustive.states, adversarial.longest()), (384_224, 53_823, 21));
    assert!(!stress.has_losses());
    assert_eq!(json!(stress), on("snaky-21.txt", "stress --json").json());
}
