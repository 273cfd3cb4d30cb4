use snaky::play::{Breaker, Coverage, Defender, Run, Stress};
use snaky::{BreakerCertificate, Cell, Player, Position, Question, Size};

use crate::BREAKERS;

const FOR_EVER: &str = include_str!("../defences/samples/I4-5x5.txt");
const FIVE_MOVES: &str = include_str!("../defences/samples/I4-6x6-5.txt");
/// Bricks stop the square on the plane, around a first claim at the origin.
const BRICKS: &str = "defence 7 7\nplane -3,-3\nmaker 0,0\nto-move breaker\nreply 1,0\n\
    0 0010 2030 4050 1121 3141 5161 0212 2232 4252 1323 5363 0414 2434 4454 1525 3545 5565 0616 2636 4656";

fn read(text: &str, shape: &str) -> BreakerCertificate {
    BreakerCertificate::read(text.as_bytes(), &shape.parse().unwrap(), None).unwrap()
}

/// It is held to what the kernel says of the position.
fn verified(certificate: &BreakerCertificate, position: Position) -> Defender {
    let verdict = certificate.verdict(&Question::new(position)).unwrap();
    Defender::new(certificate, verdict.position(), verdict.at_least().map(|least| least - 1))
}

fn runs(defender: &Defender) -> [Run; 3] {
    let mut stress = Stress::default();
    stress.games = 2000;
    BREAKERS.map(|opponent| stress.run(defender, opponent))
}

#[test]
fn verified_defences_lose_no_game() {
    let upright = "defence 5 1\nto-move breaker\nreply 1,0\n0 3040";
    // Breaker's first stone takes one cell of a pair, and the other is on a copy that the answers stop.
    let half_pair = "defence 4 1\nto-move breaker\nreply 0,0\n0\n1 0010 20>0 30>0";
    for (text, shape, board, to_move) in [
        (half_pair, "I3", None, Player::Breaker),
        (FOR_EVER, "I4", None, Player::Maker),
        (FOR_EVER, "I4", Some((4, 5)), Player::Breaker),
        (FIVE_MOVES, "I4", None, Player::Maker),
        (upright, "I3", Some((1, 5)), Player::Breaker),
        (BRICKS, "O4", None, Player::Maker),
        (BRICKS, "O4", Some((9, 9)), Player::Breaker),
    ] {
        let certificate = read(text, shape);
        let board = board.map(|(width, height)| Size { width, height });
        let position = Position::empty(certificate.game()).with_board(board).unwrap().with_turn(to_move);
        let runs = runs(&verified(&certificate, position));
        assert!(runs.iter().all(|run| run.losses == 0 && run.games > 0), "{text}: {runs:?}");
        assert_eq!((runs[0].coverage, runs[0].lines), (Coverage::States, certificate.nodes() as u64));
    }
}

#[test]
fn answers_that_no_claim_leads_to_change_no_game() {
    let play = |repeats: usize| {
        let certificate = read(&format!("defence 3 1\n0\n1 {}20>0\n", "10>0 ".repeat(repeats)), "I3");
        runs(&verified(&certificate, Position::empty(certificate.game())))
    };
    assert_eq!(play(5000), play(1));
}

#[test]
fn a_far_second_claim_gets_a_game_of_its_own() {
    let certificate = read(BRICKS, "O4");
    let mut game = verified(&certificate, Position::empty(certificate.game()));
    for (x, y) in [(10, 10), (-50, 7), (10, 11), (-51, 7)] {
        game.claim(Cell::new(x, y)).unwrap();
    }
    let replies: Vec<_> = game.history().iter().skip(1).step_by(2).map(|cell| (cell.x, cell.y)).collect();
    assert_eq!(replies, [(11, 10), (-49, 7), (9, 11), (-52, 7)]);
}

#[test]
fn a_promise_that_is_false_is_caught() {
    let certificate = read(FIVE_MOVES, "I4");
    let position = Position::empty(certificate.game()).with_board(certificate.board()).unwrap();
    let runs = runs(&Defender::new(&certificate, &position, None));
    assert!(runs.iter().all(|run| run.losses > 0), "{runs:?}");
}

#[test]
#[ignore = "slow"]
fn the_exhaustive_maker_and_the_kernel_agree_on_each_missing_word() {
    let (mut caught, mut passed) = (0, 0);
    for (text, survives) in [(FOR_EVER, None), (FIVE_MOVES, Some(5))] {
        let words: Vec<&str> = text.split(' ').collect();
        for index in (3..words.len()).filter(|&index| !words[index].contains(['\n', '/'])).step_by(2) {
            let certificate = read(&[&words[..index], &words[index + 1..]].concat().join(" "), "I4");
            let position = Position::empty(certificate.game()).with_board(certificate.board()).unwrap();
            let [run, random, adversarial] = runs(&Defender::new(&certificate, &position, survives));
            assert!(run.losses > 0 || random.losses + adversarial.losses == 0, "without {}", words[index]);
            let is_verified = certificate.verdict(&Question::new(position)).is_ok();
            assert!(!is_verified || run.losses == 0, "without {}", words[index]);
            // The kernel asks more: a child must hold in positions that no game reaches.
            if run.losses > 0 { caught += 1 } else { passed += usize::from(!is_verified) }
        }
    }
    assert!(caught > 100 && passed < caught / 4, "{caught} {passed}");
}

#[test]
fn past_its_limit_the_exhaustive_maker_still_reaches_every_node() {
    let certificate = read(FIVE_MOVES, "I4");
    let mut stress = Stress::default();
    stress.max_states = 0;
    let run = stress.run(&verified(&certificate, Position::empty(certificate.game())), Breaker::Exhaustive);
    assert_eq!((run.coverage, run.lines, run.losses), (Coverage::Nodes, certificate.nodes() as u64, 0));
}
