//! One thread's work: go down the tree to the most urgent claim, take one small step there, and report back.

use std::sync::{Arc, Mutex, MutexGuard};

use rand_xoshiro::SplitMix64;

use super::common::Common;
use super::judge::{Estimate, Judgement};
use super::node::{Node, Role, SharedNode, Status};
use super::options::{Options, Reply};
use crate::kernel::Line;
use crate::search::breaker::game::{Bits, Plan, Position};
use crate::search::breaker::guide::Activations;
use crate::search::breaker::local::{Walk, threats};
use crate::search::breaker::tuning::*;
use crate::search::plumbing::{lock, sort_by_number};

/// One claim in one position.
struct Visit<'a> {
    shared: &'a SharedNode,
    position: &'a Position,
    role: Role,
    claim: u16,
    /// The position's unanswered claims.
    wanted: Bits,
}

impl Visit<'_> {
    /// Changes the claim's options, unless it has been answered meanwhile.
    fn update(&self, change: impl FnOnce(&mut Options)) {
        lock(self.shared).options(self.claim).map(change);
    }

    fn plan(&self, reply: Option<u16>) -> Plan {
        Plan { claim: (self.role == Role::Inner).then_some(self.claim), reply, ..Plan::default() }
    }
}

pub struct Worker<'a> {
    pub common: &'a Common,
    pub walk: Walk<'a>,
    pub activations: Activations,
}

impl<'a> Worker<'a> {
    pub fn new(common: &'a Common, random: SplitMix64) -> Self {
        Self { common, walk: Walk::new(&common.board, random), activations: Activations::default() }
    }

    /// Takes one step under a node. `wanted` are the claims above that its proof had best leave free.
    pub fn visit(&mut self, shared: &SharedNode, position: &Position, wanted: &Bits) -> Status {
        let board = &self.common.board;
        let mut node = lock(shared);
        if !node.games.is_empty() {
            let games = node.games.clone();
            drop(node);
            return self.visit_games(&games, wanted);
        }
        node.refresh(board, &self.common.library());
        if let Some(cell) = node.choose() {
            node.claim(cell).into_iter().for_each(|claim| claim.busy += 1);
            self.work(
                &Visit { shared, position, role: node.role, claim: cell, wanted: node.wanted(board, wanted) },
                node,
            );
            node = lock(shared);
            node.refresh(board, &self.common.library());
            node.claim(cell).into_iter().for_each(|claim| claim.busy -= 1);
            match node.options(cell) {
                Some(options) if options.is_lost() => {
                    return Status::Lost(position.envelope(board, options.envelope.clone()));
                }
                Some(options) => options.reorder(),
                None => {}
            }
        }
        if !node.is_answered() {
            return node.status();
        }
        let number = if node.role == Role::Inner {
            let line = Line { threats: node.threats.clone(), answers: node.cover(), ..Line::default() };
            self.common.library_mut().add_for(board, line, position, wanted)
        } else {
            node.answers[0].0.child
        };
        Status::Safe { number, made: node.made + 1.0 }
    }

    /// Takes the claim one step further. The lock is let go before anything slow.
    fn work(&mut self, visit: &Visit, mut node: MutexGuard<Node>) {
        let (start, favourite) = (node.pairs.clone(), node.favourite);
        let Some(options) = node.options(visit.claim) else {
            drop(node);
            let options = self.survey(visit, favourite, &start);
            if let Some(claim) = lock(visit.shared).claim(visit.claim).filter(|claim| claim.options.is_none())
            {
                claim.options = options.map(Box::new);
            }
            return;
        };
        if let Some(reply) = options.next_to_try() {
            let rival = options.least();
            drop(node);
            let judgement = self.try_reply(visit, reply, &start, rival);
            return visit.update(|options| options.record(reply, judgement));
        }
        let Some(reply) = options.replies.first_mut() else { return };
        let plan = reply.plan.clone();
        if reply.first.is_none() {
            let probed = self.without_gadget(&reply.estimate);
            let first = std::mem::replace(&mut reply.estimate, probed);
            (reply.needed, reply.first) = (reply.estimate.size, Some((first.size, first.sample.clone())));
            let size = reply.needed;
            drop(node);
            return self.probe(visit, plan, first, size);
        }
        let after = plan.apply(&self.common.board, visit.position);
        let grow = || {
            Arc::new(Mutex::new(Node::new(
                &self.common.board,
                &after,
                &plan.games,
                reply.estimate.pairs.clone(),
            )))
        };
        let child = reply.child.get_or_insert_with(grow).clone();
        drop(node);
        let status = self.visit(&child, &after, &visit.wanted);
        if let Status::Safe { number, .. } = status
            && !plan.pairs.is_empty()
        {
            self.add_paired(visit.position, &plan, number, &visit.wanted);
        }
        self.back_up(visit, &child, status);
    }

