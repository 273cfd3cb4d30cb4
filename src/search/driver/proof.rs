//! What a search wrote, read back and verified like any other file.

use super::limits::Stop;
use crate::certificate::{BreakerCertificate, Defence, Strategy};
use crate::format::{Layout, game_comments, write_cards_in_place};
use crate::grid::Placement;
use crate::kernel::{Position, Question, Verdict};
use crate::search::maker::library::decks::moved;
use crate::search::solving::pairing::Periodic;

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
    /// The file that it comes from, unless a search has found it.
    pub source: Option<String>,
}

impl Proof {
    /// The file, which names its game in a comment.
    pub fn text(&self) -> String {
        self.text.clone()
            + &self.strategy.defence().map(|defence| defence.syntax().text()).unwrap_or_default()
    }

    pub(crate) fn taken_from(self, file: &str) -> Self {
        Self { source: Some(file.to_owned()), ..self }
    }

    /// The same proof for the position that a placement carries its own to.
    pub(crate) fn placed(&self, placement: Placement, position: &Position) -> Option<Self> {
        let placed = match &self.strategy {
            _ if self.verdict.position() == position => Ok(self.clone()),
            Strategy::Maker(cards) => {
                let root = moved(cards.root(), placement);
                Self::new(write_cards_in_place(cards.deck(), root, Layout::Everything), position)
            }
            Strategy::Breaker(BreakerCertificate::Defence(defence)) => Self::of_defence(
                Defence::from_syntax(defence.syntax().placed(placement), position.game()).ok()?,
                position,
            ),
            Strategy::Breaker(BreakerCertificate::Pairing(pairing)) => {
                Self::new(Periodic::placed(pairing, placement).text(), position)
            }
        };
        Some(Self { source: self.source.clone(), ..placed.ok()? })
    }

    pub(crate) fn new(text: String, position: &Position) -> Result<Self, Stop> {
        Self::answering(text, &Question::new(position.clone()))
    }

    pub(crate) fn of_defence(defence: Defence, position: &Position) -> Result<Self, Stop> {
        let verdict = defence.verdict(&Question::new(position.clone())).map_err(|_| Stop::Unverified)?;
        Ok(Self { text: game_comments(position.game()), strategy: defence.into(), verdict, source: None })
    }

    pub(crate) fn answering(text: String, question: &Question) -> Result<Self, Stop> {
        // The community's format has no comments.
        let is_bare = text.starts_with("snaky-cards");
        let text = if is_bare { text } else { game_comments(question.position.game()) + &text };
        let strategy = Strategy::read_in(None, text.as_bytes(), question.position.game(), None)
            .map_err(|_| Stop::Unverified)?;
        let verdict = strategy.verdict(question).map_err(|_| Stop::Unverified)?;
        Ok(Self { text, strategy, verdict, source: None })
    }
}
