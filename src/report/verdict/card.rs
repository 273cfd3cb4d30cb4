//! A card beside a claim: where it was checked, and what is wrong if anything is.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::Fault;
use crate::certificate::{Certificate, Format};
use crate::grid::{Cell, Placement, Symmetry};
use crate::kernel::{Claim, Rejection, Statement};
use crate::report::text::{cell_list, counted};

/// A card that the kernel has compared with the claim.
pub(super) struct CheckedCard<'a> {
    pub certificate: &'a Certificate,
    pub number: usize,
    /// What it says, where it was checked.
    pub statement: Cow<'a, Statement>,
    pub fit: Fit,
    pub rejection: Option<Rejection>,
}

/// Where a card was checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    WhereItLies,
    Moved(Placement),
    /// No placement suits the stones, so the rejection is of the card where it lies.
    Nowhere,
}

impl CheckedCard<'_> {
    /// Whether the stones are at fault, rather than a bound.
    pub fn misfits(&self) -> bool {
        matches!(self.rejection, Some(Rejection::MissingStones(_) | Rejection::BlockedEnvelope(_)))
    }

    /// Whether this is the file's last card, as the file places it.
    pub fn is_conclusion(&self) -> bool {
        self.number == self.certificate.root_number() && *self.statement == *self.certificate.conclusion()
    }

    fn line(&self) -> Option<u32> {
        self.certificate.numbered()[self.number].line
    }

    /// Whether this is the paper's 35-move file, however it was saved, without our two further rows.
    pub fn lacks_opening(&self) -> bool {
        self.certificate.format() == Format::Prior35
            && (self.number, self.certificate.numbered().len()) == (615, 616)
            && (self.statement.height, self.statement.envelope.len()) == (34, 686)
            && self.rejection == Some(Rejection::MissingStones(vec![Cell::new(1, 0)]))
    }

    /// Looks for a placement that proves the claim, or failing that one that suits the stones.
    pub fn refit(&mut self, claim: &Claim) {
        let written = self.certificate.card(self.number).expect("the card was checked");
        // A required cell must land on a stone. A card with none can start just past Breaker's stones.
        let anchors: Vec<(Cell, Cell)> = match written.requirement.iter().next() {
            Some(required) => claim.maker_stones.iter().map(|&stone| (required, stone)).collect(),
            None => {
                let (frame, stones) = (written.envelope.frame(), &claim.breaker_stones);
                stones
                    .iter()
                    .map(|stone| (frame.min, Cell::new(stone.x + 1, stone.y)))
                    .chain([(frame.min, frame.min)])
                    .collect()
            }
        };
        if self.misfits() {
            self.fit = Fit::Nowhere;
        }
        let placements = anchors
            .iter()
            .flat_map(|&(from, to)| Symmetry::ALL.map(|symmetry| Placement::carrying(symmetry, from, to)));
        for placement in placements {
            let Some(moved) = self.moved(written, placement, claim) else { continue };
            if moved.rejection.is_none() || (self.misfits() && !moved.misfits()) {
                *self = moved;
            }
            if self.rejection.is_none() {
                break;
            }
        }
    }

    /// `None` if the placement carries the card past the limit on coordinates.
    fn moved(&self, written: &Statement, placement: Placement, claim: &Claim) -> Option<Self> {
        let node = self.certificate.numbered()[self.number].node;
        let card = self.certificate.deck().nodes()[node as usize].card.placed(placement).ok()?;
        // A file may declare less than its card proves. The report gives what it declares.
        let statement = Statement {
            requirement: written.requirement.placed(placement)?,
            envelope: written.envelope.placed(placement)?,
            pivot: placement.apply(written.pivot),
            height: written.height,
        };
        let rejection = claim.follows_from(&statement).and_then(|()| claim.proved_by(&card)).err();
        Some(Self { statement: Cow::Owned(statement), fit: Fit::Moved(placement), rejection, ..*self })
    }

    pub fn fault(&self, claim: &Claim) -> Option<Fault> {
        let card = format!("card {}", self.number);
        let list = |cells: &[Cell]| cell_list(cells.iter().copied());
        let (code, message) = match self.rejection.as_ref()? {
            _ if self.fit == Fit::Nowhere => {
                ("no-placement", format!("no placement of {card} fits the position"))
            }
            Rejection::MissingStones(cells) if self.lacks_opening() => {
                let cause = "because the paper gives the opening of this strategy in prose, not in the file";
                ("missing-stones", format!("{card} still requires Maker to own {}, {cause}", list(cells)))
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

    pub fn json(&self) -> Value {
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
