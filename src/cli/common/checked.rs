//! What a search wrote, read back and verified like any other file.

use std::path::Path;

use serde_json::Value;

use super::input::{Input, label};
use super::outcome::{Exit, Failure, Outcome};
use super::output;
use crate::certificate::Claim;
use crate::certificate::Strategy;
use crate::grid::Shape;

/// A file that has passed its claim.
pub(in crate::cli) struct Checked {
    text: String,
    summary: String,
    json: Value,
}

pub(crate) fn read_back(text: &str, shape: &Shape, path: Option<&Path>) -> Result<Input, Failure> {
    let name = path.map_or("<stdout>".to_owned(), |path| path.display().to_string());
    let strategy =
        Strategy::read(text.as_bytes(), shape, None).map_err(|error| Failure::in_file(&name, &error))?;
    Ok(Input { name, bytes: text.into(), strategy })
}

impl Checked {
    /// Verifies the file, and only then saves it.
    pub fn new(text: String, shape: &Shape, claim: &Claim, path: Option<&Path>) -> Result<Self, Failure> {
        let input = read_back(&text, shape, path)?;
        let question = claim.question(shape).map_err(|error| Failure::usage(error.to_string()))?;
        let verdict = input.report(&question);
        let sha256 = input.sha256();
        let (summary, json) =
            (verdict.text(&label(&input.name), &sha256), verdict.json(&input.name, &sha256));
        if verdict.fault().is_some() {
            return Err(Failure { exit: Exit::Rejected, text: summary, json });
        }
        path.map_or(Ok(()), |path| output::save(path, &text))?;
        Ok(Self { text, summary, json })
    }

    pub fn figure(&self, key: &str) -> &Value {
        &self.json[key]
    }

    /// Says what is proved. A file that has no path is printed, or is part of the JSON object.
    pub fn finish(
        mut self,
        path: Option<&Path>,
        json: bool,
        more: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Outcome {
        if json {
            more.into_iter().for_each(|(key, value)| self.json[key] = value);
            if path.is_none() {
                self.json["certificate"] = self.text.into();
            }
            output::print_json(&self.json)?;
        } else if path.is_some() {
            output::print(&self.summary)?;
        } else {
            output::note(&self.summary);
            output::print(&self.text)?;
        }
        Ok(Exit::Success)
    }
}
