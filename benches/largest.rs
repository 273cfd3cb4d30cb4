//! The largest results, each checked by the kernel and then by the tests' plain checker, which
//! takes minutes and gigabytes.

#[path = "../tests/plain/mod.rs"]
mod plain;
#[allow(dead_code)]
#[path = "../tests/defences/plain.rs"]
mod plain_defence;

use std::io::read_to_string;
use std::time::Instant;

use flate2::read::MultiGzDecoder;
use plain::strong::{Checker, Placed, Position};
use plain_defence::Cells;
use snaky::commands::{VerifyOptions, verify};
use snaky::{Player, Question, Size, Strategy};

/// The built-in strong cards, each with its board unless it is for the plane.
const STRONG_CARDS: [(&str, Option<(i32, i32)>); 3] =
    [("gomoku", Some((15, 15))), ("strong", None), ("strong-19x19", Some((19, 19)))];

fn timed<Result>(name: &str, check: impl FnOnce() -> Result) -> Result {
    let started = Instant::now();
    let result = check();
    println!("{:7.1} s  {name}", started.elapsed().as_secs_f64());
    result
}

/// The target of a built-in certificate, as the plain checkers take it.
fn shapes_of(name: &str) -> Vec<Vec<(i32, i32)>> {
    let cells = |shape: &snaky::Shape| Vec::from_iter(shape.cells().iter().map(|cell| (cell.x, cell.y)));
    snaky::catalog::find(name).unwrap().game().shapes().iter().map(cells).collect()
}

fn strong_cards(name: &str, board: Option<(i32, i32)>) {
    let shapes = &shapes_of(name);
    let verification = timed(&format!("@{name}, by the kernel"), || {
        verify(&format!("@{name}").as_str().into(), &VerifyOptions::default())
    });
    let moves =
        verification.unwrap().proved().and_then(snaky::Verdict::at_most).expect("the kernel passes it");
    timed(&format!("@{name}, by the plain checker"), || {
        let file = plain::read_for_shapes(snaky::catalog::find(name).unwrap().text(), shapes).unwrap();
        let empty = Position { board, ..Position::default() };
        let last = Placed::new(file.nodes.len() - 1, 0, (0, 0));
        assert_eq!(
            (Checker::for_shapes(&file, shapes).fits(&last, &empty), file.last().height),
            (Ok(()), moves)
        );
    });
}

fn eight_by_eight() {
    let bytes =
        std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/certificates/large/row5-8x8.txt.gz")).unwrap();
    timed("8×8, by the kernel", || {
        let game = snaky::catalog::find("row5").unwrap().game();
        let defence = Strategy::read_in(None, &bytes, &game, None).unwrap();
        let board = snaky::Position::empty(&game).with_board(Some(Size { width: 8, height: 8 })).unwrap();
        let verdict = defence.verdict(&Question::new(board)).unwrap();
        assert_eq!(verdict.winner(), Some(Player::Breaker));
    });
    timed("8×8, by the plain checker", || {
        let text = read_to_string(MultiGzDecoder::new(&bytes[..])).unwrap();
        let checker = plain_defence::Checker::read(&text, &shapes_of("row5")).unwrap();
        let (last, none) = (checker.nodes.last().unwrap(), Cells::new());
        assert_eq!((checker.size, checker.copies.len(), last.moves), ((8, 8), 96, None));
        assert!(last.holds(&checker.copies, &none, &none) && last.is_equipped(&none, &none, &none));
    });
}

fn main() {
    let is_wanted = |name: &str| {
        let mut names = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).peekable();
        names.peek().is_none() || names.any(|wanted| wanted == name)
    };
    for (name, board) in STRONG_CARDS {
        if is_wanted(name) {
            strong_cards(name, board);
        }
    }
    if is_wanted("8x8") {
        eight_by_eight();
    }
}
