//! `solve` gives the true value, and every command takes what it writes with the same flags.

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use serde_json::{Value, json};

use crate::brute::NEVER;
use crate::common::{Desk, WINNERS};
use crate::{random_game, seeded};

fn bounds(report: &Value) -> Value {
    json!([report["winner"], report["at_least"], report["at_most"]])
}

fn exactly(value: u32) -> Value {
    if value >= NEVER { json!(["breaker", null, null]) } else { json!(["maker", value, value]) }
}

#[test]
#[ignore = "slow"]
fn each_value_and_each_move_is_that_of_the_real_game() {
    let (desk, mut random, mut wins) = (Desk::new(), seeded(10), 0);
    for round in 0..120 {
        let game = random_game(&mut random, &["domino", "I3", "V3", "L4", "T4", "S4", "O4"]);
        let (value, each) = (game.value(0), if round % 4 == 0 { " --each-move" } else { "" });
        let report = desk.succeed(&format!("solve {}{each} --threads {}", game.flags(), 1 + round % 2));
        assert_eq!(bounds(&report), exactly(value), "{game:?}");
        let value_after = |cell: &Value| (game.after(cell).0.value(0) + game.after(cell).1).min(NEVER);
        if !report["move"].is_null() {
            assert_eq!(value_after(&report["move"]), value, "{game:?}");
        }
        assert!(!report["move"].is_null() || game.breaker_starts || value == 0 || value == NEVER);
        for valued in report["moves"].as_array().into_iter().flatten().filter(|_| value > 0) {
            assert_eq!(bounds(valued), exactly(value_after(&valued["cell"])), "{game:?} {valued}");
        }
        wins += u32::from(value < NEVER);
    }
    assert!((30..100).contains(&wins), "{wins}");
}

