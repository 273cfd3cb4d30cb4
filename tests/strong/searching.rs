//! `prove`, `solve` and `minimize` in the strong game.

use std::ops::ControlFlow::Continue;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;
use snaky::search::{Settings, Stop, find, minimize, solve};
use snaky::{Game, Player, Question, Size};

use crate::brute::maker_wins;
use crate::common::Desk;
use crate::files::{cells, shape_cells};
use crate::plain::strong::Position;
use crate::{Random, Tally, seeded};

fn settings(nodes: u64) -> Settings {
    let mut settings = Settings::default();
    (settings.threads, settings.nodes) = (1, Some(nodes));
    settings
}

/// Some stones of both players in a box, unless Breaker's are a copy.
fn scatter(
    shape: &str,
    board: Option<(i32, i32)>,
    (width, height): (i32, i32),
    random: &mut Random,
) -> Option<(Position, snaky::Position)> {
    let mut plain = Position { board, ..Position::default() };
    for stone in 0..random.random_range(0..7) {
        let cell = (random.random_range(0..width), random.random_range(0..height));
        if plain.is_free(cell) {
            if stone % 2 == 0 { &mut plain.breaker } else { &mut plain.maker }.insert(cell);
        }
    }
    let size = board.map(|(width, height)| Size { width: width as u32, height: height as u32 });
    let empty = snaky::Position::empty(&Game::strong(&shape.parse().unwrap())).with_board(size).unwrap();
    let to_move = if random.random_bool(0.3) { Player::Breaker } else { Player::Maker };
    let position = empty.with_stones(&cells(&plain.maker), &cells(&plain.breaker)).ok()?;
    Some((plain, position.with_turn(to_move)))
}

#[test]
#[ignore = "slow"]
fn solve_gives_the_values_of_brute_force() {
    let (mut random, mut tally, cases) = (seeded(17), Tally::default(), 80);
    for _ in 0..cases {
        let shape = *["I3", "V3", "L4", "S4", "T4"].choose(&mut random).unwrap();
        let board = (random.random_range(3..=5), random.random_range(2..=4));
        let Some((plain, position)) = scatter(shape, Some(board), board, &mut random) else { continue };
        let breaker_starts = position.to_move() == Player::Breaker;
        let value = (0..=10).find(|&claims| maker_wins(&shape_cells(shape), &plain, breaker_starts, claims));
        let (solution, stop) = solve(&position, &settings(2_000_000), |_| Continue(()));
        assert_eq!((stop, solution.is_exact(), solution.at_most()), (None, true, value), "{position:?}");
        tally.count(if value.is_some() { "won" } else { "held" });
    }
    tally.assert_shares(cases, &[("won", 20), ("held", 20)]);
}

/// A search that misjudged a race would end `Unverified`.
#[test]
#[ignore = "slow"]
fn on_the_plane_the_kernel_takes_what_is_found_and_what_minimize_makes_of_it() {
    let (mut random, mut tally, cases) = (seeded(18), Tally::default(), 40);
    for case in 0..cases {
        let shape = *["I3", "L4", "T4", "N5", "Y5"].choose(&mut random).unwrap();
        let board = [None, None, Some((40, 6)), Some((7, 6))][case % 4];
        let Some((_, mut position)) = scatter(shape, board, (6, 6), &mut random) else { continue };
        if board.is_none() && case % 3 == 0 {
            position = position.with_stones(&[], &cells(&[(60, 0), (61, 0)][..1 + case % 2])).unwrap();
        }
        let mut question = Question::new(position);
        question.max_moves = Some(7);
        let finish = find(&question, &[], &settings(1500), |_| Continue(()));
        assert_ne!(finish.stop, Some(Stop::Unverified), "{question:?}");
        let Some(found) = finish.proof.as_ref().and_then(|proof| proof.strategy.cards()) else { continue };
        let shrunk = minimize(found, &question, &settings(60), |_| Continue(())).unwrap().proof.unwrap();
        let [before, after] =
            [found, shrunk.strategy.cards().unwrap()].map(|cards| cards.figures().combinations);
        assert!(after <= before && shrunk.strategy.verdict(&question).is_ok(), "{question:?}");
        tally.count(if after < before { "shrunk" } else { "kept" });
    }
    tally.assert_shares(cases, &[("shrunk", 5), ("kept", 20)]);
}

#[test]
fn minimize_shrinks_a_proof_as_wide_as_its_frame() {
    let desk = Desk::new();
    desk.write("wide", "2 10 0 1:010\n3 10 0 1:010 2:0S0\n");
    assert_eq!(desk.succeed("verify %wide --game strong --shape domino")["board"], json!([31, 1]));
    let shrunk = desk.succeed("minimize %wide --game strong --shape domino --nodes 100 -o %small");
    assert_eq!(shrunk["combinations"], 1);
}

#[test]
#[ignore = "slow"]
fn some_first_replies_are_found_and_checked_by_the_same_flags() {
    let desk = Desk::new();
    for game in ["weak", "strong"] {
        let search = format!("prove --game {game} --shape Y5 --max-moves 5 --threads 1");
        let check = format!("verify %{game} --game {game} --shape Y5");
        desk.fail(&format!("{search} --first-replies 7,8"), 3, "no-moves-left");
        let near =
            (5..=11).flat_map(|x| (5..=11).map(move |y| format!("{x},{y}"))).collect::<Vec<_>>().join(";");
        let search = search.replace("Y5 --max-moves 5", "Y5 --max-moves 6");
        let found = desk.succeed(&format!("{search} --except-first-replies {near} -o %{game}"));
        assert_eq!(
            [&found["verdict"], &found["winner"], &found["move"]],
            [&json!("holds"), &json!(null), &json!([8, 8])]
        );
        desk.succeed(&format!("{check} --except-first-replies {near} --max-moves 6"));
        desk.succeed(&format!("{check} --first-replies 0,0;-50,3"));
        desk.fail(&format!("{check} --except-first-replies {near} --max-moves 4"), 1, "too-many-moves");
        desk.fail(&format!("{check} --first-replies 7,8"), 1, "unanswered-stones");
        desk.fail(&format!("{check} --except-first-replies 7,8"), 1, "unanswered-stones");
        desk.fail(&check, 1, "missing-stones");
        desk.fail(&format!("{check} --first-replies 0,0 --except-first-replies 7,8"), 2, "usage");
        desk.fail(&format!("{check} --first-replies 0,0 --to-move breaker"), 2, "usage");
    }
}

