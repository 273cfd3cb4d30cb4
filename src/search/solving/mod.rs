//! Both searches in turn, until their bounds meet.

pub(super) mod defending;
mod inquiry;
mod pairing;
mod solution;
pub(super) mod trivial;

pub use solution::Solution;

use super::tuning::solving::{FIRST_WORK, MOST_VALUED_CELLS, MOST_WORK};
use super::{Guide, Limits, Prover, Settings, Stop};
use crate::grid::{Bounds, Cell, Symmetry};
use crate::kernel::Position;
use inquiry::{Check, Inquiry};

/// A position, and perhaps those after each move in it. It runs on rayon's current threads.
pub(crate) struct Study {
    /// Its cards serve all the positions.
    pub prover: Prover,
    pub whole: Inquiry,
    /// One for each set of cells that the position's symmetries exchange.
    moves: Vec<(Vec<Cell>, Inquiry)>,
}

impl Study {
    pub fn new(
        position: &Position,
        max_moves: Option<u32>,
        each_move: bool,
        guide: Guide,
        mut limits: Limits,
    ) -> Self {
        let classes = if each_move { move_classes(position) } else { Vec::new() };
        // Maker's search gets half, and each position has two of Breaker's.
        let Settings { memory_bytes, seed, .. } = limits.settings;
        let share = memory_bytes / 4 / (1 + classes.len());
        limits.settings.memory_bytes /= 2;
        let whole = Inquiry::new(position.clone(), max_moves, share, seed);
        let moves = classes
            .into_iter()
            .filter_map(|cells| Some((cells.clone(), whole.after(cells[0], share)?)))
            .collect();
        Self { prover: Prover::new(position.game(), guide, limits), whole, moves }
    }

    pub fn nodes(&self) -> u64 {
        self.prover.nodes()
            + self.whole.nodes
            + self.moves.iter().map(|(_, inquiry)| inquiry.nodes).sum::<u64>()
    }

    /// Each valued cell, with what is proved of the position after it is claimed.
    pub fn moves(&self) -> Vec<(Cell, Solution)> {
        let classes = self
            .moves
            .iter()
            .flat_map(|(cells, inquiry)| cells.iter().map(|&cell| (cell, inquiry.solution.clone())));
        let mut moves: Vec<_> = classes.collect();
        moves.sort_by_key(|&(cell, _)| cell);
        moves
    }

    /// Runs until every value is exact. `interrupt` is asked many times a second, on any thread, and
    /// `watch` after each turn of the searches.
    pub fn run(
        &mut self,
        interrupt: Check,
        watch: &mut dyn FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (limits, mut work) = (self.prover.limits.clone(), FIRST_WORK);
        let check = || interrupt().and_then(|()| limits.check(0));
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
            work = (work + work / 2).min(MOST_WORK);
        }
        let is_exact = self.whole.solution.is_exact()
            && self.moves.iter().all(|(_, inquiry)| inquiry.solution.is_exact());
        if is_exact { Ok(()) } else { Err(Stop::Exhausted) }
    }
}

/// The free cells, grouped by the position's symmetries. On a large board or the plane, those that
/// share a copy's box with a stone.
fn move_classes(position: &Position) -> Vec<Vec<Cell>> {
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
    let keeps = |placement: &&crate::grid::Placement| {
        area.placed(**placement) == area
            && stones.iter().all(|stones| {
                stones.iter().all(|&stone| stones.binary_search(&placement.apply(stone)).is_ok())
            })
    };
    let symmetries: Vec<_> = placements.iter().filter(keeps).collect();
    let class = |&cell: &Cell| {
        let mut class: Vec<Cell> = symmetries.iter().map(|placement| placement.apply(cell)).collect();
        class.sort_unstable();
        class.dedup();
        class
    };
    let mut classes: Vec<Vec<Cell>> = cells.iter().map(class).collect();
    classes.sort_unstable();
    classes.dedup();
    classes.truncate(MOST_VALUED_CELLS);
    classes
}
