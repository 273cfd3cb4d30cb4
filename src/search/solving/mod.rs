//! Both searches in turn, until their bounds meet.

pub(super) mod defending;
mod inquiry;
pub(super) mod known;
pub(super) mod pairing;
mod solution;
pub(super) mod trivial;

pub use solution::Solution;

use std::sync::Arc;

use super::tuning::solving::{FIRST_WORK, MOST_VALUED_CELLS, MOST_WORK};
use super::{Guides, Limits, Proof, Prover, Settings, Stop};
use crate::catalog::BuiltIn;
use crate::certificate::DefenceSyntax;
use crate::grid::{Bounds, Cell, Placement, Symmetry};
use crate::kernel::{Player, Position};
use crate::store::Input;
use defending::Means;
use inquiry::{Check, Inquiry};

/// How much is to be found out about a position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal {
    /// No win in more moves is sought, and no bound beyond that.
    pub max_moves: Option<u32>,
    pub winner_only: bool,
    pub each_move: bool,
}

impl Goal {
    pub fn is_met_by(self, solution: &Solution) -> bool {
        solution.is_exact() || (self.winner_only && solution.winner().is_some())
    }

    /// Its `max_moves`, if Maker is shown to need more.
    pub fn refuted_by(self, solution: &Solution) -> Option<u32> {
        self.max_moves.filter(|&most| solution.at_least().is_some_and(|least| least > most))
    }
}

/// A position, and perhaps those after each move in it. It runs on rayon's current threads.
pub(crate) struct Study {
    /// Its cards serve all the positions.
    pub prover: Prover,
    pub whole: Inquiry,
    /// One for each set of cells that the position's symmetries exchange.
    moves: Vec<(Class, Inquiry)>,
    /// Cards that are entered in the library once a search needs it.
    waiting: Vec<Input>,
    /// Built-in certificates that are slow to check, and are read only if the searches take as long.
    deferred: Vec<&'static BuiltIn>,
}

/// Cells, each with a symmetry of the position that carries the first to it.
type Class = Vec<(Cell, Placement)>;

/// What is proved once the player to move has claimed a cell.
#[derive(Clone, Debug)]
pub(crate) struct AfterMove {
    pub cell: Cell,
    /// It is that of a cell which `placement` carries to this one.
    pub solution: Solution,
    placement: Placement,
}

impl AfterMove {
    /// The certificates for this very cell.
    pub fn proofs(&self) -> impl Iterator<Item = Result<Proof, Stop>> {
        self.solution.maker.iter().chain(&self.solution.breaker).map(|proof| {
            let (position, moved) =
                (proof.verdict.position(), |stones: &[Cell]| self.placement.images(stones.iter().copied()));
            let empty =
                Position::empty(position.game()).with_turn(position.to_move()).with_board(position.board());
            let placed = empty.and_then(|empty| {
                empty.with_stones(&moved(position.maker_stones()), &moved(position.breaker_stones()))
            });
            placed.ok().and_then(|placed| proof.placed(self.placement, &placed)).ok_or(Stop::Unverified)
        })
    }
}

impl Study {
    pub fn new(position: &Position, goal: Goal, guides: &Guides, mut limits: Limits) -> Self {
        let classes = if goal.each_move { move_classes(position) } else { Vec::new() };
        // Maker's search gets half, and each position has two of Breaker's.
        let Settings { memory_bytes, seed, .. } = limits.settings;
        let means = Means {
            memory_bytes: memory_bytes / 4 / (1 + classes.len()),
            seed,
            guide: guides.breaker.clone(),
        };
        limits.settings.memory_bytes /= 2;
        let whole = Inquiry::new(position.clone(), goal, means);
        let moves =
            classes.into_iter().filter_map(|class| Some((class.clone(), whole.after(class[0].0)?))).collect();
        let prover = Prover::new(position.game(), guides.for_maker(position.game()), limits);
        Self { prover, whole, moves, waiting: Vec::new(), deferred: Vec::new() }
    }

    /// Takes in a file for the position's game: its bound, and its cards or nodes for the searches. Returns
    /// whether it is of any use.
    pub fn learn(&mut self, file: Input) -> bool {
        let bound = known::bound(&file, &self.whole.position);
        let is_too_long = |proof: &Proof| {
            proof.verdict.at_most().zip(self.whole.goal.max_moves).is_some_and(|(moves, most)| moves > most)
        };
        let bound = bound.filter(|proof| !is_too_long(proof));
        let mut is_useful = bound.is_some();
        bound.into_iter().for_each(|proof| self.whole.solution.improve(proof));
        if let Some(defence) = file.strategy.defence() {
            is_useful |= Some(defence.syntax().header.size) == self.whole.position.board();
            self.lend(defence.syntax());
        } else if file.strategy.player() == Player::Maker {
            is_useful = true;
            self.waiting.push(file);
        }
        is_useful
    }

    /// Takes in the built-in certificates that bear on the position, for as long as `check` allows.
    pub fn learn_built_ins(&mut self, check: Check) {
        let position = &self.whole.position;
        // Large cards are listed only for a board that they serve.
        let is_slow = |entry: &&BuiltIn| {
            entry.is_large_defence() && entry.figures().is_some_and(|stated| stated.board != position.board())
        };
        let entries;
        (self.deferred, entries) =
            known::built_in(position, self.whole.goal.winner_only).into_iter().partition(is_slow);
        self.read(entries, check);
    }

