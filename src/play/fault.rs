//! Mistakes that are planted in a policy, to show that a stress test catches them.

use std::ops::Deref;

use super::policy::{Policy, State, Turn};
use crate::grid::Cell;

/// A mistake planted in a policy, to show that a stress test catches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlantedFault {
    /// Compose placements in the wrong order
    WrongOrder,
    /// Claim a pivot that Maker already owns, in place of a replacement
    SkippedReplacement,
    /// Go to the child after the right one
    WrongChild,
}

/// A policy as games and stress tests follow it. Its three decisions hide the policy's own, and are
/// the same unless there is a fault.
#[derive(Clone, Debug)]
pub(super) struct TestedPolicy {
    policy: Policy,
    fault: Option<PlantedFault>,
}

impl TestedPolicy {
    pub fn new(policy: &Policy, fault: Option<PlantedFault>) -> Self {
        Self { policy: policy.clone(), fault }
    }

    #[inline]
    pub fn claim(&self, state: State, searched: usize, history: &[Cell]) -> Option<Turn> {
        if self.fault == Some(PlantedFault::SkippedReplacement) {
            return Some(Turn { state, cell: self.pivot(state), replacement: false, searched });
        }
        self.policy.claim(state, searched, history)
    }

    #[inline]
    pub fn choose(&self, state: State, reply: Cell) -> Option<usize> {
        let right = self.policy.choose(state, reply)?;
        Some(if self.fault == Some(PlantedFault::WrongChild) {
            (right + 1) % self.children(state).len()
        } else {
            right
        })
    }

    #[inline]
    pub fn descend(&self, state: State, index: usize) -> State {
        if self.fault == Some(PlantedFault::WrongOrder) {
            let child = self.children(state)[index];
            return State { placement: child.placement.after(state.placement), ..child };
        }
        self.policy.descend(state, index)
    }
}

impl Deref for TestedPolicy {
    type Target = Policy;

    fn deref(&self) -> &Policy {
        &self.policy
    }
}
