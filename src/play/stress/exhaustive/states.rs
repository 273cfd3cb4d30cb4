//! The placed states of a certificate, and the trial of every reply in one of them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::grid::Cell;
use crate::play::Loss;
use crate::play::fault::TestedPolicy;
use crate::play::policy::State;
use crate::play::stress::line::Pivots;
use crate::play::stress::mask::{Frame, Mask};
use crate::play::stress::{FAR_AWAY, ShouldStop};

/// The envelope look-ups that an average state may take, before large ones count as several.
const WORK_PER_STATE: usize = 512;

/// The states on the paths down from the root, nearest first.
pub(super) struct States {
    pub placed: IndexSet<State, FxBuildHasher>,
    /// If not, some placements are left out, though every node is there in one.
    pub complete: bool,
}

impl States {
    pub fn gather(policy: &TestedPolicy, max_states: usize, should_stop: ShouldStop) -> Self {
        let mut states = Self { placed: IndexSet::from_iter([policy.root]), complete: true };
        let mut node_seen = vec![false; policy.deck().nodes().len()];
        let (mut next, mut work) = (0, 0_usize);
        while let Some(&state) = states.placed.get_index(next) {
            if should_stop() {
                return Self { complete: false, ..states };
            }
            next += 1;
            for child in 0..policy.children(state).len() {
                let child = policy.descend(state, child);
                let new_node = !std::mem::replace(&mut node_seen[child.node as usize], true);
                if new_node || states.placed.len().max(work / WORK_PER_STATE) < max_states {
                    if states.placed.insert(child) {
                        work += policy.children(child).len() * policy.statement(child).envelope.len();
                    }
                } else if states.complete {
                    states.complete = states.placed.contains(&child);
                }
            }
        }
        states
    }
}

/// Checks that the root needs no stone that Maker lacks, no more claims than the height, and no cell
/// that is off the board or Breaker's.
pub(super) fn check_start(policy: &TestedPolicy, stones: &Pivots) -> Result<(), Loss> {
    let root = policy.root;
    let (mut lacking, mut blocked) = (policy.requirement(root), policy.envelope(root));
    let lacking = lacking.find(|&cell| !policy.setting.position.maker_owns(cell));
    if let Some(cell) = lacking.or_else(|| blocked.find(|&cell| policy.setting.position.breaker_owns(cell))) {
        return Err(Loss::Unsecured(cell));
    }
    if policy.statement(root).height as usize > policy.height {
        return Err(Loss::TooSlow);
    }
    policy.envelope(root).try_for_each(|cell| stones.check_on_board(cell))
}

/// Checks that Breaker cannot own the pivot, and that the referee would allow it.
fn check_pivot(policy: &TestedPolicy, state: State, stones: &Pivots) -> Result<(), Loss> {
    let pivot = policy.pivot(state);
    stones.check_on_board(pivot)?;
    if policy.envelope_holds(state, pivot) { Ok(()) } else { Err(Loss::Unsecured(pivot)) }
}

/// Checks that the referee sees the shape in a base's requirement and pivot.
fn check_base(policy: &TestedPolicy, state: State, stones: &mut Pivots) -> Result<(), Loss> {
    check_pivot(policy, state, stones)?;
    policy.requirement(state).chain([policy.pivot(state)]).for_each(|cell| stones.push(cell));
    let won = stones.won_after().is_some();
    stones.clear();
    if won { Ok(()) } else { Err(Loss::NoShape) }
}

/// What the policy does in one state, found by asking it about every reply.
pub(super) struct Answers {
    /// For each child, the replies that lead to it.
    pub leading_to: Vec<Mask>,
    /// The replies that lead to no child.
    pub unanswered: Mask,
}

impl Answers {
    pub fn new(frame: Frame) -> Self {
        Self { leading_to: Vec::new(), unanswered: frame.empty() }
    }

    /// Tries every reply in a state, and checks that the state's promise passes to its children.
    pub fn try_state(
        &mut self,
        policy: &TestedPolicy,
        frame: Frame,
        state: State,
        stones: &mut Pivots,
    ) -> Result<(), Loss> {
        let (pivot, children) = (policy.pivot(state), policy.children(state).len());
        self.leading_to.clear();
        self.leading_to.resize_with(children, || frame.empty());
        self.unanswered = frame.empty();
        if children == 0 {
            return check_base(policy, state, stones);
        }

        let mut envelope = frame.empty();
        policy.envelope(state).for_each(|reply| {
            envelope.insert(frame.number(reply));
            self.class_of(policy, state, reply).insert(frame.number(reply));
        });
        // The children's envelopes and guards lie in this one, as is checked below, so all replies outside
        // lead the same way.
        self.class_of(policy, state, FAR_AWAY).add_all_but(&envelope, frame);

        check_pivot(policy, state, stones)?;
        let owned = frame.mask(policy.requirement(state).chain([pivot]));
        if let Some(reply) = self.unanswered.first_not_in(&owned) {
            return Err(Loss::NoChild(frame.cell(reply)));
        }
        for (index, replies) in self.leading_to.iter().enumerate() {
            let child = policy.descend(state, index);
            if policy.statement(child).height >= policy.statement(state).height {
                return Err(Loss::TooSlow);
            }
            let mut unsecured = None;
            policy.requirement(child).for_each(|cell| {
                if !owned.contains(frame.number(cell)) {
                    unsecured = Some(cell);
                }
            });
            policy.envelope(child).chain(policy.guards(state, index)).for_each(|cell| {
                let number = frame.number(cell);
                if !envelope.contains(number) || replies.contains(number) && !owned.contains(number) {
                    unsecured = Some(cell);
                }
            });
            unsecured.map_or(Ok(()), |cell| Err(Loss::Unsecured(cell)))?;
        }
        Ok(())
    }

    #[inline]
    fn class_of(&mut self, policy: &TestedPolicy, state: State, reply: Cell) -> &mut Mask {
        match policy.choose(state, reply) {
            Some(child) => &mut self.leading_to[child],
            None => &mut self.unanswered,
        }
    }
}
