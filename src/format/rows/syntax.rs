//! Placements and combinations as a file lists them, and their evaluation from the bases up.

use std::sync::Arc;

use super::row::Row;
use crate::certificate::{Certificate, Format, NumberedCard, offset_in};
use crate::format::cards::{placement, read};
use crate::format::diagnostics::causes;
use crate::format::diagnostics::limits::{self, Evaluator, MAX_COMBINATIONS, MAX_REFERENCES, Memory};
use crate::format::{Error, text};
use crate::grid::{Cell, Placement, Shape, Symmetry};
use crate::kernel::Game;
use crate::kernel::{Child, Deck, Guard, NodeId};

/// A parsed `cards` file: its placements and combinations, not yet evaluated.
#[derive(Clone, Debug)]
pub struct Syntax {
    format: Format,
    game: Game,
    source: Arc<String>,
    /// Inner ones first.
    combinations: Vec<Combination>,
    children: Vec<Child>,
    guards: Vec<Guard>,
    cards: Vec<NumberedCard>,
    references: usize,
}

#[derive(Clone, Copy, Debug)]
struct Combination {
    pivot: Cell,
    child_count: u32,
    guard_count: u32,
}

impl Syntax {
    /// Parses the text of a `cards` file.
    pub fn parse(text: &str, shape: &Shape) -> Result<Self, Error> {
        limits::check_size(text.len())?;
        let source = Arc::new(text::decode(text.as_bytes()));
        read::parse(&source, &Game::weak(shape))
            .map_err(|error| causes::explain(error, &source, Format::Cards))
    }

    /// Computes every card's requirement, envelope and height.
    pub fn evaluate(&self) -> Result<Certificate, Error> {
        self.clone().into_certificate().map_err(|error| error.read_as(self.format))
    }

    pub(crate) fn into_certificate(self) -> Result<Certificate, Error> {
        self.evaluate_placing(|_, _, _| Ok(()))
    }

    /// Evaluates. In `route25`, `place` finishes each combination's children once the cards
    /// before it are known. It is also given their index among all children.
    pub(crate) fn evaluate_placing(
        self,
        place: impl FnMut(&Deck, usize, &mut [Child]) -> Result<(), Error>,
    ) -> Result<Certificate, Error> {
        let deck = self.deck(place)?;
        let Self { format, source, cards, references, .. } = self;
        // A placement counts only after the last row, so rows that are appended end it.
        let last_row = cards[cards.len() - 1].text(&source);
        let placed = placement::find(&source[offset_in(&source, last_row) + last_row.len()..]);
        let certificate = Certificate::new(format, deck, cards, references, source);
        Ok(match placed {
            Some((card, placement)) if format == Format::Cards => certificate.placing(card, placement),
            _ => certificate,
        })
    }

    fn deck(
        &self,
        mut place: impl FnMut(&Deck, usize, &mut [Child]) -> Result<(), Error>,
    ) -> Result<Deck, Error> {
        let bases = self.game.base_count();
        let lists =
            size_of_val(&*self.combinations) + size_of_val(&*self.children) + size_of_val(&*self.cards);
        let memory = Memory(self.source.len() + lists + 2 * size_of_val(&*self.guards));
        let mut evaluator =
            Evaluator::new(&self.game, bases + self.combinations.len(), self.children.len(), memory)?;
        for (index, (_, missing)) in self.game.bases().enumerate() {
            // In the two older formats every pivot is the origin, also that of a base.
            let pivot = if self.format == Format::Cards { missing } else { Cell::default() };
            let placement = Placement::carrying(Symmetry::default(), missing, pivot);
            evaluator.add_base(index, placement).map_err(|error| limits::rule_error(error, index))?;
        }
        let (mut start, mut placed, mut later_guards) = (0, Vec::new(), &self.guards[..]);
        for (node, &Combination { pivot, child_count, guard_count }) in
            (bases as NodeId..).zip(&self.combinations)
        {
            let mut children = &self.children[start..][..child_count as usize];
            if self.format == Format::Route25 {
                children.clone_into(&mut placed);
                place(&evaluator.deck, start, &mut placed)?;
                children = &placed;
            }
            let guards = later_guards.split_off(..guard_count as usize).expect("each has been read");
            evaluator.add_combination(pivot, children, guards).map_err(|error| {
                let card = self.cards.partition_point(|card| card.node < node);
                limits::rule_error(error, card).at(&self.source, self.cards[card].text(&self.source))
            })?;
            start += child_count as usize;
        }
        evaluator.finish(self.cards.len() - 1)
    }
}

