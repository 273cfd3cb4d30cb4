//! The replies to one claim, and the choice among them.

use std::sync::Arc;

use super::judge::{Estimate, Judgement};
use super::node::SharedNode;
use crate::search::breaker::game::{Bits, Plan};
use crate::search::breaker::guide::Sample;
use crate::search::breaker::tuning::*;

pub struct Reply {
    pub plan: Plan,
    pub estimate: Estimate,
    /// The size and the sample that it was first given, once a gadget has been sought.
    pub first: Option<(f32, Arc<Sample>)>,
    /// The number of lines made for its proof, and the number that it seems still to need.
    pub made: f32,
    pub needed: f32,
    pub visits: u32,
    pub child: Option<SharedNode>,
}

impl Reply {
    pub fn new(plan: Plan, estimate: Estimate) -> Self {
        Self { plan, needed: estimate.size, estimate, first: None, made: 0.0, visits: 0, child: None }
    }

    /// It is worked on at once, with no search for a gadget.
    pub fn assumed_done(mut self) -> Self {
        self.forgo_gadget();
        Self { needed: 1.0, ..self }
    }

    pub fn forgo_gadget(&mut self) {
        self.first = Some((self.estimate.size, self.estimate.sample.clone()));
    }

    /// Takes a child's figures. A rise is believed slowly, as it is often one claim that the next visits mend.
    pub fn revise(&mut self, made: f32, needed: f32) {
        (self.made, self.needed) = (made, needed.min(self.needed + RISE * libm::cbrtf(self.needed)));
    }

    /// The ratio of the size that work has shown to the size first expected.
    fn surprise(&self) -> Option<f32> {
        let (expected, _) = self.first.as_ref().filter(|_| self.child.is_some())?;
        Some((self.made + self.needed) / expected)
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

    /// Records the judgement on an untried reply, unless another thread has.
    pub fn record(&mut self, tried: Option<u16>, judgement: Judgement) {
        match (judgement, self.untried.iter().position(|&other| other == tried)) {
            (Judgement::Lost(envelope), _) => self.refute(&envelope),
            (Judgement::Open(reply), Some(place)) => {
                self.untried.remove(place);
                self.replies.push(reply);
            }
            _ => {}
        }
    }

    /// The least size of the replies tried.
    pub fn least(&self) -> f32 {
        self.replies.iter().map(|reply| reply.needed).fold(f32::INFINITY, f32::min)
    }

    /// The lines that the claim seems still to need. A reply that is only being probed does not count.
    pub fn needed(&self) -> f32 {
        let begun =
            self.replies.iter().enumerate().filter(|(place, reply)| *place == 0 || reply.child.is_some());
        let part =
            |(_, reply): (usize, &Reply)| reply.needed * if reply.child.is_some() { 1.0 } else { UNSETTLED };
        begun.map(part).reduce(f32::min).unwrap_or(0.0)
    }

    /// Another reply, if the size at stake justifies trying one.
    pub fn next_to_try(&self) -> Option<Option<u16>> {
        let tried = self.replies.iter().filter(|reply| reply.plan.is_plain()).count() as f32;
        let enough =
            |reply: &Reply| reply.estimate.is_blind() || tried >= WIDTH + WIDENING * libm::logf(reply.needed);
        self.untried.last().copied().filter(|_| !self.replies.first().is_some_and(enough))
    }

    /// Puts the reply to work on first. One that has had little work for its size gets the benefit of the doubt.
    pub fn reorder(&mut self) {
        // Replies to one claim are alike, so if all that were tried proved large, the others will too.
        let surprise = self.replies.iter().filter_map(Reply::surprise).reduce(f32::min);
        let caution = libm::powf(surprise.unwrap_or(1.0).max(1.0), CAUTION);
        let rank = |place: usize| {
            let reply = &self.replies[place];
            if place > 0 && reply.child.is_none() && reply.estimate.is_blind() {
                return f32::MAX;
            }
            let doubt =
                if reply.visits as f32 + PROBE_VISITS < reply.needed * PROBE_SHARE { DOUBT } else { 1.0 };
            let loyalty = if place == 0 && reply.child.is_some() { LOYALTY } else { 1.0 };
            let caution = if reply.child.is_none() && reply.plan.is_plain() { caution } else { 1.0 };
            (reply.needed + OVERRUN * reply.made) * caution / (doubt * loyalty)
        };
        if let Some(best) =
            (0..self.replies.len()).min_by(|&first, &second| rank(first).total_cmp(&rank(second)))
        {
            self.replies[..=best].rotate_right(1);
        }
    }
}
