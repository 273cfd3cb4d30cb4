//! The one card that is put to the kernel, and where.

use super::Choice;
use crate::certificate::{Certificate, Format, suitable_placements};
use crate::grid::{Cell, Placement};
use crate::kernel::{Child, Exhibit, PlacedCard, Question, Rejection, Verdict};

pub(super) struct CheckedCard<'a> {
    pub certificate: &'a Certificate,
    pub number: usize,
    /// What it says, where it was checked.
    pub placed: PlacedCard,
    pub fit: Fit,
}

/// Where a card was checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    WhereItLies,
    Moved(Placement),
    /// No placement suits the stones, so the rejection is of the card where it lies.
    Nowhere,
}

/// Whether the stones or the edge are at fault, rather than a bound.
pub(super) fn misfits(answer: &Result<Verdict, Rejection>) -> bool {
    matches!(
        answer,
        Err(Rejection::MissingStones(_) | Rejection::BlockedEnvelope(_) | Rejection::OffBoard(_))
    )
}

impl<'a> CheckedCard<'a> {
    pub fn check(
        certificate: &'a Certificate,
        question: &Question,
        choice: Choice,
    ) -> (Self, Result<Verdict, Rejection>) {
        let number = choice.card.unwrap_or(certificate.root_number());
        let lying =
            choice.card.and_then(|number| certificate.exhibit_card(number)).unwrap_or(certificate.exhibit());
        let check = |exhibit: Exhibit, fit: Fit| {
            let exhibit = certificate.on_board(exhibit, question);
            let is_placed = certificate.game().both_build()
                && question.position.board().is_some()
                && !question.pins_cards();
            let fit = if is_placed { Fit::Moved(exhibit.card.placement) } else { fit };
            let answer = question.by_cards(certificate.deck(), &[exhibit]);
            let placed = answer
                .as_ref()
                .map_or_else(|_| exhibit.placed(certificate.deck()), |verdict| verdict.cards()[0].clone());
            (Self { certificate, number, placed, fit }, answer)
        };
        let by_comment = choice.card.is_none() && certificate.is_placed_by_comment();
        let (card, answer) =
            check(lying, if by_comment { Fit::Moved(lying.card.placement) } else { Fit::WhereItLies });
        let is_outrun = matches!(answer, Err(Rejection::BreakerBuildsFirst(_)));
        if !choice.any_placement || !(misfits(&answer) || is_outrun) {
            return (card, answer);
        }
        let statement = lying.declared.unwrap_or(certificate.deck().statement(lying.card.node));
        let mut moved = suitable_placements(statement, question)
            .map(|placement| Exhibit { card: Child { placement, ..lying.card }, ..lying });
        // If Breaker outruns the card everywhere, the first place serves to show that.
        let first = moved.next();
        match first.into_iter().chain(moved).find(|&exhibit| certificate.fits(exhibit, question)).or(first) {
            Some(exhibit) => check(exhibit, Fit::Moved(exhibit.card.placement)),
            None => (Self { fit: Fit::Nowhere, ..card }, answer),
        }
    }

    /// Whether this is the file's last card, as the file places it.
    pub fn is_conclusion(&self) -> bool {
        self.placed.source == self.certificate.root()
    }

    pub fn line(&self) -> Option<u32> {
        self.certificate.numbered()[self.number].line
    }

    /// Whether this is the paper's 35-move file, however it was saved, without our two further rows.
    pub fn lacks_opening(&self) -> bool {
        self.certificate.format() == Format::Prior35
            && (self.number, self.certificate.numbered().len()) == (615, 616)
            && (self.placed.height, self.placed.envelope.len()) == (34, 686)
            && self.placed.requirement == [Cell::new(1, 0)]
    }
}
