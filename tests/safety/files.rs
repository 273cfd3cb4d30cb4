//! What a command may read and write.

use crate::*;

/// Ways to make `$OUT` the same file as `$IN`.
const SAME_FILE: [&str; 6] = [
    "OUT=in",
    "OUT=./in",
    "mkdir folder; OUT=$PWD/folder/../in",
    "ln -s in out",
    "ln in out",
    "ln -s . here; OUT=here/in",
];

#[test]
fn an_input_is_replaced_only_by_a_proof_of_its_own_kind() {
    for (usage, same) in commands_with(&["$IN", "$OUT"]).flat_map(|usage| SAME_FILE.map(|same| (usage, same)))
    {
        let (desk, exit) = (desk(), if usage.keeps_kind { 0 } else { 2 });
        let before = desk.read("in");
        expect(&desk, &format!("{same}; snaky {}", usage.line), &[exit]);
        assert!(usage.keeps_kind || desk.read("in") == before, "{}", usage.line);
        expect(&desk, "snaky verify in --shape I3", &[0]);
    }
}

#[test]
fn no_proof_gives_way_to_something_less() {
    let desk = desk();
    expect(
        &desk,
        "snaky train --shape I3 --time 0 -o guide && snaky solve --shape I3 --board 3 --breaker-proof defence",
        &[0],
    );
    let contents = || ["in", "guide", "defence"].map(|name| desk.read(name));
    let before = contents();
    for line in [
        "table - -o in < in",
        "prove --from in --maker-stones 0,0 --max-moves 2 -o ./in",
        "prove --from in --first-replies 7,8 --max-moves 3 -o ./in",
        "prove --goals in --for breaker --board 3 -o ./in",
        "prove --from defence --for breaker --board 3 --max-moves 2 -o ./defence",
        "minimize in --maker-stones 9,9 -o ./in",
        "minimize in --guide guide -o ./guide",
        "prove --guide guide --checkpoint ./guide",
        "prove --checkpoint defence",
        "prove --for breaker --board 3 --checkpoint in",
        "prove -o in --checkpoint ./in",
        "prove -o new --checkpoint ./new",
        "solve --maker-proof new --breaker-proof ./new",
        "solve --checkpoint new --breaker-proof new.defence",
    ] {
        expect(&desk, &format!("snaky {line} --shape I3"), &[2]);
        assert!(contents() == before && !desk.has("new"), "{line}");
    }
}

#[test]
fn a_name_need_not_be_text() {
    for Usage { line, .. } in &COMMANDS {
        let saved = if line.contains("$OUT") { r#"test -s "$OUT""# } else { "true" };
        expect(
            &desk(),
            &format!(r#"IN=$'\xff in' OUT=$'\xfe out'; mv in "$IN"; snaky {line} && {saved}"#),
            &[0],
        );
    }
}

#[test]
fn a_path_that_cannot_be_written_fails_before_any_work() {
    for (usage, path) in commands_with(&["$OUT"])
        .flat_map(|usage| ["absent/out", ".", "out/", "in/out"].map(|path| (usage, path)))
    {
        // Work would begin by finding that there is no input.
        let output = expect(&desk(), &format!("IN=absent OUT={path}; snaky {}", usage.line), &[2]);
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{}", usage.line);
    }
}

#[test]
fn a_stream_gets_one_file_and_nothing_else() {
    for Usage { line, .. } in commands_with(&["$OUT"]) {
        let (desk, command) = (desk(), format!("RAYON_NUM_THREADS=1 snaky {line}"));
        expect(&desk, &command, &[0]);
        expect(&desk, &format!("mkfifo pipe; cat pipe > piped & OUT=pipe; {command} && wait"), &[0]);
        assert_eq!(desk.read("piped"), desk.read("out"), "{line}");
        for name in ["-", "/dev/stdout", "printed"] {
            let output = expect(&desk, &format!("OUT={name}; {command} > printed"), &[0, 2]);
            let mut expected = if output.status.success() { desk.read("out") } else { String::new() };
            if line.contains("--to cards") {
                expected = expected.split_inclusive('\n').filter(|row| !row.starts_with('#')).collect();
            }
            assert!(
                desk.read("printed") == expected && (output.status.success() || line.starts_with("solve")),
                "{line} {name}"
            );
        }
    }
}

#[test]
fn a_full_disk_leaves_the_old_file_and_prints_a_found_proof() {
    for Usage { line, .. } in commands_with(&["$OUT"]) {
        let desk = desk();
        desk.write("out", "old");
        for failing in ["ulimit -f 0", "OUT=/dev/full"] {
            let printed =
                String::from_utf8(expect(&desk, &format!("{failing}; snaky {line}"), &[2]).stdout).unwrap();
            assert_eq!((desk.read("out").as_str(), hidden_files(&desk)), ("old", vec![]), "{line}");
            if ["prove", "solve", "minimize"].iter().any(|search| line.starts_with(search)) {
                desk.write("printed", printed.rsplit("\n\n").next().unwrap());
                let claim = if line.contains("breaker") { "--for breaker --board 3" } else { "" };
                expect(&desk, &format!("snaky verify printed --shape I3 {claim}"), &[0]);
            }
        }
    }
}

#[test]
fn what_a_killed_run_left_is_swept_away() {
    for Usage { line, .. } in commands_with(&["$OUT"]) {
        let desk = desk();
        [".snaky-abcdef.part", ".snaky-gone.lock", ".snaky-config", ".snaky-in-use.part"]
            .iter()
            .for_each(|name| desk.write(name, "x"));
        let in_use = fs::File::open(desk.path(".snaky-in-use.part")).unwrap();
        in_use.lock().unwrap();
        expect(&desk, &format!("snaky {line}"), &[0]);
        let mut left = hidden_files(&desk);
        left.sort();
        assert_eq!(left, [".snaky-config", ".snaky-in-use.part"], "{line}");
    }
}
