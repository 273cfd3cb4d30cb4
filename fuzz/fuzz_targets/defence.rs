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
use snaky::{Format, Game, Position, Question, Shape, Strategy};

static SHAPES: LazyLock<[Shape; 3]> =
    LazyLock::new(|| ["I3", "I4", "snaky"].map(|name| name.parse().expect("a known name")));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in SHAPES.iter().flat_map(|shape| [Game::weak(shape), Game::strong(shape)]) {
        check(bytes, &game);
    }
});

fn check(bytes: &[u8], game: &Game) {
    let defence = match Strategy::read_in(None, bytes, game, None) {
        Ok(Strategy::Breaker(defence)) => defence,
        Ok(_) => return,
        Err(error) => return assert!(!error.render("file").contains(|c: char| c.is_control() && c != '\n')),
    };
    let survives = compare::survives(&defence, &Question::new(Position::empty(game))).ok();
    let (cells, none) = (compare::plain_cells(&game.shapes()[0]), Cells::new());
    let Some(board) = defence.board() else {
        // Three in a row takes three moves on the plane.
        return assert!(
            cells.len() != 3 || survives.is_none_or(|moves| moves.is_some_and(|moves| moves < 3))
        );
    };
    let size = (board.width as i32, board.height as i32);
    if let Some(moves) = survives.filter(|_| size.0 * size.1 <= 16) {
        let (board, copies) = (plain::board_cells(size), plain::copies(&cells, size));
        let mut maker_wins = brute::Solver::new(&board).maker_wins(&copies, &none, &none, moves);
        // A strong win is a weak one, and the weak game is much quicker to solve.
        if maker_wins && game.both_build() {
            maker_wins = brute::Race::new(&board, &copies).maker_wins(&none, &none, moves);
        }
        assert!(!maker_wins);
    }
    // The plain checker is slow, and knows no encodings and no blank lines.
    let is_clean = |text: &&str| {
        text.chars().all(|c| matches!(c, '\n' | ' '..='~'))
            && text.lines().all(|line| line.starts_with(|first| first != ' '))
            && text.lines().next() == Some(&format!("defence {} {}", size.0, size.1))
    };
    let is_small = defence.format() == Format::Defence && size.0 * size.1 <= 25;
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| is_small && is_clean(text)) {
        let checker =
            Checker::read(text, std::slice::from_ref(&cells)).expect("the plain checker reads it too");
        let last = checker.nodes.last().expect("there is a node");
        let fits = last.is_equipped(&plain::board_cells(size), &none, &none);
        assert_eq!(survives, (fits && last.holds(&checker.copies, &none, &none)).then_some(last.moves));
        // Threats need stones, which the empty board lacks.
        if let Some(position) = with_stones(game, size, &last.required) {
            let holds = last.holds(&checker.copies, &none, &last.required);
            // With Maker to move, the header's reply is not played.
            assert_eq!(
                compare::survives(&defence, &Question::new(position)).ok(),
                holds.then_some(last.moves)
            );
        }
    }
}

/// `None` if Breaker's stones hold a copy.
fn with_stones(game: &Game, size: plain::Cell, breaker: &Cells) -> Option<Position> {
    compare::position(&game.shapes()[0], Some(size), &Cells::new(), breaker).with_game(game).ok()
}
