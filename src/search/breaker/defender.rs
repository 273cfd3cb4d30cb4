//! Runs the search for one position: on every thread, in rounds, and within its memory.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::game::{FOR_EVER, Position};
use super::guide::{Learner, SizeGuide};
use super::proof::{Demand, Library, trim};
use super::tree::{Claim, Common, Node, Role, SharedNode, Status, Worker};
use super::tuning::{HEADROOM, ROUND_NODES, VISIT_WORK, WORK_UNIT};
use super::{Task, UncheckedDefence};
use crate::certificate::Nodes;
use crate::grid::Cell;
use crate::kernel::{Answer, Line};
use crate::search::driver::jobs::{Job, cut};
use crate::search::plumbing::{in_parallel, lock};

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// It was paused.
    Open,
    /// There is a defence.
    Safe,
    /// There is none: Maker wins. Nothing certifies that.
    Lost,
    /// What it needs to go on does not fit in its memory.
    Full,
}

/// What a search has spent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spent {
    /// The positions judged.
    pub nodes: u64,
    /// A count that follows the time, in about microseconds.
    pub work: u64,
}

/// A search for a defence, which can be paused. With one thread, the seed decides all that it does.
pub(crate) struct Defender {
    pub(super) common: Common,
    /// What is to be defended, after Breaker's first stone if he has one.
    goal: Position,
    /// A first stone that completes a copy for Breaker, so that there is nothing to search.
    winning_reply: Option<Cell>,
    root: SharedNode,
    /// Lines that a checkpoint holds only if others rest on them.
    borrowed: Range<usize>,
    progress: Mutex<Standing>,
    /// One for each thread.
    generators: Vec<SplitMix64>,
    memory_bytes: usize,
    /// The count of nodes at which the round ends.
    round_end: u64,
}

impl Defender {
    pub fn new(task: &Task, memory_bytes: usize, seed: u64) -> Self {
        let (board, goal) = task.numbered();
        let role = if task.breaker_to_move { Role::Reply } else { Role::Pass };
        let is_over = goal.live.iter().any(|copy| goal.lack(&board, copy) == 0);
        let threat = goal.threats(&board).pop().filter(|_| task.breaker_to_move && !is_over);
        Self {
            winning_reply: threat.as_ref().map(|threat| threat.reply),
            root: Arc::new(Mutex::new(Node::root(&board, &goal, role))),
            common: Common::new(board, Learner::new(&SizeGuide::built_in(), !seed)),
            goal,
            borrowed: 0..0,
            progress: Mutex::new(if threat.is_some() { Standing::Safe } else { Standing::Open }),
            generators: vec![SplitMix64::seed_from_u64(seed)],
            memory_bytes,
            round_end: 0,
        }
    }

    /// The number of positions judged.
    pub fn nodes(&self) -> u64 {
        self.common.nodes.load(Relaxed)
    }

    pub fn spent(&self) -> Spent {
        Spent { nodes: self.nodes(), work: self.common.work.load(Relaxed) }
    }

    /// Takes another guide than the built-in one.
    pub fn steer_by(&mut self, guide: &SizeGuide) {
        self.common.steer_by(guide);
    }

    /// The number of lines known, used or not.
    pub fn known_nodes(&self) -> usize {
        self.common.library().len()
    }

    /// Roughly how many lines are still needed.
    pub fn estimate(&self) -> f32 {
        lock(&self.root).needed() - 1.0
    }

    /// Searches on rayon's current pool until the question is decided, the memory is full, or `should_pause`
    /// says so. Each thread calls that every few milliseconds.
    pub fn advance(&mut self, should_pause: &(dyn Fn(Spent) -> bool + Sync)) -> Standing {
        self.advance_on(rayon::current_num_threads(), should_pause)
    }

    /// The same on so many of the pool's threads.
    pub fn advance_on(&mut self, threads: usize, should_pause: &(dyn Fn(Spent) -> bool + Sync)) -> Standing {
        let mut paused = false;
        while self.generators.len() < threads {
            let seed = self.generators[0].next_u64();
            self.generators.push(SplitMix64::seed_from_u64(seed));
        }
        while !paused && *lock(&self.progress) == Standing::Open {
            if self.nodes() >= self.round_end {
                if !self.make_room() {
                    return Standing::Full;
                }
                // A node may add a kilobyte, so a small memory is looked at often.
                self.round_end = self.nodes() + ROUND_NODES.min(self.memory_bytes as u64 >> 14).max(1);
            }
            let mut generators = std::mem::take(&mut self.generators);
            let work = |random| self.work(random, should_pause);
            paused = in_parallel(generators[..threads].iter_mut(), work).contains(&true);
            self.generators = generators;
        }
        *lock(&self.progress)
    }

