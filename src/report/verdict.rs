//! The kernel's answer to a claim, and that answer as JSON. Nothing here decides anything itself.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::text::{cell_list, counted};
use crate::catalog;
use crate::format::{Certificate, Format, Pairing, Strategy};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::{Claim, Rejection, Statement};

/// A file, a claim, and whether the one proves the other.
pub(crate) struct Verdict<'a> {
    pub claim: &'a Claim,
    pub finding: Finding<'a>,
    /// The hash that the user asked for, if the file has another.
    pub other_hash: Option<&'a str>,
}

pub(crate) enum Finding<'a> {
    Card(CheckedCard<'a>),
    /// With a copy of the shape that escapes it, if there is one.
    Pairing(&'a Pairing, Option<Vec<Cell>>),
}

/// A card that the kernel has compared with the claim.
pub(crate) struct CheckedCard<'a> {
    pub certificate: &'a Certificate,
    pub number: usize,
    /// What it says, where it was checked.
    pub statement: Cow<'a, Statement>,
    pub fit: Fit,
    pub rejection: Option<Rejection>,
}

/// Where a card was checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    WhereItLies,
    Moved(Placement),
    /// No placement suits the stones, so the rejection is of the card where it lies.
    Nowhere,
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

    pub fn has_stones(&self) -> bool {
        !self.claim.maker_stones.is_empty() || !self.claim.breaker_stones.is_empty()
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
        let shape = pairing.shape();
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
    pub fn word(&self) -> &'static str {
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

impl CheckedCard<'_> {
    /// Whether the stones are at fault, rather than a bound.
    pub fn misfits(&self) -> bool {
        matches!(self.rejection, Some(Rejection::MissingStones(_) | Rejection::BlockedEnvelope(_)))
    }

    pub fn line(&self) -> Option<u32> {
        self.certificate.numbered()[self.number].line
    }

    fn refit(&mut self, claim: &Claim) {
        let node = self.certificate.numbered()[self.number].node;
        let card = &self.certificate.deck().nodes()[node as usize].card;
        let Statement { requirement, envelope, .. } = card.statement();
        // A required cell must land on a stone. A card with none can start just past Breaker's stones.
        let mut anchors: Vec<(Cell, Cell)> = Vec::new();
        if let Some(required) = requirement.iter().next() {
            anchors.extend(claim.maker_stones.iter().map(|&stone| (required, stone)));
        } else {
            let corner = envelope.frame().min;
            anchors
                .extend(claim.breaker_stones.iter().map(|stone| (corner, Cell::new(stone.x + 1, stone.y))));
        }
        if self.misfits() {
            self.fit = Fit::Nowhere;
        }
        for (from, to) in anchors {
            for placement in Symmetry::ALL.map(|symmetry| Placement::carrying(symmetry, from, to)) {
                let Ok(placed) = card.placed(placement) else { continue };
                let rejection = claim.proved_by(&placed).err();
                let statement = Cow::Owned(placed.statement().clone());
                let moved = Self { statement, fit: Fit::Moved(placement), rejection, ..*self };
                if moved.rejection.is_none() {
                    return *self = moved;
                } else if self.misfits() && !moved.misfits() {
                    *self = moved;
                }
            }
        }
    }

    fn fault(&self, claim: &Claim) -> Option<Fault> {
        let card = format!("card {}", self.number);
        let list = |cells: &[Cell]| cell_list(cells.iter().copied());
        let (code, message) = match self.rejection.as_ref()? {
            _ if self.fit == Fit::Nowhere => {
                ("no-placement", format!("no placement of {card} fits the position"))
            }
            Rejection::MissingStones(cells) if claim.maker_stones.is_empty() => {
                ("missing-stones", format!("{card} still requires Maker to own {}", list(cells)))
            }
            Rejection::MissingStones(cells) => {
                ("missing-stones", format!("{card} requires {}, which Maker does not own", list(cells)))
            }
            Rejection::BlockedEnvelope(cells) => {
                ("blocked-envelope", format!("Breaker owns {} in the envelope of {card}", list(cells)))
            }
            Rejection::TooManyMoves(height) => {
                let (moves, allowed) = (counted(*height as usize, "move"), claim.max_moves.unwrap_or(0));
                ("too-many-moves", format!("{card} needs up to {moves}, and the claim allows {allowed}"))
            }
            Rejection::BoardTooSmall(size) => {
                let board = claim.board.unwrap_or(*size);
                ("board-too-small", format!("the envelope of {card} spans {size}, and the board is {board}"))
            }
        };
        Some(Fault { code, message, line: self.line() })
    }

    fn json(&self) -> Value {
        let figures = self.certificate.figures();
        let mut object = json!({
            "cards": figures.cards,
            "combinations": figures.combinations,
            "references": figures.references,
            "reply_classes": figures.reply_classes,
            "card": self.number,
            "height": self.statement.height,
            "envelope_cells": self.statement.envelope.len(),
            "board": self.statement.envelope.frame().size(),
            "requirement": self.statement.requirement,
        });
        if let Fit::Moved(Placement { symmetry, shift }) = self.fit {
            object["placement"] = json!({"symmetry": symmetry.number(), "shift": shift});
        }
        object
    }
}
