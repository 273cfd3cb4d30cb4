use serde_json::json;
use snaky::play::{Board, Breaker, Coverage, IllegalMove, Loss, PlantedFault, Policy, PolicyMatch, Stress};
use snaky::{Cell, Certificate, Shape};

use crate::common::is_among_the_largest;
use crate::{BREAKERS, DOMINO, built_in, common, default_board, domino, published_21, square};

fn quick() -> Stress {
    let mut stress = Stress::default();
    (stress.games, stress.max_states, stress.max_lines) = (3000, 100_000, 1_000_000);
    stress
}

fn faulty(fault: PlantedFault) -> Stress {
    let mut stress = quick();
    stress.fault = Some(fault);
    stress
}

/// The most claims in any game from here, by trying every free cell at every turn.
fn longest_by_brute_force(game: &mut PolicyMatch, area: &[Cell]) -> usize {
    assert_eq!(game.loss(), None);
    let mut longest = game.steps().len();
    for &reply in area {
        if game.reply(reply).is_ok() {
            longest = longest.max(longest_by_brute_force(game, area));
            game.undo();
        }
    }
    longest
}

#[test]
fn no_built_in_certificate_of_a_small_shape_loses_on_any_board() {
    built_ins_lose_no_game(false);
}

#[test]
#[ignore = "slow"]
fn no_built_in_certificate_of_snaky_loses() {
    built_ins_lose_no_game(true);
}

fn built_ins_lose_no_game(of_snaky: bool) {
    let wanted =
        snaky::catalog::all().iter().filter(|entry| (entry.game().shapes() == [Shape::snaky()]) == of_snaky);
    for entry in wanted.filter(|entry| entry.name() != "four-in-a-row" && !is_among_the_largest(entry.name()))
    {
        let Ok(snaky::Strategy::Maker(certificate)) = entry.read() else { continue };
        let around = Board::around(&certificate);
        // A strong win says nothing of a larger board. `tests/catalog.rs` plays each on its own.
        let boards = match of_snaky {
            _ if certificate.game().both_build() => &[Board::Envelope][..],
            true => &[around],
            false => &[around, Board::Plane, Board::Envelope],
        };
        for &board in boards {
            let policy = Policy::new(&certificate, board).unwrap();
            for breaker in BREAKERS {
                let run = quick().run(&policy, breaker);
                assert_eq!(run.first_loss, None, "{} {board} {breaker:?}", entry.name());
                assert!((1..=certificate.conclusion().height as usize).contains(&run.longest()));
            }
        }
    }
}

#[test]
fn the_adversary_finds_what_brute_force_finds() {
    // In the last, the higher child is one that no reply leads to.
    let composed = [DOMINO, "2 11 1:011 1:111\n3 11 1:211 2\n", "2 11 1:011 1:111\n3 11 1:011 1:111 2\n"];
    let certificates = ["I3", "V3", "L4", "T4", "S4"].map(built_in).into_iter().chain(composed.map(domino));
    for certificate in certificates.filter(|certificate| certificate.conclusion().requirement.is_empty()) {
        for board in [Board::around(&certificate), Board::Envelope] {
            let policy = Policy::new(&certificate, board).unwrap();
            let run = quick().run(&policy, Breaker::Adversarial);
            let longest = longest_by_brute_force(&mut policy.start(), &default_board(&certificate));
            assert_eq!(
                (run.longest(), run.coverage),
                (longest, Coverage::Longest),
                "{}",
                &certificate.game().shapes()[0]
            );
        }
    }
}

/// Cards 4, 3 and 2 share a pivot, and each is the first child of the one before.
const REPEATS_A_PIVOT: &str = "2 11 1:011 1:111\n3 11 2 2:044\n4 11 3 2:088\n";

