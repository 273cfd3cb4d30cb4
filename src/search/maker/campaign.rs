//! From a user's question to the positions that answer it: goals, first replies, and ever fewer moves.

use super::examiner::Finding;
use super::library::Win;
use super::library::decks::{in_corner, moved};
use super::library::memo::Memo;
use super::prover::Prover;
use crate::certificate::Certificate;
use crate::format::{Layout, write_cards_in_place};
use crate::grid::Cell;
use crate::kernel::{self, Child, FirstReplies, Player, Question};
use crate::search::board::frame::Frame;
use crate::search::board::plane::{Plane, Spot};
use crate::search::driver::OpenMoves;
use crate::search::tuning::running::{CLAIMS_FOR_EACH_CELL, GOAL_NODES};
use crate::search::{Proof, Stop};

/// What to prove.
pub(crate) struct Request<'a> {
    pub position: &'a kernel::Position,
    pub max_moves: Option<u32>,
    /// The replies to a first claim in the middle that are to be answered, if not all.
    pub first_replies: Option<&'a FirstReplies>,
}

/// Whoever follows a search, and saves what it finds.
pub(crate) trait Follower {
    /// Called many times a second.
    fn tick(&mut self, prover: &Prover, stage: &dyn Fn() -> Stage) -> Result<(), Stop>;

    /// Called with each certificate that is better than the last.
    fn found(&mut self, proof: Proof) -> Result<(), Stop>;
}

pub(crate) enum Stage {
    Goal {
        number: usize,
        of: usize,
    },
    /// `open` is known if the first claim is fixed, or Breaker is to move.
    Attempt {
        moves: u32,
        open: Option<OpenMoves>,
    },
}

impl Request<'_> {
    /// Maker's first claim, if the search fixes it.
    pub fn first_claim(&self) -> Option<Cell> {
        let frame = Frame::all(self.position).swap_remove(0);
        frame.middle.map(|spot| frame.inward.inverse().apply(spot.cell()))
    }

    fn reply_spots(&self, frame: &Frame) -> Plane {
        let spots = |cells: &[Cell]| cells.iter().map(|&cell| frame.spot(cell)).collect::<Plane>();
        match self.first_replies {
            None => !Plane::EMPTY,
            Some(FirstReplies::Only(cells)) => spots(cells),
            // Other far replies are left, whichever are excepted.
            Some(FirstReplies::Except(cells)) => !(spots(cells) & frame.start.open),
        }
    }

    /// The moves of the first attempt.
    pub fn first_bound(&self) -> u32 {
        self.max_moves.unwrap_or(CLAIMS_FOR_EACH_CELL * self.position.game().fewest_cells() as u32)
    }
}

impl Prover {
    /// Proves the statements of a file's cards in turn, inline ones too, without its combinations.
    /// Returns how many it had to leave.
    pub fn prove_goals(&mut self, goals: &Certificate, follower: &mut dyn Follower) -> Result<usize, Stop> {
        let (mut left, of) = (0, goals.derived().len());
        for (number, goal) in (1..).zip(goals.derived()) {
            let budget = self.nodes() + GOAL_NODES;
            let mut watch = |prover: &Self| {
                follower.tick(prover, &|| Stage::Goal { number, of })?;
                if prover.nodes() < budget { Ok(()) } else { Err(Stop::Exhausted) }
            };
            watch(self).and_then(|()| self.limits.check(self.nodes()))?;
            match Frame::goal(goal).ok_or(Stop::Exhausted).and_then(|position| self.solve(&position, watch)) {
                Err(Stop::Exhausted) => left += 1,
                proved => drop(proved?),
            }
            self.solver.tree.clear();
        }
        Ok(left)
    }

