//! Jobs as text: a line of flags for `prove` for each, and for one that has failed, what it came to.

use std::num::NonZeroUsize;

use super::Driver;
use super::checkpoint::Checkpoint;
use super::jobs::{FailedJob, Job};
use crate::common::fault::{Fault, label};
use crate::common::words::{counted, typed_cells};
use crate::format::{MAX_FILE_BYTES, opening};
use crate::grid::{Cell, read_cells};
use crate::kernel::{Player, Position};
use crate::store::{Destination, Saver, read_bytes};

const STONE_FLAGS: [&str; 2] = ["--maker-stones=", "--breaker-stones="];
const MOVES_FLAG: &str = "--max-moves=";

const DEFAULT_CUT: usize = 64;

/// The options that spread a search over many machines.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct JobOptions {
    /// If the search stops unfinished, cut its open part into jobs, and write a line of flags for each here
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub jobs: Option<Destination>,
    /// The most jobs to write [default: 64]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub cut: Option<NonZeroUsize>,
    /// Run as such a job: the checkpoint keeps only what is new, and tells of a failure
    #[cfg_attr(feature = "cli", arg(long))]
    pub as_job: bool,
}

/// One search's part in a round of jobs.
pub(super) struct Round<'a> {
    driver: &'a Driver<'a>,
    position: Position,
    player: Player,
}

impl<'a> Round<'a> {
    pub fn new(driver: &'a Driver<'a>, position: &Position, player: Player) -> Self {
        Self { driver, position: position.clone(), player }
    }

    /// Whether the checkpoint must be there even if it holds nothing: other runs will read it, or whoever
    /// has stopped this one expects it.
    pub fn needs_checkpoint(&self) -> bool {
        self.driver.jobs.jobs.is_some() || self.driver.jobs.as_job || self.driver.observer.should_stop()
    }

    /// The flags that all jobs of this game have.
    fn game(&self) -> String {
        let board = self.position.board().map(|size| format!(" --board={}x{}", size.width, size.height));
        let player = format!("{:?}", self.player).to_lowercase();
        let shapes: String =
            self.position.game().shapes().iter().map(|shape| format!(" --shape={shape}")).collect();
        let rules = if self.position.game().both_build() { " --game=strong" } else { "" };
        format!("--as-job --for={player}{shapes}{rules}{}", board.unwrap_or_default())
    }

    fn given(&self) -> [&[Cell]; 2] {
        [self.position.maker_stones(), self.position.breaker_stones()]
    }

    /// No word has a space in it, so that no shell needs quotes.
    fn flags(&self, job: &Job) -> String {
        let mut words = vec![self.game()];
        for ((flag, given), played) in STONE_FLAGS.iter().zip(self.given()).zip([&job.claims, &job.replies]) {
            let cells = typed_cells(given.iter().chain(played).copied()).replace(' ', ";");
            words.extend((!cells.is_empty()).then(|| format!("{flag}{cells}")));
        }
        words.extend(job.moves.map(|moves| format!("{MOVES_FLAG}{moves}")));
        words.join(" ")
    }

    /// The job that some flags give, if it comes later in this game.
    fn job(&self, flags: &str) -> Option<Job> {
        let flags = flags
            .strip_prefix(&self.game())
            .filter(|rest| rest.starts_with(' ') && !rest.contains("--board"))?;
        let value = |flag: &str| flags.split_whitespace().find_map(|word| word.strip_prefix(flag));
        let played = |side: usize| {
            let (mut cells, given) =
                (read_cells(value(STONE_FLAGS[side]).unwrap_or_default()).ok()?, self.given()[side]);
            (cells.extract_if(.., |cell| given.contains(cell)).count() == given.len()).then_some(cells)
        };
        let moves = value(MOVES_FLAG).map(str::parse).transpose().ok()?;
        let job = Job { claims: played(0)?, replies: played(1)?, moves, size: 0.0 };
        let first_reply = usize::from(self.position.to_move() == Player::Breaker);
        (!job.replies.is_empty() && job.replies.len() == job.claims.len() + first_reply).then_some(job)
    }

    /// The jobs that the file has from the round before.
    pub fn earlier(&self) -> Vec<Job> {
        let Some(Destination::File(path)) = &self.driver.jobs.jobs else { return Vec::new() };
        let bytes = read_bytes(path).unwrap_or_default();
        opening(&bytes, MAX_FILE_BYTES).lines().filter_map(|line| self.job(line)).collect()
    }

    pub fn failed_jobs(&self, checkpoint: &Checkpoint) -> Vec<FailedJob> {
        let failed = |line: &String| {
            let (chance, rest) = line.split_once(' ')?;
            let (nodes, flags) = rest.split_once(' ')?;
            let chance = chance.parse().ok().filter(|chance| (0.0..=1.0).contains(chance))?;
            Some(FailedJob { job: self.job(flags)?, chance, nodes: nodes.parse().ok()? })
        };
        checkpoint.marks.failed_jobs.iter().filter_map(failed).collect()
    }

    /// Has the checkpoint tell that this search, if it is a job, failed within `moves`.
    pub fn record_failure(&self, checkpoint: &mut Checkpoint, moves: Option<u32>, chance: f32, nodes: u64) {
        if self.driver.jobs.as_job && self.position.to_move() == Player::Maker {
            checkpoint
                .marks
                .failed_jobs
                .push(format!("{chance} {nodes} {}", self.flags(&Job { moves, ..Job::default() })));
        }
    }

    /// Saves the jobs that `cut` gives for a count, if any are asked for, and counts them.
    pub fn save(&self, cut: &dyn Fn(usize) -> Vec<Job>) -> Option<Result<usize, Fault>> {
        let Driver { jobs: options, observer, .. } = self.driver;
        let destination = options.jobs.as_ref()?;
        let jobs = cut(options.cut.map_or(DEFAULT_CUT, NonZeroUsize::get));
        let saved = Saver::new(destination, *observer)
            .report(&|stream| jobs.iter().try_for_each(|job| writeln!(stream, "{}", self.flags(job))));
        match (&saved, jobs.first().zip(jobs.last())) {
            // It must not cost the search's own result.
            (Err(fault), _) => observer.warn(&format!("the jobs were not saved: {fault}")),
            (Ok(()), Some((largest, least))) => observer.note(&format!(
                "Wrote {} to {}. The first seems {:.1} times as large as the last.",
                counted(jobs.len(), "job"),
                label(&destination.name()),
                largest.size / least.size
            )),
            (Ok(()), None) => {}
        }
        Some(saved.map(|()| jobs.len()))
    }
}