#[test]
fn every_reachable_replacement_gets_a_game() {
    let certificate = domino(REPEATS_A_PIVOT);
    let policy = Policy::new(&certificate, square(12)).unwrap();
    let run = quick().run(&policy, Breaker::Exhaustive);
    assert_eq!((run.coverage, run.states, run.lines, run.losses), (Coverage::Lines, 11, 6, 0));
    // The line 4, 3, 2 repeats the pivot twice, but its first replacement has already won.
    assert_eq!((run.replacements, run.unreached_replacements), (1, 1));

    let run = faulty(PlantedFault::SkippedReplacement).run(&policy, Breaker::Exhaustive);
    assert_eq!(run.first_loss.unwrap().loss, Loss::Illegal(IllegalMove::OwnedByMaker(Cell::new(1, 1))));
}

#[test]
fn a_wrong_order_and_a_wrong_child_are_caught() {
    let certificate = built_in("L5");
    for fault in [PlantedFault::WrongOrder, PlantedFault::WrongChild] {
        let policy = Policy::new(&certificate, Board::around(&certificate)).unwrap();
        let mut states_alone = faulty(fault);
        states_alone.max_lines = 0;
        let in_states = states_alone.run(&policy, Breaker::Exhaustive).losses;
        assert!(in_states > 1, "{fault:?}");
        assert!(faulty(fault).run(&policy, Breaker::Exhaustive).losses > in_states, "{fault:?}");
        assert!(faulty(fault).run(&policy, Breaker::Random).losses > 0, "{fault:?}");
    }
}

#[test]
fn a_certificate_that_is_no_proof_loses() {
    for text in ["2 11 1:011\n", "2 00 1:022 1:055\n"] {
        let certificate = domino(text);
        let policy = Policy::new(&certificate, square(8)).unwrap();
        for breaker in BREAKERS {
            assert!(quick().run(&policy, breaker).losses > 0, "{text} {breaker:?}");
        }
    }
}

#[test]
fn a_base_alone_is_a_strategy() {
    let certificate = Certificate::bases(&snaky::Game::weak(&"monomino".parse().unwrap()));
    let policy = Policy::new(&certificate, Board::around(&certificate)).unwrap();
    for breaker in BREAKERS {
        let run = quick().run(&policy, breaker);
        assert_eq!((run.losses, run.longest_game), (0, vec![Cell::new(0, 0)]));
    }
}

#[test]
fn threads_never_change_a_result_and_a_seed_does() {
    let certificate = built_in("L5");
    let policy = Policy::new(&certificate, Board::Plane).unwrap();
    let on = |threads: usize, stress: Stress| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| BREAKERS.map(|breaker| stress.run(&policy, breaker)))
    };
    let mut stress = faulty(PlantedFault::WrongChild);
    let runs = on(1, stress);
    assert_eq!(runs, on(5, stress));
    stress.seed = 1;
    assert_ne!(runs[1], on(1, stress)[1]);
}

#[test]
fn past_a_limit_the_run_says_what_it_left_out() {
    let exhaustive = |limit: &str| {
        let (exit, report) = common::json(&["stress", "@L5", "--breaker", "exhaustive", limit]);
        assert_eq!((exit, &report["runs"][0]["losses"]), (0, &json!(0)));
        report["runs"][0].clone()
    };
    let (whole, states, nodes) =
        (exhaustive("--seed=0"), exhaustive("--max-lines=1"), exhaustive("--max-states=1"));
    assert_eq!([&whole["coverage"], &states["coverage"], &nodes["coverage"]], ["lines", "states", "nodes"]);
    assert_eq!((&states["states"], &states["lines"]), (&whole["states"], &json!(0)));
    assert!(nodes["states"].as_u64() < whole["states"].as_u64());
    let text = common::snaky().args(["stress", "@L5", "--max-lines=1"]).output().unwrap().stdout;
    assert!(String::from_utf8(text).unwrap().contains("Did the states alone"));
}

#[test]
fn astronomically_many_lines_take_no_time() {
    let mut text = DOMINO.to_owned();
    (3..200).for_each(|card| text += &format!("{card} 11 1:011 1:111 {0} {0}:100\n", card - 1));
    let certificate = domino(&text);
    let policy = Policy::new(&certificate, Board::Plane).unwrap();
    let run = Stress::default().run(&policy, Breaker::Exhaustive);
    assert_eq!((run.coverage, run.losses), (Coverage::States, 0));
}