    /// Seeks a gadget for a reply whose proof would otherwise have this size.
    fn probe(&mut self, visit: &Visit, mut plan: Plan, first: Estimate, size: f32) {
        let board = &self.common.board;
        let after = plan.apply(board, visit.position);
        if let Some(gadget) = self.known_gadget(&after, &first) {
            self.add_around(visit.position, plan.reply, gadget, &visit.wanted);
            lock(visit.shared).made += 1.0;
            return self.common.teach(first.sample, [1.0; 2]);
        }
        let Some(gadget) = self.new_gadget(&after, &first, size).filter(|gadget| !gadget.pairs.is_empty())
        else {
            for (games, size) in self.cuts(&after, &first, size) {
                let mut reply =
                    Reply::new(Plan { games, ..plan.clone() }, Estimate { size, ..first.clone() });
                reply.forgo_gadget();
                visit.update(|options| options.replies.push(reply));
            }
            return self.common.teach(first.sample, [size.min(UNPAIRED_SIZE), size]);
        };
        plan.pairs = gadget.pairs;
        let estimate =
            Estimate { size: 1.0 + gadget.effort as f32 * GADGET_LINES, pairs: Vec::new(), ..first };
        self.common.teach(estimate.sample.clone(), [estimate.size.min(size); 2]);
        let reply =
            Reply { first: Some((estimate.size, estimate.sample.clone())), ..Reply::new(plan, estimate) };
        visit.update(|options| options.replies.push(reply));
    }

    /// Gives the news of a child to the reply that leads to it, and to the guide.
    fn back_up(&mut self, visit: &Visit, child: &SharedNode, status: Status) {
        let mut node = lock(visit.shared);
        let Some(options) = node.options(visit.claim) else { return };
        let leads_there = |reply: &Reply| reply.child.as_ref().is_some_and(|other| Arc::ptr_eq(other, child));
        let Some(place) = options.replies.iter().position(leads_there) else { return };
        let reply = &mut options.replies[place];
        let (sample, first) = (reply.estimate.sample.clone(), reply.first.clone());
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
        self.common.teach(sample, sizes);
        first.into_iter().for_each(|(_, sample)| self.common.teach(sample, sizes));
    }

    /// Lists the replies to a claim and tries the first few. There is nothing to keep if one leads to a pairing.
    fn survey(&mut self, visit: &Visit, favourite: Option<u16>, start: &[u32]) -> Option<Options> {
        let board = &self.common.board;
        let passed = visit.plan(None).apply(board, visit.position);
        let free = passed.free(board);
        let distinct = passed.distinct(board, &free);
        let mut promise = passed.potentials(board, REPLY_GROWTH);
        favourite.into_iter().for_each(|cell| promise[usize::from(cell)] *= FAVOUR);
        let mut cells: Vec<usize> = distinct.iter().collect();
        // A reply that another dominates comes last.
        for &cell in cells.iter().filter(|_| passed.breaker.is_none()) {
            let is_better = |other: usize| (promise[other], other) > (promise[cell], cell);
            if passed.dominating(board, cell).and(&distinct).iter().any(is_better) {
                promise[cell] *= DOMINATED;
            }
        }
        let followed = |cell: &&usize| self.common.follows(&passed, Some(**cell as u16));
        cells.iter().filter(followed).for_each(|&cell| promise[cell] = f32::MAX);
        // A reply that wins for Breaker by a run of threats comes first, and its proof is short.
        let winning = threats::winning_reply(board, &passed)
            .filter(|&cell| free.contains(cell) && !visit.role.must_pass());
        cells.extend(winning.filter(|&cell| !distinct.contains(cell)));
        winning.into_iter().for_each(|cell| promise[cell] = f32::MAX);
        sort_by_number(&mut cells, |&cell| promise[cell]);
        let must_pass = cells.is_empty() || visit.role.must_pass();
        let untried =
            if must_pass { vec![None] } else { cells.into_iter().map(|cell| Some(cell as u16)).collect() };
        // The wins against replies left out for symmetry rely on mirror images, which may be anywhere.
        let mut envelope = if distinct == free { board.cell_set([]) } else { free };
        envelope.insert(visit.claim.into());
        let mut options = Options { untried, replies: Vec::new(), envelope };
        while let Some(&reply) = options.untried.last().filter(|_| options.replies.len() < FIRST_WIDTH) {
            match self.try_reply(visit, reply, start, options.least()) {
                Judgement::Paired | Judgement::Won(_) => return None,
                Judgement::Open(run) if winning.is_some() && reply.map(usize::from) == winning => {
                    options.record(reply, Judgement::Open(run.assumed_done()))
                }
                judgement => options.record(reply, judgement),
            }
        }
        Some(options)
    }

    /// Judges a reply. If it leads to a pairing or to two threats, that goes into the library.
    fn try_reply(&mut self, visit: &Visit, reply: Option<u16>, start: &[u32], rival: f32) -> Judgement {
        let judgement = self.judge(visit.position, visit.plan(reply), start, rival);
        if let Judgement::Paired = judgement {
            self.add_leaf(visit.position, reply, &visit.wanted);
            let mut node = lock(visit.shared);
            (node.pairs, node.favourite) = (self.walk.pairs(), reply);
            node.made += 1.0;
        } else if let Judgement::Won(threats) = &judgement {
            let (board, line) = (&self.common.board, Line { threats: threats.clone(), ..Line::default() });
            let after = visit.plan(reply).apply(board, visit.position);
            self.common.library_mut().add_for(board, line, &after, &visit.wanted);
            lock(visit.shared).made += 1.0;
        }
        judgement
    }
}