    /// One thread's part of a round. Tells whether it was paused.
    fn work(&self, random: &mut SplitMix64, should_pause: &(dyn Fn(Spent) -> bool + Sync)) -> bool {
        let (mut worker, mut paused) = (Worker::new(&self.common, random.clone()), false);
        let (before, no_cells) = (self.goal.before_reply(), self.common.board.cell_set([]));
        while !paused && self.nodes() < self.round_end && *lock(&self.progress) == Standing::Open {
            let status = worker.visit(&self.root, &before, &no_cells);
            self.common
                .work
                .fetch_add((std::mem::take(&mut worker.walk.work) + VISIT_WORK) / WORK_UNIT, Relaxed);
            match status {
                Status::Safe { .. } => *lock(&self.progress) = Standing::Safe,
                Status::Lost(_) => *lock(&self.progress) = Standing::Lost,
                Status::Open { .. } => paused = should_pause(self.spent()),
            }
        }
        *random = worker.walk.random;
        paused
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
        let (board, mut used) = (&self.common.board, Vec::new());
        lock(&self.root).each_answer(&mut |answer| used.push(answer.child));
        let (nodes, numbers) = self.common.library().extract(used);
        lock(&self.root).each_answer(&mut |answer| answer.child = numbers[answer.child as usize]);
        *self.common.library_mut() = Library::new(board);
        (0..nodes.len() as u32).for_each(|node| _ = self.common.library_mut().add(board, &nodes.line(node)));
        self.borrowed = 0..0;
        has_room()
    }

    /// Maker's first claims that have no answer yet, up to symmetry.
    pub fn open_claims(&self) -> Vec<Cell> {
        let (board, goal) = (&self.common.board, &self.goal);
        match (*lock(&self.progress), lock(&self.root).first_child()) {
            (Standing::Safe, _) => Vec::new(),
            (_, Some(child)) => {
                lock(&child).claims.iter().map(|claim| board.cell(claim.cell.into())).collect()
            }
            _ => goal.distinct(board, &goal.free(board)).iter().map(|cell| board.cell(cell)).collect(),
        }
    }

    /// The defence, once the search is [`Standing::Safe`], trimmed until `should_stop`.
    pub fn proof(&self, should_stop: &dyn Fn() -> bool) -> Option<UncheckedDefence> {
        if let reply @ Some(_) = self.winning_reply {
            let mut nodes = Nodes::default();
            nodes.push(&Line::default());
            return Some(UncheckedDefence { reply, nodes });
        }
        let &(Answer { child, reply, .. }, _) = lock(&self.root).answers.first()?;
        let (board, Position { maker, open, moves, .. }) = (&self.common.board, self.goal.clone());
        let mut allowed = self.goal.before_reply().allowed(board).map(Box::new);
        allowed.iter_mut().for_each(|allowed| allowed.stones |= &board.set_of(reply.as_slice()));
        let demand = Demand { copies: open.and(&board.open_copies(reply.as_slice())), maker, moves, allowed };
        Some(UncheckedDefence {
            reply,
            nodes: trim(board, &self.common.library().nodes, child, &demand, should_stop),
        })
    }

    /// Takes in the nodes of any defence or checkpoint for this game and board that the kernel has read.
    pub fn import(&mut self, nodes: &Nodes) {
        self.common.library_mut().merge(&self.common.board, nodes);
    }

    /// A checkpoint will hold the lines from this one to the last only if later ones rest on them.
    pub fn borrow_from(&mut self, line: usize) {
        self.borrowed = line..self.known_nodes();
    }

    /// All that is known, for [`Self::import`].
    pub fn checkpoint(&self) -> Nodes {
        let own = (0..self.known_nodes()).filter(|line| !self.borrowed.contains(line));
        self.common.library().extract(own.map(|line| line as u32).collect()).0
    }

    /// Tries the moves of an earlier job first, so that the search finds what that job has proved.
    pub fn follow(&mut self, job: &Job) {
        let Common { board, followed, .. } = &mut self.common;
        // If Breaker starts, there is a reply more.
        let breaker_starts = job.claims.len() != job.replies.len();
        for (round, &reply) in job.replies.iter().enumerate() {
            let claims = job.claims.len().min(if breaker_starts { round } else { round + 1 });
            let mut maker = board.set_of(&job.claims[..claims]);
            maker |= &self.goal.maker;
            followed.insert((maker, board.cell_number(reply).map(|reply| reply as u16)));
        }
    }

    /// Takes it that a job's position is lost.
    pub fn give_up(&mut self, job: &Job) {
        let Common { board, lost, .. } = &mut self.common;
        let (mut maker, open) = (board.set_of(&job.claims), board.open_copies(&job.replies));
        maker |= &self.goal.maker;
        let position = Position::new(board, maker, open.and(&self.goal.open), job.moves.unwrap_or(FOR_EVER));
        let mut breaker = self.goal.breaker.clone();
        breaker.iter_mut().for_each(|stones| *stones |= &board.set_of(&job.replies));
        lost.insert(Position { open: position.live.clone(), breaker, ..position });
    }

    /// The open part of the proof, cut up. A job's size is the number of lines that it seems to need.
    pub fn jobs(&self, moves: Option<u32>, count: usize) -> Vec<Job> {
        let cell = |cell: u16| self.common.board.cell(cell.into());
        cut(Some(self.root.clone()), moves, count, |job, node| {
            let Some(node) = node.as_ref().map(|node| lock(node)) else { return Vec::new() };
            let replies: Option<Vec<_>> = node.claims.iter().map(Claim::reply).collect();
            // What is left beside a gadget's pairs is too small for a job.
            let plain = replies.into_iter().flatten().filter(|reply| reply.plan.is_plain());
            let parts = plain.map(|reply| {
                let part = job.after(reply.plan.claim.map(cell), reply.plan.reply.map(cell), reply.needed);
                (part, reply.child.clone())
            });
            parts.collect()
        })
    }
}
