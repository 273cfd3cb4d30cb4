//! `snaky table`.

use super::Task;
use super::common::files::{Files, Product};
use super::common::input::FileArgs;
use super::common::outcome::{Outcome, label};
use super::common::output::{self, OutputArgs};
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

#[derive(Clone, Copy, Default, clap::ValueEnum)]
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

#[derive(serde::Serialize)]
struct Object<'a> {
    file: &'a str,
    #[serde(flatten)]
    table: &'a Table<'a>,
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
        self.output.present(self.form, json.then_some(Form::Json), |form| {
            [match form {
                Form::Text => table.text(&label(&input.name)),
                Form::Markdown => table.markdown(),
                Form::Csv => table.csv(),
                Form::Latex => table.latex(),
                Form::Json => output::to_json(&Object { file: &input.name, table: &table }) + "\n",
            }]
        })
    }
}
