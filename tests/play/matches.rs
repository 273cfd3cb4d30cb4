//! The game that owns its strategy.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde_json::json;
use snaky::commands::{self, Form, Observer, Outcome, PlayOptions, Status, StressOptions};
use snaky::play::{Board, BoardError, Breaker, IllegalMove, Match, StartError, Stress};
use snaky::{Cell, Player, Position, Rejection, Strategy};

use crate::{BREAKERS, DOMINO, cells, common, square};

fn built_in(name: &str, to_move: Player, board: Option<Board>) -> Result<Match, StartError> {
    let strategy = snaky::catalog::find(name).unwrap().read().unwrap();
    let position = Position::empty(strategy.game()).with_turn(to_move);
    Match::new(&format!("@{name}"), strategy.into(), position, board)
}

fn domino(text: &str, board: Option<Board>) -> Result<Match, StartError> {
    let strategy = Strategy::read(text.as_bytes(), &"domino".parse().unwrap(), None).unwrap();
    let position = Position::empty(strategy.game());
    Match::new("domino", strategy.into(), position, board)
}

/// Cards, a pairing, and defences for a board and for the plane, with each player to start.
fn each_kind() -> impl Iterator<Item = Match> {
    let both = |name| [Player::Maker, Player::Breaker].map(|to_move| built_in(name, to_move, None).unwrap());
    ["I4", "O4", "I4-5x5", "I4-plane-5"].into_iter().flat_map(both)
}

