//! Running the solver on all threads, in slices, within limits of time and memory.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use bitvec::prelude::*;

use super::examiner::Examiner;
use super::library::decks::{bases, copy_nodes, copy_of, in_corner};
use super::library::{Library, Win};
use super::solver::{Solver, Standing};
use super::tree::Tree;
use super::tree::node::Aim;
use crate::certificate::Certificate;
use crate::format::Layout;
use crate::format::write_cards;
use crate::grid::{Placement, Shape};
use crate::kernel::{Child, RuleError};
use crate::search::Settings;
use crate::search::board::plane::Plane;
use crate::search::board::position::Position;
use crate::search::guide::Guide;
use crate::search::tuning::running::{CHECKPOINT_CARDS, MAX_CARDS, SLICE_STEPS, SOLO_STEPS};

/// Why a search ended without the answer. None of these is a disproof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Time,
    Memory,
    Interrupted,
    /// It has tried all the moves that it considers.
    Exhausted,
}

impl From<RuleError> for Stop {
    /// The frame keeps the search's cards within every other limit.
    fn from(_: RuleError) -> Self {
        Self::Memory
    }
}

pub(crate) struct Prover {
    pub(crate) solver: Solver,
    pub(crate) guide: Guide,
    /// The best card so far, in the search's frame.
    pub(crate) best: Option<Child>,
    /// The cells just beyond the edge of the present board.
    pub(crate) wall: Plane,
    pub(crate) settings: Settings,
    pool: Option<rayon::ThreadPool>,
    started: Instant,
}

impl Prover {
    pub fn new(shape: &Shape, guide: Guide, settings: &Settings) -> Self {
        // If the system has no threads to give, this one does the work.
        let pool = (settings.threads != 1)
            .then(|| rayon::ThreadPoolBuilder::new().num_threads(settings.threads).build().ok())
            .flatten();
        Self {
            solver: Solver::new(Library::new(shape)),
            guide,
            best: None,
            wall: Plane::EMPTY,
            settings: settings.clone(),
            pool,
            started: Instant::now(),
        }
    }

    /// Adds a file's cards to the library.
    pub fn import(&mut self, certificate: &Certificate) -> Result<(), Stop> {
        let deck = certificate.deck();
        self.solver.library_mut().import(deck, &bitvec![1; deck.nodes().len()])?;
        self.fit_in_memory()
    }

    pub fn nodes(&self) -> u64 {
        self.solver.nodes()
    }

    pub fn cards(&self) -> usize {
        self.solver.library().len()
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// The library as a `cards` file that ends in the best card, or `None` if it has only bases.
    pub fn checkpoint(&self) -> Option<String> {
        let library = self.solver.library();
        let wanted = library.most_valuable(self.best.map(|best| best.node), CHECKPOINT_CARDS);
        let mut deck = bases(library.deck().shape());
        let copies = copy_nodes(library.deck(), &wanted, &mut deck).expect("a part of a deck fits a deck");
        let last = Child { node: deck.nodes().len() as u32 - 1, placement: Placement::IDENTITY };
        let root =
            self.best.map(|best| copy_of(best, &copies)).filter(|best| !deck.children(best.node).is_empty());
        write_cards(&deck, in_corner(&deck, root.unwrap_or(last).node), Layout::Everything).ok()
    }

    pub(crate) fn examiner(&self, thread: usize) -> Examiner<'_> {
        let mut examiner = Examiner::new(
            &self.guide,
            self.solver.library().deck().shape(),
            self.settings.seed.wrapping_add((thread as u64) << 32),
        );
        examiner.wall = self.wall;
        examiner
    }

    /// Searches until the position is decided. `watch` is called between slices, and may end it.
    pub(crate) fn solve(
        &mut self,
        position: &Position,
        mut watch: impl FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<Win, Stop> {
        if let Some(win) = self.solver.win_at_once(&mut self.examiner(0), position)? {
            return Ok(win);
        }
        // Easy positions are over before the other threads would have woken.
        let mut standing = self.solver.solve(&mut self.examiner(0), position, Aim::Prove, SOLO_STEPS)?;
        loop {
            match standing {
                Standing::Won(win) => return Ok(*win),
                Standing::Covered(children) => {
                    let pivot = position
                        .maker
                        .iter()
                        .next()
                        .expect("Breaker moves first only after Maker's one stone");
                    return Ok(self.solver.combine(pivot, &children)?);
                }
                Standing::Lost => return Err(Stop::Exhausted),
                Standing::Open => {}
            }
            watch(self)?;
            self.check_limits()?;
            standing = self.slice(position)?;
        }
    }

    fn slice(&self, position: &Position) -> Result<Standing, RuleError> {
        let Some(pool) = &self.pool else {
            return self.solver.solve(&mut self.examiner(0), position, Aim::Prove, SLICE_STEPS);
        };
        let (steps, decided) = (AtomicU64::new(0), AtomicBool::new(false));
        let mut standings = pool.broadcast(|thread| {
            let mut examiner = self.examiner(thread.index());
            while !decided.load(Ordering::Relaxed)
                && steps.fetch_add(1, Ordering::Relaxed) < SLICE_STEPS * thread.num_threads() as u64
            {
                let standing = self.solver.solve(&mut examiner, position, Aim::Prove, 1);
                if !matches!(standing, Ok(Standing::Open)) {
                    decided.store(true, Ordering::Relaxed);
                    return Some(standing);
                }
            }
            None
        });
        standings.iter_mut().find_map(Option::take).unwrap_or(Ok(Standing::Open))
    }

    pub(crate) fn forget_positions(&mut self) {
        *self.solver.tree() = Tree::default();
    }

    pub(crate) fn check_limits(&mut self) -> Result<(), Stop> {
        if self.started.elapsed() >= self.settings.time { Err(Stop::Time) } else { self.fit_in_memory() }
    }

    /// The library gets a third of the memory, and as much again while it is rebuilt or saved.
    fn fit_in_memory(&mut self) -> Result<(), Stop> {
        let share = self.settings.memory_bytes / 3;
        let mut library = self.solver.library_mut();
        while library.bytes() > share || library.len() > MAX_CARDS {
            let before = library.len();
            self.best = library.halve(self.best)?;
            if library.len() == before {
                return Err(Stop::Memory);
            }
        }
        let mut tree = self.solver.tree();
        if tree.bytes() + 2 * library.bytes() > self.settings.memory_bytes {
            tree.shrink();
        }
        Ok(())
    }
}
