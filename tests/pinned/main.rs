//! What each command prints, and what the seeded searches find. A change to a seeded result needs a
//! commit of its own, with the reason. `INSTA_UPDATE=always cargo test --test pinned` takes the new output.

#[path = "../common/mod.rs"]
mod common;

use sha2::{Digest, Sha256};

/// A longer output is pinned by its hash.
const SHOWN_BYTES: usize = 2500;

/// Runs the lines in one folder, and compares all that they print and write with the snapshot.
fn pin(name: &str, lines: &[&str]) {
    let desk = common::Desk::new();
    desk.write("proof", "2 11 1:011 0:001\n");
    desk.write("threat", "2 11 1:011\n");
    desk.write("malformed", "2 11 1:011 9\n");
    let mut transcript = String::new();
    for line in lines {
        let arguments = line.split(' ').map(|word| word.replace(';', " "));
        let output = common::snaky().current_dir(desk.0.path()).args(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| shown(&without_times(&bytes)));
        transcript +=
            &format!("$ snaky {line}\n{stdout}{stderr}[exit {}]\n\n", output.status.code().unwrap());
    }
    let mut files: Vec<_> = desk.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    for file in files.iter().filter(|file| file.extension().is_some()) {
        transcript +=
            &format!("{} {}", file.file_name().unwrap().display(), hash(&std::fs::read(file).unwrap()));
    }
    insta::with_settings!({snapshot_path => "", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, transcript);
    });
}

/// Lines of progress go, and so does each number of seconds.
fn without_times(bytes: &[u8]) -> String {
    let is_digit = |mark: char| mark.is_ascii_digit() || mark == '.';
    let timeless = |line: &str| match (line.split_once("\"seconds\":"), line.strip_suffix(" s)")) {
        (Some((before, after)), _) => {
            format!("{before}\"seconds\":_{}\n", after.trim_start_matches(is_digit))
        }
        (_, Some(before)) => format!("{}_ s)\n", before.trim_end_matches(is_digit)),
        _ => format!("{line}\n"),
    };
    let lines = str::from_utf8(bytes).unwrap().lines();
    lines.filter(|line| !line.trim_start_matches(is_digit).starts_with(" s: ")).map(timeless).collect()
}

fn shown(text: &str) -> String {
    if text.len() <= SHOWN_BYTES { text.to_owned() } else { hash(text.as_bytes()) }
}

fn hash(bytes: &[u8]) -> String {
    let digits: String = Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("[{} bytes, SHA-256 {digits}…]\n", bytes.len())
}