#[test]
fn moves_to_spare_do_not_lengthen_a_quick_win() {
    let position = "--shape row5 --game strong --maker-stones 8,8;9,9 --breaker-stones 3,4;3,13";
    let found = Desk::new().succeed(&format!("prove {position} --max-moves 40 --threads 1"));
    assert!(found["height"].as_u64().unwrap() <= 12, "{found}");
}

#[test]
fn a_checkpoint_keeps_its_game_and_a_weak_result_keeps_a_strong_one() {
    let (desk, search) = (Desk::new(), "prove --shape N5 --board 5 --max-moves 6 --threads 1");
    let first = desk.succeed(&format!("{search} --game strong --checkpoint %cards -o %proof"));
    let second = desk.succeed(&format!("{search} --game strong --checkpoint %cards"));
    assert!(second["nodes"].as_u64().unwrap() * 10 < first["nodes"].as_u64().unwrap());
    desk.fail(&format!("{search} --checkpoint %cards"), 2, "other-checkpoint");
    desk.succeed(&format!("{search} -o %proof"));
    desk.succeed("verify %proof.~1~ --game strong --shape N5 --board 5 --max-moves 6");
}

#[test]
fn a_flag_replaces_the_part_of_a_built_in_question_that_it_names() {
    let desk = Desk::new();
    assert_eq!(desk.succeed("verify @strong-L5")["game"], "strong");
    assert_eq!(desk.succeed("verify @strong-L5 --game weak --board 30")["game"], "weak");
    desk.fail("verify @strong-L5 --board 6", 1, "board-too-small");
    desk.fail("verify @I4 --game strong --board 6", 1, "breaker-builds-first");
    desk.fail("verify @strong-L5 --extra-breaker-stones 1", 2, "usage");
    desk.fail("verify @strong-I4 --breaker-stones 0,0;1,0;2,0;3,0", 2, "usage");
}

#[test]
fn a_stone_that_completes_breakers_copy_has_its_value() {
    let desk = Desk::new();
    let solved = desk.succeed(
        "solve --game strong --shape I3 --board 4x1 --breaker-stones 1,0;2,0 --to-move breaker --each-move",
    );
    let winners: Vec<_> =
        solved["moves"].as_array().unwrap().iter().map(|valued| &valued["winner"]).collect();
    assert_eq!(winners, ["breaker", "breaker"]);
    assert_eq!(desk.succeed("solve --game strong --shape monomino --to-move breaker")["winner"], "breaker");
}

#[test]
fn a_copy_that_maker_owns_already_needs_no_move() {
    let solved = Desk::new().succeed("solve --game strong --shape I3 --maker-stones 0,0;1,0;5,5;6,5;7,5");
    assert_eq!(solved["at_most"], 0);
}

/// Harries's table: the least square, and the fewest moves on it.
const TABLE: [(&str, u32, u32); 10] = [
    ("domino", 2, 2),
    ("I3", 4, 3),
    ("V3", 3, 3),
    ("I4", 7, 7),
    ("L4", 4, 4),
    ("T4", 5, 4),
    ("S4", 3, 5),
    ("L5", 7, 9),
    ("Y5", 6, 6),
    ("N5", 5, 6),
];

#[test]
fn classify_shows_both_halves_of_the_published_table() {
    let shapes = Desk::new().succeed("classify --game strong")["shapes"].as_array().unwrap().clone();
    let exactly = |number: u32| json!({"at_least": number, "at_most": number});
    for (name, side, moves) in TABLE {
        let shape = shapes.iter().find(|shape| shape["name"] == name).unwrap();
        assert_eq!(
            [&shape["least_board"], &shape["on_least_board"]],
            [&exactly(side), &exactly(moves)],
            "{name}"
        );
    }
    assert!(shapes.iter().all(|shape| shape["winner"].is_string()));
    let snaky = shapes.iter().find(|shape| shape["name"] == "snaky").unwrap();
    assert_eq!(
        [&snaky["least_board"], &snaky["on_plane"]],
        [&json!({"at_least": 10, "at_most": 19}), &json!({"at_least": 8, "at_most": 20})]
    );
}

#[test]
fn solve_knows_that_maker_builds_snaky_first_on_the_plane_and_on_wide_boards() {
    for board in ["plane", "40x31"] {
        let solution = Desk::new().succeed(&format!("solve --game strong --board {board} --winner-only"));
        assert_eq!([&solution["winner"], &solution["maker_source"]], ["maker", "@strong"]);
    }
}

#[test]
fn cards_that_reach_past_the_edge_lead_to_a_win_on_a_smaller_board() {
    let found = Desk::new().succeed(
        "prove --game strong --board 21 --maker-stones 10,10;9,8;11,10 --breaker-stones 10,11;8,7 \
         --to-move breaker --max-moves 29 --from @strong --threads 1 --nodes 60000 -o %found.txt",
    );
    // Without their hints it takes about 450.
    assert!(found["nodes"].as_u64().unwrap() < 200, "{found}");
}
