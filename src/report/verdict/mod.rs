//! The kernel's answer to a question, with the figures of the file. Nothing here decides anything.

mod card;
mod explanation;
mod fault;
mod summary;
pub(crate) mod theorem;

use serde_json::{Value, json};

use card::{CheckedCard, Fit};
pub(crate) use fault::Fault;

use crate::catalog;
use crate::certificate::BreakerCertificate;
use crate::certificate::Strategy;
use crate::kernel::{Question, Rejection, Verdict};
use crate::report::defence::Explanation;

/// A file, a question, and what the kernel said.
pub(crate) struct Report<'a> {
    strategy: &'a Strategy,
    question: &'a Question,
    choice: Choice,
    /// The one card that was checked, unless the file has none or any of them may serve.
    card: Option<CheckedCard<'a>>,
    answer: Result<Verdict, Rejection>,
    /// The hash that the user asked for, if the file has another.
    pub other_hash: Option<&'a str>,
}

/// Which card of a file is put to the kernel.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choice {
    /// The number of a card that the file has. By default it is the file's own choice.
    pub card: Option<usize>,
    pub any_placement: bool,
}

impl<'a> Report<'a> {
    pub fn new(strategy: &'a Strategy, question: &'a Question, choice: Choice) -> Self {
        let (card, answer) = match (strategy, choice.card) {
            (Strategy::Maker(certificate), _) if question.unknown_stones() == 0 => {
                let (card, answer) = CheckedCard::check(certificate, question, choice);
                (Some(card), answer)
            }
            (Strategy::Maker(certificate), Some(number)) => (
                None,
                certificate.verdict_anywhere(question, [certificate.numbered()[number].node].into_iter()),
            ),
            _ => (None, strategy.verdict(&strategy.on_own_board(question))),
        };
        Self { strategy, question, choice, card, answer, other_hash: None }
    }

    /// The kernel's yes, if it gave one and the file is the one that was asked for.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.answer.as_ref().ok().filter(|_| self.other_hash.is_none())
    }

    /// Whether the kernel gave up, so that nothing is decided.
    pub fn is_limit(&self) -> bool {
        self.answer == Err(Rejection::TooMuchWork)
    }

    /// The verdict without the bounds: be it in more moves or on a larger board than was asked for.
    fn lenient_verdict(&self) -> Option<Verdict> {
        let mut position = self.question.position.clone();
        match self.answer {
            Ok(ref verdict) => return Some(verdict.clone()),
            Err(
                Rejection::TooManyMoves(_)
                | Rejection::TooFewMoves(_)
                | Rejection::OtherPlayer(_)
                | Rejection::BoardTooSmall(_),
            ) => {}
            Err(_) => return None,
        }
        if self.card.is_some() && !self.question.pins_cards() {
            position = position.with_board(None).ok()?;
        }
        let question =
            Question { extra_breaker_stones: self.question.extra_breaker_stones, ..Question::new(position) };
        Report::new(self.strategy, &question, self.choice).answer.ok()
    }

    pub fn json(&self, file: &str, sha256: &str) -> Value {
        let mut object = json!({
            "file": file,
            "verdict": null,
            "winner": null,
            "shape": self.question.position.game().shape().to_string(),
            "format": self.strategy.format(),
            "sha256": sha256,
            "published": catalog::published(sha256).map(|file| &file.name),
        });
        let mut add = |more: Value| {
            more.as_object().into_iter().flatten().for_each(|(key, value)| object[key] = value.clone())
        };
        add(self.file_figures());
        if let Some(card) = &self.card {
            add(card.json());
        }
        if let Some(game) = self.refutation() {
            add(json!({"refutation": explanation::json(&game)}));
        }
        if let Some(explanation) = self.defence_explanation() {
            add(explanation.json());
        }
        if let Some(verdict) = self.lenient_verdict() {
            add(theorem::json(&verdict));
        }
        if let Some(Fault { code, message, line }) = self.fault() {
            let error = json!({"code": code, "message": message, "line": line, "column": line.map(|_| 1)});
            add(json!({"verdict": self.failure_word(), "error": error}));
        }
        if let Err(Rejection::Unanswered(stones)) = &self.answer {
            add(json!({"unanswered": stones}));
        }
        object
    }

    fn failure_word(&self) -> &'static str {
        if self.is_limit() { "limit" } else { "rejected" }
    }

    fn file_figures(&self) -> Value {
        match self.strategy {
            Strategy::Maker(certificate) => {
                let figures = certificate.figures();
                json!({
                    "cards": figures.cards,
                    "combinations": figures.combinations,
                    "references": figures.references,
                    "reply_classes": figures.reply_classes,
                    "card": null,
                    "height": null,
                    "envelope_cells": null,
                    "board": null,
                    "requirement": null,
                })
            }
            Strategy::Breaker(BreakerCertificate::Pairing(pairing)) => {
                json!({"period": pairing.period(), "dominoes": pairing.dominoes().len(), "escape": self.escape()})
            }
            Strategy::Breaker(BreakerCertificate::Defence(defence)) => {
                json!({"survives": null, "board": defence.board(), "nodes": defence.nodes(), "escape": self.escape()})
            }
        }
    }

    fn defence_explanation(&self) -> Option<Explanation<'_>> {
        match (self.strategy, &self.answer) {
            (Strategy::Breaker(BreakerCertificate::Defence(defence)), Err(rejection)) => {
                Explanation::new(defence, self.question, rejection)
            }
            _ => None,
        }
    }

    fn escape(&self) -> Option<&[crate::grid::Cell]> {
        match &self.answer {
            Err(Rejection::ShapeEscapes(copy)) => Some(copy),
            _ => None,
        }
    }
}
