//! The walk down every line. It trusts no requirement and no height: only what the policy was seen to
//! do in each state, and the referee.

use rayon::prelude::*;

use super::states::{Answers, States};
use crate::grid::Cell;
use crate::play::fault::TestedPolicy;
use crate::play::policy::State;
use crate::play::stress::line::{Pivots, finish, follow};
use crate::play::stress::mask::{Frame, Mask};
use crate::play::stress::{Breaker, Coverage, Run, ShouldStop};
use crate::play::{Loss, PolicyMatch};

/// The walk is cut into about this many parts, whatever the number of threads.
const PARTS: u64 = 256;
/// The most games that are steered to replacements in one part, and in what is left between the parts.
const GAMES_PER_PART: u64 = 2048;
const GAMES_BETWEEN_PARTS: u64 = 32 * GAMES_PER_PART;

/// A state, with the states that replies lead to.
pub(super) struct Junction {
    state: State,
    pivot: Cell,
    unanswered: Mask,
    exits: Vec<Exit>,
}

pub(super) struct Exit {
    child: u32,
    junction: u32,
    replies: Mask,
}

impl Junction {
    pub fn new(policy: &TestedPolicy, states: &States, state: State, answers: &Answers) -> Self {
        let used = answers.leading_to.iter().enumerate().filter(|(_, replies)| !replies.is_empty());
        let mut exits = Vec::with_capacity(used.clone().count());
        exits.extend(used.map(|(child, replies)| {
            let junction = states.placed.get_index_of(&policy.descend(state, child));
            let junction = junction.expect("lines are walked only when every state is there");
            Exit { child: child as u32, junction: junction as u32, replies: replies.clone() }
        }));
        Self { state, pivot: policy.pivot(state), unanswered: answers.unanswered.clone(), exits }
    }
}

/// `steps` gives, for each node, the size of the tree of lines below it.
pub(super) fn walk(
    policy: &TestedPolicy,
    frame: Frame,
    junctions: &[Junction],
    steps: &[u64],
    should_stop: ShouldStop,
) -> Run {
    let part_size = steps[policy.root.node as usize] / PARTS;
    let mut parts = Vec::new();
    let mut walker = Walker::new(policy, frame, junctions);
    let top = walker.walk(&[], GAMES_BETWEEN_PARTS, &mut |route, next| {
        let is_part = (part_size / 8..=part_size).contains(&steps[next.state.node as usize]);
        if is_part {
            parts.push(route.to_vec());
        }
        is_part || should_stop()
    });
    let rest = parts
        .par_iter()
        .map_init(
            || Walker::new(policy, frame, junctions),
            |walker, route| walker.walk(route, GAMES_PER_PART, &mut |_, _| should_stop()),
        )
        .reduce_with(Findings::then);
    let Findings { mut run, longest_line } = rest.into_iter().fold(top, Findings::then);
    play(&mut walker.game, &longest_line, &mut run);
    run
}

/// Referees a whole game that starts down a line. Returns whether it got to the line's end.
fn play(game: &mut PolicyMatch, line: &[usize], run: &mut Run) -> bool {
    let followed = follow(game, line);
    finish(game);
    run.record(game);
    followed
}

struct Findings {
    run: Run,
    /// The line that goes on longest before its pivots hold a copy of the shape.
    longest_line: Vec<usize>,
}

impl Findings {
    fn then(self, later: Self) -> Self {
        let longer = later.longest_line.len() > self.longest_line.len();
        Self {
            run: self.run.then(later.run),
            longest_line: if longer { later.longest_line } else { self.longest_line },
        }
    }
}

struct Walker<'a> {
    policy: &'a TestedPolicy,
    frame: Frame,
    junctions: &'a [Junction],
    game: PolicyMatch,
    /// The exits taken so far.
    route: Vec<&'a Exit>,
    pivots: Pivots,
    /// The same pivots and Maker's first stones, to take from sets of replies.
    owned: Mask,
    /// For each length of the route, every reply that Breaker may have made on it.
    replies: Vec<Mask>,
}

