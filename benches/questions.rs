//! The time that `solve` takes on one thread for the questions of `questions.txt`, each of which ought to be easy.
//!
//! Flags after `--` are passed on. `SNAKY_BINARY` names another build to measure.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const MOST_SECONDS: &str = "10";

fn main() {
    let binary = std::env::var_os("SNAKY_BINARY").unwrap_or(env!("CARGO_BIN_EXE_snaky").into());
    let more = Vec::from_iter(std::env::args().skip(1).filter(|argument| argument != "--bench"));
    let questions =
        Vec::from_iter(include_str!("questions.txt").lines().filter(|line| !line.starts_with('#')));
    let (mut total, mut solved, mut quick) = (0.0, 0, 0);
    for line in &questions {
        let (expected, flags) = line.split_once(' ').unwrap();
        let (mut command, started) = (Command::new(&binary), Instant::now());
        command.arg("solve").args(shlex::split(flags).unwrap()).args(&more);
        let output = command.args(["--threads", "1", "--time", MOST_SECONDS, "--json"]).output().unwrap();
        let (seconds, is_solved) = (started.elapsed().as_secs_f64(), output.status.success());
        if is_solved {
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(report["at_most"].as_u64(), expected.parse().ok(), "{line}");
        }
        println!("{seconds:6.2} s  {}  {flags}", if is_solved { "solved" } else { "OPEN  " });
        total += seconds;
        solved += usize::from(is_solved);
        quick += usize::from(is_solved && seconds <= 1.0);
    }
    println!(
        "{total:6.2} s  for {} questions: {solved} solved, {quick} of them within a second",
        questions.len()
    );
}
