//! `snaky convert`.

use clap::ValueEnum;
use serde_json::json;

use super::Task;
use super::common::files::{Destination, Files, Product};
use super::common::input::FileArgs;
use super::common::outcome::{Exit, Failure, Outcome, label};
use super::common::output::{self, OutputArgs};
use super::common::values;
use crate::grid::Size;
use crate::kernel::Player;
use crate::report::lean;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// The board in the header of cards-txt-v1 [default: the box of the envelope]
    #[arg(long, value_name = "N|WxH", value_parser = values::board_size)]
    board: Option<Size>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum Target {
    /// The format of the 21-move certificate
    Cards,
    /// The community format, in which each card declares its sets
    CardsTxtV1,
    /// A self-contained proof for Lean 4
    Lean,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        let product = if self.to == Target::Lean {
            Product::Report
        } else {
            Product::Certificate { player: Some(Player::Maker), partial: false }
        };
        self.input.files().writing("-o", self.output.output.clone(), product)
    }

    fn run(&self, json: bool) -> Outcome {
        if self.board.is_some() && self.to != Target::CardsTxtV1 {
            return Err(Failure::usage(
                "--board sets the header of cards-txt-v1, and no other format has one",
            ));
        }
        let input = self.input.load()?;
        input.warn_unless_proof(&input.plain_question());
        let certificate = input.certificate()?;
        let text = match self.to {
            Target::Cards => certificate.to_cards(),
            Target::CardsTxtV1 => certificate.to_cards_txt_v1(self.board),
            Target::Lean => lean::export(certificate),
        };
        let text = text.map_err(|error| Failure::in_file(&input.name, &error))?;

        let destination = &self.output.output;
        let mut object = input.report(&input.plain_question()).json(&input.name, &input.sha256());
        object["to"] = json!(self.to);
        object["output"] = json!(destination.path().map(|path| path.to_string_lossy()));
        match destination {
            Destination::Stdout if json => object["text"] = text.into(),
            Destination::Stdout => destination.save([text])?,
            _ => {
                destination.save([text])?;
                output::note(&format!("Converted {} to {}.", label(&input.name), label(&destination.name())));
            }
        }
        if json {
            output::print_json(&object)?;
        }
        Ok(Exit::Success)
    }
}
