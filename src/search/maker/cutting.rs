//! The open positions of Maker's tree as jobs, with their visits as their sizes, and what comes back from those that fail.

use super::prover::Prover;
use super::tree::node::Edge;
use crate::kernel;
use crate::search::board::frame::Frame;
use crate::search::board::plane::Spot;
use crate::search::board::position::{Player, Position};
use crate::search::driver::jobs::{FailedJob, Job, cut};
use crate::search::tuning::running::RIVAL_SHARE;

impl Prover {
    /// Takes over what failed jobs below a position have found.
    pub fn expect(&mut self, position: &kernel::Position, failed_jobs: &[FailedJob]) {
        let frame = Frame::all(position).swap_remove(0);
        let key = |Job { claims, replies, moves, .. }: &Job| {
            let mut position = frame.start.with_claims((*moves)?.checked_add(claims.len() as u32)?);
            let (mut claims, mut replies) = (claims.iter(), replies.iter());
            while let Some(&cell) =
                if position.to_move == Player::Maker { claims.next() } else { replies.next() }
            {
                position.play(Some(frame.spot(cell)).filter(|&spot| position.replies().contains(spot))?);
            }
            Some(position.key())
        };
        let estimate = |&FailedJob { chance, nodes, .. }| (chance, nodes.max(1) as f32);
        let known = failed_jobs.iter().filter_map(|failed| Some((key(&failed.job)?, estimate(failed))));
        self.solver.tree.known.extend(known);
    }

    /// The chance that the attempt within `moves` seemed to have when it was stopped. It is never 0.
    pub fn chance(&self, position: &kernel::Position, moves: u32) -> f32 {
        let frame = Frame::all(position).swap_remove(0);
        let root = frame.start.with_claims(frame.at_most(moves));
        self.solver.tree.node(&root).map_or(0.5, |node| node.value.clamp(f32::EPSILON, 1.0))
    }

    /// Cuts the attempt within `moves` that was stopped.
    pub fn jobs(&self, position: &kernel::Position, moves: u32, count: usize) -> Vec<Job> {
        let (frame, tree) = (Frame::all(position).swap_remove(0), &self.solver.tree);
        let root = frame.start.with_claims(frame.at_most(moves));
        let after = |mut position: Position, spot: Spot| {
            position.play(spot);
            position
        };
        let tried = |position: &Position| {
            let edges = tree.node(position).into_iter().flat_map(|node| node.edges);
            edges.filter(|edge| edge.visits > 0 && !edge.lost)
        };
        let split = |job: &Job, position: &Position| {
            // Breaker's replies must all be answered. Of Maker's claims one will do, but which is not yet known.
            let most = tried(position).map(|edge| edge.visits).max().unwrap_or(0) as f32;
            let rivals = tried(position).filter(|edge| edge.visits as f32 >= RIVAL_SHARE * most);
            let claims: Vec<Option<Spot>> = match frame.middle {
                _ if position.to_move == Player::Breaker => vec![None],
                Some(middle) if position.maker.is_empty() && position.claims_left > 0 => vec![Some(middle)],
                _ => rivals.map(|edge| Some(edge.spot)).collect(),
            };
            let replies = |claim: Option<Spot>| {
                let position = claim.map_or(*position, |claim| after(*position, claim));
                let cell = |spot: Spot| frame.cell(spot, &position);
                let part = |reply: Edge| {
                    let job = job.after(claim.map(cell), Some(cell(reply.spot)), reply.visits as f32);
                    (job, reply.follow(position))
                };
                tried(&position).map(part).collect::<Vec<_>>()
            };
            claims.into_iter().flat_map(replies).collect()
        };
        cut(root, Some(root.claims_left), count, split)
    }
}
