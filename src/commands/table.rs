//! `snaky table`.

use super::common::failure::Failure;
use super::common::options::{FileOptions, PositionOptions};
use super::common::outcome::{Form, Outcome, Pieces, ReportOptions};
use crate::common::observer::Observer;
use crate::report::table::Table;

/// What [`table`] lists.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", command(mut_arg("form", |form| form.value_parser(Form::among(Form::TABLES)))))]
pub struct TableOptions {
    /// The file.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub input: FileOptions,
    /// Count each envelope without its requirement, as the paper's 25-move table does
    #[cfg_attr(feature = "cli", arg(long))]
    pub free_cells: bool,
    /// The form, and where to save it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub report: ReportOptions,
}

/// A card's intersection table: why no reply saves Breaker.
pub fn table(options: &TableOptions, observer: &dyn Observer) -> Result<Table, Failure> {
    options.input.files().check_with_report(&options.report, Form::TABLES)?;
    let input = options.input.load_whole(observer)?;
    // A table is of no board, and strong cards may hold only on the box of their envelope.
    let own = input.game().both_build().then(|| input.strategy.own_verdict()).flatten();
    if own.is_none_or(|verdict| verdict.position().has_stones()) {
        input.warn_unless_proof(&PositionOptions::default().question(&input)?, observer);
    }
    let table = Table::new(input.with_card(options.input.card)?, options.free_cells)?;
    options.report.save(&table, observer)?;
    Ok(table)
}

impl Outcome for Table {
    fn pieces(&self, form: Form) -> Pieces<'_> {
        match form {
            Form::Markdown => Box::new(self.markdown()),
            Form::Csv => Box::new(self.csv()),
            Form::Latex => Box::new(self.latex()),
            _ => Box::new(self.words()),
        }
    }
}
