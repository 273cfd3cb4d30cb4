//! Each fault has its code and its place.

use crate::read;

/// The text after `defence 4 3`, the code, and the line and column.
const FAULTS: [(&str, &str, (usize, usize)); 32] = [
    ("1", "wrong-first-number", (2, 1)),
    ("0\n0", "repeated-number", (3, 1)),
    ("0\n\n# a comment\n2", "number-gap", (5, 1)),
    ("0\nmaker 1,1", "stray-line", (3, 1)),
    ("0 001", "bad-digit", (2, 6)),
    ("0 00é0", "bad-digit", (2, 5)),
    ("0 00102", "missing-space", (2, 7)),
    ("0 0013", "off-board", (2, 5)),
    ("0 2/40", "off-board", (2, 5)),
    ("0 /00", "bad-digit", (2, 3)),
    ("0 1025/", "bound-too-large", (2, 3)),
    ("0 >0", "self-reference", (2, 4)),
    ("0 11>1", "forward-reference", (2, 6)),
    ("0\n1 11>", "bad-child", (3, 6)),
    ("0\n1 >99999999999", "overlong-number", (3, 4)),
    ("0\n1 >0:8", "bad-symmetry", (3, 6)),
    ("0\n1 >0:1", "bad-symmetry", (3, 6)),
    ("0\n1 >0 0010", "misplaced-pair", (3, 6)),
    ("0 1111", "cell-in-use", (2, 3)),
    ("0 0010 2122 1011", "cell-in-use", (2, 13)),
    ("0 0010\n1 2122 3031 >0:2\n2 >1", "cell-in-use", (3, 8)),
    ("0 &0", "self-reference", (2, 4)),
    ("0 0010\n1 &0 2030", "misplaced-pair", (3, 6)),
    ("0 0010\n1 &0:2 &0 &0", "cell-in-use", (3, 11)),
    ("0 0010\n1 11>0 &0", "cell-in-use", (3, 8)),
    ("0 0010\n1 1011 &0", "cell-in-use", (3, 3)),
    ("maker 1,1\nmaker 2,2\n0", "bad-header", (3, 1)),
    ("reply 1,1\n0", "bad-header", (2, 1)),
    ("maker 1,1\nbreaker 0,0 1,1\n0", "occupied-cell", (3, 13)),
    ("maker 4,0\n0", "off-board", (2, 7)),
    ("plane 1\n0", "bad-cell", (2, 7)),
    ("part more.txt 12ab\n0", "bad-header", (2, 6)),
];

#[test]
fn faults_are_placed() {
    let headers = [
        ("defence 4\n0", "bad-header", (1, 10)),
        ("defence 33 4\n0", "board-too-large", (1, 9)),
        ("defense 4 4\n0", "missing-header", (1, 1)),
    ];
    let faults = FAULTS.map(|(text, code, place)| (format!("defence 4 3\n{text}"), code, place));
    for (text, code, place) in
        faults.into_iter().chain(headers.map(|(text, code, place)| (text.to_owned(), code, place)))
    {
        let error = read(&text, "I3", None).expect_err(&text);
        assert_eq!(
            (error.code(), error.location().map(|place| (place.line, place.column))),
            (code, Some(place)),
            "{text}"
        );
        assert_eq!(error.is_limit(), code.ends_with("too-large"));
    }
}

#[test]
fn their_twins_are_well_formed() {
    let text = "defence 4 3\nmaker 1,1\nbreaker 0,0\nto-move breaker\nreply 1,2\n0 1024/ 0012\n1 0010\n2 0102 >1:2 11>1:6";
    assert_eq!(read(text, "I3", None).unwrap().nodes(), 3);
}

#[test]
fn a_file_without_nodes_proves_nothing() {
    assert_eq!(read("", "I3", None).unwrap_err().code(), "empty-file");
    assert_eq!(read("defence 1 1\n# 0\n", "I3", None).unwrap_err().code(), "truncated");
}
