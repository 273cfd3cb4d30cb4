//! Any bytes as a defence: no panic, harmless messages, the plain checker's answer, and no verdict that
//! brute force refutes.

#![no_main]

#[path = "../../tests/defences/brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../../tests/defences/compare.rs"]
mod compare;
#[path = "../../tests/defences/plain.rs"]
mod plain;

use std::sync::LazyLock;

use plain::{Cells, Checker};
use snaky::{BreakerCertificate, Format, Position, Question, Shape};

static SHAPES: LazyLock<[Shape; 3]> =
    LazyLock::new(|| ["I3", "I4", "snaky"].map(|name| name.parse().expect("a known name")));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| SHAPES.iter().for_each(|shape| check(bytes, shape)));

fn check(bytes: &[u8], shape: &Shape) {
    let defence = match BreakerCertificate::read(bytes, shape, None) {
        Ok(defence) => defence,
        Err(error) => return assert!(!error.render("file").contains(|c: char| c.is_control() && c != '\n')),
    };
    let survives = compare::survives(&defence, &Question::new(Position::new(shape))).ok();
    let (cells, none) = (compare::plain_cells(shape), Cells::new());
    let Some(board) = defence.board() else {
        // Three in a row takes three moves on the plane.
        return assert!(
            cells.len() != 3 || survives.is_none_or(|moves| moves.is_some_and(|moves| moves < 3))
        );
    };
    let size = (board.width as i32, board.height as i32);
    if let Some(moves) = survives.filter(|_| size.0 * size.1 <= 16) {
        let mut solver = brute::Solver::new(&plain::board_cells(size));
        assert!(!solver.maker_wins(&plain::copies(&cells, size), &none, &none, moves));
    }
    // The plain checker is slow, and knows no encodings and no blank lines.
    let is_clean = |text: &&str| {
        text.chars().all(|c| matches!(c, '\n' | ' '..='~'))
            && text.lines().all(|line| line.starts_with(|first| first != ' '))
            && text.lines().next() == Some(&format!("defence {} {}", size.0, size.1))
    };
    let is_small = defence.format() == Format::Defence && size.0 * size.1 <= 25;
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| is_small && is_clean(text)) {
        let checker = Checker::read(text, &cells).expect("the plain checker reads it too");
        let last = checker.nodes.last().expect("there is a node");
        assert_eq!(survives, last.holds(&checker.copies, &none, &none).then_some(last.moves));
    }
}
