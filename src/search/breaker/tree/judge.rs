//! Judges plans without growing the tree: by Maker's threats, a walk, and the guide.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::Worker;
use super::options::Reply;
use crate::kernel::Threat;
use crate::search::breaker::game::{Bits, Plan, Position};
use crate::search::breaker::guide::{Graph, Sample};
use crate::search::breaker::local::Escapes;
use crate::search::breaker::local::threats::{self, Sharpness};
use crate::search::breaker::tuning::*;

pub enum Judgement {
    /// The walk has found a pairing.
    Paired,
    /// Breaker has two threats, and Maker has none.
    Won(Vec<Threat>),
    /// The cells that Maker's win relies on.
    Lost(Bits),
    Open(Reply),
}

/// The first look at a position that has no pairing.
#[derive(Clone)]
pub struct Estimate {
    /// The number of lines that the guide expects of its proof.
    pub size: f32,
    /// The most that the bound on moves lets it expect.
    pub ceiling: f32,
    /// The fewest copies that escaped.
    pub escapes: usize,
    /// The pairs from which that many did.
    pub pairs: Vec<u32>,
    pub sample: Arc<Sample>,
}

impl Estimate {
    /// Whether the size is only the ceiling, and so no reason to prefer its reply to any other.
    pub fn is_blind(&self) -> bool {
        self.size >= self.ceiling
    }
}

impl Worker<'_> {
    /// Judges a plan, with a walk that begins at the pairs `start`. `rival` is the size of the best other plan.
    pub fn judge(&mut self, position: &Position, plan: Plan, start: &[u32], rival: f32) -> Judgement {
        let board = &self.common.board;
        self.common.nodes.fetch_add(1, Relaxed);
        let after = plan.apply(board, position);
        if self.common.has_lost(&after) {
            return Judgement::Lost(after.envelope(board, after.free(board)));
        }
        let forcing = after.threats(board);
        if forcing.len() > 1 && after.live.iter().all(|copy| after.lack(board, copy) > 1) {
            return Judgement::Won(forcing);
        }
        let threats = match threats::envelope(board, &after) {
            Ok(envelope) => return Judgement::Lost(envelope),
            Err(threats) => threats,
        };
        let spare_moves = after.moves.saturating_sub(board.fewest_cells as u32) as f32;
        let ceiling = if (after.moves as usize) < board.fewest_cells {
            f32::MAX
        } else {
            BOUNDED_SIZE * libm::powf(BOUNDED_GROWTH, spare_moves)
        };
        self.walk.work += COPY_WORK * after.live.len() as u64;
        let copies = after.live.len().min(MOST_COPIES) as f32;
        self.walk.start(&after, start);
        self.walk.run((copies * WARM_STEPS) as u32);
        let mut steps = copies * TRIAL_STEPS + 8.0;
        loop {
            let mean = self.walk.run(steps as u32).mean;
            let (fewest, pairs) = self.walk.best.clone();
            if fewest == 0 {
                return Judgement::Paired;
            }
            let graph = Graph::new(board, &after, &self.walk, Escapes { fewest, mean }, threats);
            let estimate = self.estimate(graph, fewest, pairs, ceiling);
            // A short walk can be out by a factor of fifty in size, so its length follows what is at stake.
            let near = if fewest <= NEAR { copies * NEAR_STEPS } else { 0.0 };
            let at_stake = if fewest > FAR { 0.0 } else { estimate.size.min(rival) };
            let deserved = (at_stake * STEPS_PER_LINE).max(near).min(copies * MOST_STEPS);
            if steps * 2.0 > deserved || estimate.size > rival * FORLORN {
                let followed = self.common.follows(&after, plan.reply);
                let mut reply = Reply::new(plan, estimate);
                // A gadget only blocks, and Breaker does better to use a threat than to give it up for one.
                if matches!(threats, Sharpness::Racing) || !forcing.is_empty() {
                    reply.forgo_gadget();
                }
                // Its size will rise again to what the job has left.
                return Judgement::Open(if followed { reply.assumed_done() } else { reply });
            }
            steps = deserved.min(steps * 4.0);
        }
    }

    fn estimate(&mut self, graph: Graph, escapes: usize, pairs: Vec<u32>, ceiling: f32) -> Estimate {
        let logarithm = if escapes > FAR {
            MOST_LOG_SIZE
        } else {
            self.activations.evaluate(&self.common.weights(), &graph)
        };
        let size = libm::expf(logarithm.clamp(0.0, MOST_LOG_SIZE)).min(ceiling);
        Estimate { size, ceiling, escapes, pairs, sample: Arc::new(Sample::new(graph)) }
    }

    /// What an estimate becomes if no gadget is found.
    pub fn without_gadget(&mut self, fresh: &Estimate) -> Estimate {
        self.estimate(fresh.sample.graph.clone().probed(), fresh.escapes, fresh.pairs.clone(), fresh.ceiling)
    }
}
