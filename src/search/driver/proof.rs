//! What a search wrote, read back and verified like any other file.

use super::limits::Stop;
use crate::certificate::{Defence, Strategy};
use crate::kernel::{Position, Question, Verdict};

/// A certificate that a search found, and the kernel's verdict on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// Empty for a defence, whose text may be very large.
    text: String,
    /// The certificate.
    pub strategy: Strategy,
    /// What it proves.
    pub verdict: Verdict,
}

impl Proof {
    /// The file.
    pub fn text(&self) -> String {
        self.strategy.defence().map_or_else(|| self.text.clone(), |defence| defence.syntax().text())
    }

    pub(crate) fn new(text: String, position: &Position) -> Result<Self, Stop> {
        Self::answering(text, &Question::new(position.clone()))
    }

    pub(crate) fn of_defence(defence: Defence, position: &Position) -> Result<Self, Stop> {
        let verdict = defence.verdict(&Question::new(position.clone())).map_err(|_| Stop::Unverified)?;
        Ok(Self { text: String::new(), strategy: defence.into(), verdict })
    }

    pub(crate) fn answering(text: String, question: &Question) -> Result<Self, Stop> {
        let strategy = Strategy::read_in(None, text.as_bytes(), question.position.game(), None)
            .map_err(|_| Stop::Unverified)?;
        let verdict = strategy.verdict(question).map_err(|_| Stop::Unverified)?;
        Ok(Self { text, strategy, verdict })
    }
}
