//! `prove`, `minimize` and `train`, as a user runs them.

mod common;

use std::fs;

use common::{Desk, WINNERS, snaky};

/// Finds and verifies a win for a shape, on a square board and in exactly so many moves.
fn find(desk: &Desk, (shape, board, moves): (&str, u32, u32)) {
    let claim = format!("--shape {shape} --board {board} --max-moves {moves}");
    assert!(desk.succeed(&format!("prove {claim} -o %{shape}"))["nodes"].as_u64() > Some(0));
    assert_eq!(desk.succeed(&format!("verify %{shape} {claim}"))["height"], moves);
}

#[test]
#[ignore = "slow"]
fn finds_the_hardest_of_the_smaller_winners() {
    find(&Desk::new(), ("L5", 6, 7));
}

#[test]
#[ignore = "slow"]
fn snaky_is_proved_from_the_bases_alone() {
    let desk = Desk::new();
    let found = desk.succeed("prove --max-moves 24 --threads 1 --nodes 500000 -o %found");
    assert!(found["nodes"].as_u64() > Some(10_000), "it must have had cards to start from: {found}");
    assert_eq!(desk.succeed("verify %found --max-moves 24")["winner"], "maker");
}

#[test]
fn breaker_stops_the_smaller_winners_on_a_smaller_board_and_in_fewer_moves() {
    let desk = Desk::new();
    for (shape, board, moves) in WINNERS {
        let search = format!("prove --for breaker --shape {shape} --threads 1 --board");
        assert_eq!(desk.succeed(&format!("{search} {}", board - 1))["winner"], "breaker");
        desk.succeed(&format!("{search} {board} --max-moves {}", moves - 1));
        if board <= 5 {
            desk.fail(&format!("{search} {board} --max-moves {moves}"), 3, "no-moves-left");
        }
    }
}

#[test]
fn finds_the_smaller_winners_at_their_known_bounds() {
    let desk = Desk::new();
    WINNERS.into_iter().filter(|&(shape, ..)| shape != "L5").for_each(|winner| find(&desk, winner));
    desk.succeed("prove --shape monomino -o %found");
    desk.succeed("verify %found --shape monomino --board 1 --max-moves 1");
}

#[test]
fn a_search_past_the_known_bounds_runs_out_of_moves_and_writes_nothing() {
    let desk = Desk::new();
    for (shape, board, moves) in WINNERS.into_iter().filter(|&(_, board, _)| board <= 5) {
        for (board, moves) in [(board, moves - 1), (board - 1, moves + 1)] {
            desk.fail(
                &format!("prove --shape {shape} --board {board} --max-moves {moves} -o %none"),
                3,
                "no-moves-left",
            );
        }
    }
    desk.fail("prove --max-moves 12 --time 0 -o %none", 3, "out-of-time");
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 0);
}

#[test]
fn without_a_bound_it_improves_until_no_move_is_left() {
    assert_eq!(Desk::new().succeed("prove --shape T4 --board 5")["height"], 4);
}

#[test]
fn a_loser_gets_a_pairing_which_is_no_success_under_a_bound() {
    let desk = Desk::new();
    assert_eq!(desk.succeed("prove --shape ####### -o %pairing")["winner"], "breaker");
    desk.succeed("verify %pairing --shape ####### --for breaker");
    assert_eq!(desk.run("prove --shape O4 --max-moves 9").0, 1);
}

#[test]
fn one_thread_and_a_seed_give_the_same_file() {
    let desk = Desk::new();
    let search = "prove --maker-stones 8,8;9,8 --breaker-stones 8,9 --max-moves 14 --threads 1 --seed 7";
    let [first, second] =
        ["a", "b"].map(|name| desk.succeed(&format!("{search} -o %{name}"))["nodes"].clone());
    assert_eq!((first, desk.read("a")), (second, desk.read("b")));
}

#[test]
fn a_position_gets_a_card_that_fits_it() {
    let desk = Desk::new();
    for stones in [
        "--maker-stones 3,4;4,4;5,4;6,4 --breaker-stones 7,4;4,5",
        "--maker-stones 0,0;1,0;2,0;3,0 --breaker-stones -1,0",
        "--maker-stones -9,-9;-8,-9;-7,-9;-6,-9",
    ] {
        let found = desk.succeed(&format!("prove {stones} --max-moves 8 -o %card"));
        assert_eq!(found["verdict"], "holds");
        desk.succeed(&format!("verify %card {stones} --max-moves 8"));
        assert_eq!(desk.run("verify %card").0, 1);
    }
    let stones = "--maker-stones 0,0;1,0;2,0;3,0 --breaker-stones 4,0 --board 9";
    desk.succeed(&format!("prove {} --max-moves 9 -o %card", stones.replace(",0", ",4")));
    desk.succeed(&format!("verify %card {}", stones.replace(",0", ",4")));
}

