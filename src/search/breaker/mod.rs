//! Breaker's search, which finds defences. `docs/breaker-search.md` explains it.
//!
//! Only this file and `convert` know the rest of the crate. The others work on numbered cells and copies.

mod convert;
mod engine;
mod game;
mod guide;
mod local;
mod proof;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;

pub(crate) use engine::Progress;

use crate::certificate::Nodes;
use crate::grid::{Cell, Size};
use crate::kernel::Game;
use crate::search::running::jobs::{Job, cut};
use engine::Engine;
use game::{Bits, Board, FOR_EVER, Position};
use guide::Learner;
use local::Dice;
use proof::{Duty, Library};
use tree::{Claim, Common, lock};

/// A position to defend, in the coordinates of the defence's own box.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub game: Game,
    /// Each side is from 1 to 32.
    pub board: Size,
    /// Stones off the board are ignored.
    pub maker: Vec<Cell>,
    pub breaker: Vec<Cell>,
    pub breaker_to_move: bool,
    /// The number of Maker's claims to stop. `None` is for ever.
    pub moves: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    /// Breaker's first stone, if he is to move and needs one.
    pub reply: Option<Cell>,
    /// The last one is the claim.
    pub nodes: Nodes,
}

impl Task {
    fn numbered(&self) -> (Board, Position) {
        let shape: Vec<_> = self.game.shape().cells().iter().map(|cell| (cell.x, cell.y)).collect();
        let board = Board::new(&shape, self.board.width as usize, self.board.height as usize);
        let numbers = |cells: &[Cell]| -> Vec<usize> {
            cells.iter().filter_map(|&cell| convert::number(&board, cell)).map(usize::from).collect()
        };
        let mut open = Bits::full(board.copies);
        numbers(&self.breaker).into_iter().for_each(|cell| open -= &board.through[cell]);
        // A bound that outlasts the board is none.
        let moves = self.moves.filter(|&moves| (moves as usize) < board.cells).unwrap_or(FOR_EVER);
        let position = Position::new(&board, Bits::of(board.cells, numbers(&self.maker)), open, moves);
        (board, position)
    }
}

/// A search for a defence, which can be paused. With one thread, the seed decides all that it does.
pub(crate) struct Defender(Engine);

impl Defender {
    pub fn new(task: &Task, memory_bytes: usize, seed: u64) -> Self {
        let (board, goal) = task.numbered();
        let learner = Learner::new(guide::trained(), Dice(!seed));
        Self(Engine::new(board, goal, task.breaker_to_move, learner, memory_bytes, seed))
    }

    /// Takes in the nodes of any defence or checkpoint for this shape and board that the kernel has read.
    pub fn import(&mut self, nodes: &Nodes) {
        let board = &self.0.common.board;
        self.0.common.library_mut().merge(board, convert::lines(board, nodes));
    }

    /// A checkpoint will hold the lines from this one to the last only if later ones rest on them.
    pub fn borrow_from(&mut self, line: usize) {
        self.0.borrowed = line..self.lines();
    }

    /// Tries the moves of an earlier job first, so that the search finds what that job has proved.
    pub fn follow(&mut self, job: &Job) {
        let Common { board, followed, .. } = &mut self.0.common;
        let (mut maker, mut claims) = (self.0.goal.maker.clone(), job.claims.iter());
        for (round, &reply) in job.replies.iter().enumerate() {
            // If Breaker starts, there is a reply more.
            let claim = (round > 0 || job.claims.len() == job.replies.len()).then(|| claims.next()).flatten();
            claim
                .and_then(|&claim| convert::number(board, claim))
                .into_iter()
                .for_each(|claim| maker.insert(claim.into()));
            followed.insert((maker.clone(), convert::number(board, reply)));
        }
    }

    /// Takes it that a job's position is lost.
    pub fn give_up(&mut self, job: &Job) {
        let (Common { board, lost, .. }, Position { mut maker, mut open, .. }) =
            (&mut self.0.common, self.0.goal.clone());
        let numbers =
            |cells: &[Cell]| Vec::from_iter(cells.iter().filter_map(|&cell| convert::number(board, cell)));
        numbers(&job.claims).into_iter().for_each(|claim| maker.insert(claim.into()));
        numbers(&job.replies).into_iter().for_each(|reply| open -= &board.through[usize::from(reply)]);
        let position = Position::new(board, maker, open, job.moves.unwrap_or(FOR_EVER));
        lost.insert((position.maker, position.live, position.moves));
    }

