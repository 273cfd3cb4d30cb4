//! How a command fails.

use std::fmt;

use serde::Serialize;

use super::delivery::Effort;
use crate::common::fault::{Fault, FaultyFile, Status};
use crate::common::observer::Observer;
use crate::grid::Cell;
use crate::kernel::{Question, Verdict};
use crate::report::text::BAD;
use crate::report::verdict::{Choice, Report, Verification, Word};
use crate::store::Input;

/// Why a command has no result. It serialises to the object that `--json` prints.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Failure {
    /// An option is wrong, or a file is unreadable, malformed, or past a limit.
    #[serde(serialize_with = "serialize_fault")]
    Fault(Fault),
    /// A well-formed file is not the proof that the command needs.
    Rejected(Box<Verification>),
    /// A search has ended without a certificate. That disproves nothing.
    Undecided(Box<Undecided>),
}

/// What is left of a search that has found nothing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Undecided {
    /// What stopped it.
    #[serde(flatten, serialize_with = "serialize_fault")]
    pub fault: Fault,
    /// The first moves of the other player's that have no answer yet.
    #[serde(flatten)]
    pub(crate) open: Open,
    /// What it has spent.
    #[serde(flatten)]
    pub effort: Effort,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Open {
    #[serde(rename = "open_replies")]
    Replies(Option<Vec<Cell>>),
    #[serde(rename = "open_claims")]
    Claims(Option<Vec<Cell>>),
}

fn serialize_fault<S: serde::Serializer>(error: &Fault, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Object<'a> {
        #[serde(flatten)]
        file: &'a FaultyFile,
        verdict: Word,
        error: &'a Fault,
    }
    Object { file: &error.file, verdict: Word::of(Err(error)), error }.serialize(serializer)
}

impl Undecided {
    /// Breaker's first replies, or Maker's first claims, that have no answer yet, if they are known.
    pub fn open_moves(&self) -> Option<&[Cell]> {
        let (Open::Replies(cells) | Open::Claims(cells)) = &self.open;
        cells.as_deref()
    }
}

impl Failure {
    /// The cause.
    pub fn fault(&self) -> &Fault {
        match self {
            Self::Fault(fault) => fault,
            Self::Rejected(verification) => verification.error.as_ref().expect("a rejection has a cause"),
            Self::Undecided(undecided) => &undecided.fault,
        }
    }

    /// Never [`Status::Success`].
    pub fn status(&self) -> Status {
        self.fault().status
    }

    /// The whole explanation, in a terminal's colours.
    pub(crate) fn coloured(&self) -> String {
        match (self, &self.fault().file.excerpt) {
            (Self::Rejected(verification), _) => verification.words.clone(),
            (_, Some(excerpt)) => excerpt.clone(),
            (_, None) => format!("{BAD}error{BAD:#}: {}", self.fault()),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// The whole explanation, with any fault underlined or drawn.
impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = super::outcome::plain(&self.coloured());
        formatter.write_str(text.trim_start_matches("error: ").trim_end())
    }
}

impl std::error::Error for Failure {}

impl Input {
    /// The kernel's yes, for either player, or else the explanation that `verify` gives.
    pub(crate) fn require(&self, question: &Question) -> Result<Verdict, Failure> {
        let report = Report::new(self, question, Choice::default());
        report.verdict().cloned().ok_or_else(|| Failure::Rejected(report.verification().into()))
    }

    /// For a command that also serves a file which proves nothing.
    pub(crate) fn warn_unless_proof(&self, question: &Question, observer: &dyn Observer) -> Option<Verdict> {
        let report = Report::new(self, question, Choice::default());
        if let Err(fault) = report.result() {
            let cure =
                if report.may_be_damaged() { ". `snaky diff` compares it with a good copy" } else { "" };
            observer.warn(&format!("{} is not a proof: {fault}{cure}", self.label()));
        }
        report.verdict().cloned()
    }
}
