//! Nothing lost and nothing unbounded: every command, against every such case.

#![cfg(target_os = "linux")]

mod checkpoints;
#[path = "../common/mod.rs"]
mod common;
mod copies;
mod files;
mod limits;
mod sequences;
mod signals;

use std::fs;
use std::process::{Child, Command, Output, Stdio};

use common::Desk;

/// How to run a command on the proof `$IN` of the shape `$SHAPE`, and to save to `$OUT`.
struct Usage {
    line: &'static str,
    /// Whether what it saves is of the kind that it reads.
    keeps_kind: bool,
}

const fn usage(line: &'static str, keeps_kind: bool) -> Usage {
    Usage { line, keeps_kind }
}

const COMMANDS: [Usage; 19] = [
    usage(r#"verify "$IN" "$IN" --shape $SHAPE"#, false),
    usage(r#"explain "$IN" --shape $SHAPE --as latex -o "$OUT""#, false),
    usage(r#"table "$IN" --shape $SHAPE -o "$OUT""#, false),
    usage(r#"show "$IN" --all --as svg --shape $SHAPE -o "$OUT""#, false),
    usage(r#"diff "$IN" "$IN" --shape $SHAPE"#, false),
    usage(r#"stress "$IN" --shape $SHAPE --games 100"#, false),
    usage(r#"play "$IN" --shape $SHAPE --replies """#, false),
    usage(r#"play "$IN" --shape $SHAPE --replies "" --as tikz -o "$OUT""#, false),
    usage(r#"explore "$IN" --shape $SHAPE -o "$OUT""#, false),
    usage(r#"convert "$IN" --shape $SHAPE --to lean -o "$OUT""#, false),
    usage(r#"convert "$IN" --shape $SHAPE --to cards -o "$OUT""#, true),
    usage(r#"prove --from "$IN" --shape $SHAPE --max-moves 9 -o "$OUT""#, true),
    usage(r#"prove --for breaker --shape $SHAPE --board 3 -o "$OUT""#, false),
    usage(r#"solve --shape $SHAPE --board 4 --maker-proof "$OUT""#, false),
    usage(r#"minimize "$IN" --shape $SHAPE --time 0.1 -o "$OUT""#, true),
    usage(r#"train --shape $SHAPE --time 0 -o "$OUT""#, false),
    usage(r#"classify --shape $SHAPE -o "$OUT""#, false),
    usage("list", false),
    usage("completions bash", false),
];

fn commands_with(variables: &[&str]) -> impl Iterator<Item = &'static Usage> {
    COMMANDS.iter().filter(|usage| variables.iter().all(|variable| usage.line.contains(variable)))
}

/// A folder with a proof for I3 in the file `in`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("in", snaky::catalog::find("I3").unwrap().text());
    desk
}

/// Starts a shell script in the folder, with `snaky` on its path.
fn start(desk: &Desk, script: &str) -> Child {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_snaky")).parent().unwrap();
    let mut shell = Command::new("bash");
    shell.args(["-c", script]).current_dir(&desk.0).envs([("IN", "in"), ("OUT", "out"), ("SHAPE", "I3")]);
    shell.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn expect(desk: &Desk, script: &str, exits: &[i32]) -> Output {
    let output = start(desk, script).wait_with_output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code().is_some_and(|exit| exits.contains(&exit)),
        "{script}: {}\n{stderr}",
        output.status
    );
    output
}

fn hidden_files(desk: &Desk) -> Vec<String> {
    let names =
        fs::read_dir(&desk.0).unwrap().map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned());
    names.filter(|name| name.starts_with('.')).collect()
}

#[test]
fn the_table_has_every_command_and_each_line_works() {
    let help = String::from_utf8(expect(&desk(), "snaky --help", &[0]).stdout).unwrap();
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let listed: Vec<&str> = listed.filter(|&name| name != "help").collect();
    let mut tested: Vec<&str> = COMMANDS.iter().map(|usage| usage.line.split(' ').next().unwrap()).collect();
    tested.dedup();
    assert_eq!(listed, tested);
    for Usage { line, .. } in &COMMANDS {
        let desk = desk();
        expect(&desk, &format!("snaky {line}"), &[0]);
        assert_eq!((desk.has("out"), hidden_files(&desk)), (line.contains("$OUT"), vec![]), "{line}");
    }
}