    /// Answers within the request's moves, or if it sets none, in ever fewer until something stops it.
    /// The error comes with the attempt that was under way.
    pub fn answer(&mut self, request: &Request, follower: &mut dyn Follower) -> Result<(), (Stop, Stage)> {
        let (frames, mut moves) = (Frame::all(request.position), request.first_bound());
        loop {
            let mut watch = |prover: &Self| follower.tick(prover, &|| prover.stage(&frames[0], moves));
            let found = self.attempt(&frames, request, moves, &mut watch).and_then(|proof| {
                let height = proof.verdict.restated().max_moves;
                follower.found(proof).map(|()| height)
            });
            match found {
                Ok(Some(height @ 1..)) if request.max_moves.is_none() => moves = height - 1,
                Ok(_) => return Ok(()),
                Err(stop) => return Err((stop, self.stage(&frames[0], moves))),
            }
            self.solver.tree.clear();
        }
    }

    /// Seeks a win within `moves`, in each frame until that has no move left. If `watch` ends it,
    /// another call goes on from there.
    pub(in crate::search) fn attempt(
        &mut self,
        frames: &[Frame],
        request: &Request,
        moves: u32,
        watch: &mut dyn FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<Proof, Stop> {
        for frame in frames {
            (self.wall, self.first_replies) = (frame.wall, request.reply_spots(frame));
            match self.win(frame, request, moves, watch) {
                Err(Stop::Exhausted) => {}
                win => return self.write(frame, request, win?.child),
            }
        }
        Err(Stop::Exhausted)
    }

    fn win(
        &mut self,
        frame: &Frame,
        request: &Request,
        moves: u32,
        watch: &mut dyn FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<Win, Stop> {
        self.make_room(&mut *watch)?;
        let mut position = frame.start.with_claims(frame.at_most(moves));
        let known = self.examiner(&position, 0).consult(&self.solver.library(), &position, Memo::default());
        let is_open = matches!(known, Finding::Open(_))
            || (request.first_replies.is_some() && position.claims_left > 0);
        let Some(middle) = frame.middle.filter(|_| is_open) else { return self.solve(&position, watch) };
        let empty = position;
        position.play(middle);
        match self.solve(&position, &mut *watch) {
            // An edge may cramp Breaker more than Maker.
            Err(Stop::Exhausted)
                if request.position.game().both_build()
                    && request.position.board().is_some()
                    && request.first_replies.is_none() =>
            {
                self.solve(&empty, watch)
            }
            ended => ended,
        }
    }

    fn stage(&self, frame: &Frame, moves: u32) -> Stage {
        let moves = frame.at_most(moves);
        let mut position = frame.start.with_claims(moves);
        if let Some(middle) = frame.middle.filter(|_| moves > 0) {
            position.play(middle);
        }
        let open = (position.to_move == Player::Breaker).then(|| {
            let open = self.examiner(&position, 0).open_replies(&self.solver.library(), &position);
            let listed = |spots: Plane| {
                let mut spots: Vec<Spot> = spots.iter().collect();
                spots.sort_by_key(|spot| {
                    let pairs = position.maker.iter().map(|stone| (stone.cell(), spot.cell()));
                    pairs.map(|(from, to)| (to.x - from.x).pow(2) + (to.y - from.y).pow(2)).min()
                });
                spots.into_iter().map(|spot| frame.cell(spot, &position)).collect()
            };
            OpenMoves { all: listed(open), distinct: listed(position.distinct(open, true)) }
        });
        Stage::Attempt { moves, open }
    }

    /// A proof that may lie anywhere lies in the corner. Any other card lies where the user's cells are.
    fn write(&mut self, frame: &Frame, request: &Request, root: Child) -> Result<Proof, Stop> {
        self.finish_in(root);
        let library = self.solver.library();
        let question = Question {
            first_replies: request.first_replies.cloned(),
            ..Question::new(request.position.clone())
        };
        let root = if question.holds_cards_in_place() {
            moved(root, frame.inward.inverse())
        } else {
            in_corner(library.deck(), root)
        };
        Proof::answering(write_cards_in_place(library.deck(), root, Layout::Compact), &question)
    }
}
