//! One thread's work: go down the tree to the most urgent claim, do one small job there, and report back.

use std::sync::{Arc, Mutex, MutexGuard};

use super::common::{Common, lock};
use super::judge::{Estimate, Judge, Verdict};
use super::node::{Node, Role, Shared, Status};
use super::options::{Options, Reply};
use crate::search::breaker::game::{Bits, Plan, Position};
use crate::search::breaker::local::Dice;
use crate::search::breaker::proof::Line;
use crate::search::breaker::tuning::*;

/// One claim in one position.
struct Job<'a> {
    shared: &'a Shared,
    position: &'a Position,
    role: Role,
    claim: u16,
    /// The position's unanswered claims.
    wanted: Bits,
}

impl Job<'_> {
    /// Changes the claim's options, unless it has been answered meanwhile.
    fn update(&self, change: impl FnOnce(&mut Options)) {
        lock(self.shared).options(self.claim).map(change);
    }

    fn plan(&self, reply: Option<u16>) -> Plan {
        Plan { claim: (self.role == Role::Inner).then_some(self.claim), reply, pairs: Vec::new() }
    }
}

pub struct Worker<'a> {
    common: &'a Common,
    judge: Judge<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(common: &'a Common, dice: Dice) -> Self {
        Self { common, judge: Judge::new(common, dice) }
    }

    pub fn dice(&self) -> Dice {
        self.judge.walk.dice.clone()
    }

    /// Does one job under a node. `wanted` are the claims above that its proof had best leave free.
    pub fn visit(&mut self, shared: &Shared, position: &Position, wanted: &Bits) -> Status {
        let board = &self.common.board;
        let mut node = lock(shared);
        node.refresh(board, &self.common.library());
        if let Some(cell) = node.choose() {
            node.claim(cell).into_iter().for_each(|claim| claim.busy += 1);
            self.work(&Job { shared, position, role: node.role, claim: cell, wanted: node.wanted() }, node);
            node = lock(shared);
            node.refresh(board, &self.common.library());
            node.claim(cell).into_iter().for_each(|claim| claim.busy -= 1);
            match node.options(cell) {
                Some(options) if options.is_lost() => return Status::Lost(options.envelope.clone()),
                Some(options) => options.reorder(),
                None => {}
            }
        }
        if !node.is_answered() {
            return node.status();
        }
        let number = if node.role == Role::Inner {
            let line = Line { answers: node.cover(), ..Line::default() };
            self.common.library_mut().add_for(board, line, position, wanted)
        } else {
            node.answers[0].0.child
        };
        Status::Safe { number, made: node.made + 1.0 }
    }

    /// Takes the claim one step further. The lock is let go before anything slow.
    fn work(&mut self, job: &Job, mut node: MutexGuard<Node>) {
        let (start, favourite) = (node.pairs.clone(), node.favourite);
        let Some(options) = node.options(job.claim) else {
            drop(node);
            let options = self.survey(job, favourite, &start);
            if let Some(claim) = lock(job.shared).claim(job.claim).filter(|claim| claim.options.is_none()) {
                claim.options = options.map(Box::new);
            }
            return;
        };
        if let Some(reply) = options.next_to_try() {
            let rival = options.least();
            drop(node);
            let verdict = self.try_reply(job, reply, &start, rival);
            return job.update(|options| options.record(reply, verdict));
        }
        let Some(reply) = options.replies.first_mut() else { return };
        let plan = reply.plan.clone();
        if reply.first.is_none() {
            let probed = self.judge.without_gadget(&reply.estimate);
            let first = std::mem::replace(&mut reply.estimate, probed);
            (reply.needed, reply.first) = (reply.estimate.size, Some((first.size, first.lesson.clone())));
            let size = reply.needed;
            drop(node);
            return self.probe(job, plan, first, size);
        }
        let after = plan.apply(&self.common.board, job.position);
        let grow =
            || Arc::new(Mutex::new(Node::new(&self.common.board, &after, reply.estimate.pairs.clone())));
        let child = reply.child.get_or_insert_with(grow).clone();
        drop(node);
        let status = self.visit(&child, &after, &job.wanted);
        if let Status::Safe { number, .. } = status
            && !plan.is_plain()
        {
            self.judge.add_paired(job.position, &plan, number, &job.wanted);
        }
        self.back_up(job, &child, status);
    }

    /// Seeks a gadget for a reply whose proof would otherwise have this size.
    fn probe(&mut self, job: &Job, mut plan: Plan, first: Estimate, size: f32) {
        let board = &self.common.board;
        let after = plan.apply(board, job.position);
        if let Some(gadget) = self.judge.known_gadget(&after, &first) {
            self.judge.add_around(job.position, plan.reply, gadget, &job.wanted);
            lock(job.shared).made += 1.0;
            return self.common.teach(first.lesson, [1.0; 2]);
        }
        let Some(gadget) =
            self.judge.new_gadget(&after, &first, size).filter(|gadget| !gadget.pairs.is_empty())
        else {
            return self.common.teach(first.lesson, [size.min(UNPAIRED_SIZE), size]);
        };
        plan.pairs = gadget.pairs.iter().map(|&pair| board.pairs[pair as usize]).collect();
        let estimate =
            Estimate { size: 1.0 + gadget.effort as f32 * GADGET_LINES, pairs: Vec::new(), ..first };
        self.common.teach(estimate.lesson.clone(), [estimate.size.min(size); 2]);
        let reply =
            Reply { first: Some((estimate.size, estimate.lesson.clone())), ..Reply::new(plan, estimate) };
        job.update(|options| options.replies.push(reply));
    }

    /// Gives the news of a child to the reply that leads to it, and to the guide.
    fn back_up(&mut self, job: &Job, child: &Shared, status: Status) {
        let mut node = lock(job.shared);
        let Some(options) = node.options(job.claim) else { return };
        let leads_there = |reply: &Reply| reply.child.as_ref().is_some_and(|other| Arc::ptr_eq(other, child));
        let Some(place) = options.replies.iter().position(leads_there) else { return };
        let reply = &mut options.replies[place];
        let (lesson, first) = (reply.estimate.lesson.clone(), reply.first.clone());
        reply.visits += 1;
        let sizes = match status {
            Status::Open { needed, surveyed: false, .. } if needed < reply.needed => return,
            Status::Open { made, needed, .. } => {
                reply.revise(made, needed);
                [made + needed.min(TRUSTED * (made + 1.0)), made + needed]
            }
            Status::Safe { made, .. } => {
                node.made += made;
                [made; 2]
            }
            Status::Lost(envelope) if reply.plan.is_plain() => {
                options.refute(&envelope);
                [LOST_SIZE, f32::MAX]
            }
            Status::Lost(_) => {
                options.replies.remove(place);
                [LOST_SIZE, f32::MAX]
            }
        };
        drop(node);
        self.common.teach(lesson, sizes);
        first.into_iter().for_each(|(_, lesson)| self.common.teach(lesson, sizes));
    }

    /// Lists the replies to a claim and tries the first few. There is nothing to keep if one leads to a pairing.
    fn survey(&mut self, job: &Job, favourite: Option<u16>, start: &[u32]) -> Option<Options> {
        let board = &self.common.board;
        let passed = job.plan(None).apply(board, job.position);
        let free = passed.free(board);
        let distinct = passed.distinct(board, &free);
        let mut promise = passed.potentials(board, REPLY_GROWTH);
        favourite.into_iter().for_each(|cell| promise[usize::from(cell)] *= FAVOUR);
        let mut cells: Vec<usize> = distinct.iter().collect();
        let followed = |cell: &&usize| self.common.follows(&passed, Some(**cell as u16));
        cells.iter().filter(followed).for_each(|&cell| promise[cell] = f32::MAX);
        cells.sort_by(|&first, &second| promise[first].total_cmp(&promise[second]));
        let must_pass = cells.is_empty() || job.role == Role::Pass;
        let untried =
            if must_pass { vec![None] } else { cells.into_iter().map(|cell| Some(cell as u16)).collect() };
        // The wins against replies left out for symmetry rely on mirror images, which may be anywhere.
        let mut envelope = if distinct == free { Bits::empty(board.cells) } else { free };
        envelope.insert(job.claim.into());
        let mut options = Options { untried, replies: Vec::new(), envelope };
        while let Some(&reply) = options.untried.last().filter(|_| options.replies.len() < FIRST_WIDTH) {
            match self.try_reply(job, reply, start, options.least()) {
                Verdict::Paired => return None,
                verdict => options.record(reply, verdict),
            }
        }
        Some(options)
    }

    /// Judges a reply. If it leads to a pairing, that goes into the library.
    fn try_reply(&mut self, job: &Job, reply: Option<u16>, start: &[u32], rival: f32) -> Verdict {
        let verdict = self.judge.judge(job.position, job.plan(reply), start, rival);
        if let Verdict::Paired = verdict {
            self.judge.add_leaf(job.position, reply, &job.wanted);
            let mut node = lock(job.shared);
            (node.pairs, node.favourite) = (self.judge.walk.pairs(), reply);
            node.made += 1.0;
        }
        verdict
    }
}