/// Each line as it is, and with `--json`.
fn pin_with_json(name: &str, lines: &[&str]) {
    let both: Vec<String> =
        lines.iter().flat_map(|&line| [line.to_owned(), format!("{line} --json")]).collect();
    pin(name, &both.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn verify() {
    pin_with_json(
        "verify",
        &[
            "verify @best",
            "verify @L5 @O4 @I4-5x5 @I4-plane-5",
            "verify @L5 --max-moves 6",
            "verify @L5 --board 5",
            "verify @L5 --card 6",
            "verify @L5 --card 999",
            "verify @I4 --maker-stones 9,9 --breaker-stones 9,10 --any-placement",
            "verify @I4 --to-move breaker",
            "verify @I4-5x5 --for maker",
            "verify @I4-5x5 --board 6",
            "verify @I4-5x5 --maker-stones 1,2;2,2",
            "verify @I4-plane-5 --for breaker",
            "verify @O4 --maker-stones 0,0;1,0",
            "verify proof --shape domino --board 3 --extra-breaker-stones 4",
            "verify threat --shape domino",
            "verify malformed --shape domino",
            "verify absent",
            "verify @absent",
        ],
    );
}

#[test]
fn reports() {
    pin_with_json(
        "reports",
        &[
            "table @L5",
            "table @L5 --card 20 --free-cells --as csv",
            "table @Y5 --as latex",
            "table @Y5 --as markdown -o table.md",
            "table threat --shape domino",
            "show @T4",
            "show @T4 --all",
            "show @L5 --card 30.1 --as tikz",
            "show @I4 --to-move breaker",
            "show @O4",
            "show @O4 --as svg",
            "show @I4-5x5 --card 3",
            "show @I4-5x5 --all --as svg",
            "show --position --board 4 --maker-stones 1,1 --breaker-stones 2,1",
            "diff proof threat --shape domino",
            "diff @L5 @L5",
            "diff @I4-5x5 @I4-plane-5",
            "classify",
            "classify --shape L5 --as svg",
            "list",
            "convert @S4 --to cards-txt-v1",
            "convert @T4 --to cards -o cards.txt",
            "convert @I3 --to lean -o maker.lean",
            "convert @I4 @I4-plane-5 --to lean -o both.lean",
            "convert @O4 --to lean -o pairing.lean",
        ],
    );
}

#[test]
fn games() {
    pin_with_json(
        "games",
        &[
            "play @L5 --replies 0,0;2,2",
            "play @I4 --board plane --replies 9,9;9,8;9,7;9,6;9,5;9,4;9,3",
            "play @I4 --to-move breaker --replies 2,2;0,0",
            "play @T4 --replies 1,1 --as svg",
            "play @T4 --replies 2,2",
            "play @O4 --replies 1,1;2,2",
            "play @I4-5x5 --replies 2,2;1,1",
            "play @I4-plane-5 --replies 7,7;8,8",
            "stress @L5 --games 200 --seed 3 --threads 1",
            "stress @I4 --to-move breaker --games 50 --threads 1",
            "stress @L5 --games 50 --fault wrong-child --threads 1",
            "stress @O4 --games 50 --threads 1",
            "stress @I4-5x5 --games 50 --threads 1",
            "stress @I4-plane-5 --games 50 --threads 1",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn searches() {
    pin(
        "searches",
        &[
            "prove --shape L5 --board 6 --max-moves 7 --threads 1 --seed 1 --json",
            "prove --shape N5 --nodes 3000 --threads 1 -o N5.txt --checkpoint N5-known.txt",
            "prove --shape I4 --maker-stones 0,0;1,0 --to-move breaker --max-moves 5 --threads 1",
            "prove --max-moves 21 --first-replies 0,0;8,12 --threads 1 -o replies.txt --json",
            "prove --max-moves 14 --nodes 1500 --threads 1 --checkpoint known.txt --jobs jobs.txt --cut 4 --json",
            "prove --shape O4",
            "prove --for breaker --board 7 --threads 1 --seed 2 -o 7x7.txt --json",
            "prove --for breaker --shape L5 --board 6 --max-moves 6 --threads 1 -o L5-6.txt --checkpoint L5-nodes.txt",
            "prove --for breaker --shape Y5 --max-moves 5 --threads 1 -o Y5-plane.txt --json",
            "prove --for breaker --board 9 --nodes 2000 --threads 1 --checkpoint 9.txt --jobs 9-jobs.txt --cut 4 --json",
            "prove --for breaker --shape T4 --board 5 --threads 1",
            "solve --shape S4 --board 3 --each-move --threads 1",
            "solve --shape I4 --board 6 --no-built-ins --threads 1 --maker-proof I4.txt --breaker-proof I4-5.txt --json",
            "solve --shape I4 --board 5 --to-move breaker --each-move --threads 1 --as tikz --json",
            "solve --shape L5 --board 6 --max-moves 6 --threads 1",
            "minimize @L5 --nodes 2000 --threads 1 --seed 1 -o small.txt --json",
            "minimize 7x7.txt --nodes 1 --threads 1 -o 7x7-small.txt",
            "train --shape L4 --samples 300 --threads 1 --seed 1 -o L4.guide --json",
        ],
    );
}
