//! Checkpoints, in each command that has them.

use crate::*;

/// None of these ends by itself.
pub const SEARCHES: [&str; 3] =
    ["prove --max-moves 12", "prove --for breaker --board 12", "solve --board 12 --time 999"];

#[test]
fn a_checkpoint_is_an_ordinary_file() {
    for (search, path) in SEARCHES
        .into_iter()
        .flat_map(|search| ["-", "/dev/stdout", "/dev/full", "pipe", "."].map(|path| (search, path)))
    {
        assert!(
            expect(&desk(), &format!("mkfifo pipe; snaky {search} --checkpoint {path}"), &[2])
                .stdout
                .is_empty()
        );
    }
}

#[test]
#[ignore = "slow"]
fn it_knows_its_shape() {
    for search in ["prove --max-moves 7 --board 6", "prove --for breaker --board 5", "solve --board 6"] {
        let desk = desk();
        expect(&desk, &format!("snaky {search} --shape L5 --checkpoint saved"), &[0]);
        let before = desk.read("saved");
        expect(&desk, &format!("snaky {search} --shape Y5 --checkpoint saved"), &[2]);
        assert_eq!(desk.read("saved"), before);
    }
}

#[test]
fn a_proof_stays_one_and_the_format_of_other_files_does_not_matter() {
    let desk = desk();
    desk.write("saved", snaky::catalog::find("L5").unwrap().text());
    desk.write("rows", "000\n");
    for (flags, exit) in [
        ("--from saved --max-moves 5 --nodes 2000", 3),
        ("--maker-stones 0,0;1,0 --max-moves 7", 0),
        ("--format route25 --from rows --max-moves 7", 0),
    ] {
        expect(
            &desk,
            &format!("snaky prove --shape L5 {} --checkpoint saved", flags.replace(';', "\\;")),
            &[exit],
        );
        expect(&desk, "snaky verify saved --shape L5", &[0]);
    }
}

#[test]
#[ignore = "slow"]
fn one_that_cannot_be_saved_costs_no_proof() {
    let script = "ulimit -f 0; snaky prove --shape L5 --max-moves 7 --checkpoint saved --json";
    let report: serde_json::Value = serde_json::from_slice(&expect(&desk(), script, &[0]).stdout).unwrap();
    assert!(
        report["certificate"].is_string() && report["checkpoint_error"]["code"] == "cannot-write",
        "{report}"
    );
}

#[test]
fn a_run_for_another_position_adds_to_it() {
    let desk = desk();
    let lines = |name: &str| desk.read(name).lines().count();
    desk.succeed("solve --shape I4 --board 5 --checkpoint %both");
    let before = lines("both.defence");
    desk.succeed("solve --shape I4 --board 5 --checkpoint %both --maker-stones 1,2;2,2");
    assert!(lines("both.defence") >= before);
    desk.succeed("verify %both.defence --shape I4 --board 5 --for breaker");

    let search = "prove --for breaker --shape I4 --board 5 --checkpoint %nodes";
    desk.succeed(search);
    desk.succeed(&format!("{search} --breaker-stones 2,2;1,1;3,3;1,3"));
    desk.succeed("verify %nodes --shape I4 --board 5 --for breaker");
}

#[test]
fn a_search_takes_its_own_checkpoint_whatever_the_box() {
    let desk = desk();
    for _ in 0..2 {
        desk.succeed("solve --board 40x1 --checkpoint %strip");
    }
    let search = "prove --for breaker --shape I4 --checkpoint %plane --max-moves";
    for (moves, least) in [(4, 5), (5, 6), (4, 6)] {
        desk.succeed(&format!("{search} {moves}"));
        desk.succeed(&format!("verify %plane --shape I4 --min-moves {least}"));
    }
    desk.succeed("verify %plane.7x7 --shape I4 --min-moves 5");
    desk.succeed("prove --for breaker --shape I4 --board 5 --checkpoint %board");
    desk.fail("prove --for breaker --shape I4 --board 4 --checkpoint %board", 2, "other-checkpoint");
}

#[test]
fn a_faster_win_on_a_larger_board_does_not_take_the_last_line() {
    let desk = desk();
    desk.succeed("prove --shape S4 --board 3 --max-moves 5 --checkpoint %saved");
    desk.succeed("prove --shape S4 --max-moves 4 --checkpoint %saved");
    desk.succeed("verify %saved --shape S4 --board 3");
    assert_eq!(desk.succeed("prove --shape S4 --max-moves 4 --checkpoint %saved")["nodes"], 1);
}

#[test]
fn neither_a_long_name_nor_a_lock_that_cannot_be_written_is_in_the_way() {
    let (desk, search) = (desk(), "snaky prove --shape I3 --max-moves 3 --checkpoint");
    expect(&desk, &format!("{search} {0} && {search} {0}", "c".repeat(245)), &[0]);
    // Root may write to any file, unless it gives up that right.
    let plainly = "$([ $EUID = 0 ] && echo setpriv --bounding-set -dac_override)";
    expect(&desk, &format!("touch .snaky-c.lock; chmod 444 .snaky-c.lock; {plainly} {search} c"), &[0]);
}