#[test]
fn with_breaker_to_move_an_unfinished_search_lists_the_open_replies() {
    let search = "prove --maker-stones 40,40;41,42 --breaker-stones 41,40 --to-move breaker --time 0";
    let open = Desk::new().fail(search, 3, "out-of-time")["open_replies"].clone();
    let is_open = |cell: [i32; 2]| open.as_array().unwrap().contains(&serde_json::json!(cell));
    assert_eq!([[40, 41], [40, 40], [41, 40]].map(is_open), [true, false, false]);
}

#[test]
fn runs_for_different_first_replies_merge() {
    let desk = Desk::new();
    let search = "prove --shape Y5 --max-moves 6 --threads 1";
    let open = desk.fail(&format!("{search} --time 0"), 3, "out-of-time")["open_replies"].clone();
    assert!(open.as_array().unwrap().contains(&serde_json::json!([7, 8])));
    for (name, replies) in [("a", "7,8;7,7"), ("b", "6,8;6,7;40,40")] {
        let part = desk.succeed(&format!("{search} --first-replies {replies} -o %{name}"));
        assert!(
            !part["requirement"]
                .as_array()
                .unwrap()
                .contains(&serde_json::json!([if name == "a" { 7 } else { 6 }, 8]))
        );
    }
    let merged = desk.succeed(&format!("{search} --from %a %b"));
    assert_eq!(merged["verdict"], "verified");
    assert!(merged["nodes"].as_u64() < desk.succeed(search)["nodes"].as_u64());
}

#[test]
fn a_checkpoint_is_a_card_file_and_is_resumed() {
    let desk = Desk::new();
    let search = "prove --shape Y5 --board 6 --max-moves 6 --threads 1 --checkpoint %cards";
    let first = desk.succeed(search);
    assert!(
        desk.succeed("verify %cards --shape Y5")["combinations"].as_u64() >= first["combinations"].as_u64()
    );
    assert_eq!(desk.succeed(search)["nodes"], 1);
    fs::write(desk.path("cards"), "my notes\n").unwrap();
    assert_eq!(desk.run(search).0, 1);
    assert_eq!(desk.read("cards"), "my notes\n");
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_saves_its_checkpoint() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    let desk = Desk::new();
    // A shell's background job starts with the signal ignored, and would pass that on.
    let mut search = Command::new("env");
    search.args(["--default-signal", env!("CARGO_BIN_EXE_snaky")]);
    search.args(["prove", "--goals", "@best", "--max-moves", "12", "--checkpoint", &desk.path("cards")]);
    let mut search = search.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(search.stderr.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("goals"));
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", search.id())]).status().unwrap().success()
    );
    assert_eq!(search.wait().unwrap().signal(), Some(2));
    assert_eq!(desk.succeed("prove --from %cards --max-moves 21")["nodes"], 1);
}

#[test]
fn wrong_questions_are_refused_before_any_search() {
    let desk = Desk::new();
    for flags in [
        "--first-replies 8,8",
        "--board 9 --maker-stones 9,0",
        "--maker-stones 1,1 --breaker-stones 1,1",
        "--from @L5",
        "--from @O4",
        "--time -1",
        "--memory 0",
        "-o %same --checkpoint %same",
    ] {
        desk.fail(&format!("prove {flags}"), 2, "usage");
    }
    desk.fail("prove -o %missing/file", 2, "cannot-write");
    desk.fail("minimize @L5 --max-moves 6", 2, "usage");
}

#[test]
fn without_a_path_the_certificate_alone_is_printed() {
    let output = snaky().args(["prove", "--shape", "L4", "--max-moves", "4"]).output().unwrap();
    snaky().args(["verify", "-", "--shape", "L4"]).write_stdin(output.stdout).assert().success();
}