    fn read(&mut self, entries: Vec<&BuiltIn>, check: Check) {
        for entry in entries {
            let (game, found) = (self.whole.position.game(), &self.whole.solution);
            if !self.is_done()
                && check().is_ok()
                && let Some(file) = known::read_built_in(entry, game, found)
            {
                self.learn(file);
            }
        }
    }

    /// Lets Breaker's searches in the same box start from these nodes.
    pub fn lend(&mut self, nodes: &DefenceSyntax) {
        let (nodes, moves) = (Arc::new(nodes.clone()), self.moves.iter_mut().map(|(_, inquiry)| inquiry));
        moves.chain([&mut self.whole]).for_each(|inquiry| inquiry.known.push(nodes.clone()));
    }

    /// Whether all that was asked is known.
    pub fn is_done(&self) -> bool {
        self.whole.is_done() && self.moves.iter().all(|(_, inquiry)| inquiry.is_done())
    }

    pub fn nodes(&self) -> u64 {
        self.prover.nodes()
            + self.whole.nodes
            + self.moves.iter().map(|(_, inquiry)| inquiry.nodes).sum::<u64>()
    }

    /// Each valued cell, with what is proved of the position after it is claimed.
    pub fn moves(&self) -> Vec<AfterMove> {
        let mut moves = Vec::new();
        for (class, inquiry) in &self.moves {
            let after =
                |&(cell, placement)| AfterMove { cell, solution: inquiry.solution.clone(), placement };
            moves.extend(class.iter().map(after));
        }
        moves.sort_by_key(|after| after.cell);
        moves
    }

    /// Runs until it is done. `interrupt` is asked many times a second, on any thread, and
    /// `watch` after each turn of the searches.
    pub fn run(
        &mut self,
        interrupt: Check,
        watch: &mut dyn FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (limits, mut work) = (self.prover.limits.clone(), FIRST_WORK);
        let check = || interrupt().and_then(|()| limits.check(0));
        for file in std::mem::take(&mut self.waiting) {
            if let Some(cards) = file.strategy.cards().filter(|_| !self.is_done() && check().is_ok()) {
                self.prover.import(cards)?;
            }
        }
        let mut open: Vec<usize> = (0..=self.moves.len()).collect();
        while !open.is_empty() {
            for index in std::mem::take(&mut open) {
                // The first step may settle the position at no cost.
                if index > 0 {
                    check()?;
                }
                let inquiry = index.checked_sub(1).map_or(&mut self.whole, |index| &mut self.moves[index].1);
                let goes_on = inquiry.step(&mut self.prover, work, &check);
                watch(self)?;
                if goes_on? {
                    open.push(index);
                    check().and_then(|()| limits.check(self.nodes()))?;
                }
            }
            if work == MOST_WORK {
                let deferred = std::mem::take(&mut self.deferred);
                self.read(deferred, &check);
            }
            work = (work + work / 2).min(MOST_WORK);
        }
        if self.is_done() { Ok(()) } else { Err(Stop::Exhausted) }
    }
}

/// The free cells, grouped by the position's symmetries. On a large board or the plane, those that
/// share a copy's box with a stone.
fn move_classes(position: &Position) -> Vec<Class> {
    let reach = position.game().longest_side() as i32 - 1;
    let stones = [position.maker_stones(), position.breaker_stones()];
    let board = position.board().map(Bounds::of_board);
    let around = Bounds::around(stones.into_iter().flatten().copied());
    let mut cells: Vec<Cell> = match board {
        Some(board) if board.cells().nth(MOST_VALUED_CELLS).is_none() => board.cells().collect(),
        _ if around.is_none() => {
            vec![board.map_or(Cell::default(), |board| Cell::new(board.max.x / 2, board.max.y / 2))]
        }
        _ => {
            stones.into_iter().flatten().flat_map(|&stone| Bounds::at(stone).widened(reach).cells()).collect()
        }
    };
    cells.retain(|&cell| {
        position.is_on_board(cell) && !position.maker_owns(cell) && !position.breaker_owns(cell)
    });
    cells.sort_unstable();
    cells.dedup();

    let area = board.or(around).unwrap_or(Bounds::at(Cell::default()));
    let placements = Symmetry::ALL
        .map(|symmetry| area.to_corner(Symmetry::default()).inverse().after(area.to_corner(symmetry)));
    let keeps = |placement: &&Placement| {
        area.placed(**placement) == area
            && stones.iter().all(|stones| {
                stones.iter().all(|&stone| stones.binary_search(&placement.apply(stone)).is_ok())
            })
    };
    let symmetries: Vec<_> = placements.iter().filter(keeps).collect();
    let class = |&cell: &Cell| {
        let mut class: Class =
            symmetries.iter().map(|&&placement| (placement.apply(cell), placement)).collect();
        class.sort_by_key(|&(cell, _)| cell);
        class.dedup_by_key(|&mut (cell, _)| cell);
        (class[0].0 == cell).then_some(class)
    };
    let mut classes: Vec<Class> = cells.iter().filter_map(class).collect();
    classes.truncate(MOST_VALUED_CELLS);
    classes
}
