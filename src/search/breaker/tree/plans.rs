//! Seeks plans that are cheaper than the plain reply: with a gadget, with gifts, or with pairs.

use super::judge::{Estimate, Judge, Verdict};
use super::options::{Reply, Stage};
use crate::search::breaker::game::{Bits, Pair, Plan, Position};
use crate::search::breaker::local::gadget::{self, Gadget};
use crate::search::breaker::tuning::*;

impl Judge<'_> {
    /// The plan with pairs that leave only a gadget, if one is found. `size` is that of the proof without.
    pub fn with_gadget(
        &mut self,
        position: &Position,
        mut plan: Plan,
        fresh: &Estimate,
        size: f32,
    ) -> Option<Reply> {
        let board = &self.common.board;
        let gadget = self.find_gadget(&plan.apply(board, position), fresh, size)?;
        plan.pairs = gadget.pairs.iter().map(|&pair| board.pairs[pair as usize]).collect();
        let size = 1.0 + gadget.effort as f32 * GADGET_LINES;
        let estimate = Estimate { size, pairs: Vec::new(), ..fresh.clone() };
        (!plan.is_plain()).then(|| Reply::new(plan, estimate, Stage::Settled))
    }

    /// The easiest gadget among the near misses of one walk.
    fn find_gadget(&mut self, after: &Position, estimate: &Estimate, size: f32) -> Option<Gadget> {
        let board = &self.common.board;
        if estimate.escapes > GADGET_GATE || (after.moves as usize) < board.size {
            return None;
        }
        self.walk.start(after, &estimate.pairs);
        let tries = (size * GADGET_TRIES_PER_LINE).min(GADGET_TRIES) as usize;
        let (mut best, mut steps, mut seen) = (None::<Gadget>, tries as u32 * GADGET_STEPS, Vec::new());
        let mut fewest = estimate.escapes;
        let mut limit = tries;
        while seen.len() < limit
            && let Some(escapes) =
                self.walk.near_miss((fewest + GADGET_SLACK).min(GADGET_ESCAPES), &mut steps)
        {
            fewest = fewest.min(escapes);
            let pairs = self.walk.pairs();
            if escapes == 0 {
                return Some(Gadget { pairs, effort: 0 });
            } else if seen.contains(&pairs) {
                continue;
            }
            let effort = best.as_ref().map_or(GADGET_EFFORT, |best| best.effort - 1);
            best = gadget::find(board, after, &pairs, effort).or(best);
            if let Some(best) = &best {
                limit = limit.min(seen.len() + (best.effort as f32 * GADGET_AGAIN) as usize);
            }
            if best.as_ref().is_some_and(|best| best.effort <= GADGET_GOOD) {
                break;
            }
            seen.push(pairs);
        }
        best
    }

    /// A cheaper plan with the same reply, if there seems to be one: with pairs made in advance, and with
    /// some `others` conceded too. Each of those comes with the size of its own proof.
    pub fn improve(
        &mut self,
        position: &Position,
        plan: Plan,
        estimate: Estimate,
        others: Vec<(u16, f32)>,
    ) -> Option<Reply> {
        let mut best = Reply::new(plan, estimate, Stage::Probed);
        let alone = best.needed;
        let saved = self.add_gifts(position, &mut best, others);
        best.share = (alone / (alone + saved).max(best.needed)).min(1.0);
        self.add_pairs(position, &mut best);
        best.stage = Stage::Settled;
        (!best.plan.is_plain()).then_some(best)
    }

    /// Returns the size of the proofs that the gifts replace.
    fn add_gifts(&mut self, position: &Position, best: &mut Reply, mut others: Vec<(u16, f32)>) -> f32 {
        let board = &self.common.board;
        let potentials = best.plan.apply(board, position).potentials(board, CLAIM_GROWTH);
        let price = |&(cell, size): &(u16, f32)| potentials[usize::from(cell)] / size.sqrt();
        others.retain(|(cell, _)| !best.plan.pairs.as_flattened().contains(cell));
        others.sort_by(|first, second| price(first).total_cmp(&price(second)));
        let (mut failures, mut saved) = (0, 0.0);
        for (other, size) in others {
            if failures == GIFT_FAILURES {
                break;
            }
            let mut plan = best.plan.clone();
            plan.claims.push(other);
            match self.judge(position, plan, &best.estimate.pairs) {
                Verdict::Open(reply) if reply.needed < best.needed + size * GIFT_WORTH => {
                    (*best, saved) = (reply, saved + size * GIFT_WORTH);
                }
                _ => failures += 1,
            }
        }
        saved
    }

    /// Tries the walk's pairs, first those that stop most of what passes through their cells.
    fn add_pairs(&mut self, position: &Position, best: &mut Reply) {
        let board = &self.common.board;
        let (mut failed, share) = (Vec::new(), best.share);
        while failed.len() < PAIR_FAILURES {
            let after = best.plan.apply(board, position);
            let weigh =
                |copies: &Bits| copies.iter().map(|copy| after.weight(board, copy, PAIR_GROWTH)).sum::<f32>();
            let merit = |pair: Pair| {
                let [first, second] = pair.map(|cell| after.live.and(&board.through[usize::from(cell)]));
                let both = weigh(&first.and(&second));
                both / (weigh(&first) + weigh(&second) - 2.0 * both + PAIR_BIAS)
            };
            let pairs = best
                .estimate
                .pairs
                .iter()
                .map(|&pair| board.pairs[pair as usize])
                .filter(|pair| !failed.contains(pair));
            let Some((pair, merit)) =
                pairs.map(|pair| (pair, merit(pair))).max_by(|a, b| a.1.total_cmp(&b.1))
            else {
                break;
            };
            if merit <= PAIR_MERIT {
                break;
            }
            let mut plan = best.plan.clone();
            plan.pairs.push(pair);
            match self.judge(position, plan, &best.estimate.pairs) {
                Verdict::Open(reply) if reply.needed < best.needed * PAIR_GAIN => {
                    *best = Reply { share, ..reply }
                }
                _ => failed.push(pair),
            }
        }
    }
}