#[test]
fn minimize_drops_what_is_unused_repeated_or_redundant() {
    let desk = Desk::new();
    fs::write(desk.path("padded"), "2 00 0 1\n3 10 0 1:010 0 1:010\n4 10 0 1:010 3 (10 0 1:010)\n").unwrap();
    let before = desk.succeed("verify %padded --shape domino");
    let after = desk.succeed("minimize %padded --shape domino -o %small");
    assert_eq!(
        (&before["combinations"], &after["combinations"], &after["references"]),
        (&4.into(), &1.into(), &2.into())
    );
    desk.succeed("verify %small --shape domino --board 3x1 --max-moves 3");
}

#[test]
fn minimize_by_nodes_gives_the_same_file_again() {
    let desk = Desk::new();
    desk.succeed("prove --shape L5 --board 6 --max-moves 12 --threads 1 -o %found");
    let minimize =
        |nodes: u32| desk.succeed(&format!("minimize %found --shape L5 --threads 1 --nodes {nodes}"));
    let (once, not_at_all) = (minimize(1)["certificate"].clone(), minimize(0)["certificate"].clone());
    assert!(once == minimize(1)["certificate"] && once != not_at_all);
}

#[test]
#[ignore = "slow"]
fn training_by_samples_gives_the_same_guide_again() {
    let desk = Desk::new();
    let train = |seed: u32| {
        desk.succeed(&format!("train --shape V3 --samples 1 --threads 2 --seed {seed} -o %guide"));
        desk.read("guide")
    };
    assert!(train(1) == train(1) && desk.read("guide") != train(2));
    desk.succeed("prove --shape V3 --max-moves 3 --guide %guide");
}

#[test]
#[ignore = "slow"]
fn a_guide_learns_who_wins_the_position_that_it_is_trained_on() {
    let desk = Desk::new();
    let chance = |board: &str| {
        let train =
            format!("train --for maker --shape I4 --board {board} --samples 4000 --threads 1 -o %guide");
        desk.succeed(&train)["chance"].as_f64().unwrap()
    };
    let [won, lost] = ["9", "5"].map(chance);
    assert!(lost < 0.3 && won > 0.7, "{lost} and {won}");
}

#[test]
fn a_position_that_no_guide_could_learn_is_refused() {
    let desk = Desk::new();
    for flags in ["--for breaker --board 9", "--shape I3 --maker-stones 0,0;1,0;2,0"] {
        desk.fail(&format!("train {flags} -o %guide"), 2, "usage");
    }
    assert!(!desk.has("guide"));
}

#[test]
fn a_trained_guide_steers_a_search_and_a_damaged_one_is_refused() {
    let desk = Desk::new();
    let guide = include_str!("released/stored/L4.guide");
    fs::write(desk.path("guide"), guide.replace('\n', "\r\n")).unwrap();
    desk.write("built-in", include_str!("../src/search/guide/snaky.guide"));
    let nodes = |guide: &str| {
        desk.succeed(&format!("prove --shape L4 --board 4 --max-moves 4 --threads 1{guide}"))["nodes"].clone()
    };
    assert_eq!(nodes(" --guide %built-in"), nodes(""));
    assert_ne!(nodes(" --guide %guide"), nodes(""));
    fs::write(desk.path("guide"), &guide[..guide.len() / 2]).unwrap();
    desk.fail("prove --shape L4 --guide %guide", 1, "bad-guide");
}

#[test]
#[ignore = "needs the published files"]
fn the_published_statements_are_proved_again_and_improved() {
    let (desk, published) = (Desk::new(), common::published_path("snaky-21.txt"));
    desk.succeed(&format!("prove --goals {} --max-moves 20 --board 17 -o %faster", published.display()));
    desk.succeed("verify %faster --max-moves 20 --board 17");
    assert!(
        desk.read("faster")
            .lines()
            .skip(2)
            .flat_map(str::chars)
            .all(|digit| "0123456789ABCDEFG:() ".contains(digit))
    );
}

#[test]
#[ignore = "needs the published files"]
fn minimize_keeps_the_height_and_board_of_every_format() {
    let desk = Desk::new();
    let whole = [common::published("snaky-35.txt"), common::published("snaky-35-opening.txt")].concat();
    for (bytes, claim) in [
        (common::published("snaky-21.txt"), "21 --board 17"),
        (common::published("snaky-25.txt"), "25 --board 23"),
        (whole, "35 --board 35"),
    ] {
        fs::write(desk.path("large"), bytes).unwrap();
        let before = desk.succeed("verify %large")["combinations"].as_u64();
        assert!(desk.succeed("minimize %large --time 2 -o %small")["combinations"].as_u64() < before);
        desk.succeed(&format!("verify %small --max-moves {claim}"));
    }
}
