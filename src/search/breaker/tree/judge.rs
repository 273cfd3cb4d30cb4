//! Judges plans without growing the tree: by Maker's threats, a walk, and the guide.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::common::Common;
use super::options::{Reply, Stage};
use crate::search::breaker::game::{Bits, Plan, Position};
use crate::search::breaker::guide::{Graph, Lesson, Pass};
use crate::search::breaker::local::{Dice, Escapes, Walk, threats};
use crate::search::breaker::tuning::*;

pub enum Verdict {
    /// The walk has found a pairing.
    Paired,
    /// The cells that Maker's win relies on.
    Lost(Bits),
    Open(Reply),
}

/// The first look at a position that has no pairing.
#[derive(Clone)]
pub struct Estimate {
    /// The number of lines that the guide expects of its proof.
    pub size: f32,
    /// The fewest copies that escaped.
    pub escapes: usize,
    /// The pairs that the walk ended with.
    pub pairs: Vec<u32>,
    pub lesson: Arc<Lesson>,
}

pub struct Judge<'a> {
    pub common: &'a Common,
    pub walk: Walk<'a>,
    pass: Pass,
}

impl<'a> Judge<'a> {
    pub fn new(common: &'a Common, dice: Dice) -> Self {
        Self { common, walk: Walk::new(&common.board, dice), pass: Pass::default() }
    }

    /// Judges a plan, with a walk that begins at the pairs `start`.
    pub fn judge(&mut self, position: &Position, plan: Plan, start: &[u32]) -> Verdict {
        let board = &self.common.board;
        self.common.nodes.fetch_add(1, Relaxed);
        let after = plan.apply(board, position);
        let threats = match threats::envelope(board, &after) {
            Ok(envelope) => return Verdict::Lost(envelope),
            Err(threats) => threats,
        };
        let escapes = self.pair(&after, start);
        if escapes.fewest == 0 {
            return Verdict::Paired;
        }
        let graph = Graph::new(board, &after, &self.walk, escapes, threats);
        let graph = if plan.is_plain() { graph } else { graph.probed() };
        Verdict::Open(Reply::new(
            plan,
            self.estimate(graph, escapes.fewest, self.walk.pairs()),
            Stage::Judged,
        ))
    }

    fn estimate(&mut self, graph: Graph, escapes: usize, pairs: Vec<u32>) -> Estimate {
        let size = libm::expf(self.pass.evaluate(&self.common.weights(), &graph).clamp(0.0, 40.0));
        Estimate { size, escapes, pairs, lesson: Arc::new(Lesson::new(graph)) }
    }

    /// What an estimate becomes if no gadget is found.
    pub fn without_gadget(&mut self, fresh: &Estimate) -> Estimate {
        self.estimate(fresh.lesson.graph.clone().probed(), fresh.escapes, fresh.pairs.clone())
    }

    /// Walks for a while, and for longer if that comes near a pairing.
    fn pair(&mut self, position: &Position, start: &[u32]) -> Escapes {
        let effort = position.live.len() as f32;
        self.walk.start(position, start);
        self.walk.run((effort * WARM_STEPS) as u32);
        let mut escapes = self.walk.run((effort * TRIAL_STEPS) as u32 + 8);
        if (1..=NEAR).contains(&escapes.fewest) {
            let more = self.walk.run((effort * NEAR_STEPS) as u32 + 8);
            escapes = Escapes { fewest: escapes.fewest.min(more.fewest), mean: more.mean };
        }
        escapes
    }
}
