//! `play` and `stress` before the referee of the strong game.

use serde_json::json;
use snaky::commands::Source;
use snaky::play::{Board, Breaker, Coverage, IllegalMove, Loss, Policy, Stress};
use snaky::{Cell, Game, Shape};

use crate::common::{self, Desk};
use crate::files::{File, shape_cells};
use crate::plain::strong::holds_copy;
use crate::plain::{Child, Combination};

fn printed(line: &str) -> String {
    let output = common::snaky().args(line.split(' ').map(|word| word.replace(';', " "))).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// One cell cannot stand for all those outside the envelope: Breaker builds there in six moves.
fn assert_loses_in_six(source: &Source) {
    let input = source.load(&Game::strong(&Shape::snaky()), None).unwrap();
    let policy = Policy::new(input.strategy().cards().unwrap(), Board::Plane).unwrap();
    let mut stress = Stress::default();
    (stress.games, stress.max_lines) = (2000, 0);
    for opponent in [Breaker::Exhaustive, Breaker::Random, Breaker::Adversarial] {
        let lost = stress.run(&policy, opponent).first_loss.unwrap();
        assert!(
            lost.loss == Loss::BreakerBuildsFirst && (lost.game.len() == 12 || opponent == Breaker::Random)
        );
        let side = |first| lost.game.iter().skip(first).step_by(2).map(|cell| (cell.x, cell.y)).collect();
        assert_eq!([0, 1].map(|first| holds_copy(&shape_cells("snaky"), &side(first))), [false, true]);
    }
}

#[test]
#[ignore = "slow"]
fn every_breaker_outruns_the_record() {
    assert_loses_in_six(&"@best".into());
    let report = Desk::new().fail("stress @best --game strong", 1, "breaker-builds-first");
    assert_eq!(report["refutation"]["breaker"].as_array().unwrap().len(), 6);
}

#[test]
#[ignore = "needs the published certificates"]
fn every_breaker_outruns_the_paper() {
    assert_loses_in_six(&Source::File(common::published_path("snaky-21.txt")));
}

#[test]
fn every_breaker_outruns_a_weak_proof_and_none_does_in_the_weak_game() {
    let strong = File::built_in("L5");
    let weak = File { game: strong.game.with_rules(snaky::Rules::Weak), ..strong.clone() };
    let mut stress = Stress::default();
    stress.games = 200;
    for (file, loss) in [(strong, Some(Loss::BreakerBuildsFirst)), (weak, None)] {
        let policy = Policy::new(file.read("").cards().unwrap(), Board::Plane).unwrap();
        for opponent in [Breaker::Exhaustive, Breaker::Random, Breaker::Adversarial] {
            assert_eq!(stress.run(&policy, opponent).first_loss.map(|lost| lost.loss), loss, "{opponent:?}");
        }
    }
}

#[test]
fn the_game_ends_with_breakers_copy_and_can_be_taken_back() {
    // Maker wastes three claims, and then follows a proof.
    let mut file = File::built_in("I4");
    for x in [20, 25, 30] {
        let last =
            Child::Reference { card: file.shape.len() + file.lines.len() - 1, symmetry: 0, shift: (0, 0) };
        file.lines.push(Combination { pivot: (x, 20), children: vec![last], guards: Default::default() });
    }
    let policy = Policy::new(file.read("").cards().unwrap(), Board::Plane).unwrap();
    let (mut game, row) = (policy.start(), [0, 1, 2, 3].map(|x| Cell::new(x, -500)));
    row.iter().for_each(|&cell| game.reply(cell).unwrap());
    assert_eq!((game.loss(), game.winning_copy()), (Some(Loss::BreakerBuildsFirst), Some(row.to_vec())));
    assert_eq!((game.history().len(), game.reply(Cell::new(9, 9))), (8, Err(IllegalMove::GameOver)));
    assert!(game.undo() && game.undo() && !game.is_over() && game.winning_copy().is_none());
    // The stones that were taken back are no longer Breaker's.
    game.reply(row[3]).unwrap();
    assert_eq!(game.loss(), None);
}

#[test]
fn strong_cards_are_played_on_the_plane_unless_a_board_is_named() {
    let desk = Desk::new();
    let game = desk.succeed("play @I3 --game strong --replies 0,-9;1,-9");
    assert_eq!([&game["game"], &game["board"], &game["builder"]], ["strong", "plane", "maker"]);
    assert_eq!((&game["won"], game["copy"].as_array().unwrap().len()), (&json!(true), 3));
    assert!(printed("play @I3 --game strong --replies ;").contains("Maker builds I3 first, on the plane"));
    let report = desk.succeed("stress @I3 --game strong --board 5 --games 50");
    assert!(report["game"] == "strong" && report["runs"][0]["copies"].as_u64() > Some(0), "{report}");
    assert!(
        printed("stress @I3 --game strong --games 50").contains("snaky play @I3 --game strong --replies")
    );
    assert_eq!(desk.succeed("stress @I3 --games 50")["runs"][0].get("copies"), None);
}

#[test]
fn a_race_that_is_cut_short_says_so() {
    let policy = Policy::new(File::built_in("I3").read("").cards().unwrap(), Board::Plane).unwrap();
    let mut stress = Stress::default();
    stress.max_states = 0;
    assert_eq!(stress.run(&policy, Breaker::Exhaustive).coverage, Coverage::Sample);
    assert!(
        printed("stress @I3 --game strong --games 1 --max-states 0").contains("Left out some ways to build")
    );
}

#[test]
fn breakers_file_may_build_first_and_claims_only_that_maker_cannot_force_a_win() {
    let desk = Desk::new();
    desk.write("pairing", "pairing 2 2\n0,0 1,0\n1,1 2,1\n");
    let start = "play %pairing --shape O4 --game strong --board 8 --breaker-stones 4,5;5,5;4,4";
    let game = desk.succeed(&format!("{start} --replies 4,6"));
    assert_eq!((&game["over"], &game["builder"]), (&json!(false), &json!(null)));
    // The partner of (2,0) is the last cell of Breaker's square.
    let start = "play %pairing --shape O4 --game strong --board 8 --breaker-stones 3,1;4,0;4,1 --replies 2,0";
    let game = desk.succeed(start);
    assert_eq!(
        [&game["over"], &game["won"], &game["builder"]],
        [&json!(true), &json!(false), &json!("breaker")]
    );
    assert_eq!(game["copy"], json!([[3, 0], [3, 1], [4, 0], [4, 1]]));
    let words = printed(&start.replace("%pairing", &desk.path("pairing")));
    for part in ["Maker cannot force a win when", "Breaker has built the shape first", "# Breaker's shape"] {
        assert!(
            words.contains(part) && !words.contains("Breaker wins") && !words.contains("has won"),
            "{words}"
        );
    }
    assert_eq!(desk.succeed(&start.replace("strong", "weak"))["over"], false);
    // Breaker's first stone, the first free cell, ends the game.
    let game = desk.succeed("play %pairing --shape O4 --game strong --breaker-stones 0,1;1,0;1,1 --board 8 --to-move breaker --replies ;");
    assert_eq!((&game["builder"], &game["breaker"]), (&json!("breaker"), &json!([[0, 0]])));
    for file in ["@O4", "@I4-5x5", "@I4-plane-5"] {
        desk.succeed(&format!("stress {file} --game strong --games 200"));
    }
}
