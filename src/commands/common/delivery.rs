//! Getting a search's result to the user, whatever else fails.

use std::sync::Arc;

use serde::Serialize;

use super::failure::Failure;
use super::outcome::{Form, Outcome, Pieces, one_piece};
use crate::common::fault::{Fault, Status};
use crate::common::observer::Observer;
use crate::format::Marks;
use crate::grid::Cell;
use crate::kernel::Question;
use crate::report::verdict::{Choice, Report, Verification, suggestion};
use crate::search::{Driver, Finish, Proof};
use crate::store::{Destination, Input, Saver, stored_form};

/// A certificate that a search has found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proved {
    /// What `verify` says of it. Its `error` is set only if it could not be saved.
    #[serde(flatten)]
    pub verification: Verification,
    /// With `first_replies`: those,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answered_replies: Option<Vec<Cell>>,
    /// and the first replies that it leaves open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open_replies: Option<Vec<Cell>>,
    /// What the search has spent.
    #[serde(flatten)]
    pub effort: Effort,
    /// Its text, unless it was saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<String>,
    /// The certificate, which any command takes as [`Source::Loaded`](crate::commands::Source::Loaded).
    #[serde(skip)]
    pub input: Input,
}

/// What a search has spent, and left beside its result.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// The positions that it has looked at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// The same for Breaker's search, where `nodes` is the size of the defence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<u64>,
    /// The time, to the millisecond.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// Why the checkpoint could not be saved at the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkpoint_error: Option<Fault>,
    /// The number of jobs written,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jobs: Option<usize>,
    /// or why they could not be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jobs_error: Option<Fault>,
}

impl Effort {
    pub(crate) fn of(finish: &Finish, driver: &Driver) -> Self {
        Self {
            nodes: Some(finish.nodes),
            positions: None,
            seconds: Some((driver.limits.seconds() * 1e3).round() / 1e3),
            checkpoint_error: finish.checkpoint_error.clone(),
            jobs: finish.jobs.clone().and_then(Result::ok),
            jobs_error: finish.jobs.clone().and_then(Result::err),
        }
    }
}

impl Outcome for Proved {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        one_piece(self.verification.words.clone())
    }

    fn status(&self) -> Status {
        self.verification.error.as_ref().map_or(self.verification.status(), |fault| fault.status)
    }
}

/// The way of one player's certificates to one destination.
pub(crate) struct Delivery<'a> {
    destination: Destination,
    saver: Saver<'a>,
    observer: &'a dyn Observer,
    /// The best so far, and whether it is saved.
    best: Option<(Proof, Input, bool)>,
    /// Why the last certificate that did not answer its question did not.
    pub rejection: Option<Failure>,
}

impl<'a> Delivery<'a> {
    /// Without a destination, the certificate is only returned.
    pub fn new(destination: Option<&Destination>, observer: &'a dyn Observer) -> Self {
        let destination = destination.cloned().unwrap_or_default();
        Self { saver: Saver::new(&destination, observer), destination, observer, best: None, rejection: None }
    }

    /// Takes a better result, if it answers the question. A file is replaced at once, while a stream
    /// gets only the last.
    pub fn offer(&mut self, proof: &Proof, question: &Question) -> Result<(), Fault> {
        let mut input = Input {
            name: self.destination.name(),
            bytes: Arc::default(),
            strategy: Arc::new(proof.strategy.clone()),
            question: Some(question.clone()),
        };
        let answered = Report::new(&input, question, Choice::default()).result().map(drop);
        if answered.is_err() {
            input.bytes = Arc::new(proof.text().into());
            self.rejection = input.require(question).err();
            return answered;
        }
        let saved = self.destination.file().is_some().then(|| self.save(proof, &mut input, question));
        if let Some(Err(fault)) = &saved {
            self.observer.warn(&fault.to_string());
        }
        let (is_saved, text) = (matches!(saved, Some(Ok(()))), || proof.text());
        self.observer.unsaved(if is_saved { None } else { Some(&text) });
        self.best = Some((proof.clone(), input, is_saved));
        Ok(())
    }

    fn save(&mut self, proof: &Proof, input: &mut Input, question: &Question) -> Result<(), Fault> {
        input.bytes = Arc::new(match proof.strategy.defence() {
            Some(defence) => Marks::default().on(input.game(), self.saver.parts(defence.syntax())?),
            None => stored_form(&self.destination, &proof.text()),
        });
        if proof.strategy.defence().is_some() {
            // Unlike cards, a defence has not yet been through its text.
            let read = Input::parse(
                input.name.clone(),
                input.bytes.clone(),
                self.destination.file(),
                input.game(),
                None,
            )?;
            Report::new(&read, question, Choice::default()).result()?;
        }
        self.saver.certificate(input, question)
    }

    /// Makes the last attempt to save. A certificate that is not saved is part of the result.
    pub fn finish(mut self, effort: Effort) -> Option<Proved> {
        let (proof, mut input, is_saved) = self.best.take()?;
        let (question, is_returned) = (input.question.clone()?, self.destination == Destination::Stdout);
        let error =
            (!is_saved && !is_returned).then(|| self.save(&proof, &mut input, &question).err()).flatten();
        let certificate = (is_returned || error.is_some()).then(|| proof.text());
        certificate.iter().for_each(|text| input.bytes = Arc::new(text.clone().into()));
        let report = Report::new(&input, &question, Choice::default());
        let mut verification = Verification { error, ..report.verification() };
        if let Some(verdict) =
            report.verdict().filter(|_| certificate.is_none() && self.destination.file().is_some())
        {
            verification.words +=
                &format!("  To check it again: {}\n", suggestion::command_for(&input, verdict));
        }
        Some(Proved { verification, answered_replies: None, open_replies: None, effort, certificate, input })
    }
}
