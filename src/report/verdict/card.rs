//! The one card that is put to the kernel, and where.

use super::Choice;
use crate::certificate::{CardName, Certificate, Format, RootChoice};
use crate::grid::{Cell, Placement};
use crate::kernel::{PlacedCard, Question, Rejection, Verdict};

pub(super) struct CheckedCard<'a> {
    pub certificate: &'a Certificate,
    pub name: CardName,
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
    pub fn new(
        certificate: &'a Certificate,
        question: &Question,
        choice: Choice,
        answer: &Result<Verdict, Rejection>,
    ) -> Self {
        let placed = match answer {
            Ok(verdict) => verdict.cards()[0].clone(),
            Err(_) => certificate.on_board(certificate.exhibit(), question).placed(certificate.deck()),
        };
        let is_raced =
            certificate.game().both_build() && question.position.board().is_some() && !question.pins_cards();
        let fit = match certificate.root_choice() {
            _ if choice.any_placement && misfits(answer) => Fit::Nowhere,
            RootChoice::Last | RootChoice::Named if !is_raced => Fit::WhereItLies,
            _ => Fit::Moved(placed.source.placement),
        };
        Self { certificate, name: certificate.root_name(), placed, fit }
    }

    /// Whether this is the file's last card, as the file places it.
    pub fn is_conclusion(&self) -> bool {
        self.placed.source == self.certificate.root()
            && matches!(self.certificate.root_choice(), RootChoice::Last | RootChoice::Comment)
    }

    pub fn line(&self) -> Option<u32> {
        self.certificate.numbered()[self.name.card].line
    }

    /// Whether this is the paper's 35-move file, however it was saved, without our two further rows.
    pub fn lacks_opening(&self) -> bool {
        self.certificate.format() == Format::Prior35
            && (self.name.card, self.certificate.numbered().len()) == (615, 616)
            && (self.placed.height, self.placed.envelope.len()) == (34, 686)
            && self.placed.requirement == [Cell::new(1, 0)]
    }
}
