//! From a user's question to the positions that answer it: goals, first replies, and ever fewer moves.

use super::examiner::Finding;
use super::library::Win;
use super::library::cover::must_play;
use super::library::decks::{in_corner, moved};
use super::library::memo::Memo;
use super::prover::Prover;
use crate::certificate::Certificate;
use crate::format::{Layout, write_cards_in_place};
use crate::grid::Cell;
use crate::kernel::{self, Child};
use crate::search::board::frame::Frame;
use crate::search::board::plane::{Plane, Spot};
use crate::search::driver::OpenMoves;
use crate::search::tuning::running::{CLAIMS_FOR_EACH_CELL, GOAL_NODES};
use crate::search::{Proof, Stop};

/// What to prove.
pub(crate) struct Request<'a> {
    pub position: &'a kernel::Position,
    pub max_moves: Option<u32>,
    /// If there are any, only these replies to a first claim in the middle are answered.
    pub first_replies: &'a [Cell],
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
    /// `open` is known if the first claim is fixed.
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
            let mut watch =
                |prover: &Self| follower.tick(prover, &|| prover.stage(&frames[0], request, moves));
            let found = self.attempt(&frames, request, moves, &mut watch).and_then(|proof| {
                let height = proof.verdict.at_most();
                follower.found(proof).map(|()| height)
            });
            match found {
                Ok(Some(height @ 1..)) if request.max_moves.is_none() => moves = height - 1,
                Ok(_) => return Ok(()),
                Err(stop) => return Err((stop, self.stage(&frames[0], request, moves))),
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
            self.wall = frame.wall;
            match self.win(frame, request.first_replies, moves, watch) {
                Err(Stop::Exhausted) => {}
                win => return self.write(frame, request, win?.child),
            }
        }
        Err(Stop::Exhausted)
    }

    fn win(
        &mut self,
        frame: &Frame,
        first_replies: &[Cell],
        moves: u32,
        watch: &mut dyn FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<Win, Stop> {
        self.make_room(&mut *watch)?;
        let mut position = frame.start.with_claims(frame.at_most(moves));
        let known = self.examiner(&position, 0).consult(&self.solver.library(), &position, Memo::default());
        let (Finding::Open(_), Some(middle)) = (known, frame.middle) else {
            return self.solve(&position, watch);
        };
        position.play(middle);
        if first_replies.is_empty() {
            return self.solve(&position, watch);
        }
        let after = |reply: &Cell| {
            let mut next = position;
            // Every reply that is out of reach is as good as a pass.
            next.play(Spot::try_at(frame.inward.apply(*reply)).unwrap_or(Spot::OUT_OF_REACH));
            next
        };
        // The cards found so far are of no use once the library has been rebuilt.
        loop {
            let (generation, mut children) = (self.generation, Vec::new());
            for reply in first_replies.iter().map(after) {
                children.push(self.solve(&reply, &mut *watch)?.child);
            }
            if self.generation == generation {
                children.sort_unstable();
                children.dedup();
                return Ok(self.solver.combine(middle, &children)?);
            }
        }
    }

    fn stage(&self, frame: &Frame, request: &Request, moves: u32) -> Stage {
        let moves = frame.at_most(moves);
        let open = frame.middle.filter(|_| moves > 0).map(|middle| {
            let (library, mut position) = (self.solver.library(), frame.start.with_claims(moves));
            position.play(middle);
            let open = must_play(
                &library,
                &library.fits(&position.maker, &position.open, moves - 1),
                position.free(),
            );
            let listed = |spots: Plane| {
                let mut cells: Vec<Cell> = spots.iter().map(Spot::cell).collect();
                cells.sort_by_key(|cell| {
                    (cell.x - middle.cell().x).pow(2) + (cell.y - middle.cell().y).pow(2)
                });
                let cells = cells.into_iter().map(|cell| frame.inward.inverse().apply(cell));
                cells
                    .filter(|cell| request.first_replies.is_empty() || request.first_replies.contains(cell))
                    .collect()
            };
            let distinct =
                if request.first_replies.is_empty() { open & position.distinct_free() } else { open };
            OpenMoves { all: listed(open), distinct: listed(distinct) }
        });
        Stage::Attempt { moves, open }
    }

    /// A proof from the empty board lies in the corner. Any other card lies where the user's cells are.
    fn write(&mut self, frame: &Frame, request: &Request, root: Child) -> Result<Proof, Stop> {
        self.finish_in(root);
        let (library, position) = (self.solver.library(), request.position);
        let anywhere = !position.has_stones() && request.first_replies.is_empty();
        let root =
            if anywhere { in_corner(library.deck(), root) } else { moved(root, frame.inward.inverse()) };
        let text = write_cards_in_place(library.deck(), root, Layout::Compact);
        if request.first_replies.is_empty() {
            return Proof::new(text, position);
        }
        // The card requires the replies that it leaves open.
        let open: Vec<Cell> = library
            .deck()
            .statement(root.node)
            .requirement
            .iter()
            .map(|cell| root.placement.apply(cell))
            .collect();
        Proof::new(text, &position.clone().with_stones(&open, &[]).map_err(|_| Stop::Unverified)?)
    }
}
