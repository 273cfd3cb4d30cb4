//! `snaky play`.

mod against_cards;
mod against_defence;
mod against_pairing;
mod breaker_first;
mod dialogue;
mod requests;
mod stream;
mod table;

use super::Task;
use super::common::files::{Files, Product};
use super::common::input::{FileArgs, Source};
use super::common::outcome::{Exit, Failure, Outcome, label};
use super::common::output::{self, FigureArgs, Forms};
use super::common::seat::{SeatArgs, Seated};
use super::common::values::Cells;
use crate::grid::Cell;
use breaker_first::BreakerFirst;
use table::Table;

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
        let (position, seated) = self.seat.seat(&input)?;
        let table: &mut dyn Table = match &seated {
            Seated::Maker(policy) => &mut policy.start(),
            Seated::MakerSecond(openings) => &mut BreakerFirst::new(openings),
            Seated::Pairing(defence) => &mut defence.start(),
            Seated::Defence(defender) => &mut defender.start(),
        };
        let name = label(&input.name);
        let state = |table: &dyn Table| table::json(table, &input.name, &position);
        match &self.replies {
            Some(Cells(cells)) => play_all(table, cells).map_err(|failure| failure.about(&input.name))?,
            None if self.stream => stream::answer_each(table, state)?,
            None => dialogue::hold(table, &name, self.figure.takes_stdout(json))?,
        }
        let words = format!("{}\n{}", table.introduction(&name), table::transcript(table));
        let figure = |notation| table::diagram(table, &position).figure(Some(&caption(table)), notation);
        let result = Forms { words: &words, object: &state(table), figure: &figure };
        if self.replies.is_some() || !self.stream && self.figure.takes_stdout(json) {
            self.figure.present(json, &result)?;
        } else if let Some(destination) = self.figure.output.saved_to() {
            // The moves have been told as they were made.
            destination.save([output::plain(&result.render(self.figure.form.unwrap_or_default()))])?;
        }
        Ok(if table.loss().is_some() { Exit::Rejected } else { Exit::Success })
    }
}

/// The state of the game, without the cells that its figure shows.
fn caption(table: &dyn Table) -> String {
    let status = output::plain(&table::status(table));
    status.split(", with (").next().unwrap_or_default().trim_end_matches('.').to_owned()
}

fn play_all(table: &mut dyn Table, cells: &[Cell]) -> Result<(), Failure> {
    for (played, &cell) in cells.iter().enumerate() {
        if table.is_over() {
            output::note(&format!(
                "The game ended after {played} of the {} cells in --replies.",
                cells.len()
            ));
            break;
        }
        table.play(cell).map_err(|error| {
            Failure::new(Exit::Usage, "illegal-move", format!("cell {} of --replies: {error}", played + 1))
        })?;
    }
    Ok(())
}
