//! One step of the search: down the tree to an open position, a look at it, and back up with
//! either a new guess or a new card.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::examiner::{Examiner, Finding};
use super::library::cover::Cover;
use super::library::memo::Memo;
use super::library::{Library, Win};
use super::tree::Tree;
use super::tree::line::{Line, Move};
use super::tree::node::{Aim, Report};
use crate::kernel::RuleError;
use crate::search::board::{Plane, Player, Position, Spot};
use crate::search::plumbing::POISONED;

/// What the threads of a search share.
pub(crate) struct Solver {
    library: RwLock<Library>,
    pub tree: Tree,
    nodes: AtomicU64,
}

/// How a position stands.
#[derive(Clone, Debug)]
pub(crate) enum Standing {
    /// Maker is to move, and this card wins.
    Won(Box<Win>),
    /// Breaker is to move, and every reply misses one of these cards.
    Covered(Cover),
    Lost,
    Open,
}

/// Tries for a lock for a while. It is held for microseconds, which is less than it costs to sleep.
pub(super) fn spin<Guard>(attempt: impl Fn() -> Option<Guard>) -> Option<Guard> {
    (0..2000).find_map(|_| {
        attempt().or_else(|| {
            std::hint::spin_loop();
            None
        })
    })
}

impl Solver {
    pub fn new(library: Library) -> Self {
        Self { library: RwLock::new(library), tree: Tree::new(), nodes: AtomicU64::new(0) }
    }

