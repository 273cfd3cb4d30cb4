use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use snaky::play::{Board, BoardError, Breaker, IllegalMove, Loss, Policy, Stress};
use snaky::{Cell, Certificate, Shape, Size};

use crate::model::{Model, holds_copy};
use crate::{DOMINO, built_in, cells, common, default_board, domino, published_21, square};

fn pairs(history: &[Cell], first: usize) -> Vec<(i32, i32)> {
    history.iter().skip(first).step_by(2).map(|cell| (cell.x, cell.y)).collect()
}

/// Each game follows the longest one for a while, so that deep cards are played too.
fn agrees_with_the_model(text: &str, shape: &Shape) {
    let (certificate, model) = (Certificate::read(text.as_bytes(), shape).unwrap(), Model::new(text, shape));
    let (area, mut random) = (default_board(&certificate), Xoshiro256PlusPlus::seed_from_u64(1));
    for board in [Board::around(&certificate), Board::Plane, Board::Envelope] {
        let policy = Policy::new(&certificate, board).unwrap();
        let mut stress = Stress::default();
        stress.games = 5000;
        let long_game = stress.run(&policy, Breaker::Random).longest_game;
        for _ in 0..60 {
            let mut game = policy.start();
            for &reply in long_game.iter().skip(1).step_by(2).take(random.random_range(0..long_game.len())) {
                game.reply(reply).unwrap();
            }
            while !game.is_over() {
                let reply = area[random.random_range(0..area.len())];
                assert_eq!(game.is_free(reply), game.reply(reply).is_ok());
            }
            let history = game.history();
            assert_eq!(model.claims(&pairs(history, 1), board == Board::Plane), (pairs(history, 0), true));
            let (rounds, last) = history.as_chunks();
            assert_eq!(policy.claim_after(rounds), Ok(Some(last[0])));
        }
    }
}

#[test]
fn the_built_in_policies_agree_with_a_plain_model() {
    for name in ["I3", "S4", "I4", "L5", "N5"] {
        let entry = snaky::catalog::find(name).unwrap();
        agrees_with_the_model(entry.text(), &entry.game().shapes()[0]);
    }
}

#[test]
#[ignore = "slow"]
fn the_best_policy_agrees_with_a_plain_model() {
    agrees_with_the_model(snaky::catalog::find("best").unwrap().text(), &Shape::snaky());
}

#[test]
#[ignore = "needs the published certificates"]
fn the_published_policy_agrees_with_a_plain_model() {
    agrees_with_the_model(&String::from_utf8(common::published("snaky-21.txt")).unwrap(), &Shape::snaky());
}

#[test]
#[ignore = "needs the published certificates"]
fn plays_the_papers_example_and_its_replacements() {
    let certificate = published_21();
    let steps = |board, replies: &[(i32, i32)]| {
        let policy = Policy::new(&certificate, board).unwrap();
        let mut game = policy.start();
        cells(replies).into_iter().for_each(|reply| game.reply(reply).unwrap());
        game.steps().collect::<Vec<_>>()
    };
    let example = steps(square(17), &[(7, 8), (8, 6)]);
    assert_eq!(example.iter().map(|step| step.card).collect::<Vec<_>>(), [727, 708, 684]);
    assert_eq!(example.iter().map(|step| step.cell).collect::<Vec<_>>(), cells(&[(8, 8), (8, 7), (11, 8)]));

    let envelope_start =
        certificate.conclusion().envelope.iter().find(|&cell| cell != Cell::new(0, 4)).unwrap();
    for (board, first, expected) in [
        (Board::Plane, (0, 4), Cell::new(0, 0)),
        (Board::Plane, (0, 0), Cell::new(-1, -1)),
        (square(17), (0, 4), envelope_start),
    ] {
        let last = steps(board, &[first, (8, 9), (9, 6), (7, 7), (11, 6), (7, 6)])[6];
        assert_eq!((last.cell, last.pivot, last.replacement), (expected, Cell::new(8, 8), true));
    }
}

#[test]
fn a_replacement_counts_as_a_claim_and_may_win_early() {
    let certificate = domino("2 55 1:055 1:155\n3 55 2\n");
    let policy = Policy::new(&certificate, Board::Plane).unwrap();
    let mut game = policy.start();
    cells(&[(0, 0), (9, 9)]).into_iter().for_each(|reply| game.reply(reply).unwrap());
    assert_eq!(game.history(), cells(&[(5, 5), (0, 0), (-1, -1), (9, 9), (6, 5)]));
    assert_eq!(game.steps().map(|step| step.replacement).collect::<Vec<_>>(), [false, true, false]);

    let policy = Policy::new(&certificate, square(3)).unwrap();
    let mut game = policy.start();
    game.reply(Cell::new(7, 7)).unwrap();
    assert_eq!(game.winning_copy(), Some(cells(&[(5, 5), (5, 6)])));
}

