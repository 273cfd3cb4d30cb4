//! `play --json --stream`, with a program as the opponent.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::*;

fn answers(command: &str, input: &str) -> Vec<Value> {
    run(command, input).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_move_is_answered_before_the_next_is_read() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snaky"));
    command
        .args(["play", "@L5", "--board", "plane", "--json", "--stream"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut moves, mut states) = (child.stdin.take().unwrap(), Vec::new());
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        let state: Value = serde_json::from_str(&line.unwrap()).unwrap();
        assert_eq!(state["answer"], state["maker"][states.len()]);
        if state["over"] == false {
            writeln!(moves, "{}", json!([states.len(), -40])).unwrap();
        }
        states.push(state);
    }
    assert!(child.wait().unwrap().success());
    assert!(states.len() >= 5 && states[states.len() - 1]["won"] == true);
}

#[test]
fn a_refused_line_is_answered_and_changes_nothing() {
    let states = answers(
        "play @I4-5x5 --json --stream",
        "2,2\r\n\n2,2\nnonsense\nhint\nundo\nundo\n0,0 9,9\nquit\n1,1\n",
    );
    let summary = |state: &Value| {
        json!([state["maker"].as_array().unwrap().len(), state["error"]["code"], state["error"]["line"]])
    };
    let expected = json!([
        [0, null, null],
        [1, null, null],
        [1, "illegal-move", 3],
        [1, "usage", 4],
        [1, null, null],
        [0, null, null],
        [0, "illegal-move", 7],
        [1, null, null],
        [1, "illegal-move", 8]
    ]);
    assert_eq!(states.iter().map(summary).collect::<Value>(), expected);
    assert_keys(&states[0], json!({"player": "maker", "answer": null}));
    assert_eq!(states[1]["answer"], states[1]["breaker"][0]);
    assert!(states[4]["hint"].is_string());
}

#[test]
fn a_breaker_who_starts_is_waited_for() {
    let states = answers("play @domino --maker-stones 0,0 --to-move breaker --stream", "1,0\n");
    assert_keys(&states[0], json!({"answer": null, "over": false}));
    assert_keys(&states[1], json!({"breaker": [[1, 0]], "won": true}));
    assert_eq!(states[1]["answer"], states[1]["maker"][0]);
}