#[test]
fn among_many_children_the_first_that_avoids_the_reply_is_chosen() {
    // Only the first of each run of equal children can be chosen.
    let runs = ["3:000 ", "4:000 ", "2:044 "].map(|child| child.repeat(5000)).concat();
    let certificate = domino(&format!("{DOMINO}3 11 1:011 1:111\n4 11 1:011 1:211\n5 99 {runs}\n"));
    let policy = Policy::new(&certificate, Board::Plane).unwrap();
    for (reply, card) in [((7, 7), 3), ((1, 2), 4), ((2, 1), 2), ((1, 1), 2)] {
        let mut game = policy.start();
        game.reply(Cell::new(reply.0, reply.1)).unwrap();
        assert_eq!(game.steps().nth(1).unwrap().card, card, "{reply:?}");
    }
    for breaker in BREAKERS {
        assert_eq!(quick().run(&policy, breaker).first_loss, None);
    }
}

#[test]
fn play_repeats_the_longest_game() {
    let (exit, report) = common::json(&["stress", "@L5", "--breaker", "adversarial", "--board", "plane"]);
    let game = report["runs"][0]["longest_game"].as_array().unwrap();
    let side = |first| json!(game.iter().skip(first).step_by(2).collect::<Vec<_>>());
    let (_, played) = common::json(&["play", "@L5", "--board", "plane", "--replies", &side(1).to_string()]);
    assert_eq!((exit, &played["maker"], &played["won"]), (0, &side(0), &json!(true)));
}

#[test]
fn the_suggested_command_is_quoted_for_the_shell() {
    let desk = common::Desk::new();
    desk.write("a b;c", DOMINO);
    let words = ["stress", "a b;c", "--shape", "domino", "--breaker", "adversarial"];
    let text = common::snaky().current_dir(desk.0.path()).args(words).output().unwrap().stdout;
    assert!(String::from_utf8(text).unwrap().contains("snaky play 'a b;c' --shape domino --replies"));
}

#[test]
fn a_lost_game_is_exit_1() {
    let (exit, report) = common::json(&["stress", "@L5", "--fault", "wrong-child", "--games", "1000"]);
    assert_eq!(exit, 1);
    assert!(report["runs"][1]["first_loss"]["game"][0].is_array());
}

#[test]
#[ignore = "needs the published certificates"]
fn the_published_certificate_gives_its_figures() {
    let certificate = published_21();
    for board in [square(17), Board::Plane, Board::Envelope] {
        let policy = Policy::new(&certificate, board).unwrap();
        let [exhaustive, random, adversarial] = BREAKERS.map(|breaker| quick().run(&policy, breaker));
        assert_eq!(
            (exhaustive.coverage, exhaustive.states, exhaustive.lines),
            (Coverage::Lines, 53_823, 384_224)
        );
        assert_eq!((exhaustive.replacements, exhaustive.longest()), (508, 21));
        assert_eq!((adversarial.coverage, adversarial.longest()), (Coverage::Longest, 21));
        assert_eq!(exhaustive.losses + random.losses + adversarial.losses, 0);
    }
    for fault in [PlantedFault::WrongOrder, PlantedFault::SkippedReplacement, PlantedFault::WrongChild] {
        let policy = Policy::new(&certificate, square(17)).unwrap();
        assert!(faulty(fault).run(&policy, Breaker::Exhaustive).losses > 0, "{fault:?}");
    }
}

#[test]
#[ignore = "needs the published certificates"]
fn the_older_formats_play_too() {
    let opened =
        [&common::published("snaky-35.txt")[..], include_bytes!("../../certificates/snaky-35-opening.txt")];
    for bytes in [common::published("snaky-25.txt"), opened.concat()] {
        let certificate = Certificate::read(&bytes, &Shape::snaky()).unwrap();
        let policy = Policy::new(&certificate, Board::around(&certificate)).unwrap();
        for breaker in BREAKERS {
            assert_eq!(quick().run(&policy, breaker).first_loss, None, "{breaker:?}");
        }
    }
}
