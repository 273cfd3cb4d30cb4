//! The command line: it parses, calls [`commands`], prints, and picks the exit code. This module is no
//! part of the library's API.

mod memory;
mod play;
mod reports;
mod searches;
mod signals;
mod stress;
mod terminal;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{self, Failure, Fault, Status};
pub use memory::{exit_on_abort, out_of_memory};
use terminal::Terminal;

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
// Building every command's flags would slow the start of each.
#[command(defer = true)]
enum Command {
    /// Check certificates, and say what they prove
    Verify(verify::Args),
    /// Give the account of a proof or a card: its lemmas, its replies and its main line
    Explain(commands::ExplainOptions),
    /// Print a card's intersection table
    Table(commands::TableOptions),
    /// Draw a card, a pairing, a defence or a position
    Show(commands::ShowOptions),
    /// Name the first card in which two certificates differ, and say how far they overlap
    Diff(reports::DiffArgs),
    /// Play the policy against a referee that knows only the rules
    Stress(commands::StressOptions),
    /// Play against the certificate
    Play(play::Args),
    /// Write a self-contained web page that explains and plays the proof
    Explore(commands::ExploreOptions),
    /// Write a certificate in another format, or as a Lean proof
    Convert(commands::ConvertOptions),
    /// Search for a certificate
    Prove(commands::ProveOptions),
    /// Find who wins a position and in how many moves, with a certificate for each bound
    Solve(commands::SolveOptions),
    /// Shrink a certificate without raising its height or its board
    Minimize(commands::MinimizeOptions),
    /// Train the guides of both searches, for any target and either game
    Train(commands::TrainOptions),
    /// Decide every polyomino, each by a checked certificate
    Classify(commands::ClassifyOptions),
    /// List the built-in certificates
    List,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs a command, and gives its exit code. The first word is the program's name.
pub fn run(words: Vec<OsString>) -> u8 {
    // A command's options replace its summary once they are built, so its help takes that from here.
    let summarised = |command: clap::Command| {
        let summary = command.get_about().map(ToString::to_string).unwrap_or_default();
        command.help_template(summary + "\n\n{usage-heading} {usage}\n\n{all-args}")
    };
    let parsed = Cli::command().mut_subcommands(summarised).try_get_matches_from(&words);
    let Cli { json, command } = match parsed.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) => return refuse_arguments(&error, &words) as u8,
    };
    let terminal = Terminal::new(json);
    memory::set_last_words(json, None);
    signals::survive_file_limit();
    let status = dispatch(command, &terminal).unwrap_or_else(|failure| terminal.fail(&failure));
    signals::pass_on_ctrl_c();
    status as u8
}

fn dispatch(command: Command, terminal: &Terminal) -> Result<Status, Failure> {
    match command {
        Command::Verify(args) => verify::run(&args, terminal),
        Command::Explain(mut options) => {
            terminal.default_form(&mut options.report);
            terminal.present(&commands::explain(&options, terminal)?, &options.report)
        }
        Command::Table(mut options) => {
            terminal.default_form(&mut options.report);
            terminal.present(&commands::table(&options, terminal)?, &options.report)
        }
        Command::Show(mut options) => {
            terminal.default_form(&mut options.report);
            terminal.present(&commands::show(&options, terminal)?, &options.report)
        }
        Command::Classify(mut options) => {
            terminal.default_form(&mut options.report);
            terminal.present(&commands::classify(&options, terminal)?, &options.report)
        }
        Command::Diff(args) => terminal.tell(&commands::diff(&args.one, &args.other, &args.read)?),
        Command::List => terminal.tell(&commands::list()),
        Command::Explore(options) => reports::explore(&options, terminal),
        Command::Convert(options) => reports::convert(options, terminal),
        Command::Prove(options) => searches::prove(&options, terminal),
        Command::Solve(options) => searches::solve(options, terminal),
        Command::Minimize(options) => searches::minimize(&options, terminal),
        Command::Train(options) => searches::train(&options, terminal),
        Command::Stress(options) => stress::run(&options, terminal),
        Command::Play(args) => play::run(args, terminal),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "snaky", &mut script);
            terminal.print(&String::from_utf8_lossy(&script))?;
            Ok(Status::Success)
        }
    }
}

/// Prints clap's help or its error. Under `--json`, wrong usage also prints an object.
fn refuse_arguments(error: &clap::Error, words: &[OsString]) -> Status {
    if error.use_stderr() && words.iter().take_while(|&word| word != "--").any(|word| word == "--json") {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        let fault = Fault::usage(cause.split_whitespace().collect::<Vec<_>>().join(" "));
        let _ = Terminal::new(true).print_json(&Failure::from(fault));
    }
    let _ = error.print();
    if error.use_stderr() { Status::Usage } else { Status::Success }
}
