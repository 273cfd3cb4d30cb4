//! Getting a search's result to the user, whatever else fails.

use serde_json::Value;

use super::storing::{replace_root, store_parts};
use crate::certificate::BreakerCertificate;
use crate::certificate::Strategy;
use crate::cli::common::disk::Destination;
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
        let (name, strategy) = (self.destination.name(), proof.strategy.clone());
        let stored = match (self.destination, &strategy) {
            (Destination::File(path), Strategy::Breaker(BreakerCertificate::Defence(defence))) => {
                Some(store_parts(defence.syntax(), path))
            }
            (Destination::File(_), _) => Some(Ok(proof.text().into())),
            _ => None,
        };
        let bytes = stored.as_ref().and_then(|stored| stored.as_ref().ok()).cloned();
        let input = match (bytes, &strategy) {
            // Unlike cards, a defence has not yet been through its text.
            (Some(bytes), Strategy::Breaker(BreakerCertificate::Defence(_))) => {
                Input::parse(name, bytes, self.destination.path(), strategy.game().shape(), None)?
            }
            (bytes, _) => Input { name, bytes: bytes.unwrap_or_else(|| proof.text().into()), strategy },
        };
        input.require(question)?;
        let (report, sha256) = (input.report(question), input.sha256());
        let (summary, json) = (report.text(&label(&input.name), &sha256), report.json(&input.name, &sha256));
        let saved = stored.zip(self.destination.path()).map(|(stored, path)| replace_root(path, &stored?));
        if let Some(Err(failure)) = &saved {
            output::note(&format!("{NOTABLE}warning{NOTABLE:#}: {}", failure.message()));
        }
        let found = self.best.insert(Found { proof, summary, json, saved: matches!(saved, Some(Ok(()))) });
        set_last_words(found.printed(self.json).into_bytes());
        Ok(found)
    }

    /// Whether this is the proof that was last offered.
    pub fn has(&self, proof: &Proof) -> bool {
        self.best.as_ref().is_some_and(|found| found.proof.verdict == proof.verdict)
    }

    pub fn is_empty(&self) -> bool {
        self.best.is_none()
    }

    /// Makes the last attempt to save. If that fails, returns why, and the file that must then be printed.
    pub fn settle(&mut self) -> Option<(Failure, String)> {
        let found =
            self.best.as_mut().filter(|found| !found.saved && *self.destination != Destination::Stdout)?;
        let (text, saved) = (found.proof.text(), &mut found.saved);
        let failure = self.destination.save([&text]).map(|()| *saved = true).err()?;
        output::note(&format!("{}\nThe certificate goes to standard output instead.", failure.text));
        Some((failure, text))
    }

    /// Says what is proved. A file that was not saved is printed, or is part of the JSON object.
    pub fn finish(mut self, more: impl IntoIterator<Item = (&'static str, Value)>) -> Outcome {
        let failure = self.settle().map(|(failure, _)| failure);
        let mut found = self.best.expect("a result was offered");
        let error = failure.as_ref().map(|failure| ("error", failure.json["error"].clone()));
        more.into_iter().chain(error).for_each(|(key, value)| found.json[key] = value);
        if !found.saved && !self.json {
            output::note(&found.summary);
        }
        output::print(&if found.saved && !self.json { found.summary } else { found.printed(self.json) })?;
        Ok(failure.map_or(Exit::Success, |failure| failure.exit))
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