impl<'a> Walker<'a> {
    fn new(policy: &'a TestedPolicy, frame: Frame, junctions: &'a [Junction]) -> Self {
        let in_frame = |stones: &[Cell]| {
            frame.mask(stones.iter().copied().filter(|&cell| policy.setting.home.contains(cell)))
        };
        let mut walker = Self {
            policy,
            frame,
            junctions,
            game: policy.start(),
            route: Vec::new(),
            pivots: Pivots::new(policy),
            owned: in_frame(policy.setting.position.maker_stones()),
            replies: vec![in_frame(policy.setting.position.breaker_stones())],
        };
        walker.claim_pivot();
        walker
    }

    /// Walks the lines that start with a route, but for those whose start it is told to `skip`.
    fn walk(
        &mut self,
        start: &[&'a Exit],
        max_games: u64,
        skip: &mut dyn FnMut(&[&'a Exit], &Junction) -> bool,
    ) -> Findings {
        let mut found =
            Findings { run: Run::new(Breaker::Exhaustive, Coverage::Lines), longest_line: Vec::new() };
        start.iter().for_each(|exit| self.advance(exit));
        let mut untried = vec![self.judge(&mut found, max_games).iter()];
        while let Some(exits) = untried.last_mut() {
            match exits.next() {
                // Maker owns every reply that would lead there.
                Some(exit) if exit.replies.first_not_in(&self.owned).is_none() => {}
                Some(exit) => {
                    self.advance(exit);
                    let exits = if skip(&self.route, self.junction()) {
                        &[]
                    } else {
                        self.judge(&mut found, max_games)
                    };
                    untried.push(exits.iter());
                }
                None => {
                    untried.pop();
                    self.retreat();
                }
            }
        }
        while !self.route.is_empty() {
            self.retreat();
        }
        found
    }

    #[inline]
    fn junction(&self) -> &'a Junction {
        &self.junctions[self.route.last().map_or(0, |exit| exit.junction as usize)]
    }

    #[inline]
    fn advance(&mut self, exit: &'a Exit) {
        self.route.push(exit);
        if self.replies.len() == self.route.len() {
            self.replies.push(self.frame.empty());
        }
        let (before, after) = self.replies.split_at_mut(self.route.len());
        after[0].assign(&before[before.len() - 1], &exit.replies, &self.owned);
        self.claim_pivot();
    }

    #[inline]
    fn claim_pivot(&mut self) {
        let pivot = self.junction().pivot;
        self.pivots.push(pivot);
        self.owned.insert(self.frame.number(pivot));
    }

    /// Goes back a step, unless this is the root.
    #[inline]
    fn retreat(&mut self) {
        if self.route.pop().is_some()
            && let Some(pivot) = self.pivots.pop()
        {
            self.owned.remove(self.frame.number(pivot));
        }
    }

    /// Checks the step that the route ends in, and returns the ways on.
    #[inline]
    fn judge(&mut self, Findings { run, longest_line }: &mut Findings, max_games: u64) -> &'a [Exit] {
        let (junction, claims) = (self.junction(), self.route.len() + 1);
        let at_base = junction.exits.is_empty();
        let loss = if self.replies[claims - 1].contains(self.frame.number(junction.pivot)) {
            Some(Loss::Unsecured(junction.pivot))
        } else if claims > self.policy.height {
            Some(Loss::TooSlow)
        } else if let Some(reply) = junction.unanswered.first_not_in(&self.owned) {
            Some(Loss::NoChild(self.frame.cell(reply)))
        } else {
            (at_base && self.pivots.won_after().is_none()).then_some(Loss::NoShape)
        };
        run.lines += u64::from(at_base || loss.is_some());
        if let Some(loss) = loss {
            run.lose(loss, Some(self.policy.card(junction.state)), &[]);
            return &[];
        }
        match self.pivots.won_after() {
            None if self.pivots.last_is_repeated() => {
                let line = self.line();
                if run.games < max_games && play(&mut self.game, &line, run) {
                    run.replacements += 1;
                } else {
                    run.unreached_replacements += 1;
                }
            }
            Some(won) if won == claims && self.route.len() > longest_line.len() => {
                *longest_line = self.line()
            }
            _ => {}
        }
        &junction.exits
    }

    fn line(&self) -> Vec<usize> {
        self.route.iter().map(|exit| exit.child as usize).collect()
    }
}