#[test]
#[ignore = "slow"]
fn every_command_takes_a_certificate_with_the_flags_that_made_it() {
    let mut random = seeded(11);
    let on_boards = (0..30).map(|_| random_game(&mut random, &["I3", "V3", "L4", "S4"]).flags());
    let others = [
        "--shape I3 --maker-stones 5000,0;5001,0",
        "--shape I3 --maker-stones 0,0;1,0;100,100",
        "--shape I4 --maker-stones -7,-7;-6,-7 --breaker-stones -8,-7",
        "--shape L4 --maker-stones 0,0 --to-move breaker",
        "--shape V3 --to-move breaker",
        "--shape I3 --board 5x4 --to-move breaker",
        "--shape L4 --breaker-stones 8,8",
        "--shape I3 --board 3x9",
        "--shape I3 --board 900 --maker-stones 899,899",
        "--shape O4 --maker-stones 0,0 --to-move breaker",
    ];
    for flags in on_boards.chain(others.map(str::to_owned)) {
        let desk = Desk::new();
        let (_, solved) =
            desk.run(&format!("solve {flags} --maker-proof %maker --breaker-proof %breaker --nodes 200000"));
        assert!(!solved["winner"].is_null(), "{flags}: {solved}");
        for file in ["maker", "breaker"].into_iter().filter(|file| desk.has(file)) {
            let claim = match (file, solved["winner"] == file) {
                (_, true) => format!("--for {file}"),
                ("breaker", false) => format!("--min-moves {}", solved["at_least"]),
                _ => unreachable!("Maker has a proof only of a win"),
            };
            let report = desk.succeed(&format!("verify %{file} {flags} {claim}"));
            assert!(report["height"] == solved["at_most"] || file == "breaker", "{flags}");
            desk.succeed(&format!("stress %{file} {flags} --games 200"));
            desk.succeed(&format!("play %{file} {flags} --replies ;"));
            desk.succeed(&format!("show %{file} {flags} --as svg -o %picture"));
            if report["format"] != "pairing" {
                desk.succeed(&format!("minimize %{file} {flags} --time 0.05 -o %small"));
                desk.succeed(&format!("verify %small {flags} {claim}"));
            }
            if file == "maker" {
                desk.succeed(&format!("explore %maker {flags} -o %page"));
                desk.succeed(&format!("convert %maker {flags} --to lean -o %lean"));
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_bound_on_the_plane_is_found_exactly_where_a_wide_board_has_it() {
    let (desk, mut random, mut found) = (Desk::new(), seeded(12), 0);
    for round in 0..60 {
        let (shape, moves) = (["I4", "L4", "T4", "N5"][round % 4], random.random_range(1..=3));
        let cells =
            (0..16).sample(&mut random, 5).into_iter().map(|n| format!("{},{}", 6 + n / 4, 6 + n % 4));
        let mut maker: Vec<String> = cells.collect();
        maker.shuffle(&mut random);
        let breaker = maker.split_off(random.random_range(1..=3));
        let command = format!(
            "prove --for breaker --shape {shape} --max-moves {moves} --maker-stones {} --breaker-stones {} --to-move {}",
            maker.join(";"),
            breaker.join(";"),
            ["maker", "maker", "breaker"][round % 3]
        );
        // So few moves complete only copies through the stones, and this board holds them all.
        let [plane, board] = ["", " --board 16"].map(|board| desk.run(&format!("{command}{board}")));
        assert_eq!((plane.0, &plane.1["error"]["code"]), (board.0, &board.1["error"]["code"]), "{command}");
        assert_ne!(plane.1["error"]["code"], "unverified", "{command}");
        found += usize::from(plane.0 == 0);
    }
    assert!((20..60).contains(&found), "{found}");
}

#[test]
fn both_halves_of_the_published_table() {
    let desk = Desk::new();
    for (shape, side, moves) in WINNERS {
        assert_eq!(
            bounds(&desk.succeed(&format!("solve --shape {shape} --board {side} --no-built-ins"))),
            exactly(moves),
            "{shape}"
        );
        assert_eq!(
            bounds(&desk.succeed(&format!("solve --shape {shape} --board {} --no-built-ins", side - 1))),
            exactly(NEVER),
            "{shape}"
        );
    }
}

#[test]
fn trivial_questions_need_no_search_by_maker() {
    let desk = Desk::new();
    assert_eq!(bounds(&desk.succeed("solve --shape I3 --maker-stones 9,9;9,10;9,11 --nodes 0")), exactly(0));
    for board in ["4", "1000x1"] {
        assert_eq!(bounds(&desk.succeed(&format!("solve --board {board} --nodes 0"))), exactly(NEVER));
    }
    let bounded = desk.fail("solve --max-moves 5 --no-built-ins --breaker-proof %bound", 3, "no-moves-left");
    assert_eq!(bounds(&bounded), json!([null, 6, null]));
    desk.succeed("verify %bound --min-moves 6");
    desk.fail("verify %bound --min-moves 7", 1, "too-few-moves");
    desk.fail("verify %bound --for breaker", 1, "too-few-moves");
}

#[test]
fn a_search_for_the_loser_points_to_solve() {
    let desk = Desk::new();
    for (search, answer) in [
        ("prove --board 4", "Breaker wins"),
        ("prove --shape S4 --board 3 --max-moves 4", "at least 5"),
        ("prove --for breaker --shape S4 --board 3", "Maker builds S4"),
    ] {
        let message = desk.fail(search, 3, "no-moves-left")["error"]["message"].to_string();
        assert!(
            message.contains("`snaky solve` answers this at once") && message.contains(answer),
            "{message}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_defence_is_repeatable_gzipped_and_resumed() {
    let desk = Desk::new();
    let search = "prove --for breaker --board 8 --threads 1 --seed 3";
    let [first, second] = ["a.gz", "b.gz"].map(|name| desk.succeed(&format!("{search} -o %{name}")));
    assert_eq!((&first["sha256"], &first["winner"]), (&second["sha256"], &"breaker".into()));
    assert_eq!(desk.succeed("verify %a.gz --for breaker --board 7x8")["sha256"], first["sha256"]);
    assert_eq!(desk.run("verify %a.gz --for breaker --board 9").0, 1);

    let most = first["positions"].as_u64().unwrap();
    desk.fail(&format!("{search} --nodes {} --checkpoint %part", most / 2), 3, "out-of-nodes");
    desk.succeed(&format!("{search} --checkpoint %part"));
    assert!(desk.succeed(&format!("{search} --checkpoint %part"))["positions"].as_u64() < Some(most / 4));
    desk.succeed("verify %part --for breaker --board 8");
    desk.fail("prove --for breaker --board 7 --checkpoint %part", 2, "other-checkpoint");
    desk.fail("prove --board 8 --checkpoint %part", 2, "other-checkpoint");
}

#[test]
#[ignore = "slow"]
fn solve_resumes_both_sides() {
    let (desk, search) =
        (Desk::new(), "solve --shape L5 --board 6 --no-built-ins --threads 1 --checkpoint %cards");
    let [first, second] = [(); 2].map(|()| desk.succeed(search));
    assert_eq!(bounds(&second), exactly(7));
    assert!(second["nodes"].as_u64().unwrap() * 10 < first["nodes"].as_u64().unwrap(), "{first} {second}");
}
