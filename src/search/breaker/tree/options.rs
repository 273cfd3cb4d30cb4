//! The replies to one claim, and the choice among them.

use std::sync::Arc;

use super::judge::{Estimate, Verdict};
use super::node::Shared;
use crate::search::breaker::game::{Bits, Plan};
use crate::search::breaker::guide::Lesson;
use crate::search::breaker::tuning::*;

/// What has been done with a reply. Each stage costs more than the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Judged,
    /// A gadget has been sought.
    Probed,
    /// Gifts and pairs have been considered, and what remains is to grow its child.
    Settled,
}

pub struct Reply {
    pub plan: Plan,
    pub estimate: Estimate,
    pub stage: Stage,
    /// The lesson of the reply as it was first judged.
    pub origin: Option<Arc<Lesson>>,
    /// The part of the proof that is this claim's, and not the gifts'.
    pub share: f32,
    /// The number of lines made for its proof, and the number that it seems still to need.
    pub made: f32,
    pub needed: f32,
    pub visits: u32,
    pub child: Option<Shared>,
}

impl Reply {
    pub fn new(plan: Plan, estimate: Estimate, stage: Stage) -> Self {
        let needed = estimate.size;
        Self { plan, estimate, stage, origin: None, share: 1.0, made: 0.0, needed, visits: 0, child: None }
    }
}

pub struct Options {
    /// The replies not yet tried or refuted, the most promising last. `None` is a pass.
    pub untried: Vec<Option<u16>>,
    /// The replies tried and not refuted. The first is the one being worked on.
    pub replies: Vec<Reply>,
    /// The cells that Maker's wins against the refuted replies rely on.
    pub envelope: Bits,
}

impl Options {
    /// Drops the replies that a win for Maker on these cells does not mind.
    pub fn refute(&mut self, envelope: &Bits) {
        let may_stop = |reply: Option<u16>| reply.is_some_and(|cell| envelope.contains(cell.into()));
        self.untried.retain(|&reply| may_stop(reply));
        self.replies.retain(|reply| may_stop(reply.plan.reply));
        self.envelope |= envelope;
    }

    pub fn is_lost(&self) -> bool {
        self.untried.is_empty() && self.replies.is_empty()
    }

    /// Records the verdict on an untried reply, unless another thread has.
    pub fn record(&mut self, tried: Option<u16>, verdict: Verdict) {
        match (verdict, self.untried.iter().position(|&other| other == tried)) {
            (Verdict::Lost(envelope), _) => self.refute(&envelope),
            (Verdict::Open(reply), Some(place)) => {
                self.untried.remove(place);
                self.replies.push(reply);
            }
            _ => {}
        }
    }

    /// Another reply, if the size at stake justifies trying one.
    pub fn next_to_try(&self) -> Option<Option<u16>> {
        let tried = self.replies.iter().filter(|reply| reply.plan.is_plain()).count() as f32;
        let enough = |reply: &Reply| tried >= WIDTH + WIDENING * libm::logf(reply.needed);
        self.untried.last().copied().filter(|_| !self.replies.first().is_some_and(enough))
    }

    /// Puts the reply to work on first. One that has had little work for its size gets the benefit of the doubt.
    pub fn reorder(&mut self) {
        let rank = |place: usize| {
            let reply = &self.replies[place];
            let doubt =
                if reply.visits as f32 + PROBE_VISITS < reply.needed * PROBE_SHARE { DOUBT } else { 1.0 };
            let loyalty = if place == 0 && reply.stage == Stage::Settled { LOYALTY } else { 1.0 };
            reply.needed * reply.share / (doubt * loyalty)
        };
        if let Some(best) =
            (0..self.replies.len()).min_by(|&first, &second| rank(first).total_cmp(&rank(second)))
        {
            self.replies[..=best].rotate_right(1);
        }
    }
}
