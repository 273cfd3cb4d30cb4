//! The one driver of every search: its limits, threads, progress, checkpoint, jobs and results.

mod checkpoint;
mod defence_checkpoint;
mod for_breaker;
mod for_maker;
pub(super) mod jobs;
pub(super) mod limits;
mod others;
pub(super) mod proof;
pub(super) mod rounds;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub(crate) use others::breaker_checkpoint;

use super::plumbing::lock;
use super::{Guides, Limits, Proof, Settings, Stop};
use crate::common::fault::Fault;
use crate::common::observer::Observer;
use crate::common::threads::with_threads;
use crate::grid::Cell;
use crate::store::Input;
use rounds::JobOptions;

/// The time between two checkpoints.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);
/// A checkpoint that is slow to save is saved less often, so that it takes at most this share of the time.
const SAVING_ONE_PART_IN: u32 = 20;

/// The end of a search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Finish {
    /// The number of positions looked at.
    pub nodes: u64,
    /// The best certificate found, verified. If a pairing stops the shape, it is that pairing. That there
    /// is none disproves nothing.
    pub proof: Option<Proof>,
    /// Why the search stopped. `None` if it had answered the question.
    pub stop: Option<Stop>,
    /// The moves that Maker's search was seeking when it stopped.
    pub(crate) sought: Option<u32>,
    /// The other player's first moves that have no answer yet, if they are known.
    pub(crate) open: Option<OpenMoves>,
    pub(crate) checkpoint_error: Option<Fault>,
    /// How many jobs were written, if any were asked for.
    pub(crate) jobs: Option<Result<usize, Fault>>,
}

/// First moves without an answer, nearest first.
#[derive(Clone, Debug)]
pub(crate) struct OpenMoves {
    pub all: Vec<Cell>,
    /// One of each that a symmetry of the board exchanges.
    pub distinct: Vec<Cell>,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The number of positions looked at.
    pub nodes: u64,
    /// The time since it began.
    pub seconds: f64,
    /// The best certificate so far.
    pub best: Option<&'a Proof>,
}

type Watch<'a> = &'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send);
/// The files that a search starts from. Each is read only when its turn comes.
pub(crate) type Known<'a> = &'a mut dyn Iterator<Item = Result<Input, Fault>>;
/// Takes each better certificate, and may refuse it.
pub(crate) type Deliver<'a> = &'a mut (dyn FnMut(&Proof) -> Result<(), Fault> + Send);

/// One run of a search. Its clock starts when it is made.
pub(crate) struct Driver<'a> {
    pub limits: Limits,
    pub observer: &'a dyn Observer,
    /// A search that has none here takes the built-in one.
    pub guides: Guides,
    pub checkpoint: Option<&'a Path>,
    pub jobs: JobOptions,
    /// As many as were last reported.
    nodes: AtomicU64,
    next_save: Mutex<Instant>,
    watcher: Option<Mutex<(Watch<'a>, Option<Proof>)>>,
}

impl<'a> Driver<'a> {
    pub fn new(settings: &Settings, observer: &'a dyn Observer) -> Self {
        Self {
            limits: Limits::new(settings),
            observer,
            guides: Guides::default(),
            checkpoint: None,
            jobs: JobOptions::default(),
            nodes: AtomicU64::new(0),
            next_save: Mutex::new(Instant::now() + SAVE_INTERVAL),
            watcher: None,
        }
    }

    /// A driver that a closure follows, and may cancel.
    pub fn watched(settings: &Settings, watch: Watch<'a>) -> Self {
        Self { watcher: Some(Mutex::new((watch, None))), ..Self::new(settings, &()) }
    }

    fn on_threads<Output: Send>(&self, work: impl FnOnce() -> Output + Send) -> Output {
        with_threads(self.limits.settings.threads, work)
    }

    /// Fails once somebody has asked the search to stop.
    fn check_interrupt(&self) -> Result<(), Stop> {
        let is_cancelled = self.watcher.as_ref().is_some_and(|watcher| {
            let (watch, best) = &mut *lock(watcher);
            let nodes = self.nodes.load(Ordering::Relaxed);
            watch(Progress { nodes, seconds: self.limits.seconds(), best: best.as_ref() }).is_break()
        });
        if is_cancelled || self.observer.should_stop() { Err(Stop::Interrupted) } else { Ok(()) }
    }

    /// Whether the search may go on, after this many nodes.
    fn check(&self, nodes: u64) -> Result<(), Stop> {
        self.nodes.fetch_max(nodes, Ordering::Relaxed);
        self.check_interrupt().and_then(|()| self.limits.check(nodes))
    }

    /// Offers a line of progress, and saves if it is time to.
    fn tick(&self, nodes: u64, line: &dyn Fn() -> String, save: &mut dyn FnMut()) {
        self.nodes.fetch_max(nodes, Ordering::Relaxed);
        let (now, mut next_save) = (Instant::now(), lock(&self.next_save));
        if now >= *next_save {
            save();
            *next_save = Instant::now() + SAVE_INTERVAL.max(now.elapsed() * SAVING_ONE_PART_IN);
        }
        self.observer.progress(&|| format!("{:.0} s: {}", self.limits.seconds(), line()));
    }

    /// Hands a better certificate over.
    fn found(&self, proof: &Proof, deliver: Deliver) -> Result<(), Fault> {
        self.watcher.iter().for_each(|watcher| lock(watcher).1 = Some(proof.clone()));
        deliver(proof)
    }

    fn milestone(&self, line: &str) {
        self.observer.milestone(&format!("{:.1} s: {line}", self.limits.seconds()));
    }

    /// `1,234`: so many in a second.
    fn rate(&self, nodes: u64) -> String {
        crate::common::words::grouped((nodes as f64 / self.limits.seconds()) as usize)
    }
}
