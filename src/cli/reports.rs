//! What is particular to the arguments of `diff`, and to the printing of `explore` and `convert`.

use super::terminal::Terminal;
use crate::commands::{
    self, ConvertOptions, Destination, ExploreOptions, Failure, Fault, Form, ReadOptions, ReportOptions,
    Source, Status,
};

#[derive(clap::Args)]
pub(super) struct DiffArgs {
    /// A path, - for standard input, or @name for a built-in certificate
    #[arg(value_name = "A", value_hint = clap::ValueHint::FilePath)]
    pub one: Source,
    /// The certificate to compare it with, in any format
    #[arg(value_name = "B", value_hint = clap::ValueHint::FilePath)]
    pub other: Source,
    #[command(flatten)]
    pub read: ReadOptions,
}

pub(super) fn explore(options: &ExploreOptions, terminal: &Terminal) -> Result<Status, Failure> {
    if options.output != Destination::Stdout {
        return terminal.tell(&commands::explore(options, terminal)?);
    } else if terminal.json {
        return Err(
            Fault::usage("-o and the command's own report would both write to standard output").into()
        );
    }
    terminal.print(&commands::explore(options, terminal)?.html)?;
    Ok(Status::Success)
}

pub(super) fn convert(options: ConvertOptions, terminal: &Terminal) -> Result<Status, Failure> {
    let converted = commands::convert(&options, terminal)?;
    terminal.present(&converted, &ReportOptions { form: Some(Form::Text), output: options.output })
}
