//! Little memory, and no threads.

use std::fmt::Write;

use crate::*;

/// A proof for I3 whose last card has this many children.
fn wide_proof(children: usize) -> String {
    let mut text = "3 20 0 0:230\n4 11 3:001 3:110\n".to_owned();
    (5..5 + children).for_each(|card| writeln!(text, "{card} 11 3:001 3:110").unwrap());
    write!(text, "{} 00", 5 + children).unwrap();
    (5..5 + children).for_each(|card| write!(text, " {card}").unwrap());
    text + " 4:044\n"
}

#[test]
#[ignore = "slow"]
fn under_a_cap_on_memory_each_command_works_or_exits_3() {
    let desk = desk();
    desk.write("in", &wide_proof(60_000));
    let mut stopped = 0;
    for (Usage { line, .. }, kibibytes) in
        commands_with(&["$IN"]).flat_map(|usage| [(usage, 12_000), (usage, 40_000)])
    {
        let output =
            expect(&desk, &format!("OUT=/dev/null; ulimit -d {kibibytes}; snaky {line} --json"), &[0, 3]);
        let last = String::from_utf8(output.stdout).unwrap().lines().last().unwrap().to_owned();
        assert_eq!(last.contains("out-of-memory"), !output.status.success(), "{line}");
        stopped += usize::from(!output.status.success());
    }
    assert!((9..18).contains(&stopped), "{stopped}");
}

#[test]
#[ignore = "slow"]
fn output_larger_than_memory_is_streamed() {
    let desk = desk();
    desk.write("in", &wide_proof(60_000));
    let counted = expect(
        &desk,
        "set -o pipefail; (ulimit -d 40000; snaky show in --shape I3 --all --as svg) | wc -c",
        &[0],
    );
    assert!(String::from_utf8(counted.stdout).unwrap().trim().parse::<usize>().unwrap() > 41_000_000);
}

#[test]
fn without_threads_each_command_works_on_one() {
    for Usage { line, .. } in &COMMANDS {
        // The first leaves no room for the threads asked for, and the second none for one thread's stack.
        expect(&desk(), &format!("ulimit -v 400000; RAYON_NUM_THREADS=256 snaky {line}"), &[0]);
        if *line != "list" {
            expect(&desk(), &format!("ulimit -d 8000; snaky {line}"), &[0]);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_search_forgets_what_does_not_fit_in_its_memory() {
    let desk = desk();
    let search = "prove --from @best @13x13 @14x14 @15x15 --max-moves 13 --threads 1 --nodes 150000 --checkpoint %saved";
    // Had it not forgotten, the system would have ended it with `out-of-memory`.
    desk.fail(&format!("{search} --memory 0.05"), 3, "out-of-nodes");
    let kept = desk.run("verify %saved").1["combinations"].as_u64().unwrap();
    assert!((2_000..13_000).contains(&kept), "{kept}");
    desk.write("in", &wide_proof(200_000));
    desk.fail("prove --shape I3 --from %in --memory 0.05", 3, "out-of-memory");
}

#[test]
#[ignore = "slow"]
fn a_search_plans_for_the_cap_that_it_has() {
    let desk = desk();
    let search = "ulimit -d 40000; snaky prove --max-moves 14 --nodes 150000 --checkpoint saved --json";
    let printed = String::from_utf8(expect(&desk, search, &[3]).stdout).unwrap();
    assert!(printed.contains("out-of-nodes") && desk.has("saved"), "{printed}");
}

#[test]
fn valuing_each_move_does_no_work_once_the_time_is_up() {
    let solved = desk().fail("solve --board 32 --each-move --maker-stones 3,5 --time 0", 3, "out-of-time");
    let moves = solved["moves"].as_array().unwrap();
    assert!(moves.len() == 1023 && moves.iter().all(|valued| valued["at_least"].is_null()));
}

#[test]
fn stones_at_the_end_of_the_plane_are_solved_like_any_others() {
    let line = "solve --shape I4 --maker-stones 1000000,1000000 --to-move breaker --nodes 300";
    let (_, solved) = desk().run(line);
    assert!(solved["error"]["code"] != "unverified" && solved["at_least"].is_u64(), "{solved}");
}
