//! Cards. The field of a [`Card`] is private, so only the rules in this file can make one.

use super::Game;
use super::cells::{Bounds, Cell, CellSet, OutOfRange, Overlay, Placement, overlay};

pub(crate) const MAX_HEIGHT: u32 = 10_000;

/// What a card says: with Maker to move, if Maker owns the requirement and Breaker owns nothing in
/// the envelope, then Maker has won, or wins within `height` more claims in the envelope.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The cells that Maker must own.
    pub requirement: CellSet,
    /// The cells that Breaker must not own.
    pub envelope: CellSet,
    /// The most claims that Maker needs.
    pub height: u32,
    /// Maker's next claim.
    pub pivot: Cell,
}

/// A true statement. Its two sets share one frame, the box of the envelope.
#[derive(Clone, Debug)]
pub(crate) struct Card(Statement);

/// Why a rule made no card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleError {
    NoSuchBase,
    NoSuchChild,
    NoChildren,
    OutOfRange(OutOfRange),
    TooHigh,
    OutOfMemory,
    TooMuchWork,
}

impl Card {
    /// With all of a shape but one cell, Maker wins by claiming that cell.
    pub fn base(game: &Game, index: usize) -> Result<Self, RuleError> {
        let (shape, pivot) = game.bases().nth(index).ok_or(RuleError::NoSuchBase)?;
        let mut envelope = CellSet::empty_in(shape.bounds()).map_err(RuleError::OutOfRange)?;
        shape.cells().iter().for_each(|&cell| envelope.set(cell, true));
        let mut requirement = envelope.clone();
        requirement.set(pivot, false);
        Ok(Self(Statement { requirement, envelope, height: 1, pivot }))
    }

    /// The rules of the game are the same after a symmetry and a shift.
    pub fn placed(&self, placement: Placement) -> Result<Self, RuleError> {
        let Statement { requirement, envelope, height, pivot } = &self.0;
        let pair = [([requirement, envelope], placement)].into_iter();
        let [requirement, envelope] =
            overlay(None, pair, |placed| placed.unions).map_err(RuleError::OutOfRange)?;
        Ok(Self(Statement { requirement, envelope, height: *height, pivot: placement.apply(*pivot) }))
    }

    /// A card stays true if Breaker must keep out of more cells: its guards.
    pub fn guarded(&self, guards: impl Iterator<Item = Cell> + Clone) -> Result<Self, RuleError> {
        let frame = guards.clone().map(Bounds::at).fold(self.0.envelope.frame(), Bounds::join);
        let mut requirement = CellSet::empty_in(frame).map_err(RuleError::OutOfRange)?;
        let mut envelope = requirement.clone();
        self.0.requirement.iter().for_each(|cell| requirement.set(cell, true));
        self.0.envelope.iter().chain(guards).for_each(|cell| envelope.set(cell, true));
        Ok(Self(Statement { requirement, envelope, ..self.0 }))
    }

    /// A = (⋃Aᵢ ∪ ⋂Tᵢ) − {p}, T = {p} ∪ ⋃Tᵢ, h = 1 + max hᵢ. After claiming the pivot Maker owns
    /// every Aᵢ and all of ⋂Tᵢ, so any reply misses some child's envelope, and that child applies.
    #[inline]
    pub fn combine<'a>(
        pivot: Cell,
        children: impl Iterator<Item = (&'a Self, Placement)> + Clone,
    ) -> Result<Self, RuleError> {
        let rule =
            |Overlay { unions: [requirements, envelopes], intersections: [_, common], cell: pivot }| {
                let requirement = (requirements | common) & !pivot;
                let envelope = envelopes | pivot;
                [requirement, envelope]
            };
        let height =
            1 + children.clone().map(|(child, _)| child.0.height).max().ok_or(RuleError::NoChildren)?;
        if height > MAX_HEIGHT {
            return Err(RuleError::TooHigh);
        }
        let pairs = children.map(|(child, placement)| ([&child.0.requirement, &child.0.envelope], placement));
        let [requirement, envelope] = overlay(Some(pivot), pairs, rule).map_err(RuleError::OutOfRange)?;
        Ok(Self(Statement { requirement, envelope, height, pivot }))
    }

    pub fn statement(&self) -> &Statement {
        &self.0
    }
}
