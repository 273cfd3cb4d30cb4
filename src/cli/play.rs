//! `snaky play`.

use serde_json::json;

use super::input::FileArgs;
use super::outcome::{Exit, Failure, Outcome};
use super::output;
use super::values::{Cells, board_size};
use crate::play::{Board, Policy};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// Play these replies, such as "7,8 8,6", and stop
    #[arg(long, allow_hyphen_values = true)]
    replies: Cells,
    /// N, WxH, plane or envelope
    #[arg(long, value_parser = board)]
    board: Option<Board>,
}

fn board(text: &str) -> Result<Board, String> {
    match text {
        "plane" => Ok(Board::Plane),
        "envelope" => Ok(Board::Envelope),
        _ => board_size(text).map(Board::Rectangle),
    }
}

pub(super) fn run(args: Args, _json: bool) -> Outcome {
    let input = args.file.load_proof()?;
    let certificate = input.certificate()?;
    let policy = Policy::new(certificate, args.board.unwrap_or_else(|| Board::around(certificate)))
        .map_err(|error| Failure::usage(error.to_string()))?;
    let mut game = policy.start();
    for &reply in &args.replies.0 {
        if !game.is_over() {
            game.reply(reply).map_err(|error| Failure::usage(error.to_string()))?;
        }
    }
    let cells = |first: usize| game.history().iter().skip(first).step_by(2).collect::<Vec<_>>();
    let steps = game
        .steps()
        .map(|step| json!({"card": step.card, "height": step.height, "replacement": step.replacement}));
    output::print_json(
        &json!({"maker": cells(0), "breaker": cells(1), "won": game.winning_copy().is_some(), "steps": steps.collect::<Vec<_>>()}),
    )?;
    Ok(Exit::Success)
}
