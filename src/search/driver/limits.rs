//! What a search may spend, and why it stops.

use std::time::{Duration, Instant};

use crate::common::fault::{Fault, Status};
use crate::kernel::RuleError;

/// What a search may spend.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The time after which it stops.
    pub time: Duration,
    /// The memory for its cards and positions.
    pub memory_bytes: usize,
    /// The number of threads, or 0 for one on each core. If the system gives none, the caller's does the work.
    pub threads: usize,
    /// With one thread, the same seed gives the same certificate.
    pub seed: u64,
    /// The number of positions after which it stops. Unlike the time, this is the same on every machine.
    pub nodes: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { time: Duration::from_secs(60), memory_bytes: 2 << 30, threads: 0, seed: 0, nodes: None }
    }
}

/// Why a search ended without the answer. None of these is a disproof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// [`Settings::time`] has passed.
    #[error("the time is up")]
    Time,
    /// [`Settings::nodes`] positions have been looked at.
    #[error("the nodes are spent")]
    Nodes,
    /// What it must keep does not fit in [`Settings::memory_bytes`].
    #[error("the search does not fit in the memory allowed")]
    Memory,
    /// Its watcher cancelled it.
    #[error("the search was interrupted")]
    Interrupted,
    /// It has tried all the moves that it considers.
    #[error("the search has no moves left to try")]
    Exhausted,
    /// The kernel did not pass what it wrote: the file is past a limit, or the search has a fault.
    #[error("the kernel did not pass what the search wrote")]
    Unverified,
}

impl Stop {
    /// The end of a search that has decided nothing. `rest` goes on from the cause.
    pub(crate) fn fault(self, rest: &str) -> Fault {
        let code = match self {
            Self::Time => "out-of-time",
            Self::Nodes => "out-of-nodes",
            Self::Memory => "out-of-memory",
            Self::Interrupted => "interrupted",
            Self::Exhausted => "no-moves-left",
            Self::Unverified => "unverified",
        };
        Fault::new(Status::Limit, code, format!("{self}{rest}"))
    }
}

impl From<RuleError> for Stop {
    /// The frame keeps the search's cards within every other limit.
    fn from(_: RuleError) -> Self {
        Self::Memory
    }
}

/// Settings, and the moment from which their time counts.
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub settings: Settings,
    started: Instant,
}

impl Limits {
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), started: Instant::now() }
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// Whether there is time left, and work after this many nodes.
    pub fn check(&self, nodes: u64) -> Result<(), Stop> {
        if self.settings.nodes.is_some_and(|most| nodes >= most) {
            return Err(Stop::Nodes);
        }
        if self.started.elapsed() >= self.settings.time { Err(Stop::Time) } else { Ok(()) }
    }
}
