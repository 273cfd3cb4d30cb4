//! Morris's two formats.

use std::fs;

use serde_json::{Value, json};
use snaky::{Format, Question, Rejection};

use crate::compare::{self, position};
use crate::generate::{self, SHAPE, sha256};
use crate::plain::Cells;
use crate::{common, gzip, read, survives};

/// A row of five cells, of which Maker needs three together. Maker's claims 3 and 4 mirror 1 and 0.
fn row() -> Value {
    json!({
        "nodes": [
            {"moves": [[0, null, 1], [1, 2, 2], [2, 1, 3]]},
            {"pave": [[1, 2], [3, 4]]},
            {"pave": []},
            {"pave": [[3, 4]]},
        ],
        "format": "snaky-cert-v1", "claim": "white", "rows": 1, "cols": 5,
        "shape": [[0, 0], [0, 1], [0, 2]], "black": [], "white": [], "root": 0,
    })
}

fn changed(pointer: &str, value: Value) -> String {
    let mut file = row();
    *file.pointer_mut(pointer).unwrap() = value;
    file.to_string()
}

#[test]
fn claims_may_be_left_to_a_symmetry_but_not_left_out() {
    let text = format!("\u{feff}{:#}", row()).replace('\n', "\r\n");
    for bytes in [gzip(row().to_string()), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let defence = read(bytes, "I3", None).unwrap();
        assert_eq!(
            (survives(&defence), defence.format(), defence.nodes()),
            (Ok(None), Format::MorrisJson, 4)
        );
    }
    for (pointer, value) in [
        ("/nodes/3/pave", json!([[0, 4]])),
        ("/nodes/0/moves/1/1", json!(0)),
        ("/nodes/0/moves", json!([[0, null, 1]])),
        ("/cols", json!(6)),
    ] {
        let defence = read(changed(pointer, value), "I3", None).unwrap();
        assert!(matches!(survives(&defence), Err(Rejection::ShapeEscapes(_))), "{pointer}");
    }
}

#[test]
fn malformed_trees_have_their_codes() {
    for (pointer, value, code) in [
        ("/nodes/3/pave", json!([[2, 3]]), "occupied-cell"),
        ("/nodes/1/pave", json!([[1, 2], [2, 3]]), "occupied-cell"),
        ("/nodes/0/moves/2", json!([2, 2, 3]), "occupied-cell"),
        ("/nodes/0/moves/0/2", json!(0), "occupied-cell"),
        ("/nodes/0/moves/0/2", json!(4), "no-such-node"),
        ("/nodes/3/pave", json!([[3, 5]]), "off-board"),
        ("/nodes/3/pave", json!([[3, -1]]), "bad-json"),
        ("/nodes/2", json!({"play": 1}), "bad-node"),
        ("/claim", json!("black"), "tree-for-maker"),
        ("/shape", json!([[0, 0], [0, 1], [1, 1]]), "wrong-shape"),
        ("/rows", json!(0), "bad-header"),
        ("/rows", json!(1_u64 << 40), "board-too-large"),
    ] {
        assert_eq!(read(changed(pointer, value), "I3", None).unwrap_err().code(), code, "{pointer}");
    }
    assert_eq!(read(row().to_string().trim_end_matches('}'), "I3", None).unwrap_err().code(), "truncated");
}

#[test]
fn pairs_and_claims_on_dead_cells_do_no_harm() {
    // Breaker's stone leaves cells 0 and 1 dead, so Maker may own them whatever the tree says of them.
    let mut file = row();
    (file["cols"], file["white"]) = (json!(6), json!([2]));
    file["nodes"] = json!([{"moves": [[0, 1, 1], [3, 0, 1], [4, 3, 2], [5, 4, 2]]}, {"pave": [[4, 5]]}, {"pave": [[0, 1]]}]);
    let defence = read(file.to_string(), "I3", None).unwrap();
    let ask = |maker: Cells| {
        compare::survives(
            &defence,
            &Question::new(position(&defence.game().shapes()[0], None, &maker, &Cells::from([(2, 0)]))),
        )
    };
    assert_eq!(ask(Cells::from([(0, 0), (1, 0)])), Ok(None));
    assert!(matches!(ask(Cells::from([(3, 0), (4, 0)])), Err(Rejection::ShapeEscapes(_))));
}