    pub fn library(&self) -> RwLockReadGuard<'_, Library> {
        spin(|| self.library.try_read().ok()).unwrap_or_else(|| self.library.read().expect(POISONED))
    }

    pub fn library_mut(&self) -> RwLockWriteGuard<'_, Library> {
        spin(|| self.library.try_write().ok()).unwrap_or_else(|| self.library.write().expect(POISONED))
    }

    /// The positions looked at so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// Steps until the position is decided, or `steps` are spent.
    pub fn solve(
        &self,
        examiner: &mut Examiner,
        root: &Position,
        aim: Aim,
        steps: u64,
    ) -> Result<Standing, RuleError> {
        self.solve_until(examiner, root, aim, steps, &|| false)
    }

    /// The same, but `should_stop` may leave the position open at any step. The tree must then be cleared.
    pub fn solve_until(
        &self,
        examiner: &mut Examiner,
        root: &Position,
        aim: Aim,
        steps: u64,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Standing, RuleError> {
        let mut line = Line::new(root, steps);
        while line.steps < steps && !should_stop() {
            let mut report = match self.step(examiner, &mut line, aim)? {
                Continue(report) => report,
                Break(standing) => return Ok(standing),
            };
            line.steps += 1;
            let now = line.steps;
            while let Some(last) = line.undo_if(|last| last.until <= now || matches!(report, Report::Lost)) {
                report = self.tree.record(&line.position, &last, (now - last.since) as u32, report);
            }
            if matches!(report, Report::Lost) {
                return Ok(Standing::Lost);
            }
        }
        Ok(Standing::Open)
    }

    /// A known card that wins with Maker to move, or a single combination of known cards.
    pub fn win_at_once(
        &self,
        examiner: &mut Examiner,
        position: &Position,
    ) -> Result<Option<Win>, RuleError> {
        if position.to_move == Player::Breaker {
            return Ok(None);
        }
        self.nodes.fetch_add(1, Ordering::Relaxed);
        let library = self.library();
        let found = match examiner.consult(&library, position, Memo::default()) {
            Finding::Card(child) => return Ok(Some(library.win(child))),
            Finding::Open(choices) => examiner.winning_claim(&library, position, choices.region.iter()),
            Finding::Cover(_) | Finding::Lost => None,
        };
        drop(library);
        found.map(|(pivot, cover)| self.win_by_cover(examiner, position, pivot, &cover)).transpose()
    }

    /// The card for Maker's claim at `pivot`.
    pub fn combine(&self, pivot: Spot, cover: &Cover) -> Result<Win, RuleError> {
        let mut library = self.library_mut();
        let card = library.add_waiting(pivot.cell(), cover)?;
        library.enter(usize::MAX);
        Ok(library.win(card))
    }

    /// Goes down to a position and looks at it. Unless that wins the root, the report is of where the line then ends.
    fn step(
        &self,
        examiner: &mut Examiner,
        line: &mut Line,
        aim: Aim,
    ) -> Result<ControlFlow<Standing, Report>, RuleError> {
        let tree = &self.tree;
        let mut width = tree.descend(line, aim);
        loop {
            self.nodes.fetch_add(1, Ordering::Relaxed);
            let finding = examiner.consult(&self.library(), &line.position, line.memo);
            let win = match finding {
                Finding::Lost => return Ok(Continue(Report::Lost)),
                Finding::Open(mut choices) => {
                    examiner.order(&line.position, &mut choices, width);
                    if line.hurry(|position| examiner.haste(position, choices.estimate.unwrap_or(0.0))) {
                        line.memo = choices.memo;
                        width = tree.descend(line, aim);
                        continue;
                    }
                    let report = tree.open(&line.position, &choices);
                    if choices.estimate.is_some() || matches!(report, Report::Lost) {
                        return Ok(Continue(report));
                    }
                    // A forced move says nothing yet.
                    width = tree.descend(line, aim);
                    continue;
                }
                Finding::Card(child) => self.library().win(child),
                Finding::Cover(cover) => {
                    tree.remove(&line.position);
                    let Some(claim) = line.undo_if(|_| true) else {
                        return Ok(Break(Standing::Covered(cover)));
                    };
                    self.win_by_cover(examiner, &line.position, claim.spot, &cover)?
                }
            };
            // A card that does not need Maker's last claims wins before them too.
            loop {
                tree.remove(&line.position);
                if line.undo_if(|_| true).is_none() {
                    return Ok(Break(Standing::Won(Box::new(win))));
                }
                let claimed = line.position;
                let is_needless = |claim: &Move| {
                    let mut before = claimed;
                    before.undo(claim.spot);
                    self.wins_without(examiner, &before, claim.spot, &win)
                };
                if line.undo_if(is_needless).is_none() {
                    break;
                }
                tree.remove(&claimed);
            }
            let spoilers = examiner.spoilers(&self.library(), &line.position, &win).unwrap_or(!Plane::EMPTY);
            match tree.close_replies(&line.position, &spoilers) {
                Ok(report) => return Ok(Continue(report)),
                Err(next_width) => width = next_width,
            }
        }
    }

    /// Whether a card that wins after a claim wins before it too: it neither requires the stone, nor needs its block.
    fn wins_without(&self, examiner: &mut Examiner, before: &Position, claim: Spot, win: &Win) -> bool {
        !win.requirement.contains(claim) && examiner.spoilers(&self.library(), before, win).is_some()
    }

    /// A child that does not need the pivot wins without it.
    fn win_by_cover(
        &self,
        examiner: &mut Examiner,
        position: &Position,
        pivot: Spot,
        cover: &Cover,
    ) -> Result<Win, RuleError> {
        debug_assert_eq!(position.to_move, Player::Maker);
        for &child in &cover.children {
            let win = Some(self.library())
                .filter(|library| !library.requirement(child).contains(pivot))
                .map(|library| library.win(child));
            if let Some(win) = win.filter(|win| self.wins_without(examiner, position, pivot, win)) {
                return Ok(win);
            }
        }
        self.combine(pivot, cover)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, Shape};
    use crate::search::board::survey::Survey;
    use crate::search::guide::Guide;

    #[test]
    fn a_search_stops_when_told() {
        let game = crate::Game::weak(&Shape::snaky());
        let guide = Guide::built_in(&game);
        let (solver, mut examiner) = (Solver::new(Library::new(&game)), Examiner::new(&guide, &game, 1));
        let root = Position::new(Plane::EMPTY, !Plane::EMPTY, 18);
        solver.solve_until(&mut examiner, &root, Aim::Prove, 1000, &|| solver.nodes() >= 10).unwrap();
        assert!((10..100).contains(&solver.nodes()), "{}", solver.nodes());
    }

    #[test]
    #[ignore = "slow"]
    fn the_memos_of_the_tree_lose_no_card() {
        let game = crate::Game::weak(&Shape::snaky());
        let guide = Guide::built_in(&game);
        let (solver, mut examiner) = (Solver::new(Library::new(&game)), Examiner::new(&guide, &game, 1));
        let (mut survey, spot) = (Survey::new(&game), |x, y| Spot::at(Cell::new(x, y)));
        let mut root = Position::new(Plane::EMPTY, !Plane::EMPTY, 18);
        [spot(15, 15), spot(14, 15)].into_iter().for_each(|spot| root.play(spot));
        let mut matches = 0;
        for round in 1..=3000 {
            solver.solve(&mut examiner, &root, Aim::Prove, 1).unwrap();
            let mut library = solver.library_mut();
            if round % 500 == 0 {
                library.halve(&mut []).unwrap();
                library.enter(usize::MAX);
            }
            let mut line = Line::new(&root, 1);
            solver.tree.descend(&mut line, Aim::Prove);
            loop {
                survey.take(&line.position);
                let (stones, open) = (&survey.live_stones, &line.position.open);
                let max_height = line.position.claims_left + examiner.slack;
                let fits = library.fits(stones, open, max_height);
                assert_eq!(library.fits_since(line.memo, stones, open, max_height).0, fits);
                matches += fits.len();
                if line.undo_if(|_| true).is_none() {
                    break;
                }
            }
        }
        assert!(matches > 1000, "{matches}");
    }
}
