//! The longest real game, by branch and bound over lines.
//!
//! A game down a line ends no later than the line's pivots hold a copy of the shape. So the search
//! looks for lines that could beat the longest game so far, and then plays them for real.

use super::line::{Pivots, finish, follow};
use super::{Breaker, Coverage, Run, ShouldStop};
use crate::grid::Cell;
use crate::play::PolicyMatch;
use crate::play::fault::TestedPolicy;
use crate::play::policy::State;

/// The most envelope look-ups in one search: a few seconds' worth.
pub(super) const BUDGET: usize = 400_000_000;
/// The most replies tried on one line that a replacement cuts short.
const REPLIES_PER_LINE: usize = 20_000;

pub(super) fn run(policy: &TestedPolicy, budget: usize, should_stop: ShouldStop) -> Run {
    let mut search = Search {
        policy,
        game: policy.start(),
        pivots: Pivots::new(policy),
        run: Run::new(Breaker::Adversarial, Coverage::Longest),
        at_most: 0,
        spent: 0,
        budget,
        should_stop,
    };
    finish(&mut search.game);
    search.run.record(&search.game);
    search.branch_and_bound();
    if search.run.losses > 0 {
        search.run.coverage = Coverage::Sample;
    } else if search.at_most > search.run.longest() {
        search.run.coverage = Coverage::AtMost(search.at_most as u32);
    }
    search.run
}

struct Search<'a> {
    policy: &'a TestedPolicy,
    game: PolicyMatch,
    pivots: Pivots,
    run: Run,
    /// The most claims on any line that was left undecided.
    at_most: usize,
    spent: usize,
    budget: usize,
    should_stop: ShouldStop<'a>,
}

impl Search<'_> {
    fn branch_and_bound(&mut self) {
        let root = self.policy.root;
        let mut line = Vec::new();
        let mut open = vec![(root, self.enter(root, &line))];
        while let Some((state, children)) = open.last_mut() {
            let Some(child) = children.pop() else {
                open.pop();
                line.pop();
                self.pivots.pop();
                continue;
            };
            let next = self.policy.descend(*state, child);
            let bound = open.len() + self.policy.statement(next).height as usize;
            if bound <= self.run.longest() || self.run.losses > 0 {
                continue;
            }
            if self.is_out_of_work() {
                self.at_most = self.at_most.max(bound);
                continue;
            }
            line.push(child);
            open.push((next, self.enter(next, &line)));
        }
    }

    /// Claims a state's pivot, and returns the children that some reply leads to, the highest last.
    fn enter(&mut self, state: State, line: &[usize]) -> Vec<usize> {
        let (policy, children) = (self.policy, self.policy.children(state));
        self.pivots.push(policy.pivot(state));
        if self.pivots.won_after().is_some() || children.is_empty() {
            if line.len() >= self.run.longest() || self.pivots.won_after().is_none() {
                self.play_out(line);
            }
            return Vec::new();
        }
        self.charge(state);
        let inside = policy.envelope(state).filter(|&cell| !self.pivots.contains(cell));
        let mut reached = vec![false; children.len()];
        for reply in inside.chain([super::FAR_AWAY]) {
            if let Some(child) = policy.choose(state, reply) {
                reached[child] = true;
            }
        }
        let mut reached: Vec<usize> = (0..children.len()).filter(|&child| reached[child]).collect();
        reached.sort_by_key(|&child| policy.statement(children[child]).height);
        reached
    }

    fn is_out_of_work(&self) -> bool {
        self.spent > self.budget || (self.should_stop)()
    }

    /// Counts the work of trying every class of replies in a state.
    fn charge(&mut self, state: State) {
        self.spent += (self.policy.children(state).len() + 2) * self.policy.statement(state).envelope.len();
    }

    /// Looks for a real game that goes all the way down the line.
    fn play_out(&mut self, line: &[usize]) {
        let followed = follow(&mut self.game, line);
        self.record();
        if !followed && self.run.losses == 0 && !self.try_every_reply(line) {
            self.at_most = self.at_most.max(line.len() + 1);
        }
    }

    fn record(&mut self) {
        finish(&mut self.game);
        self.run.record(&self.game);
        self.spent += self.game.history().len() * self.policy.statement(self.policy.root).envelope.len();
    }

    /// A replacement can end a game early or take the reply that a line needs, and which cell it takes
    /// depends on Breaker's stones. Returns whether the longest game down the line is now known.
    fn try_every_reply(&mut self, line: &[usize]) -> bool {
        self.game.rewind(0);
        let mut untried = vec![self.distinct_replies(line)];
        for _ in 0..REPLIES_PER_LINE {
            let Some(replies) = untried.last_mut() else { return true };
            let Some(reply) = replies.pop() else {
                untried.pop();
                continue;
            };
            let depth = untried.len();
            self.game.rewind(depth - 1);
            if self.game.reply(reply).is_err() || self.is_out_of_work() {
                return false;
            }
            if depth == line.len() || self.game.loss().is_some() {
                self.record();
                return true;
            }
            if !self.game.is_over() {
                untried.push(self.distinct_replies(&line[depth..]));
            } else if depth >= self.run.longest() {
                self.record();
            }
        }
        false
    }

    /// The replies that lead to the first child of what is left of a line. A replacement never gets past
    /// the first few free cells of its order, so the replies outside the envelope and those are all alike.
    fn distinct_replies(&mut self, rest: &[usize]) -> Vec<Cell> {
        let state = self.game.state();
        self.charge(state);
        let inside = self.game.envelope().filter(|&cell| self.game.is_free(cell)).count();
        let replies = self.game.replies().take(inside + 2 * rest.len() + 1);
        replies.filter(|&reply| self.policy.choose(state, reply) == rest.first().copied()).collect()
    }
}
