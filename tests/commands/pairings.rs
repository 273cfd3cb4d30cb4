//! The `pairing` format, its verdicts and its pictures.

use serde_json::json;

use crate::*;

const BRICKS: &str = "pairing 2 2\n0,0 1,0\n1,1 2,1\n";

#[test]
fn bricks_stop_the_square_and_stacks_do_not() {
    assert_says(&run("verify - --for breaker --shape O4", BRICKS).stdout, "verified: Breaker wins");
    let expected = json!({"verdict": "verified", "winner": "breaker", "format": "pairing", "period": [2, 2], "dominoes": 2});
    assert_keys(&run("verify - --for breaker --shape O4 --json", BRICKS).json(), expected);

    let stacks = "pairing 2 2\n0,0 1,0\n0,1 1,1\n";
    assert_outcome("verify - --for breaker --shape O4", stacks, 1, "shape-escapes");
    let expected = json!({"winner": null, "escape": [[-1, 0], [-1, 1], [0, 0], [0, 1]]});
    assert_keys(&run("verify - --for breaker --shape O4 --json", stacks).json(), expected);
    assert_says(&run("verify - --for breaker --shape O4", stacks).stdout, "0  #< #>  <  >");
    assert_outcome("verify - --for breaker", BRICKS, 1, "shape-escapes");
    assert_outcome("verify - --for breaker --shape O4", "pairing 2 2\n", 1, "shape-escapes");
}

#[test]
fn a_pair_may_be_any_two_cells() {
    let (slanted, flags) = ("pairing 2 1\n0,0 1,1\n", "--for breaker --shape ###/###/###");
    assert_says(&run(&format!("verify - {flags}"), slanted).stdout, "verified: Breaker wins");
    assert_outcome("verify - --for breaker --shape O4", slanted, 1, "shape-escapes");
    assert_says(&run("show - --shape ###/###/###", slanted).stdout, "1 1 partners that share no side");
    assert_eq!(run("stress - --shape ###/###/### --games 50", slanted).exit, 0);
}

#[test]
fn a_pairing_proves_nothing_for_maker() {
    assert_outcome("verify - --shape O4 --max-moves 1000", BRICKS, 1, "breaker-wins");
    assert_outcome("verify - --shape O4 --for breaker --maker-stones 0,0", BRICKS, 1, "shape-escapes");
    assert_outcome("verify - --shape O4 --card 0", BRICKS, 2, "usage");
    assert_outcome("table - --shape O4", BRICKS, 2, "usage");
}

#[test]
fn a_pairing_reads_the_same_however_it_was_saved() {
    let untidy = "\u{feff}# Bricks\r\n\r\n pairing\t2  2 # period\r\n(0, 0)\u{a0}(1, 0)\r\n−1,1 0,1 # wraps";
    let [clean, untidy] = [BRICKS, untidy].map(|file| run("show - --shape O4", file));
    assert_eq!((untidy.exit, &untidy.stdout), (0, &clean.stdout));
    assert_says(&clean.stdout, "1  < > < > < > < >\n0  > < > < > < > <\n");
    assert_eq!(
        run("show - --shape O4 --json", BRICKS).json()["pairs"],
        json!([[[0, 0], [1, 0]], [[1, 1], [2, 1]]])
    );
    assert_says(&run("show - --shape O4 --as svg", BRICKS).stdout, "<title>A pairing against O4</title>");
}

#[test]
fn each_fault_has_its_code_and_place() {
    for (file, exit, code, line, column) in [
        ("0,0 1,0", 1, "missing-header", 1, 1),
        ("pairing 2", 1, "bad-period", 1, 10),
        ("pairing 0 2", 1, "bad-period", 1, 9),
        ("pairing 2x2", 1, "bad-period", 1, 9),
        ("pairing 2 2 2", 1, "bad-period", 1, 13),
        ("pairing 2 65", 3, "period-too-large", 1, 11),
        ("pairing 99999999999999999999 2", 3, "period-too-large", 1, 9),
        ("pairing 2 2\n0,0", 1, "missing-cell", 2, 4),
        ("pairing 2 2\n0,0 1,", 1, "bad-cell", 2, 5),
        ("pairing 2 2\n0,0 1,0 0,1", 1, "extra-cell", 2, 9),
        ("pairing 2 2\n1000,0 1001,0", 3, "coordinate-too-large", 2, 8),
        ("pairing 2 2\n0,0 0,0", 1, "overlapping-dominoes", 2, 1),
        ("pairing 1 2\n0,0 1,0", 1, "overlapping-dominoes", 2, 5),
        ("pairing 2 2\n0,0 1,0\n\n2,1 2,0", 1, "overlapping-dominoes", 4, 5),
        ("pairing 2 2\n0,0 1,0\n1,1 2,1\n0,0 1,0", 1, "overlapping-dominoes", 4, 1),
    ] {
        let failed = run("verify - --shape O4 --format pairing --json", file);
        assert_eq!(failed.outcome(), (exit, code.to_owned()), "{file}");
        assert_keys(&failed.json()["error"], json!({"line": line, "column": column}));
    }
}