    /// The open part of the proof, cut up. A job's size is the number of lines that it seems to need.
    pub fn jobs(&self, moves: Option<u32>, count: usize) -> Vec<Job> {
        let cell = |cell: u16| convert::cell(&self.0.common.board, cell);
        cut(Some(self.0.root.clone()), moves, count, |job, node| {
            let Some(node) = node.as_ref().map(|node| lock(node)) else { return Vec::new() };
            let replies: Option<Vec<_>> = node.claims.iter().map(Claim::reply).collect();
            // What is left beside a gadget's pairs is too small for a job.
            let plain = replies.into_iter().flatten().filter(|reply| reply.plan.is_plain());
            let parts = plain.map(|reply| {
                (
                    job.after(reply.plan.claim.map(cell), reply.plan.reply.map(cell), reply.needed),
                    reply.child.clone(),
                )
            });
            parts.collect()
        })
    }

    /// Searches on rayon's current pool. Each thread calls `should_pause` every few milliseconds, with
    /// the count of [`Self::nodes`].
    pub fn advance(&mut self, should_pause: &(dyn Fn(u64) -> bool + Sync)) -> Progress {
        self.0.advance(should_pause)
    }

    /// The number of positions judged.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    /// The number of lines known, used or not.
    pub fn lines(&self) -> usize {
        self.0.common.library().len()
    }

    /// Maker's first claims that have no answer yet, up to symmetry.
    pub fn open_claims(&self) -> Vec<Cell> {
        self.0.open_claims().into_iter().map(|cell| convert::cell(&self.0.common.board, cell)).collect()
    }

    /// Roughly how many lines are still needed.
    pub fn estimate(&self) -> f32 {
        self.0.estimate()
    }

    /// The defence, once the search is [`Progress::Safe`], trimmed until `should_stop`.
    pub fn proof(&self, should_stop: &dyn Fn() -> bool) -> Option<Found> {
        let (board, (reply, lines)) = (&self.0.common.board, self.0.proof(should_stop)?);
        Some(Found {
            reply: reply.map(|reply| convert::cell(board, reply)),
            nodes: convert::nodes(board, &lines),
        })
    }

    /// All that is known, for [`Self::import`].
    pub fn checkpoint(&self) -> Nodes {
        let (Engine { common, borrowed, .. }, library) = (&self.0, self.0.common.library());
        if borrowed.is_empty() {
            return convert::nodes(&common.board, &library.lines);
        }
        let own = (0..borrowed.start).chain(borrowed.end..library.len());
        convert::nodes(&common.board, &library.extract(own.map(|line| line as u32)).0)
    }
}

/// A defence with fewer nodes and pairs, if it can be had before `should_stop`. It stops at least as many
/// moves in the task's position.
pub(crate) fn minimize(task: &Task, defence: &Found, should_stop: &(dyn Fn() -> bool + Sync)) -> Found {
    let (board, position) = task.numbered();
    let claim = |lines: Vec<proof::Line>| {
        let mut library = Library::new(&board);
        library.import(&board, lines);
        let last = library.len().checked_sub(1).map(|last| library.statement(&board, last as u32));
        (last, library.lines)
    };
    let (Some(old), lines) = claim(convert::lines(&board, &defence.nodes)) else { return defence.clone() };
    let mut open = position.open;
    defence
        .reply
        .and_then(|reply| convert::number(&board, reply))
        .into_iter()
        .for_each(|reply| open -= &board.through[usize::from(reply)]);
    let duty =
        Duty { copies: open.and(&old.stopped), maker: position.maker.minus(&old.zone), moves: old.moves };
    let (new, lines) = claim(proof::trim(&board, &lines, &duty, should_stop));
    // With more moves, more copies are live, and the claim could fail on them.
    let holds = new.is_some_and(|new| {
        duty.copies.is_subset(&new.stopped) && (new.moves == old.moves || open.is_subset(&new.stopped))
    });
    if holds {
        Found { reply: defence.reply, nodes: convert::nodes(&board, &lines) }
    } else {
        defence.clone()
    }
}
