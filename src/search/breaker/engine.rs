//! Runs the search for one position: on every thread, in rounds, and within its memory.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::game::{Bits, Board, Position};
use super::guide::Learner;
use super::local::Dice;
use super::proof::{Answer, Duty, Library, Line, trim};
use super::tree::{Common, Node, Shared, Status, Worker, lock};
use super::tuning::{HEADROOM, ROUND_NODES};

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It was paused.
    Open,
    /// There is a defence.
    Safe,
    /// There is none: Maker wins. Nothing certifies that.
    Lost,
    /// What it needs to go on does not fit in its memory.
    Full,
}

pub struct Engine {
    pub common: Common,
    /// What is to be defended, after Breaker's first stone if he has one.
    pub goal: Position,
    pub root: Shared,
    /// Lines that a checkpoint holds only if others rest on them.
    pub borrowed: Range<usize>,
    progress: Mutex<Progress>,
    /// One for each thread.
    dice: Vec<Dice>,
    memory_bytes: usize,
    /// The count of nodes at which the round ends.
    round_end: u64,
}

impl Engine {
    pub fn new(
        board: Board,
        goal: Position,
        breaker_moves: bool,
        learner: Learner,
        memory_bytes: usize,
        seed: u64,
    ) -> Self {
        Self {
            root: Arc::new(Mutex::new(Node::root(&board, &goal, breaker_moves))),
            common: Common::new(board, learner),
            goal,
            borrowed: 0..0,
            progress: Mutex::new(Progress::Open),
            dice: vec![Dice(seed)],
            memory_bytes,
            round_end: 0,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.common.nodes.load(Relaxed)
    }

    /// Searches until the question is decided, the memory is full, or `should_pause` says so.
    pub fn advance(&mut self, should_pause: &(dyn Fn(u64) -> bool + Sync)) -> Progress {
        let threads = rayon::current_num_threads();
        while self.dice.len() < threads {
            let seed = self.dice[0].next();
            self.dice.push(Dice(seed));
        }
        while *lock(&self.progress) == Progress::Open {
            if self.nodes() >= self.round_end {
                if !self.make_room() {
                    return Progress::Full;
                }
                // A node may add a kilobyte, so a small memory is looked at often.
                self.round_end = self.nodes() + ROUND_NODES.min(self.memory_bytes as u64 >> 14).max(1);
            }
            let mut dice = std::mem::take(&mut self.dice);
            let paused = dice[..threads]
                .par_iter_mut()
                .with_max_len(1)
                .filter_map(|dice| self.work(dice, should_pause))
                .count();
            self.dice = dice;
            if paused > 0 {
                break;
            }
        }
        *lock(&self.progress)
    }

    /// One thread's part of a round. Gives something if it was paused.
    fn work(&self, dice: &mut Dice, should_pause: &(dyn Fn(u64) -> bool + Sync)) -> Option<()> {
        let mut worker = Worker::new(&self.common, dice.clone());
        let (before, nothing) = (self.goal.before_reply(), Bits::empty(self.common.board.cells));
        let mut paused = false;
        while !paused && self.nodes() < self.round_end && *lock(&self.progress) == Progress::Open {
            match worker.visit(&self.root, &before, &nothing) {
                Status::Safe { .. } => *lock(&self.progress) = Progress::Safe,
                Status::Lost(_) => *lock(&self.progress) = Progress::Lost,
                Status::Open { .. } => paused = should_pause(self.nodes()),
            }
            *dice = worker.dice();
        }
        paused.then_some(())
    }

    /// If memory is short, drops the replies not being worked on, and then if need be the nodes that the rest do not use.
    fn make_room(&mut self) -> bool {
        let bytes =
            || self.common.library().bytes() + lock(&self.root).bytes() + lock(&self.common.learner).bytes();
        lock(&self.common.learner).keep_within(self.memory_bytes / 8);
        if bytes() <= self.memory_bytes {
            return true;
        }
        let has_room = || bytes() as f32 <= self.memory_bytes as f32 * (1.0 - HEADROOM);
        lock(&self.root).prune();
        // The tree takes far more than the library, which has the work of hours.
        if has_room() {
            return true;
        }
        let (board, mut roots, mut root) = (&self.common.board, Vec::new(), lock(&self.root));
        root.each_answer(&mut |answer| roots.push(answer.child));
        let (lines, numbers) = self.common.library().extract(roots);
        root.each_answer(&mut |answer| answer.child = numbers[answer.child as usize]);
        drop(root);
        let mut library = self.common.library_mut();
        *library = Library::new(board);
        library.import(board, lines);
        drop(library);
        self.borrowed = 0..0;
        has_room()
    }

    /// Maker's first claims that have no answer yet, up to symmetry.
    pub fn open_claims(&self) -> Vec<u16> {
        let board = &self.common.board;
        match (*lock(&self.progress), lock(&self.root).first_child()) {
            (Progress::Safe, _) => Vec::new(),
            (_, Some(child)) => lock(&child).claims.iter().map(|claim| claim.cell).collect(),
            _ => self.goal.distinct(board, &self.goal.free(board)).iter().map(|cell| cell as u16).collect(),
        }
    }

    /// The number of lines that seem still to be needed.
    pub fn estimate(&self) -> f32 {
        lock(&self.root).needed() - 1.0
    }

    /// Breaker's first stone and the lines of the defence, once there is one.
    pub fn proof(&self, should_stop: &dyn Fn() -> bool) -> Option<(Option<u16>, Vec<Line>)> {
        let &(Answer { child, reply, .. }, _) = lock(&self.root).answers.first()?;
        let (board, library) = (&self.common.board, self.common.library());
        let duty = Duty::of(&self.goal.before_reply().after(board, &[], reply));
        Some((reply, trim(board, &library.lines[..=child as usize], &duty, should_stop)))
    }
}
