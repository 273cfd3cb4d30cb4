//! A defence as data: one number for each node, laid out as `Checker.lean` describes.

use std::fmt::Write;

use indexmap::IndexSet;

use super::layout::Layout;
use crate::certificate::{Defence, Nodes};
use crate::format::{Code, Error};
use crate::grid::{Cell, Symmetry};
use crate::kernel::{Answer, Game, Line, Statements, Summand, Threat};
use crate::report::lean::source::{define, runs, table};

const STATEMENTS: &str = include_str!("Statements.lean");
const CHECKER: &str = include_str!("Checker.lean");

/// Nodes in one theorem, times the cells of the box and the count of shapes: all add to the kernel's memory.
const RUN_CELLS: usize = 16_384;
/// The most moves that an entry can declare.
pub(super) const MAX_MOVES: u32 = 0xffff;
/// A line never needs more answers and summands than the largest box has cells.
const MAX_ANSWERS: usize = 1024;
/// For every node's statement, which the export needs at once.
const MAX_BYTES: usize = 256 << 20;

/// The copies that threats complete, and then the nodes that the last one needs, numbered afresh.
pub(super) struct Table<'a> {
    nodes: &'a Nodes,
    statements: &'a Statements,
    layout: Layout<'a>,
    built: IndexSet<usize>,
    entries: Vec<u32>,
    /// The bits of all the symmetries that answers and summands use.
    mirrors: usize,
    /// Nodes in one theorem.
    run: usize,
}

impl<'a> Table<'a> {
    /// `game` is the theorem's, which may have the defence's own shapes turned or in another order.
    pub fn new(defence: &'a Defence, game: &Game, swap: Symmetry) -> Result<Self, Error> {
        let (nodes, size) = (&defence.syntax().nodes, defence.syntax().header.size);
        let (area, shapes) = ((size.width * size.height) as usize, game.shapes().len());
        let most = MAX_BYTES / (176 + area * (8 * shapes + 1) / 8);
        if nodes.len() > most {
            let message = format!(
                "the Lean export takes at most {most} nodes on {size}, and there are {}",
                nodes.len()
            );
            return Err(Error::limit(Code::TooManyNodes, message).help("`snaky minimize` drops unused nodes"));
        }
        let statements = defence.statements();
        let layout = Layout::new(game, statements.board(), swap);
        let used = nodes.used_by(defence.last_node());
        let entries: Vec<u32> = (0..=defence.last_node()).filter(|&node| used[node as usize]).collect();
        let (mut mirrors, mut built) = (0, IndexSet::new());
        for &node in &entries {
            let Line { answers, threats, summands, .. } = nodes.line(node);
            built.extend(threats.iter().map(|threat| copy_number(statements, threat)));
            if answers.len() + threats.len() + summands.len() > MAX_ANSWERS {
                let message = format!(
                    "the Lean export takes at most {MAX_ANSWERS} answers and summands a node, and node {node} has more"
                );
                return Err(Error::limit(Code::TooManyAnswers, message));
            }
            let children = answers.into_iter().chain(summands.into_iter().map(Summand::as_pass));
            children.for_each(|child| mirrors |= layout.symmetry(child.symmetry));
        }
        let run = RUN_CELLS / (area * shapes).max(128);
        Ok(Self { nodes, statements, layout, built, entries, mirrors, run })
    }

    pub fn len(&self) -> usize {
        self.built.len() + self.entries.len()
    }

    pub fn has_threats(&self) -> bool {
        !self.built.is_empty()
    }

    /// The checker, the definition of `table`, and theorems `belowN`: its first N nodes are true. This
    /// leaves the namespace open.
    pub fn source(self, endless: bool) -> impl Iterator<Item = String> {
        let statements = define(STATEMENTS, "def width : Nat", self.layout.size().width);
        let statements = define(&statements, "def area : Nat", self.layout.area());
        let statements = define(&statements, "def racing : Bool", self.has_threats());
        let checker = define(CHECKER, "def endless : Bool", endless);
        let (count, run) = (self.len(), self.run);
        let start = "⟨⟨by decide +kernel, by decide +kernel, by decide +kernel⟩, nofun⟩";
        [
            format!("{statements}\n{checker}\n/-! ## The defence -/\n\nnamespace Breaker\n\n"),
            self.layout.mirrors(self.mirrors),
        ]
        .into_iter()
        .chain(table(count, move |number| match self.built.get_index(number) {
            Some(&copy) => self.layout.built(copy),
            None => self.entry(self.entries[number - self.built.len()]),
        }))
        .chain([runs("ProvedBelow mirrors table", start, count, run)])
    }

    fn entry(&self, node: u32) -> String {
        let Line { pairs, answers, threats, summands, .. } = self.nodes.line(node);
        let summands: Vec<Answer> = summands.into_iter().map(Summand::as_pass).collect();
        // A threat's cell has an answer, and the threat itself answers every other.
        let dead = if threats.is_empty() { self.dead_cells(&answers) } else { Vec::new() };
        let (board, bit) = (self.statements.board(), |cell| self.layout.bit(cell));
        let safety = self.statements.get(node).expect("every node is derived");
        let mut digits = String::new();
        if let Some(needs) = safety.needs() {
            let is_added = |cell: Cell| {
                pairs.as_flattened().contains(&cell)
                    || summands.iter().any(|summand| self.statements.is_in_zone(summand, cell))
            };
            let wider = board.cell_set(safety.zone().iter().filter(|&cell| !is_added(board.cell(cell))));
            digits.extend([&wider, &needs.reserved, &needs.stones].map(|set| self.layout.cells(set)));
            let _ = write!(digits, "{:05x}_", u8::from(!threats.is_empty()));
        }
        for &[first, second] in pairs.iter().rev() {
            let _ = write!(digits, "{:03x}{:03x}", bit(second), bit(first) + 1);
        }
        for &cell in &dead {
            let _ = write!(digits, "{:03x}", bit(cell));
        }
        digits.extend(summands.iter().map(|summand| self.answer(summand)));
        for threat in &threats {
            let number =
                self.built.get_index_of(&copy_number(self.statements, threat)).expect("it is listed");
            let _ = write!(digits, "{number:06x}0{:03x}", bit(threat.reply) + 1);
        }
        digits.extend(answers.iter().rev().map(|answer| self.answer(answer)));
        let moves = safety.moves().unwrap_or(MAX_MOVES).min(MAX_MOVES);
        format!(
            "{digits}{}_{:03x}{:03x}{:03x}{:03x}{moves:04x}",
            self.layout.sets(safety),
            summands.len(),
            pairs.len(),
            dead.len(),
            answers.len() + threats.len()
        )
    }

    fn answer(&self, answer: &Answer) -> String {
        let number = self.built.len() + self.entries.partition_point(|&entry| entry < answer.child);
        let reply = answer.reply.map_or(0, |cell| self.layout.bit(cell) + 1);
        format!("{number:06x}{:x}{reply:03x}", self.layout.symmetry(answer.symmetry))
    }

    /// The cells that no answer avoids.
    fn dead_cells(&self, answers: &[Answer]) -> Vec<Cell> {
        let is_dead = |&cell: &Cell| answers.iter().all(|answer| self.statements.is_in_zone(answer, cell));
        self.statements.board().cells().filter(|cell| !answers.is_empty() && is_dead(cell)).collect()
    }
}

fn copy_number(statements: &Statements, threat: &Threat) -> usize {
    let mut copy = [&threat.stones[..], &[threat.reply]].concat();
    copy.sort_unstable();
    statements.board().copy_number(&copy).expect("the kernel has checked the threat")
}
