//! `solve` starts from what is known, and says what it has shown.

use serde_json::{Value, json};

use crate::common::{Desk, snaky};

fn sources(solved: &Value) -> Value {
    json!([solved["maker_source"], solved["breaker_source"]])
}

fn printed(arguments: &str) -> String {
    let output = snaky().args(arguments.split(' ')).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn built_in_certificates_carry_to_other_boards_targets_and_games() {
    let desk = Desk::new();
    for (flags, expected) in [
        ("--shape L5 --board 15", json!(["@L5", "@L5-plane-6"])),
        ("--shape ####/...#", json!(["@L5", "@L5-plane-6"])),
        ("--board 8x9", json!([null, "@9x9"])),
        ("--board 8 --game strong --winner-only", json!([null, "@9x9"])),
        ("--shape ###/###", json!([null, "@O4"])),
        ("--shape snaky --shape O4 --winner-only", json!(["@best", null])),
        ("--maker-stones 40,40;41,40;42,40 --breaker-stones 43,40 --winner-only", json!(["@best", null])),
    ] {
        let solved = desk.succeed(&format!("solve {flags} --maker-proof %upper --breaker-proof %lower"));
        assert_eq!([&sources(&solved), &solved["nodes"]], [&expected, &json!(0)], "{flags}");
        let (winner, flags) = (solved["winner"].as_str().unwrap(), flags.replace(" --winner-only", ""));
        let file = if winner == "maker" { "upper" } else { "lower" };
        desk.succeed(&format!("verify %{file} {flags} --for {winner}"));
    }
    assert_eq!(sources(&desk.succeed("solve --shape L4 --no-built-ins")), json!([null, null]));
    // A weak win says nothing of the strong game, and a defence with threats nothing of the weak one.
    assert_eq!(desk.succeed("solve --shape I4 --board 6 --game strong")["winner"], "breaker");
    assert_eq!(desk.succeed("solve --shape I4 --board 6")["winner"], "maker");
}

#[test]
fn files_carry_too_and_one_that_cannot_is_refused() {
    let desk = Desk::new();
    desk.succeed("solve --shape I4 --board 6 --maker-proof %upper --breaker-proof %lower --no-built-ins");
    let solved = desk.succeed("solve --shape I4 --board 6 --from %lower %upper --no-built-ins");
    assert_eq!(
        [&sources(&solved), &solved["nodes"]],
        [&json!([desk.path("upper"), desk.path("lower")]), &json!(0)]
    );
    let gapped = desk.succeed("solve --shape ##.# --from %upper --no-built-ins --winner-only");
    assert_eq!(gapped["maker_source"], desk.path("upper"));
    desk.fail("solve --shape T4 --from %upper", 2, "usage");
    assert!(
        printed("solve --shape I3 --board 4 --from @I3-3x3")
            .contains("@I3-3x3 proves nothing of this position")
    );
}

#[test]
fn a_built_in_bound_stays_out_of_the_checkpoint() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.succeed("solve --shape I4 --board 4x5 --checkpoint %known");
    }
}

#[test]
fn every_move_gets_certificates_for_its_own_cell() {
    for (flags, stones) in [
        ("--shape row3 --game strong --board 3 --to-move breaker", "1,1"),
        ("--shape I3 --board 4x3", ""),
        ("--shape I3 --to-move breaker", "-1,0;0,0"),
    ] {
        let (desk, breaker_moves) = (Desk::new(), flags.contains("breaker"));
        let solved =
            desk.succeed(&format!("solve {flags} --maker-stones {stones}; --each-move --move-proofs %moves"));
        let flags = flags.trim_end_matches(" --to-move breaker");
        for valued in solved["moves"].as_array().unwrap() {
            let cell = format!("{},{}", valued["cell"][0], valued["cell"][1]);
            let after = match breaker_moves {
                true => format!("--maker-stones {stones} --breaker-stones {cell}"),
                false => format!("--maker-stones {cell} --to-move breaker"),
            };
            let check = |player, claim| {
                desk.succeed(&format!("verify %moves/{player}_{cell}.txt {flags} {after} {claim}"))
            };
            match valued["at_most"].as_u64().map(|moves| moves - u64::from(!breaker_moves)) {
                Some(moves) => {
                    check("maker", format!("--max-moves {moves}"));
                    check("breaker", format!("--min-moves {moves}"));
                }
                None => drop(check("breaker", "--for breaker".to_owned())),
            }
        }
    }
    Desk::new().fail("solve --shape I3 --move-proofs %moves", 2, "usage");
}

#[test]
fn it_says_what_was_shown_and_what_limits_it() {
    for (arguments, expected) in [
        ("solve --shape L5 --board 6 --max-moves 6", "no win within 6 moves: on the 6×6 board"),
        ("solve --shape I3 --board 4 --max-moves 3 --each-move", "The position itself is solved"),
        ("solve --shape U5 --maker-stones 0,0 --max-moves 5", "on the plane a defence stops at most 4 moves"),
        ("prove --for breaker --shape I3 --board 10000x30", "give a shorter --board"),
    ] {
        assert!(printed(arguments).contains(expected), "{}", printed(arguments));
    }
}

#[test]
fn a_move_is_starred_only_if_it_is_shown_to_be_best() {
    let stars = |more: &str| {
        printed(&format!("solve --shape T4 --board 5 --each-move --threads 1{more}")).matches('*').count()
    };
    // The key has one.
    assert_eq!([stars(" --nodes 30 --no-built-ins"), stars("")], [1, 2]);
}

#[test]
fn long_strips_and_handicaps_are_easy() {
    let desk = Desk::new();
    for flags in [
        "--board 2x33",
        "--shape N5 --board 33x4",
        "--board 10000x3",
        "--shape I6",
        "--shape #../###/##. --maker-stones 7,7 --board 15",
    ] {
        assert_eq!(
            desk.succeed(&format!("solve {flags} --nodes 100 --no-built-ins"))["winner"],
            "breaker",
            "{flags}"
        );
    }
    assert_eq!(desk.succeed("solve --shape Z4")["at_most"], 4);
}
