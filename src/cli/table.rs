//! `snaky table`.

use super::Task;
use super::common::files::{Files, Product};
use super::common::input::FileArgs;
use super::common::outcome::{Outcome, label};
use super::common::output::OutputArgs;
use crate::report::table::Table;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    /// The card whose children are listed [default: the last]
    #[arg(long, value_name = "N")]
    card: Option<usize>,
    /// Count each envelope without its requirement, as the paper's 25-move table does
    #[arg(long)]
    free_cells: bool,
    /// The form of the result [default: text]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<Form>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Form {
    #[default]
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
    #[value(alias = "tex")]
    Latex,
    Json,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        self.input.files().writing("-o", self.output.output.clone(), Product::Report)
    }

    fn run(&self, json: bool) -> Outcome {
        let input = self.input.load()?;
        input.warn_unless_proof(&input.plain_question());
        let certificate = input.certificate()?;
        let card = input.card_number(self.card.unwrap_or(certificate.root_number()))?;
        let table = Table::new(certificate, card, self.free_cells);
        let name = label(&input.name);
        self.output.present(
            self.form,
            json.then_some(Form::Json),
            |form| -> Box<dyn Iterator<Item = String>> {
                match form {
                    Form::Text => Box::new(table.text(&name)),
                    Form::Markdown => Box::new(table.markdown()),
                    Form::Csv => Box::new(table.csv()),
                    Form::Latex => Box::new(table.latex()),
                    Form::Json => Box::new(table.json(&input.name)),
                }
            },
        )
    }
}
