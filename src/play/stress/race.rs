//! The Breaker who races, in the strong game: each copy on its own, and every way to finish it first.
//!
//! The kernel works up from the bases, with a gain for each copy. This reads no gain. It works down from
//! a position with the cells that Breaker still lacks, and asks the policy where each of them leads. Maker
//! gets only the pivots, so no replacement can block a copy by luck.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::line::reply_leading_to;
use super::{Breaker, Coverage, Run, ShouldStop};
use crate::grid::Cell;
use crate::kernel::Position;
use crate::play::fault::TestedPolicy;
use crate::play::policy::State;
use crate::play::referee::Lacking;
use crate::play::{Loss, PolicyMatch, widened};

/// The work that stands for one of the placed states that `max_states` counts.
const WORK_PER_STATE: usize = 64;
/// A visit costs this much, and one more for each child.
const WORK_PER_VISIT: usize = 12;
const WORK_PER_GAME: usize = 20_000;
/// The most ways to finish one copy that are put to the referee.
const GAMES_PER_COPY: u64 = 16;

/// It may be run on several games with the same cards, and keeps what it has learnt.
pub(in crate::play) struct Race<'a> {
    should_stop: ShouldStop<'a>,
    work_left: usize,
    /// The keys of the visits from which Breaker cannot finish.
    hopeless: FxHashSet<u64>,
}

/// Children, each with a cell of the copy that leads to it if there is one.
type Replies = SmallVec<[(usize, Option<Cell>); 8]>;

/// A state whose pivot Maker has claimed, and the cells that Breaker lacks there.
struct Visit {
    state: State,
    lacking: Lacking,
    key: u64,
    /// Those that are left. The last is being tried.
    replies: Replies,
    /// The ways that were found before this visit.
    ways: u64,
}

impl<'a> Race<'a> {
    pub fn new(max_states: usize, should_stop: ShouldStop<'a>) -> Self {
        let work_left = max_states.saturating_mul(WORK_PER_STATE);
        Self { should_stop, work_left, hopeless: FxHashSet::default() }
    }

    /// Tries each copy that is still open in a game, `first` before the others, until one wins for
    /// Breaker. The game is then left at its end.
    pub fn run(&mut self, game: &mut PolicyMatch, first: &[Cell]) -> Run {
        let mut run = Run::new(Breaker::Exhaustive, Coverage::Lines);
        let mut copies = if game.is_over() { Vec::new() } else { open_copies(game) };
        copies.sort_by_key(|lacking| (!lacking.iter().all(|cell| first.contains(cell)), lacking.len()));
        let (mut tried, mut ways) = (0, 0);
        for lacking in copies {
            ways += self.try_copy(game, lacking);
            tried += 1;
            if game.loss().is_some() {
                break;
            } else if self.work_left == 0 || (self.should_stop)() {
                run.coverage = Coverage::Sample;
                break;
            }
        }
        if game.loss().is_some() {
            run.record(game);
        } else if ways > 0 {
            run.lose(Loss::BreakerBuildsFirst, Some(game.policy.card(game.state())), &[]);
        }
        Run { copies: Some(tried), ..run }
    }

    /// Counts the ways to finish a copy, and plays each before the referee until one works.
    fn try_copy(&mut self, game: &mut PolicyMatch, lacking: Lacking) -> u64 {
        let mut ways = 0;
        let mut path = Vec::from_iter(self.visit(&game.policy, game.state(), lacking, ways));
        while let Some(visit) = path.last().filter(|_| self.work_left > 0 && !(self.should_stop)()) {
            match visit.replies.last() {
                None => {
                    if visit.ways == ways {
                        self.hopeless.insert(visit.key);
                    }
                    path.pop();
                }
                Some(&(_, Some(_))) if visit.lacking.len() == 1 => {
                    (ways, self.work_left) = (ways + 1, self.work_left.saturating_sub(WORK_PER_GAME));
                    if is_lost_down(game, &path) || ways == GAMES_PER_COPY {
                        break;
                    }
                }
                Some(&(child, reply)) => {
                    let lacking = visit.lacking.iter().copied().filter(|&cell| Some(cell) != reply).collect();
                    let state = game.policy.descend(visit.state, child);
                    if let Some(next) = self.visit(&game.policy, state, lacking, ways) {
                        path.push(next);
                        continue;
                    }
                }
            }
            path.last_mut().and_then(|visit| visit.replies.pop());
        }
        ways
    }

    /// `None` if Breaker is too slow here, or the pivot blocks the copy, or that is known to come.
    fn visit(&mut self, policy: &TestedPolicy, state: State, lacking: Lacking, ways: u64) -> Option<Visit> {
        if lacking.len() >= policy.statement(state).height as usize || lacking.contains(&policy.pivot(state))
        {
            return None;
        }
        // The cells outside the envelope all lead the same way, so only their number matters.
        let (to_card, envelope) = (state.placement.inverse(), &policy.statement(state).envelope);
        let mut inside: Lacking =
            lacking.iter().map(|&cell| to_card.apply(cell)).filter(|&cell| envelope.contains(cell)).collect();
        inside.sort_unstable();
        let key =
            BuildHasherDefault::<DefaultHasher>::default().hash_one((state.node, lacking.len(), inside));
        if self.hopeless.contains(&key) {
            return None;
        }
        // Any cell of the copy that leads to a child is as good as another, and better than one elsewhere.
        let mut replies: Replies = policy.candidates(state).iter().map(|&child| (child, None)).collect();
        for &cell in &lacking {
            let child = policy.choose(state, cell);
            replies.iter_mut().filter(|reply| Some(reply.0) == child).for_each(|reply| reply.1 = Some(cell));
        }
        replies.sort_by_key(|&(_, cell)| cell.is_some());
        self.work_left = self.work_left.saturating_sub(WORK_PER_VISIT + replies.len());
        Some(Visit { state, lacking, key, replies, ways })
    }
}

/// What Breaker lacks of each open copy that is near the cards or holds a stone of Breaker's, and of a
/// far one in each orientation, which stands for all the others.
fn open_copies(game: &PolicyMatch) -> Vec<Lacking> {
    let (setting, referee) = (&game.policy.setting, &game.referee);
    let [near, far] = [setting.position.game().longest_side(), Position::MAX_SIDE]
        .map(|margin| widened(setting.home, margin as i32, setting.bounds));
    let copies = referee.copies().orientations().flat_map(|lying| {
        let on_stones = game.breaker_stones().flat_map(move |stone| lying.through(stone));
        let is_far = |cell| referee.is_free(cell) && !setting.home.contains(cell);
        lying.within(near).chain(on_stones).chain(lying.within(far).find(|copy| copy.cells().all(is_far)))
    });
    let mut seen = FxHashSet::default();
    copies.filter_map(|copy| referee.lacking(copy)).filter(|lacking| seen.insert(lacking.clone())).collect()
}

/// Plays the replies of a path, and takes them back unless the policy has lost.
fn is_lost_down(game: &mut PolicyMatch, path: &[Visit]) -> bool {
    let start = game.history().len() / 2;
    for &(child, cell) in path.iter().filter_map(|visit| visit.replies.last()) {
        if cell.or_else(|| reply_leading_to(game, child)).is_none_or(|reply| game.reply(reply).is_err()) {
            break;
        }
    }
    if game.loss().is_none() {
        game.rewind(start);
    }
    game.loss().is_some()
}
