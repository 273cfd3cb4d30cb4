//! What all threads of one search share.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::search::breaker::game::Board;
use crate::search::breaker::guide::{Learner, Lesson, Vector};
use crate::search::breaker::proof::Library;

const POISONED: &str = "another thread of the search panicked";

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect(POISONED)
}

/// The library may be locked while a node is, and never the other way round.
pub struct Common {
    pub board: Board,
    /// The number of positions judged.
    pub nodes: AtomicU64,
    pub learner: Mutex<Learner>,
    library: RwLock<Library>,
    /// A copy of the learner's weights, which can be read while it studies.
    weights: RwLock<Vec<Vector>>,
}

impl Common {
    pub fn new(board: Board, learner: Learner) -> Self {
        let (library, weights) = (RwLock::new(Library::new(&board)), RwLock::new(learner.average.clone()));
        Self { board, nodes: AtomicU64::new(0), learner: Mutex::new(learner), library, weights }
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

    /// Tells the guide the least and the most that a position's proof now seems to need.
    pub fn teach(&self, lesson: Arc<Lesson>, sizes: [f32; 2]) {
        if lesson.update(sizes) {
            let mut learner = lock(&self.learner);
            if learner.learn(lesson) {
                self.weights.write().expect(POISONED).clone_from(&learner.average);
            }
        }
    }
}
