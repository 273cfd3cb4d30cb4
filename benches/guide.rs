//! What training gains: the nodes that guides need on positions that self-play never reaches, because
//! Maker's first stone is off the middle, or Breaker has extra stones.
//!
//! For Snaky it measures an all but untrained guide, and one that it trains for a minute. For each game it measures
//! the built-in guide, and any files that are named after `--`.

use std::process::Command;

use serde_json::Value;

const MOST_NODES: u64 = 300_000;

/// A game's flags, and its positions: the board, Maker's stones, Breaker's stones, and claims that suffice.
type Held = (&'static str, &'static [[&'static str; 4]]);

const SNAKY: Held = (
    "--game weak",
    &[
        ["plane", "20,20", "23,21 18,22", "14"],
        ["plane", "20,20 21,21", "19,20 22,20 20,23", "14"],
        ["plane", "20,20 22,20", "21,20 20,18 24,22", "14"],
        ["plane", "20,20 21,22", "21,21 18,19 23,24", "14"],
        ["15", "5,6", "7,7", "16"],
        ["13", "5,5", "3,4", "17"],
        ["12", "4,6", "8,3", "17"],
        ["9", "3,4", "8,8", "18"],
    ],
);
const STRONG_SNAKY: Held = (
    "--game strong",
    &[
        ["plane", "20,20", "23,21 16,24", "20"],
        ["plane", "20,20", "22,21 26,14", "20"],
        ["plane", "20,20 21,21", "21,20 18,23 25,25", "20"],
        ["plane", "20,20 21,20", "19,20 23,24 18,15", "20"],
        ["15", "6,6", "8,7", "20"],
        ["13", "5,6", "3,4", "20"],
    ],
);
const FIVE_IN_A_ROW: Held = (
    "--game weak --shape row5",
    &[
        ["plane", "20,20", "21,21 18,19", "14"],
        ["plane", "20,20 21,21", "19,19 22,20 20,23", "14"],
        ["15", "5,6", "7,7", "14"],
        ["12", "4,6", "5,5", "16"],
        ["11", "5,4", "5,5", "16"],
        ["10", "4,4", "5,5", "16"],
    ],
);
const GOMOKU: Held = (
    "--game strong --shape row5",
    &[
        ["plane", "20,20 21,21", "19,20 23,18 15,26", "18"],
        ["plane", "20,20 21,20", "20,22 24,21 16,15", "18"],
        ["plane", "20,20 22,21", "19,22 24,18 15,16", "18"],
        ["plane", "20,20 22,20", "19,19 23,23 26,15", "18"],
        ["15", "6,7", "10,10", "18"],
        ["15", "6,6", "3,8", "18"],
    ],
);

fn snaky(arguments: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snaky"));
    let output = command.args(arguments).args(["--threads", "1", "--json"]).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

fn measure((game, positions): Held, name: &str, guide: Option<&str>) {
    let most_nodes = MOST_NODES.to_string();
    let answers = Vec::from_iter(positions.iter().map(|&[board, maker, breaker, moves]| {
        let mut arguments =
            vec!["prove", "--board", board, "--maker-stones", maker, "--breaker-stones", breaker];
        arguments.extend(game.split(' ').chain(["--max-moves", moves, "--nodes", &most_nodes]));
        arguments.extend(guide.into_iter().flat_map(|guide| ["--guide", guide]));
        let answer = snaky(&arguments);
        let won = answer["winner"] == "maker";
        assert!(won || answer["error"]["code"] == "out-of-nodes", "{answer}");
        won.then(|| answer["nodes"].as_u64().unwrap())
    }));
    let nodes = Vec::from_iter(answers.iter().map(|nodes| nodes.unwrap_or(MOST_NODES)));
    let mean =
        libm::exp(nodes.iter().map(|&nodes| libm::log(nodes as f64)).sum::<f64>() / nodes.len() as f64);
    let won = answers.iter().flatten().count();
    println!("{game}, {name}: won {won} of {}; nodes {nodes:?}, geometric mean {mean:.0}", nodes.len());
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("guide");
    let path = path.to_str().unwrap();
    for samples in ["1", "30000"] {
        let trained = snaky(&["train", "--for", "maker", "--samples", samples, "-o", path]);
        measure(SNAKY, &format!("{} samples", trained["samples"]), Some(path));
    }
    for held in [SNAKY, STRONG_SNAKY, FIVE_IN_A_ROW, GOMOKU] {
        measure(held, "built in", None);
        for file in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
            measure(held, &file, Some(&file));
        }
    }
}
