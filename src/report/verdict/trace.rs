//! Where the cells come from that a card still requires.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Fit, Report};
use crate::certificate::{CardName, Certificate};
use crate::grid::Cell;
use crate::kernel::{Child, NodeId, Rejection};

/// The most cells that are traced, and that are put in words,
const TRACED_CELLS: usize = 256;
const WORDED_CELLS: usize = 12;
/// and the most cards of a trace that the words name.
const WORDED_STEPS: usize = 24;

/// A required cell that Maker does not own.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RequiredCell {
    /// The cell.
    pub cell: Cell,
    /// The cards that hand it up, from the one that was checked down to the one where it starts.
    pub trace: Vec<TraceStep>,
    /// Why that one requires it: as a `base`, because the `envelopes` of its children share it, or as `declared`.
    pub cause: &'static str,
}

/// A card that requires a cell.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TraceStep {
    /// Its name.
    #[serde(flatten)]
    pub name: CardName,
    /// Which of its children requires the cell, from 1. The last card of a trace has none.
    pub child: Option<usize>,
    /// The card's line. A base that the format leaves out has none.
    pub line: Option<u32>,
    /// In the `cards` format, the column of that child.
    pub column: Option<usize>,
}

struct Tracer<'a> {
    certificate: &'a Certificate,
    names: Vec<CardName>,
    /// [`Certificate::child_columns`] of the lines that have been met.
    columns: FxHashMap<usize, Vec<Vec<usize>>>,
}

impl Report<'_> {
    pub(super) fn required_cells(&self) -> Vec<RequiredCell> {
        let card = self.card.as_ref().filter(|card| card.fit != Fit::Nowhere);
        let (Some(card), Err(Rejection::MissingStones(cells))) = (card, &self.answer) else {
            return Vec::new();
        };
        let certificate = card.certificate;
        let mut tracer = Tracer { certificate, names: certificate.names(), columns: FxHashMap::default() };
        cells.iter().take(TRACED_CELLS).map(|&cell| tracer.trace(card.placed.source, cell)).collect()
    }
}

impl Tracer<'_> {
    fn trace(&mut self, mut card: Child, cell: Cell) -> RequiredCell {
        let (deck, mut trace) = (self.certificate.deck(), Vec::new());
        let requires = |card: Child| {
            deck.statement(card.node).requirement.contains(card.placement.inverse().apply(cell))
        };
        loop {
            let placed = |child: &Child| Child { placement: card.placement.after(child.placement), ..*child };
            let children = deck.children(card.node);
            let source = children.iter().map(placed).enumerate().find(|&(_, child)| requires(child));
            trace.push(self.step(card.node, source.map(|(index, _)| index)));
            let cause = match source {
                Some((_, child)) => {
                    card = child;
                    continue;
                }
                None if !requires(card) => "declared",
                None if children.is_empty() => "base",
                None => "envelopes",
            };
            return RequiredCell { cell, trace, cause };
        }
    }

    fn step(&mut self, node: NodeId, index: Option<usize>) -> TraceStep {
        let name = self.names[node as usize];
        let columns =
            self.columns.entry(name.card).or_insert_with(|| self.certificate.child_columns(name.card));
        let column = index.and_then(|index| columns.get(name.inline.unwrap_or(0))?.get(index).copied());
        let line = self.certificate.numbered()[name.card].line;
        TraceStep { name, child: index.map(|index| index + 1), line, column }
    }
}

impl TraceStep {
    /// `708 (line 703, column 17)`.
    fn words(&self) -> String {
        let column = self.column.map(|column| format!(", column {column}")).unwrap_or_default();
        self.line.map_or(self.name.to_string(), |line| format!("{} (line {line}{column})", self.name))
    }
}

/// A few lines for each cell, if there are any.
pub(super) fn words(cells: &[RequiredCell]) -> Option<String> {
    let paragraph = |RequiredCell { cell, trace, cause }: &RequiredCell| {
        let (last, earlier) = trace.split_last()?;
        let cause = match *cause {
            "base" => "which is a base",
            "declared" => "which the file declares to require it",
            _ => "where it is in the envelope of every child",
        };
        let mut text = String::new();
        if let Some((first, between)) = earlier.split_first() {
            text += &format!("comes from child {} of card {}.\n  ", first.child?, first.words());
            let mut cards: Vec<String> = between.iter().take(WORDED_STEPS).map(TraceStep::words).collect();
            cards.extend((between.len() > WORDED_STEPS).then(|| "…".to_owned()));
            text.extend((!cards.is_empty()).then(|| format!("It is handed up by {}.\n  ", cards.join(", "))));
            text += "It ";
        }
        Some(format!("{cell} {text}starts in card {}, {cause}.\n", last.words()))
    };
    let more = (cells.len() > WORDED_CELLS).then(|| "--json traces more of the cells.\n".to_owned());
    let text: String =
        cells.iter().take(WORDED_CELLS).filter_map(paragraph).chain(more).chain(in_common(cells)).collect();
    (!text.is_empty()).then_some(text)
}

/// The cards that all traces pass through, among which one damaged line must be.
fn in_common(cells: &[RequiredCell]) -> Option<String> {
    let (first, others) = cells.split_first().filter(|(_, others)| !others.is_empty())?;
    let is_shared =
        |card: &usize| others.iter().all(|other| other.trace.iter().any(|step| step.name.card == *card));
    let mut cards: Vec<usize> = first.trace.iter().take(WORDED_STEPS).map(|step| step.name.card).collect();
    cards.dedup();
    let cards: Vec<String> = cards.into_iter().filter(is_shared).map(|card| card.to_string()).collect();
    Some(format!("The cards that every trace passes through: {}.\n", cards.join(", ")))
}