#[test]
fn the_text_format_has_the_same_meaning() {
    // On 2 rows of 5, each copy of Snaky holds cells 1 and 2, or 2 and 3, or the two above them.
    let text = "snaky-white-cert-txt-v1 2 5 1 - -\np)*./\nm(!0\n";
    let paving =
        |pairs: &str| read(format!("snaky-white-cert-txt-v1 2 5 0 - -\r\np{pairs}"), "snaky", None).unwrap();
    assert_eq!((survives(&paving(")*./")), paving("").format()), (Ok(None), Format::MorrisTxt));
    assert!(matches!(survives(&paving(")*")), Err(Rejection::ShapeEscapes(_))));
    assert!(matches!(survives(&read(text, "snaky", None).unwrap()), Err(Rejection::ShapeEscapes(_))));
    assert_eq!(read(text, "I4", None).unwrap_err().code(), "wrong-shape");
    for (from, to, code, line) in [
        ("./", ".", "missing-cell", 2),
        ("./", ".z", "bad-cell", 2),
        ("!0", "!g", "bad-child", 3),
        ("m(", "x(", "stray-line", 3),
        (" - -", " -", "bad-header", 1),
    ] {
        let error = read(text.replace(from, to), "snaky", None).unwrap_err();
        assert_eq!((error.code(), error.location().unwrap().line), (code, line));
    }
}

#[test]
fn cited_files_are_checked_where_they_are_cited() {
    let folder = tempfile::tempdir().unwrap();
    let (root, nodes, positions) = generate::save_morris(folder.path(), 1.02, 1.0);
    let read_root = |root: &str| read(root, SHAPE, Some(folder.path()));
    let defence = read_root(&root).unwrap();
    assert_eq!((survives(&defence), defence.nodes()), (Ok(None), nodes));
    assert!(positions > nodes);

    assert!(matches!(
        survives(&read_root(&root.replace(",[40,41,15]", "")).unwrap()),
        Err(Rejection::ShapeEscapes(_))
    ));
    assert_eq!(read_root(&root.replace("[40,41,15]", "[40,39,15]")).unwrap_err().code(), "wrong-position");
    assert_eq!(read_root(&root.replace("\"40.json", "\"../40.json")).unwrap_err().code(), "bad-citation");
    fs::write(folder.path().join("40.json.gz"), gzip("{}")).unwrap();
    assert_eq!(read_root(&root).unwrap_err().code(), "wrong-hash");
}

#[test]
fn citations_neither_loop_nor_go_on_without_end() {
    let folder = tempfile::tempdir().unwrap();
    let citing = |name: &str, cited: &str| {
        changed("/nodes/0", json!({"cite": name, "sha256": sha256(cited.as_bytes())}))
    };
    let mut text = row().to_string();
    for depth in 1..=17 {
        fs::write(folder.path().join(depth.to_string()), &text).unwrap();
        text = citing(&depth.to_string(), &text);
        match read(&text, "I3", Some(folder.path())) {
            Ok(defence) => assert_eq!((depth <= 16, survives(&defence)), (true, Ok(None))),
            Err(error) => assert_eq!((depth, error.code()), (17, "citations-too-deep")),
        }
    }
    let looping = citing("loop", "");
    fs::write(folder.path().join("loop"), &looping).unwrap();
    let error = read(citing("loop", &looping), "I3", Some(folder.path())).unwrap_err();
    assert_eq!((error.code(), error.is_limit()), ("citation-cycle", true));
}

#[test]
#[ignore = "slow"]
fn a_tree_may_not_visit_positions_without_end() {
    // Each node of a chain passes on every claim, so that it is reached in ever more positions.
    let mut file = row();
    (file["rows"], file["cols"]) = (json!(16), json!(16));
    for (claims, levels) in [(8, 30), (2, 40)] {
        let moves =
            |level: u32| (0..claims).map(move |claim| json!([claims * level + claim, null, level + 1]));
        let level = |level: u32| json!({"moves": moves(level).collect::<Vec<_>>()});
        file["nodes"] = (0..levels).map(level).chain([json!({"pave": []})]).collect();
        let error = read(file.to_string(), "I3", None).unwrap_err();
        assert_eq!((error.code(), error.is_limit()), ("too-many-positions", true));
    }
}

#[test]
#[ignore = "needs the published files"]
fn the_published_tree_is_verified_and_one_claim_of_it_is_not_enough() {
    let text = String::from_utf8(common::published("morris-6x6.txt")).unwrap();
    let defence = read(&text, "snaky", None).unwrap();
    assert_eq!((survives(&defence), defence.nodes()), (Ok(None), 7));
    let (pavings, moves) = text.trim_end().rsplit_once("\nm").unwrap();
    let first = moves.split(' ').next().unwrap();
    assert!(matches!(
        survives(&read(format!("{pavings}\nm{first}"), "snaky", None).unwrap()),
        Err(Rejection::ShapeEscapes(_))
    ));
}
