//! The rules by which `cards-txt-v1` tests a declaration.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::parse::{File, HUGE, Hint};
use crate::certificate::Span;
use crate::format::diagnostics::limits::rule_error;
use crate::format::{Code, Error};
use crate::grid::{Cell, CellSet, OutOfRange, Placement, Shape, Symmetry};
use crate::kernel::Game;
use crate::kernel::{RuleError, Statement};

/// Why a declaration is true.
#[derive(Clone, Debug)]
pub(super) enum Reason {
    /// The requirement and the pivot hold this placed base.
    Terminal { base: usize, placement: Placement },
    /// The distinct hints that the card needs, as a range of the list of all of them.
    Hints(Range<usize>),
}

/// Checks every card in file order, and returns their reasons and the list of hints.
pub(super) fn cards(file: &File<'_>, game: &Game) -> Result<(Vec<Reason>, Vec<Hint>), Error> {
    let (mut reasons, mut hints) = (Vec::with_capacity(file.statements.len()), Vec::new());
    let mut needed = IndexSet::default();
    for (number, statement) in file.statements.iter().enumerate() {
        let card = Checked { file, number, statement };
        if !statement.envelope.contains(statement.pivot) {
            let message = format!("card {number}'s pivot {} is not in its envelope", statement.pivot);
            return Err(Error::malformed(Code::PivotOutsideEnvelope, message).at(file.text, card.source()));
        }
        if let Some(terminal) = card.terminal(game) {
            reasons.push(terminal);
            continue;
        }
        needed.clear();
        card.check_replies(&mut needed, game)?;
        reasons.push(Reason::Hints(hints.len()..hints.len() + needed.len()));
        hints.extend(&needed);
    }
    hints.shrink_to_fit();
    Ok((reasons, hints))
}

/// Checks the header, and returns the root's number and its placed statement. A root that requires
/// stones is left for the verdict to reject.
pub(super) fn root(file: &File<'_>) -> Result<(usize, Statement), Error> {
    let (header, text) = (&file.header, file.text);
    let (board, placement) = (header.board, header.root.placement);
    let root =
        hinted(file, header.root, "the header").map_err(|error| error.at(text, header.root_span.of(text)))?;
    let number = header.root.card as usize;
    let on_board =
        |cell: &Cell| (0..board.width as i32).contains(&cell.x) && (0..board.height as i32).contains(&cell.y);
    if let Some(cell) = root.envelope.iter().map(|cell| placement.apply(cell)).find(|cell| !on_board(cell)) {
        let message = format!(
            "the root, card {number}, has {cell} in its envelope, outside the header's {board} board"
        );
        return Err(Error::malformed(Code::RootOutsideBoard, message).at(text, header.root_span.of(text)));
    }
    if 2 * u64::from(root.height) > u64::from(board.width) * u64::from(board.height) {
        let message = format!(
            "the root, card {number}, has height {}, which is more than half the cells of the header's {board} board",
            root.height
        );
        return Err(Error::malformed(Code::BoardTooSmall, message).at(text, header.board_span.of(text)));
    }
    let place = |set: &CellSet| {
        set.placed(placement).ok_or_else(|| {
            rule_error(RuleError::OutOfRange(OutOfRange::Coordinate), number)
                .at(text, header.root_span.of(text))
        })
    };
    let requirement =
        if root.requirement.is_empty() { root.requirement.clone() } else { place(&root.requirement)? };
    Ok((
        number,
        Statement {
            requirement,
            envelope: place(&root.envelope)?,
            height: root.height,
            pivot: placement.apply(root.pivot),
        },
    ))
}

/// The card that a needed hint names, before its placement.
fn hinted<'a>(file: &'a File<'_>, hint: Hint, user: impl std::fmt::Display) -> Result<&'a Statement, Error> {
    let Hint { card, placement: Placement { shift, .. } } = hint;
    if [card, shift.x, shift.y].iter().any(|number| number.abs() == HUGE) {
        return Err(Error::malformed(
            Code::OverlongNumber,
            format!("{user} has a hint with a number of more than 9 digits"),
        ));
    }
    file.statements.get(card as usize).ok_or_else(|| {
        let message =
            format!("{user} names card {card}, but the file has cards 0 to {}", file.statements.len() - 1);
        Error::malformed(Code::NoSuchCard, message).help("the file may have been cut short, or lines lost")
    })
}

/// The card whose declaration is being tested.
#[derive(Clone, Copy)]
struct Checked<'a> {
    file: &'a File<'a>,
    number: usize,
    statement: &'a Statement,
}

