//! `--shape`, and the classification.

use serde_json::json;

use crate::*;

#[test]
fn a_shape_is_a_name_a_picture_or_a_list() {
    for shape in ["domino", "DOMINO", "##", "_##_", "_..__/_##", "..../.##.", "(5,_5)_(6,_5)"] {
        assert_outcome(&format!("verify - --shape {shape}"), PROOF, 0, "verified");
    }
}

#[test]
fn the_older_names_are_known() {
    for (name, shape) in [
        ("Tippy", "S4"),
        ("fatty", "O4"),
        ("Skinny", "I4"),
        ("Knobby", "T4"),
        ("Elly", "L4"),
        ("C6", "####/#..#"),
    ] {
        assert_eq!(name.parse::<snaky::Shape>().unwrap().to_string(), shape);
    }
    for entry in snaky::catalog::all().iter().filter(|entry| entry.text().starts_with("pairing")) {
        assert_eq!(entry.name().parse(), Ok(entry.game().shapes()[0].clone()));
    }
}

#[test]
fn a_bad_shape_is_refused_with_its_fault() {
    for (shape, fault) in [
        ("../..", "has no cells"),
        ("_", "has no cells"),
        ("0,0_32,0", "the limit is 32 columns and rows"),
        ("0,0_1,0_0,0", "repeats the cell (0,0)"),
        (&"#".repeat(33), "the limit is 32"),
        ("___##/####", "draw empty cells as dots"),
        ("##/_##", "draw empty cells as dots"),
        ("#_#/###", "draw empty cells as dots"),
        ("...##_/_####.", "draw empty cells as dots"),
        ("#x#", "not 'x'"),
        ("snakey", "no shape is named"),
    ] {
        let failed = run(&format!("verify - --shape {shape}"), PROOF);
        assert_eq!(failed.exit, 2);
        assert_says(&failed.stderr, fault);
    }
}

#[test]
fn a_built_in_certificate_brings_its_shape() {
    assert_eq!(run("verify @l5 --json", "").json()["shape"], "L5");
    assert_outcome("verify @L5 --shape ####/#...", "", 0, "verified");
    assert_outcome("verify @L5 --shape snaky", "", 2, "usage");
}

#[test]
fn exactly_twelve_polyominoes_are_winners() {
    let object = run("classify --json", "").json();
    let shapes = object["shapes"].as_array().unwrap();
    let of_size =
        |size| shapes.iter().filter(|shape| shape["cells"].as_array().unwrap().len() == size).count();
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(of_size), [1, 1, 2, 5, 12, 35, 108, 0]);

    let (winners, losers): (Vec<_>, Vec<_>) = shapes.iter().partition(|shape| shape["winner"] == "maker");
    let moves: Value =
        winners.iter().map(|shape| (shape["name"].as_str().unwrap(), shape["moves"].clone())).collect();
    let best = run("verify @best --json", "").json()["height"].clone();
    let expected = json!({
        "monomino": 1, "domino": 2, "I3": 3, "V3": 3, "I4": 6, "L4": 4, "T4": 4, "S4": 5,
        "L5": 7, "Y5": 6, "N5": 6, "snaky": best,
    });
    assert_eq!((winners.len(), moves), (12, expected));
    for (name, side, moves) in common::WINNERS {
        let exactly = |value| json!({"at_least": value, "at_most": value});
        let shape = winners.iter().find(|shape| shape["name"] == name).unwrap();
        assert_keys(shape, json!({"least_board": exactly(side), "on_least_board": exactly(moves)}));
        assert_eq!(shape["on_plane"], exactly(if name == "S4" { 4 } else { moves }), "{name}");
    }
    assert!(losers.iter().all(|shape| shape["winner"] == "breaker" && shape["moves"].is_null()));
}

#[test]
#[ignore = "slow"]
fn the_classification_is_drawn() {
    for form in ["text", "svg"] {
        let picture = run(&format!("classify --as {form}"), "").stdout;
        assert_eq!([picture.matches(" on the plane.").count(), picture.matches('@').count()], [12, 163]);
        assert_says(&picture, "7 cells: 108 shapes, 0 winners");
        assert_says(&picture, "Every larger polyomino");
        assert_says(&picture, "For S4, the least square's side is 3. Moves: 5 on 3×3, and 4 on the plane.");
        assert_says(&picture, "side is 10 to 13. Moves: 9 to 16 on 13×13, and 8 to 15 on the plane.");
    }
}

#[test]
fn any_one_shape_is_decided() {
    let decide =
        |shape: &str| run(&format!("classify --shape {shape} --json"), "").json()["shapes"][0].clone();
    assert_keys(&decide("####/...#"), json!({"winner": "maker", "name": "L5"}));
    assert_keys(&decide("####...../...######"), json!({"winner": "breaker", "moves": null}));
    assert!(!run("classify --shape L5", "").stdout.contains("Every larger"));
}
