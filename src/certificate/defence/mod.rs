//! A defence, evaluated by the kernel.

mod answers;
mod evaluate;
mod syntax;

pub(crate) use answers::Zones;
pub(crate) use syntax::{DefenceSyntax, Nodes};

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::{Format, Strategy};
use crate::grid::{Cell, Placement, Size};
use crate::kernel::Game;
use crate::kernel::{LineFault, NumberedBoard, Question, Rejection, Statements, Verdict};
use evaluate::{Evaluation, is_in_last_block};

/// A well-formed defence: Breaker's certificate that Maker never builds a shape, or not within some
/// number of moves. [`verdict`](Self::verdict) says what it proves.
#[derive(Clone)]
pub struct Defence(Arc<Evaluated>);

struct Evaluated {
    game: Game,
    format: Format,
    syntax: DefenceSyntax,
    /// The nodes in the file, which for Morris's formats are not those of `syntax`.
    written_nodes: usize,
    /// Holds the last block of nodes and their children. The others were freed as soon as they had served.
    last: Statements,
    all: OnceLock<Statements>,
}

impl Defence {
    /// The caller has kept the syntax within the limits. The error is the first line that makes no node.
    pub(crate) fn new(
        syntax: DefenceSyntax,
        game: &Game,
        format: Format,
        written_nodes: usize,
    ) -> Result<Self, (u32, LineFault)> {
        let mut evaluation = Evaluation::frugal(NumberedBoard::new(game, syntax.header.size), &syntax.nodes);
        evaluation.reach(&syntax.nodes, syntax.nodes.len() as u32 - 1)?;
        let (game, last, all) = (game.clone(), evaluation.statements, OnceLock::new());
        Ok(Self(Arc::new(Evaluated { game, format, syntax, written_nodes, last, all })))
    }

    /// The kernel's answer to exactly this question: with no board, it is about the plane.
    pub fn verdict(&self, question: &Question) -> Result<Verdict, Rejection> {
        question.by_defence(&self.0.syntax.header, &self.0.last, self.last_node())
    }

    /// The question, on this defence's [`board`](Self::board) if it names none.
    pub(crate) fn on_own_board(&self, question: &Question) -> Result<Question, Rejection> {
        let position = question.position.clone().with_board(question.position.board().or(self.board()));
        let position = position.or(Err(Rejection::BeyondDefence(self.0.syntax.header.size)))?;
        Ok(Question { position, ..question.clone() })
    }

    /// The other cell of a pair of the last node.
    pub(crate) fn partner(&self, cell: Cell) -> Option<Cell> {
        let outward = Placement::shift_by(self.0.syntax.header.plane.unwrap_or_default());
        let pairs = self.0.syntax.nodes.line(self.last_node()).pairs;
        let mut both_ways = pairs.into_iter().flat_map(|[one, other]| [[one, other], [other, one]]);
        both_ways.find(|&[own, _]| outward.apply(own) == cell).map(|[_, partner]| outward.apply(partner))
    }

    /// The game that it was read for.
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// The board that it was made for. `None` is the plane.
    pub fn board(&self) -> Option<Size> {
        let header = &self.0.syntax.header;
        header.plane.is_none().then_some(header.size)
    }

    /// Whether it rests on threats of Breaker's. It then holds only in the strong game, and on a smaller
    /// board only if that has the cells which they rely on.
    pub fn has_threats(&self) -> bool {
        self.0.last.get(self.last_node()).is_some_and(|safety| safety.needs().is_some())
    }

    /// The format that it was read from.
    pub fn format(&self) -> Format {
        self.0.format
    }

    /// The number of nodes in the file and in those that it cites.
    pub fn nodes(&self) -> usize {
        self.0.written_nodes
    }

    /// Whether it proves anything of the position that its header names.
    pub(crate) fn proves_its_header(&self) -> bool {
        Strategy::from(self.clone()).own_verdict().is_some()
    }

    pub(crate) fn syntax(&self) -> &DefenceSyntax {
        &self.0.syntax
    }

    pub(crate) fn last_node(&self) -> u32 {
        self.0.syntax.nodes.len() as u32 - 1
    }

    pub(crate) fn numbered_board(&self) -> &NumberedBoard {
        self.0.last.board()
    }

    /// Every node's statement at once, for play. A large defence is evaluated again on first use.
    pub(crate) fn statements(&self) -> &Statements {
        let Evaluated { game, syntax, last, all, .. } = &*self.0;
        if is_in_last_block(&syntax.nodes, 0) {
            return last;
        }
        // Threads that wait here may be rayon's, so the work is done outside the lock.
        if all.get().is_none() {
            let mut evaluation =
                Evaluation::keeping_all(NumberedBoard::new(game, syntax.header.size), &syntax.nodes);
            evaluation.reach(&syntax.nodes, self.last_node()).expect("it was evaluated before");
            let _ = all.set(evaluation.statements);
        }
        all.get().expect("it has just been set")
    }

    /// Maps some nodes, each with statements that include its own and its children's. This takes no more
    /// memory than the first evaluation did.
    pub(crate) fn map_nodes<T>(
        &self,
        nodes: RangeInclusive<u32>,
        mut map: impl FnMut(u32, &Statements) -> T,
    ) -> impl Iterator<Item = T> {
        let Evaluated { game, syntax, last, .. } = &*self.0;
        let mut again = None;
        nodes.map(move |node| {
            if is_in_last_block(&syntax.nodes, node) {
                return map(node, last);
            }
            let evaluation = again.get_or_insert_with(|| {
                Evaluation::frugal(NumberedBoard::new(game, syntax.header.size), &syntax.nodes)
            });
            evaluation.reach(&syntax.nodes, node).expect("it was evaluated before");
            map(node, &evaluation.statements)
        })
    }
}

impl fmt::Debug for Defence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Defence");
        fields.field("header", &self.0.syntax.header).field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}