#[test]
fn every_legal_history_has_an_answer() {
    let certificate = built_in("L4");
    let shape: Vec<_> = certificate.game().shapes()[0].cells().iter().map(|cell| (cell.x, cell.y)).collect();
    let envelope = &certificate.conclusion().envelope;
    let (area, mut random) = (default_board(&certificate), Xoshiro256PlusPlus::seed_from_u64(2));
    let policy = Policy::new(&certificate, Board::around(&certificate)).unwrap();
    for _ in 0..500 {
        let (mut free, mut history, mut strayed) = (area.clone(), Vec::new(), false);
        while free.len() >= 2 {
            let claim = policy.claim_after(history.as_chunks().0).unwrap().unwrap();
            let first_free = free.iter().find(|&&cell| envelope.contains(cell)).unwrap_or(&free[0]);
            assert!(if strayed { claim == *first_free } else { free.contains(&claim) });
            let round = [(); 2].map(|()| free.remove(random.random_range(0..free.len())));
            strayed |= round[0] != claim;
            history.extend(round);
            if holds_copy(&pairs(&history, 0).into_iter().collect(), &shape) {
                assert_eq!(policy.claim_after(history.as_chunks().0), Err(IllegalMove::GameOver));
                break;
            }
        }
    }
}

#[test]
fn a_full_board_has_no_next_claim() {
    let certificate = domino(DOMINO);
    let history = cells(&[(1, 1), (1, 2), (2, 2), (2, 1)]);
    assert_eq!(Policy::new(&certificate, square(2)).unwrap().claim_after(history.as_chunks().0), Ok(None));
}

#[test]
fn the_referee_follows_stones_far_from_the_envelope() {
    let certificate = domino(DOMINO);
    let policy = Policy::new(&certificate, Board::Plane).unwrap();
    let after = |history: &[(i32, i32)]| policy.claim_after(cells(history).as_chunks().0);
    for x in (-40..110).chain([999_999_998]) {
        assert_eq!(after(&[(x, 7), (0, 0), (x + 2, 7), (3, 3)]), Ok(Some(Cell::new(-1, -1))));
        assert_eq!(after(&[(x, 7), (0, 0), (x + 1, 7), (3, 3)]), Err(IllegalMove::GameOver));
        assert_eq!(after(&[(x, 7), (x, 7)]), Err(IllegalMove::OwnedByMaker(Cell::new(x, 7))));
    }
    assert_eq!(after(&[(1, 1), (i32::MIN, 0)]), Err(IllegalMove::OffBoard(Cell::new(i32::MIN, 0))));
}

#[test]
fn illegal_replies_are_refused_and_change_nothing() {
    let certificate = domino(DOMINO);
    let policy = Policy::new(&certificate, Board::Envelope).unwrap();
    let mut game = policy.start();
    assert_eq!(game.reply(Cell::new(2, 2)), Err(IllegalMove::OffBoard(Cell::new(2, 2))));
    assert_eq!(game.reply(Cell::new(1, 1)), Err(IllegalMove::OwnedByMaker(Cell::new(1, 1))));
    assert!(!game.undo());
    game.reply(Cell::new(2, 1)).unwrap();
    assert_eq!(game.reply(Cell::new(2, 1)), Err(IllegalMove::GameOver));
    assert!(game.undo());
    game.reply(Cell::new(1, 2)).unwrap();
    assert_eq!(game.history(), cells(&[(1, 1), (1, 2), (2, 1)]));
}

#[test]
fn a_board_must_hold_the_envelope() {
    let (small, needed) = (Size { width: 1, height: 9 }, Size { width: 2, height: 2 });
    let certificate = domino(DOMINO);
    assert_eq!(
        Policy::new(&certificate, Board::Rectangle(small)).err(),
        Some(BoardError::TooSmall(small, needed))
    );
    assert_eq!(Policy::new(&certificate, square(0)).err(), Some(BoardError::Empty));
    assert!(Policy::new(&certificate, square(u32::MAX)).is_ok());
}

#[test]
fn the_policy_of_a_non_proof_loses_and_stays_total() {
    let certificate = domino("2 11 1:011\n");
    let policy = Policy::new(&certificate, Board::Plane).unwrap();
    let mut game = policy.start();
    game.reply(Cell::new(2, 1)).unwrap();
    assert_eq!(game.loss(), Some(Loss::NoChild(Cell::new(2, 1))));
    assert_eq!(policy.claim_after(game.history().as_chunks().0), Ok(Some(Cell::new(0, 0))));
}
