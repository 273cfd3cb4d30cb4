//! What a search wrote, read back and verified like any other file.

use super::limits::Stop;
use crate::catalog::{self, BuiltIn, Stated};
use crate::certificate::{BreakerCertificate, Defence, Strategy};
use crate::format::game_comments;
use crate::kernel::{Position, Question, Verdict};

/// A certificate that a search found, and the kernel's verdict on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// For a defence, whose text may be very large, only the comments at its head.
    text: String,
    /// The certificate.
    pub strategy: Strategy,
    /// What it proves.
    pub verdict: Verdict,
}

impl Proof {
    /// The file, which names its game in a comment.
    pub fn text(&self) -> String {
        self.text.clone()
            + &self.strategy.defence().map(|defence| defence.syntax().text()).unwrap_or_default()
    }

    /// The built-in certificates that prove a bound in a position.
    pub(crate) fn built_in(position: &Position) -> Vec<Self> {
        // Some defences take long to check, so none is read for a board that it does not hold.
        let may_hold = |entry: &&BuiltIn| match entry.stated() {
            Some(Stated { cards: None, board: Some(own), .. }) => {
                position.board().is_some_and(|board| own.holds(board) || own.holds(board.turned()))
            }
            _ => true,
        };
        let proof = |entry: &BuiltIn| match entry.read_for(position.game()).ok()? {
            Strategy::Breaker(BreakerCertificate::Defence(defence)) => {
                Self::of_defence(defence, position).ok()
            }
            _ => {
                Self::new(entry.text().trim_start_matches(&game_comments(&entry.game())).to_owned(), position)
                    .ok()
            }
        };
        catalog::for_game(position.game()).filter(may_hold).filter_map(proof).collect()
    }

    pub(crate) fn new(text: String, position: &Position) -> Result<Self, Stop> {
        Self::answering(text, &Question::new(position.clone()))
    }

    pub(crate) fn of_defence(defence: Defence, position: &Position) -> Result<Self, Stop> {
        let verdict = defence.verdict(&Question::new(position.clone())).map_err(|_| Stop::Unverified)?;
        Ok(Self { text: game_comments(position.game()), strategy: defence.into(), verdict })
    }

    pub(crate) fn answering(text: String, question: &Question) -> Result<Self, Stop> {
        // The community's format has no comments.
        let is_bare = text.starts_with("snaky-cards");
        let text = if is_bare { text } else { game_comments(question.position.game()) + &text };
        let strategy = Strategy::read_in(None, text.as_bytes(), question.position.game(), None)
            .map_err(|_| Stop::Unverified)?;
        let verdict = strategy.verdict(question).map_err(|_| Stop::Unverified)?;
        Ok(Self { text, strategy, verdict })
    }
}
