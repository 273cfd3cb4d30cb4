//! From a user's question to the positions that answer it: goals, first replies, and ever fewer moves.

use super::examiner::Finding;
use super::library::Win;
use super::library::cover::must_play;
use super::library::decks::{in_corner, moved};
use super::prover::{Prover, Stop};
use crate::certificate::Certificate;
use crate::certificate::Claim;
use crate::format::Layout;
use crate::format::write_cards_in_place;
use crate::grid::Cell;
use crate::kernel::Child;
use crate::search::board::frame::Frame;
use crate::search::board::plane::{Plane, Spot};
use crate::search::board::position::Position;
use crate::search::tuning::running::{CLAIMS_FOR_EACH_CELL, GOAL_NODES};

/// What to prove.
pub(crate) struct Question<'a> {
    pub claim: &'a Claim,
    /// If there are any, only these replies to a first claim in the middle are answered.
    pub first_replies: &'a [Cell],
}

/// Whoever follows a search, and saves what it finds.
pub(crate) trait Observer {
    /// Called many times a second.
    fn tick(&mut self, _prover: &Prover, _stage: &dyn Fn() -> Stage) -> Result<(), Stop> {
        Ok(())
    }

    /// Called with each `cards` file that is better than the last.
    fn found(&mut self, text: String) -> Result<(), Stop>;
}

pub(crate) enum Stage {
    Goal {
        number: usize,
        of: usize,
    },
    /// `open_replies` is known if the first claim is fixed.
    Attempt {
        moves: u32,
        open_replies: Option<Vec<Cell>>,
    },
}

impl Question<'_> {
    /// Maker's first claim, if the search fixes it.
    pub fn first_claim(&self, prover: &Prover) -> Option<Cell> {
        let frame = Frame::new(prover.solver.library().deck().shape(), self.claim);
        frame.middle.map(|spot| frame.inward.inverse().apply(spot.cell()))
    }
}

impl Prover {
    /// Proves the statements of a file's cards in turn, inline ones too, without its combinations.
    /// Returns how many it had to leave.
    pub fn prove_goals(&mut self, goals: &Certificate, observer: &mut dyn Observer) -> Result<usize, Stop> {
        let (mut left, of) = (0, goals.derived().len());
        for (number, goal) in (1..).zip(goals.derived()) {
            let budget = self.nodes() + GOAL_NODES;
            let mut watch = |prover: &Self| {
                observer.tick(prover, &|| Stage::Goal { number, of })?;
                if prover.nodes() < budget { Ok(()) } else { Err(Stop::Exhausted) }
            };
            watch(self).and_then(|()| self.check_limits())?;
            match Frame::goal(goal).ok_or(Stop::Exhausted).and_then(|position| self.solve(&position, watch)) {
                Err(Stop::Exhausted) => left += 1,
                proved => drop(proved?),
            }
            self.forget_positions();
        }
        Ok(left)
    }

    /// Answers within the claim's moves, or if it sets none, in ever fewer until something stops it.
    /// The error comes with the attempt that was under way.
    pub fn answer(&mut self, question: &Question, observer: &mut dyn Observer) -> Result<(), (Stop, Stage)> {
        let shape = self.solver.library().deck().shape().clone();
        let frame = Frame::new(&shape, question.claim);
        self.wall = frame.wall;
        let most = frame.start.free().len().div_ceil(2);
        let mut moves =
            question.claim.max_moves.unwrap_or(CLAIMS_FOR_EACH_CELL * shape.cells().len() as u32).min(most);
        loop {
            let found = self.attempt(&frame, question, moves, observer).and_then(|win| {
                self.best = Some(win.child);
                observer.found(self.write(&frame, question, win.child)?)?;
                Ok(win.height)
            });
            match found {
                Ok(_) if question.claim.max_moves.is_some() => return Ok(()),
                Ok(height) => moves = height - 1,
                Err(stop) => return Err((stop, self.stage(&frame, question, moves))),
            }
            self.forget_positions();
        }
    }

    fn attempt(
        &mut self,
        frame: &Frame,
        question: &Question,
        moves: u32,
        observer: &mut dyn Observer,
    ) -> Result<Win, Stop> {
        let mut watch = |prover: &Self| observer.tick(prover, &|| prover.stage(frame, question, moves));
        let mut position = frame.start.with_claims(moves);
        let known = self.examiner(0).consult(&self.solver.library(), &position);
        let (Finding::Open(_), Some(middle)) = (known, frame.middle) else {
            return self.solve(&position, watch);
        };
        position.play(middle);
        if question.first_replies.is_empty() {
            return self.solve(&position, watch);
        }
        let after = |reply: &Cell| {
            let mut next = position;
            // Every reply that is out of reach is as good as a pass.
            next.play(Spot::try_at(frame.inward.apply(*reply)).unwrap_or(Spot::OUT_OF_REACH));
            next
        };
        let replies: Vec<Position> = question.first_replies.iter().map(after).collect();
        // The library may be rebuilt during a search, so the cards are collected when none is needed.
        loop {
            let (nodes, mut children) = (self.nodes(), Vec::new());
            for reply in &replies {
                children.push(self.solve(reply, &mut watch)?.child);
            }
            if self.nodes() - nodes == replies.len() as u64 {
                children.sort_unstable();
                children.dedup();
                return Ok(self.solver.combine(middle, &children)?);
            }
        }
    }

    fn stage(&self, frame: &Frame, question: &Question, moves: u32) -> Stage {
        let open_replies = frame.middle.filter(|_| moves > 0).map(|middle| {
            let library = self.solver.library();
            let maker = Plane::from_iter([middle]);
            let open = must_play(
                &library,
                &library.fits(&maker, &frame.start.open, moves - 1),
                frame.start.open & !maker,
            );
            let cells = open.iter().map(|spot| frame.inward.inverse().apply(spot.cell()));
            cells
                .filter(|cell| question.first_replies.is_empty() || question.first_replies.contains(cell))
                .collect()
        });
        Stage::Attempt { moves, open_replies }
    }

    /// A proof from the empty board lies in the corner. Any other card lies where the user's cells are.
    fn write(&self, frame: &Frame, question: &Question, mut root: Child) -> Result<String, Stop> {
        if self.solver.library().deck().children(root.node).is_empty() {
            // A file cannot end in a base. This card is as true, and one claim slower.
            let pivot = root.placement.apply(self.solver.library().deck().statement(root.node).pivot);
            root = self.solver.combine(Spot::at(pivot), &[root])?.child;
        }
        let library = self.solver.library();
        let anywhere = question.claim.maker_stones.is_empty()
            && question.claim.breaker_stones.is_empty()
            && question.first_replies.is_empty();
        let root =
            if anywhere { in_corner(library.deck(), root.node) } else { moved(root, frame.inward.inverse()) };
        Ok(write_cards_in_place(library.deck(), root, Layout::Compact))
    }
}
