//! The command line: one file for each command. This module is no part of the library's API.

mod classify;
mod common;
mod convert;
mod diff;
mod explore;
mod job;
mod list;
mod minimize;
mod play;
mod prove;
mod show;
mod solve;
mod stress;
mod table;
mod train;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use common::files::Files;
pub use common::host::Event;
use common::outcome::{Exit, Failure, Outcome};
use common::output;
pub use common::resources::Allocator;
use common::resources::set_last_words;
pub use job::Job;

const EXIT_CODES: &str = "Exit codes:
  0  The claim is proved, no game was lost, or a file was written
  1  Rejected: malformed, or not a proof of the claim
  2  Wrong usage, or a file cannot be read or written
  3  A limit was reached, and the question is still open";

/// Verify, explain and find strategies in polyomino achievement games
#[derive(Parser)]
#[command(name = "snaky", version, after_help = EXIT_CODES)]
struct Cli {
    /// Print one JSON object for each file, on one line, also on failure
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
// Building every command's flags would slow the start of each. Deferred, a doc comment on a group of
// flags would replace the command's summary, so those have plain comments.
#[command(defer = true)]
enum Command {
    /// Check certificates, and say what they prove
    Verify(verify::Args),
    /// Print a card's intersection table
    Table(table::Args),
    /// Draw a card, a pairing, a defence or a position
    Show(show::Args),
    /// Name the first card in which two certificates differ
    Diff(diff::Args),
    /// Play the policy against a referee that knows only the rules
    Stress(stress::Args),
    /// Play against the certificate
    Play(play::Args),
    /// Write a self-contained web page that explains and plays the proof
    Explore(explore::Args),
    /// Write a certificate in another format, or as a Lean proof
    Convert(convert::Args),
    /// Search for a certificate
    Prove(prove::Args),
    /// Find who wins a position and in how many moves, with a certificate for each bound
    Solve(solve::Args),
    /// Shrink a certificate without raising its height or its board
    Minimize(minimize::Args),
    /// Train a guide for the search by self-play
    Train(train::Args),
    /// Decide every polyomino, each by a checked certificate
    Classify(classify::Args),
    /// List the built-in certificates
    List(list::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// A command. It names its files, and runs only once they have passed the [check](Files::check).
trait Task {
    fn files(&self, json: bool) -> Files<'_>;
    fn run(&self, json: bool) -> Outcome;
}

/// Runs the command that the process was given.
pub fn run() -> ExitCode {
    run_with(std::env::args_os().collect()).into()
}

/// Runs a command, and gives its exit code. The first word is the program's name.
pub fn run_with(words: Vec<OsString>) -> u8 {
    let Cli { json, command } = match Cli::try_parse_from(&words) {
        Ok(cli) => cli,
        Err(error) => return output::refuse_arguments(&error, &words) as u8,
    };
    if json {
        set_last_words(
            format!("{}\n", Failure::new(Exit::Limit, "out-of-memory", "out of memory").json).into_bytes(),
        );
    }
    let start = |task: &dyn Task| task.files(json).check().and_then(|()| task.run(json));
    let outcome = match &command {
        Command::Verify(args) => start(args),
        Command::Table(args) => start(args),
        Command::Show(args) => start(args),
        Command::Diff(args) => start(args),
        Command::Stress(args) => start(args),
        Command::Play(args) => start(args),
        Command::Explore(args) => start(args),
        Command::Convert(args) => start(args),
        Command::Prove(args) => start(args),
        Command::Solve(args) => start(args),
        Command::Minimize(args) => start(args),
        Command::Train(args) => start(args),
        Command::Classify(args) => start(args),
        Command::List(args) => start(args),
        Command::Completions { shell } => completions(*shell),
    };
    outcome.unwrap_or_else(|failure| failure.report(json)) as u8
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "snaky", &mut script);
    output::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Success)
}
