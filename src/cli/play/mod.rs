//! `snaky play`.

mod against_cards;
mod against_defence;
mod against_pairing;
mod breaker_first;
mod dialogue;
mod requests;
mod table;

use super::Task;
use super::common::files::Files;
use super::common::input::{FileArgs, Source};
use super::common::outcome::{Exit, Failure, Outcome, label};
use super::common::output;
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
    #[command(flatten)]
    seat: SeatArgs,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        self.file.files()
    }

    fn run(&self, json: bool) -> Outcome {
        if self.replies.is_none() && self.file.file.as_deref().map(Source::of) == Some(Source::Stdin) {
            return Err(Failure::usage(
                "standard input cannot hold both the file and the moves: give --replies",
            ));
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
        match &self.replies {
            Some(Cells(cells)) => {
                play_all(table, cells).map_err(|failure| failure.about(&input.name))?;
                if !json {
                    output::print(&format!("{}\n{}", table.introduction(&name), table::transcript(table)))?;
                }
            }
            None => dialogue::hold(table, &name, json)?,
        }
        if json {
            output::print_json(&table::json(table, &input.name, &position))?;
        }
        Ok(if table.loss().is_some() { Exit::Rejected } else { Exit::Success })
    }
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
