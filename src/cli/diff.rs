//! `snaky diff`.

use std::path::PathBuf;

use serde_json::json;

use super::Task;
use super::common::files::Files;
use super::common::input::ReadArgs;
use super::common::outcome::{Exit, Outcome, label};
use super::common::output;
use crate::report::difference::Difference;
use crate::report::text::GOOD;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A path, - for standard input, or @name for a built-in certificate
    #[arg(value_name = "A", value_hint = clap::ValueHint::FilePath)]
    one: PathBuf,
    /// The certificate to compare it with, in any format
    #[arg(value_name = "B", value_hint = clap::ValueHint::FilePath)]
    other: PathBuf,
    #[command(flatten)]
    read: ReadArgs,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        Files::default().reading([&self.one, &self.other], &self.read)
    }

    fn run(&self, json: bool) -> Outcome {
        let [one, other] = self.read.load_both([&self.one, &self.other])?;
        let difference = Difference::between([&one.strategy, &other.strategy]);
        let labels = [label(&one.name), label(&other.name)];
        output::print(&match &difference {
            _ if json => {
                let first = difference.as_ref().map(Difference::json);
                format!(
                    "{}\n",
                    json!({"files": [one.name, other.name], "equal": first.is_none(), "first": first})
                )
            }
            Some(difference) => difference.text([&labels[0], &labels[1]]),
            None => format!("{} and {} are {GOOD}equal{GOOD:#} as certificates.\n", labels[0], labels[1]),
        })?;
        Ok(if difference.is_some() { Exit::Rejected } else { Exit::Success })
    }
}
