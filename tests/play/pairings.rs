use serde_json::json;
use snaky::play::{Board, BoardError, Breaker, Loss, PairingPlayer, Stress};
use snaky::{BreakerCertificate, Pairing, Strategy};

use crate::{cells, common, square};

/// Horizontal dominoes, laid as bricks.
const BRICKS: &str = "pairing 2 2\n0,0 1,0\n1,1 2,1\n";

fn pairing(text: &str, shape: &str) -> Pairing {
    match Strategy::read(text.as_bytes(), &shape.parse().unwrap(), None).unwrap() {
        Strategy::Breaker(BreakerCertificate::Pairing(pairing)) => pairing,
        other => panic!("{other:?}"),
    }
}

fn losses(pairing: &Pairing, board: Board) -> [u64; 3] {
    let (defence, mut stress) = (PairingPlayer::new(pairing, board).unwrap(), Stress::default());
    stress.games = 200;
    [Breaker::Exhaustive, Breaker::Random, Breaker::Adversarial]
        .map(|maker| stress.run_pairing(&defence, maker).losses)
}

#[test]
fn no_built_in_pairing_loses_on_any_board() {
    let mut tried = 0;
    for entry in snaky::catalog::all() {
        let Ok(Strategy::Breaker(BreakerCertificate::Pairing(pairing))) = entry.read() else { continue };
        for board in [Board::for_pairing(&pairing), Board::Plane, square(1), square(5), square(10_000)] {
            assert_eq!(losses(&pairing, board), [0; 3], "{} {board}", entry.name());
        }
        tried += 1;
    }
    assert!(tried >= 12);
}

#[test]
fn a_pairing_that_lets_the_shape_through_loses() {
    assert_eq!(losses(&pairing(BRICKS, "O4"), square(8)), [0; 3]);
    assert!(losses(&pairing(BRICKS, "I4"), square(8)).iter().all(|&losses| losses > 0));
}

#[test]
fn exhaustive_agrees_with_verify_on_every_small_shape() {
    for shape in ["I3", "V3", "O4", "T4", "S4", "L4", "P5", "X5", "U5", "W5", "snaky"] {
        for text in [BRICKS, "pairing 2 1\n0,0 1,0\n"] {
            let pairing = pairing(text, shape);
            assert_eq!(
                losses(&pairing, Board::Plane)[0] == 0,
                BreakerCertificate::Pairing(pairing.clone()).verify().is_ok(),
                "{shape} {text}"
            );
        }
    }
}

#[test]
fn breaker_answers_with_the_partner_or_else_the_first_free_cell() {
    let pairing = pairing(BRICKS, "I3");
    assert_eq!(PairingPlayer::new(&pairing, Board::Envelope).err(), Some(BoardError::NoEnvelope));
    let defence = PairingPlayer::new(&pairing, square(4)).unwrap();
    let mut game = defence.start();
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