impl Checked<'_> {
    fn source(&self) -> &str {
        self.file.numbered[self.number].text(self.file.text)
    }

    /// Whether Maker owns a cell after claiming the pivot.
    #[inline]
    fn owns(self, cell: Cell) -> bool {
        cell == self.statement.pivot || self.statement.requirement.contains(cell)
    }

    fn terminal(self, game: &Game) -> Option<Reason> {
        let Statement { requirement, pivot, .. } = self.statement;
        if requirement.len() + 1 < game.fewest_cells() {
            return None;
        }
        let copy_with = |(base, (shape, missing)): (usize, (&Shape, Cell)), cell: Cell| {
            let fits = |&symmetry: &Symmetry| {
                let placement = Placement::carrying(symmetry, missing, cell);
                // The far end of a copy is the likeliest cell to be missing.
                shape.cells().iter().rev().all(|&cell| self.owns(placement.apply(cell))).then_some(placement)
            };
            Symmetry::ALL.iter().find_map(fits).map(|placement| Reason::Terminal { base, placement })
        };
        let bases = game.bases().enumerate();
        let mut firsts = bases.clone().filter(|(_, (shape, missing))| shape.cells()[0] == *missing);
        let any_copy = firsts
            .find_map(|base| requirement.iter().chain([*pivot]).find_map(|cell| copy_with(base, cell)))?;
        // A copy through the pivot keeps the declared move. With any other, Maker has won already.
        bases.into_iter().find_map(|base| copy_with(base, *pivot)).or(Some(any_copy))
    }

    fn check_replies(self, needed: &mut IndexSet<Hint, FxBuildHasher>, game: &Game) -> Result<(), Error> {
        let Self { file, number, statement } = self;
        let hints = &file.hints[number];
        let (Some(outside), span) = hints.outside else {
            let message = format!(
                "card {number} holds no copy of {game}, and has no hint for the replies outside its envelope"
            );
            return Err(Error::malformed(Code::MissingHint, message)
                .at(file.text, hints.outside.1.of(file.text))
                .help("if the file is for another shape, name it with --shape"));
        };
        self.check_hint(outside, None, span)?;
        needed.insert(outside);

        let mut open = statement.envelope.difference(&statement.requirement);
        open.set(statement.pivot, false);
        let mut previous = (outside, outside.placement.inverse());
        for reply in &file.replies[hints.replies.clone()] {
            if !open.contains(reply.cell) {
                continue;
            }
            open.set(reply.cell, false);
            if reply.hint != previous.0 {
                if needed.insert(reply.hint) {
                    self.check_hint(reply.hint, Some(reply.cell), reply.span)?;
                }
                previous = (reply.hint, reply.hint.placement.inverse());
            }
            if file.statements[reply.hint.card as usize].envelope.contains(previous.1.apply(reply.cell)) {
                let fault = format!("whose envelope holds that very cell {}", reply.cell);
                return Err(self.false_hint(
                    Code::ReplyInEnvelope,
                    reply.hint,
                    Some(reply.cell),
                    reply.span,
                    &fault,
                ));
            }
        }
        if open.is_empty() {
            return Ok(());
        }
        let message =
            format!("card {number} has no hint for the reply {}", open.iter().next().unwrap_or_default());
        Err(Error::malformed(Code::MissingHint, message).at(file.text, self.source()))
    }

    /// Checks all that does not depend on the reply, which only serves the message.
    fn check_hint(self, hint: Hint, reply: Option<Cell>, span: Span) -> Result<(), Error> {
        let Self { file, number, statement } = self;
        let child = hinted(file, hint, format_args!("card {number}"))
            .map_err(|error| error.at(file.text, span.of(file.text)))?;
        let fail = |code: Code, fault: String| self.false_hint(code, hint, reply, span, &fault);
        if child.height >= statement.height {
            let fault = format!("whose height {} is not below {}", child.height, statement.height);
            return Err(fail(Code::HeightNotLower, fault)
                .help("heights must fall along every hint, so hints cannot form a cycle"));
        }
        let place = |cell: Cell| hint.placement.apply(cell);
        if let Some(cell) = child.requirement.iter().map(place).find(|&cell| !self.owns(cell)) {
            return Err(fail(
                Code::RequirementNotOwned,
                format!("which requires {cell}, a cell that Maker does not own"),
            ));
        }
        if !child.envelope.placed(hint.placement).is_some_and(|placed| placed.is_subset(&statement.envelope))
        {
            let cell = child
                .envelope
                .iter()
                .map(place)
                .find(|&cell| !statement.envelope.contains(cell))
                .unwrap_or_default();
            return Err(fail(
                Code::EnvelopeNotInside,
                format!("whose envelope reaches {cell}, outside that of card {number}"),
            ));
        }
        Ok(())
    }

    #[cold]
    fn false_hint(self, code: Code, hint: Hint, reply: Option<Cell>, span: Span, fault: &str) -> Error {
        let reply =
            reply.map_or("the replies outside its envelope".to_owned(), |cell| format!("the reply {cell}"));
        let message = format!("card {} answers {reply} with card {}, {fault}", self.number, hint.card);
        Error::malformed(code, message).at(self.file.text, span.of(self.file.text))
    }
}