/// Collects a file's combinations as its reader meets them, within the limits on their counts.
pub(crate) struct Builder {
    syntax: Syntax,
    /// The children of the combinations that are still open, outermost first.
    pending: Vec<Child>,
    /// Their guards, by their places in that list.
    pending_guards: Vec<Guard>,
}

impl Builder {
    /// Reads each line that is not blank or a comment with `read`, which closes one combination last.
    #[inline]
    pub fn read_rows(
        format: Format,
        source: &Arc<String>,
        game: &Game,
        mut read: impl FnMut(&mut Self, Row<'_>) -> Result<(), Error>,
    ) -> Result<Syntax, Error> {
        // The usual densities. Room that is never written costs no memory, and is given back.
        let (combinations, children) = (source.len() / 20, source.len() / 7);
        let syntax = Syntax {
            format,
            game: game.clone(),
            source: source.clone(),
            combinations: Vec::with_capacity(combinations),
            children: Vec::with_capacity(children),
            guards: Vec::new(),
            cards: (0..game.base_count() as NodeId).map(NumberedCard::implicit).collect(),
            references: 0,
        };
        let mut builder = Self { syntax, pending: Vec::new(), pending_guards: Vec::new() };
        for line in text::lines(source) {
            let row = Row { text: source, line, card: builder.syntax.cards.len() };
            read(&mut builder, row)?;
            let node = builder.pending.pop().expect("a row is one combination").node;
            builder.syntax.cards.push(NumberedCard::defined(node, line.number, source, line.text));
        }
        let mut syntax = builder.syntax;
        if syntax.combinations.is_empty() {
            return Err(causes::empty_file(source));
        }
        syntax.combinations.shrink_to_fit();
        syntax.children.shrink_to_fit();
        syntax.cards.shrink_to_fit();
        Ok(syntax)
    }

    /// Marks where the children of a combination start, for [`close`](Self::close).
    #[inline]
    pub fn position(&self) -> usize {
        self.pending.len()
    }

    /// Adds a child that names a card. The text from `from` up to `to` is blamed for any error.
    #[inline(always)]
    pub fn refer(
        &mut self,
        card: usize,
        placement: Placement,
        row: &Row<'_>,
        [from, to]: [&[u8]; 2],
    ) -> Result<(), Error> {
        let Some(&NumberedCard { node, .. }) = self.syntax.cards.get(card) else {
            return Err(row.bad_reference(card, row.between(from, to)));
        };
        if self.syntax.references == MAX_REFERENCES {
            return Err(limits::too_many_references("references").at(row.text, row.between(from, to)));
        }
        self.syntax.references += 1;
        self.pending.push(Child { node, placement });
        Ok(())
    }

    /// Gives the last child a guard.
    pub fn guard(&mut self, cell: Cell, row: &Row<'_>) -> Result<(), Error> {
        if self.syntax.guards.len() + self.pending_guards.len() == MAX_REFERENCES {
            return Err(limits::too_many_references("guards").at(row.text, row.line.text));
        }
        self.pending_guards.push(Guard { child: self.pending.len() as u32 - 1, cell });
        Ok(())
    }

    /// Combines the children since `position`, of which there must be some, into one child.
    #[inline]
    pub fn close(&mut self, pivot: Cell, position: usize, row: &Row<'_>) -> Result<(), Error> {
        let Syntax { game, combinations, children, guards, .. } = &mut self.syntax;
        if combinations.len() == MAX_COMBINATIONS {
            return Err(limits::too_many_combinations().at(row.text, row.line.text));
        }
        let node = (game.base_count() + combinations.len()) as NodeId;
        let mut guard_count = 0;
        if !self.pending_guards.is_empty() {
            let first = self.pending_guards.partition_point(|guard| (guard.child as usize) < position);
            let own = self.pending_guards.drain(first..);
            guard_count = own.len() as u32;
            guards.extend(own.map(|guard| Guard { child: guard.child - position as u32, ..guard }));
        }
        combinations.push(Combination {
            pivot,
            child_count: (self.pending.len() - position) as u32,
            guard_count,
        });
        children.extend_from_slice(&self.pending[position..]);
        self.pending.truncate(position);
        self.pending.push(Child { node, placement: Placement::IDENTITY });
        Ok(())
    }
}
