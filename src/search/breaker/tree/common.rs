//! What all threads of one search share.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, RwLock, RwLockReadGuard, RwLockWriteGuard};

use rustc_hash::FxHashSet;

use crate::search::breaker::game::{Bits, Board, Position};
use crate::search::breaker::guide::{Learner, Sample, SizeGuide, Vector};
use crate::search::breaker::proof::Library;
use crate::search::plumbing::{POISONED, lock};

/// The library may be locked while a node is, and never the other way round.
pub struct Common {
    pub board: Board,
    /// The number of positions judged.
    pub nodes: AtomicU64,
    /// See [`Spent`](crate::search::breaker::Spent).
    pub work: AtomicU64,
    pub learner: Mutex<Learner>,
    /// Maker's stones and the reply to them, for each move that led to an earlier job.
    pub followed: FxHashSet<(Bits, Option<u16>)>,
    /// The position of each job that was lost, with no open copies but the live ones.
    pub lost: FxHashSet<Position>,
    library: RwLock<Library>,
    /// A copy of the learner's weights, which can be read while it studies.
    weights: RwLock<Vec<Vector>>,
}

impl Common {
    pub fn new(board: Board, learner: Learner) -> Self {
        let (library, weights) = (RwLock::new(Library::new(&board)), RwLock::new(learner.average.clone()));
        Self {
            board,
            nodes: AtomicU64::new(0),
            work: AtomicU64::new(0),
            learner: Mutex::new(learner),
            followed: FxHashSet::default(),
            lost: FxHashSet::default(),
            library,
            weights,
        }
    }

    pub fn steer_by(&mut self, guide: &SizeGuide) {
        let mut learner = lock(&self.learner);
        learner.restart_from(guide);
        self.weights = RwLock::new(learner.average.clone());
    }

    pub fn library(&self) -> RwLockReadGuard<'_, Library> {
        self.library.read().expect(POISONED)
    }

    pub fn library_mut(&self) -> RwLockWriteGuard<'_, Library> {
        self.library.write().expect(POISONED)
    }

    pub fn weights(&self) -> RwLockReadGuard<'_, Vec<Vector>> {
        self.weights.read().expect(POISONED)
    }

    /// Whether an earlier job lay behind this reply to Maker's stones.
    pub fn follows(&self, position: &Position, reply: Option<u16>) -> bool {
        !self.followed.is_empty() && self.followed.contains(&(position.maker.clone(), reply))
    }

    pub fn has_lost(&self, position: &Position) -> bool {
        !self.lost.is_empty()
            && self.lost.contains(&Position { open: position.live.clone(), ..position.clone() })
    }

    /// Tells the guide the least and the most that a position's proof now seems to need.
    pub fn teach(&self, sample: Arc<Sample>, sizes: [f32; 2]) {
        if sample.update(sizes) {
            let mut learner = lock(&self.learner);
            if learner.learn(sample) {
                self.weights.write().expect(POISONED).clone_from(&learner.average);
            }
        }
    }
}
