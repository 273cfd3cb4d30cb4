//! Getting a search's result to the user, whatever else fails.

use serde_json::Value;

use crate::cli::common::files::Destination;
use crate::cli::common::input::Input;
use crate::cli::common::outcome::{Exit, Failure, Outcome, label};
use crate::cli::common::output;
use crate::cli::common::resources::set_last_words;
use crate::kernel::Question;
use crate::report::text::NOTABLE;
use crate::search::Proof;

pub(crate) struct Delivery<'a> {
    destination: &'a Destination,
    json: bool,
    best: Option<Found>,
}

pub(crate) struct Found {
    pub proof: Proof,
    /// What `verify` says of it, in words and as JSON.
    pub summary: String,
    pub json: Value,
    saved: bool,
}

impl<'a> Delivery<'a> {
    pub fn new(destination: &'a Destination, json: bool) -> Self {
        Self { destination, json, best: None }
    }

    /// Takes a better result, if it answers the question. A file is replaced at once, while a stream
    /// gets only the last.
    pub fn offer(&mut self, proof: Proof, question: &Question) -> Result<&mut Found, Failure> {
        let text = proof.text();
        let input = Input {
            name: self.destination.name(),
            bytes: text.clone().into(),
            strategy: proof.strategy.clone(),
        };
        input.require(question)?;
        let (report, sha256) = (input.report(question), input.sha256());
        let (summary, json) = (report.text(&label(&input.name), &sha256), report.json(&input.name, &sha256));
        let saved = matches!(self.destination, Destination::File(_)).then(|| self.destination.save([&text]));
        if let Some(Err(failure)) = &saved {
            output::note(&format!("{NOTABLE}warning{NOTABLE:#}: {}", failure.message()));
        }
        let found = self.best.insert(Found { proof, summary, json, saved: matches!(saved, Some(Ok(()))) });
        set_last_words(found.printed(self.json).into_bytes());
        Ok(found)
    }

    pub fn is_empty(&self) -> bool {
        self.best.is_none()
    }

    /// Says what is proved. A file that was not saved is printed, or is part of the JSON object.
    pub fn finish(self, more: impl IntoIterator<Item = (&'static str, Value)>) -> Outcome {
        let mut found = self.best.expect("a result was offered");
        more.into_iter().for_each(|(key, value)| found.json[key] = value);
        let mut exit = Exit::Success;
        if !found.saved && *self.destination != Destination::Stdout {
            match self.destination.save([found.proof.text()]) {
                Ok(()) => found.saved = true,
                Err(failure) => {
                    output::note(&format!(
                        "{}\nThe certificate goes to standard output instead.",
                        failure.text
                    ));
                    (found.json["error"], exit) = (failure.json["error"].clone(), failure.exit);
                }
            }
        }
        if !found.saved && !self.json {
            output::note(&found.summary);
        }
        output::print(&if found.saved && !self.json { found.summary } else { found.printed(self.json) })?;
        Ok(exit)
    }
}

impl Found {
    /// What standard output must carry for nothing to be lost.
    fn printed(&self, json: bool) -> String {
        let unsaved = (!self.saved).then(|| self.proof.text());
        if !json {
            return unsaved.unwrap_or_default();
        }
        let mut object = self.json.clone();
        unsaved.into_iter().for_each(|text| object["certificate"] = text.into());
        format!("{object}\n")
    }
}
