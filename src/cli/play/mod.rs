//! `snaky play`.

mod dialogue;
mod requests;
mod stream;

use super::Task;
use super::common::files::{Files, Product};
use super::common::input::{FileArgs, Source};
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output::{self, FigureArgs, Forms};
use super::common::seat::SeatArgs;
use super::common::values::Cells;
use crate::grid::Cell;
use crate::play::Match;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// Play these cells, such as "7,8 8,6", and stop. Against Breaker's strategy they are Maker's claims
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    replies: Option<Cells>,
    /// Answer each move on standard input at once, with one line of JSON
    #[arg(long, conflicts_with = "replies")]
    stream: bool,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        self.file.files().writing("-o", self.figure.output.saved_to(), Product::Report)
    }

    fn run(&self, json: bool) -> Outcome {
        if self.replies.is_none() && self.file.file.as_deref().map(Source::of) == Some(Source::Stdin) {
            return Err(Failure::usage(
                "standard input cannot hold both the file and the moves: give --replies",
            ));
        }
        if self.stream && self.figure.form.is_some() && self.figure.output.saved_to().is_none() {
            return Err(Failure::usage("--stream takes standard output, so --as needs -o"));
        }
        let input = self.file.load()?;
        let name = input.name.clone();
        let game = &mut self.seat.seat(input)?;
        match &self.replies {
            Some(Cells(cells)) => play_all(game, cells).map_err(|failure| failure.about(&name))?,
            None if self.stream => stream::answer_each(game)?,
            None => dialogue::hold(game, self.figure.takes_stdout(json))?,
        }
        let object = serde_json::json!(game.state());
        let result =
            Forms { words: &game.text(), object: &object, figure: &|notation| game.figure(notation) };
        if self.replies.is_some() || !self.stream && self.figure.takes_stdout(json) {
            self.figure.present(json, &result)?;
        } else if let Some(destination) = self.figure.output.saved_to() {
            // The moves have been told as they were made.
            destination.save([output::plain(&result.render(self.figure.form.unwrap_or_default()))])?;
        }
        Ok(if game.loss().is_some() { Exit::Rejected } else { Exit::Success })
    }
}

fn play_all(game: &mut Match, cells: &[Cell]) -> Result<(), Failure> {
    for (played, &cell) in cells.iter().enumerate() {
        if game.is_over() {
            output::note(&format!(
                "The game ended after {played} of the {} cells in --replies.",
                cells.len()
            ));
            break;
        }
        game.play(cell).map_err(|error| {
            Failure::new(Exit::Usage, "illegal-move", format!("cell {} of --replies: {error}", played + 1))
        })?;
    }
    Ok(())
}
