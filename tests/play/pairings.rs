use serde_json::json;
use snaky::play::{Defender, Loss, Stress};
use snaky::{BreakerCertificate, Position, Strategy};

use crate::{BREAKERS, cells, common};

/// Horizontal dominoes, laid as bricks.
const BRICKS: &str = "pairing 2 2\n0,0 1,0\n1,1 2,1\n";

fn pairing(text: &str, shape: &str) -> BreakerCertificate {
    BreakerCertificate::read(text.as_bytes(), &shape.parse().unwrap(), None).unwrap()
}

/// On a square board, or on the plane.
fn defender(pairing: &BreakerCertificate, side: Option<u32>) -> Defender {
    let board = side.map(|side| snaky::Size { width: side, height: side });
    Defender::new(pairing, &Position::empty(pairing.game()).with_board(board).unwrap(), None)
}

fn losses(pairing: &BreakerCertificate, side: Option<u32>) -> [u64; 3] {
    let mut stress = Stress::default();
    stress.games = 50;
    BREAKERS.map(|maker| stress.run(&defender(pairing, side), maker).losses)
}

#[test]
fn no_built_in_pairing_loses_on_any_board() {
    let mut tried = 0;
    for entry in snaky::catalog::all().iter().filter(|entry| entry.text().starts_with("pairing")) {
        let Ok(Strategy::Breaker(pairing @ BreakerCertificate::Pairing(_))) = entry.read() else { continue };
        for board in [None, Some(1), Some(5), Some(8), Some(10_000)] {
            assert_eq!(losses(&pairing, board), [0; 3], "{} {board:?}", entry.name());
        }
        tried += 1;
    }
    assert!(tried >= 12);
}

#[test]
fn a_pairing_that_lets_the_shape_through_loses() {
    assert_eq!(losses(&pairing(BRICKS, "O4"), Some(8)), [0; 3]);
    assert!(losses(&pairing(BRICKS, "I4"), Some(8)).iter().all(|&losses| losses > 0));
}

#[test]
fn exhaustive_agrees_with_verify_on_every_small_shape() {
    for shape in ["I3", "V3", "O4", "T4", "S4", "L4", "P5", "X5", "U5", "W5", "snaky"] {
        for text in [BRICKS, "pairing 2 1\n0,0 1,0\n"] {
            let pairing = pairing(text, shape);
            assert_eq!(losses(&pairing, None)[0] == 0, pairing.verify().is_ok(), "{shape} {text}");
        }
    }
}

#[test]
fn breaker_answers_with_the_partner_or_else_the_first_free_cell() {
    let mut game = defender(&pairing(BRICKS, "I3"), Some(4));
    cells(&[(3, 0), (3, 1), (3, 2)]).into_iter().for_each(|claim| game.claim(claim).unwrap());
    assert_eq!(game.history(), cells(&[(3, 0), (2, 0), (3, 1), (0, 0), (3, 2)]));
    assert_eq!(game.loss(), Some(Loss::Escaped));
    assert!(game.undo() && !game.is_over());
}

#[test]
fn the_commands_run_a_pairing() {
    let (exit, report) = common::json(&["stress", "@O4", "--games", "100"]);
    assert_eq!((exit, &report["winner"], &report["runs"][1]["games"]), (0, &json!("breaker"), &json!(100)));
    let (exit, game) = common::json(&["play", "@O4", "--replies", "3,3"]);
    assert_eq!((exit, &game["maker"], &game["won"]), (0, &json!([[3, 3]]), &json!(false)));
    assert_eq!(game["breaker"][0], game["steps"][0]["partner"]);
}
