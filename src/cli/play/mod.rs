//! `snaky play`, which takes its moves from `--replies` or from standard input.

mod dialogue;
mod requests;
mod stream;

use super::terminal::Terminal;
use crate::commands::{self, Failure, Fault, Form, Outcome, PlayOptions, Source, Status};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    options: PlayOptions,
    /// Answer each move on standard input at once, with one line of JSON
    #[arg(long, conflicts_with = "replies")]
    stream: bool,
}

pub(super) fn run(Args { mut options, stream }: Args, terminal: &Terminal) -> Result<Status, Failure> {
    if !stream {
        terminal.default_form(&mut options.report);
    }
    let (report, is_printed) = (&options.report, options.report.saved_to().is_none());
    if options.replies.is_some() {
        return terminal.present_with_words(&commands::play(&options, terminal)?, report);
    }
    if matches!(options.start.input.file, Some(Source::Stdin)) {
        return Err(
            Fault::usage("standard input cannot hold both the file and the moves: give --replies").into()
        );
    }
    if stream && report.form.is_some() && is_printed {
        return Err(Fault::usage("--stream takes standard output, so --as needs -o").into());
    }
    let result_takes_stdout =
        terminal.json || (is_printed && report.form.is_some_and(|form| form != Form::Text));
    let mut game = options.new_game(terminal)?;
    if stream {
        stream::answer_each(&mut game, terminal)?;
    } else {
        dialogue::hold(&mut game, terminal, result_takes_stdout)?;
    }
    report.save(&game, terminal)?;
    // Otherwise the moves have been told as they were made.
    if result_takes_stdout && !stream {
        terminal.present_with_words(&game, report)
    } else {
        Ok(game.status())
    }
}
