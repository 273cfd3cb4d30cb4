//! The kernel's answer to a claim, and that answer as JSON. Nothing here decides anything itself.

mod card;
mod explanation;
mod summary;

use std::borrow::Cow;

use serde_json::{Value, json};

use card::{CheckedCard, Fit};

use super::text::{cell_list, counted, title};
use crate::catalog;
use crate::certificate::{Certificate, Format, Pairing, Strategy};
use crate::grid::Cell;
use crate::kernel::Claim;

/// A file, a claim, and whether the one proves the other.
pub(crate) struct Verdict<'a> {
    claim: &'a Claim,
    finding: Finding<'a>,
    /// The hash that the user asked for, if the file has another.
    pub other_hash: Option<&'a str>,
}

enum Finding<'a> {
    Card(CheckedCard<'a>),
    /// With a copy of the shape that escapes it, if there is one.
    Pairing(&'a Pairing, Option<Vec<Cell>>),
}

/// Why a well-formed file is rejected.
pub(crate) struct Fault {
    pub code: &'static str,
    pub message: String,
    pub line: Option<u32>,
}

impl<'a> Verdict<'a> {
    /// The verdict on a file's conclusion.
    pub fn new(strategy: &'a Strategy, claim: &'a Claim) -> Self {
        let finding = match strategy {
            Strategy::Maker(certificate) => Finding::Card(CheckedCard {
                certificate,
                number: certificate.root_number(),
                statement: Cow::Borrowed(certificate.conclusion()),
                fit: Fit::WhereItLies,
                rejection: certificate.verify(claim).err(),
            }),
            Strategy::Breaker(pairing) => Finding::Pairing(pairing, pairing.verify().err()),
        };
        Self { claim, finding, other_hash: None }
    }

    /// The verdict on a numbered card where it lies, if there is such a card.
    pub fn on_card(certificate: &'a Certificate, number: usize, claim: &'a Claim) -> Option<Self> {
        let statement = Cow::Borrowed(certificate.card(number)?);
        let rejection = certificate.verify_card(number, claim)?.err();
        let card = CheckedCard { certificate, number, statement, fit: Fit::WhereItLies, rejection };
        Some(Self { claim, finding: Finding::Card(card), other_hash: None })
    }

    fn has_stones(&self) -> bool {
        self.claim.has_stones()
    }

    /// `None` exactly when the claim is proved.
    pub fn fault(&self) -> Option<Fault> {
        let fault = match &self.finding {
            Finding::Card(card) => card.fault(self.claim),
            Finding::Pairing(pairing, escape) => self.pairing_fault(pairing, escape.as_deref()),
        };
        fault.or_else(|| {
            let message = format!("the file's SHA-256 is not {}", self.other_hash?);
            Some(Fault { code: "wrong-hash", message, line: None })
        })
    }

    fn pairing_fault(&self, pairing: &Pairing, escape: Option<&[Cell]>) -> Option<Fault> {
        let shape = title(pairing.shape());
        let (code, message) = match (escape, self.claim.max_moves) {
            (Some(copy), _) => {
                let cells = cell_list(copy.iter().copied());
                ("shape-escapes", format!("the copy of {shape} at {cells} contains no whole domino"))
            }
            _ if self.has_stones() => (
                "not-cards",
                "a pairing speaks of the empty board, and the claim is about a position".to_owned(),
            ),
            (None, Some(moves)) => {
                let moves = counted(moves as usize, "move");
                (
                    "breaker-wins",
                    format!("Breaker wins by this pairing, so Maker cannot build {shape} in {moves}"),
                )
            }
            (None, None) => return None,
        };
        Some(Fault { code, message, line: None })
    }

    /// The value of the JSON key `verdict`.
    fn word(&self) -> &'static str {
        match self.fault() {
            Some(_) => "rejected",
            None if self.has_stones() => "holds",
            None => "verified",
        }
    }

    /// Whom the file shows to win, be it in more moves or on a larger board than was asked for.
    pub fn winner(&self) -> Option<&'static str> {
        match &self.finding {
            Finding::Card(card) => (!card.misfits()).then_some("maker"),
            Finding::Pairing(_, escape) => (escape.is_none() && !self.has_stones()).then_some("breaker"),
        }
    }

    pub fn json(&self, file: &str, sha256: &str) -> Value {
        let (format, shape, figures) = match &self.finding {
            Finding::Card(card) => (card.certificate.format(), card.certificate.shape(), card.json()),
            Finding::Pairing(pairing, escape) => {
                let figures = json!({"period": pairing.period(), "dominoes": pairing.dominoes().len(), "escape": escape});
                (Format::Pairing, pairing.shape(), figures)
            }
        };
        let mut object = json!({
            "file": file,
            "verdict": self.word(),
            "winner": self.winner(),
            "shape": shape.to_string(),
            "format": format,
            "sha256": sha256,
            "published": catalog::published(sha256).map(|file| &file.name),
        });
        for (key, value) in figures.as_object().into_iter().flatten() {
            object[key] = value.clone();
        }
        if let Some(game) = self.refutation() {
            object["refutation"] = explanation::json(&game);
        }
        if let Some(Fault { code, message, line }) = self.fault() {
            object["error"] =
                json!({"code": code, "message": message, "line": line, "column": line.map(|_| 1)});
        }
        object
    }

    /// Moves a card that does not suit the stones to where it does, if it can.
    pub fn in_any_placement(mut self) -> Self {
        if let Finding::Card(card) = &mut self.finding
            && card.rejection.is_some()
        {
            card.refit(self.claim);
        }
        self
    }
}