#[test]
fn a_game_and_its_copy_go_their_own_ways_on_any_thread() {
    fn owned(_: &(impl Clone + Send + Sync + 'static)) {}
    for mut game in each_kind() {
        owned(&game);
        let (copy, mut states) = (game.clone(), vec![game.state()]);
        while let Some(&cell) = game.free_cells().first() {
            let (answer, state) = (game.play(cell).unwrap(), game.state());
            let (own, other) = if game.player() == Player::Maker {
                (&state.maker, &state.breaker)
            } else {
                (&state.breaker, &state.maker)
            };
            assert!(own.last() == Some(&cell) && (answer == other.last().copied() || game.is_over()));
            assert!(game.play(cell).is_err() && game.state() == state && !game.free_cells().contains(&cell));
            states.push(state);
        }
        assert!(game.is_over() && game.loss().is_none(), "{}", game.text(Form::Text));
        assert_eq!(game.state().won, game.player() == Player::Breaker);

        let mut restarted = game.clone();
        restarted.restart();
        assert_eq!([&copy.state(), &restarted.state()], [&states[0]; 2]);
        for state in states.iter().rev().skip(1) {
            assert_eq!((game.undo(), &game.state()), (Ok(()), state));
        }
        assert_eq!(game.undo(), Err(IllegalMove::NothingToUndo));
    }
}

#[test]
fn the_active_card_is_named_and_placed() {
    let mut game = domino("2 55 (11 1:011 1:111) (33 1:033 1:133)\n", Some(Board::Plane)).unwrap();
    assert_eq!(game.active_card().unwrap().0, "2");
    game.play(Cell::new(1, 2)).unwrap();
    let (name, card) = game.active_card().unwrap();
    assert_eq!(
        (&name[..], card.pivot, card.envelope),
        ("2.2", Cell::new(3, 3), cells(&[(3, 3), (3, 4), (4, 3)]))
    );
    assert_eq!(built_in("O4", Player::Maker, None).unwrap().active_card(), None);
    assert_eq!(built_in("I4", Player::Breaker, None).unwrap().active_card(), None);
}

#[test]
fn the_free_cells_are_the_boards_or_else_those_in_view() {
    let free = |board| domino(DOMINO, Some(board)).unwrap().free_cells();
    assert_eq!(free(Board::Envelope), cells(&[(1, 2), (2, 1)]));
    assert_eq!([square(100), square(101), Board::Plane].map(|board| free(board).len()), [9999, 15, 15]);
}

#[test]
fn there_is_no_game_without_a_proof_and_a_board() {
    let unproved = domino("2 11 1:011\n", None).unwrap_err();
    assert!(matches!(unproved, StartError::Unproved(_, Rejection::MissingStones(_))), "{unproved}");
    for (name, to_move, board, error) in [
        ("O4", Player::Maker, Board::Envelope, BoardError::NoEnvelope),
        ("I4", Player::Maker, Board::Cells, BoardError::NoEnvelope),
        ("I4-5x5", Player::Maker, Board::Plane, BoardError::NotForThePlane("5".parse().unwrap())),
        ("I4", Player::Maker, square(5), BoardError::TooSmall("5".parse().unwrap(), "6".parse().unwrap())),
    ] {
        assert_eq!(built_in(name, to_move, Some(board)).unwrap_err(), StartError::Board(error));
    }
}

#[test]
fn with_a_board_every_command_has_the_boards_coordinates() {
    let desk = common::Desk::new();
    // The envelope is 3×2, with its corner at (4,5).
    desk.write("wide", "2 55 1:055 1:255 1:155\n");
    for (board, claim) in [("3x2", [1, 0]), ("2x3", [0, 1]), ("4", [1, 0]), ("7", [5, 5])] {
        let run = |command: &str| desk.succeed(&format!("{command} %wide --shape domino --board {board}"));
        assert_eq!(run("play --replies ;")["maker"][0], json!(claim), "{board}");
        assert_eq!(
            run("stress --breaker adversarial")["runs"][0]["longest_game"][0],
            json!(claim),
            "{board}"
        );
        assert_eq!(run("verify")["move"], json!(claim), "{board}");
    }
}

#[test]
fn the_library_gives_what_the_commands_print() {
    let options =
        json!({"board": "9", "replies": "0,0", "games": 9, "breaker": ["random"], "fault": "wrong-child"});
    let mut play: PlayOptions = serde_json::from_value(options.clone()).unwrap();
    let mut stress: StressOptions = serde_json::from_value(options).unwrap();
    (play.start.input.file, stress.start.input.file) = (Some("@L5".into()), Some("@L5".into()));
    let desk = common::Desk::new();

    let mut game = commands::play(&play, &()).unwrap();
    game.play(Cell::new(8, 8)).unwrap();
    assert_eq!(json!(game), desk.succeed("play @L5 --board 9 --replies 0,0;8,8"));
    assert_eq!(game.text(Form::Svg), desk.succeed("play @L5 --board 9 --replies 0,0;8,8 --as svg")["text"]);

    let report = commands::stress(&stress, &()).unwrap();
    let printed = desk.run("stress @L5 --board 9 --games 9 --breaker random --fault wrong-child");
    assert_eq!((report.status() as i32, json!(report)), printed);
    assert!(report.text(Form::Text).contains("Refereed 9 games"));

    struct Impatient;
    impl Observer for Impatient {
        fn should_stop(&self) -> bool {
            true
        }
    }
    let failure = commands::stress(&stress, &Impatient).unwrap_err();
    assert_eq!((failure.status(), failure.fault().code), (Status::Limit, "interrupted"));
}

#[test]
fn a_run_that_is_told_once_to_stop_ends_at_once_and_gives_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for game in each_kind() {
        for opponent in BREAKERS {
            let run = |games, stop_at| {
                let (mut stress, asked) = (Stress::default(), AtomicUsize::new(0));
                stress.games = games;
                let should_stop = || asked.fetch_add(1, Relaxed) == stop_at;
                (pool.install(|| stress.run_until(&game, opponent, &should_stop)), asked.into_inner())
            };
            let (whole, asked) = run(20, usize::MAX);
            assert!(whole.is_some());
            // These many games would never end.
            for stop_at in [0, asked / 2, asked.saturating_sub(1)].into_iter().filter(|&at| at < asked) {
                assert_eq!(run(u64::MAX / 4, stop_at).0, None, "{opponent:?} {}", game.text(Form::Text));
            }
            assert!(asked > 0 || opponent == Breaker::Adversarial);
        }
    }
}
