//! Jobs as text: a line of flags for `prove` for each, and for one that has failed, what it came to.

use std::num::NonZeroUsize;

use serde_json::Value;

use crate::cli::common::disk::Destination;
use crate::cli::common::input::Input;
use crate::cli::common::outcome::label;
use crate::cli::common::output;
use crate::cli::common::searching::checkpoint::Checkpoint;
use crate::grid::{Cell, read_cells};
use crate::kernel::{Player, Position};
use crate::report::text::{counted, typed_cells};
use crate::search::{Job, Setback};

const STONE_FLAGS: [&str; 2] = ["--maker-stones=", "--breaker-stones="];
const MOVES_FLAG: &str = "--max-moves=";

// The flags that spread a search over many machines.
#[derive(clap::Args)]
pub(super) struct JobArgs {
    /// If the search stops unfinished, cut its open part into jobs, and write a line of flags for each here
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath, requires = "checkpoint", conflicts_with = "first_replies")]
    pub jobs: Option<Destination>,
    /// The most jobs to write
    #[arg(long, value_name = "N", default_value = "64", requires = "jobs")]
    cut: NonZeroUsize,
    /// Run as such a job: the checkpoint keeps only what is new, and tells of a failure
    #[arg(long)]
    pub as_job: bool,
}

/// One search's part in a round of jobs.
pub(super) struct Round<'a> {
    pub args: &'a JobArgs,
    pub position: &'a Position,
    pub player: Player,
}

impl Round<'_> {
    /// Whether other runs will read the checkpoint, which must then be there even if it holds nothing.
    pub fn shares_checkpoint(&self) -> bool {
        self.args.jobs.is_some() || self.args.as_job
    }

    /// The flags that all jobs of this game have.
    fn game(&self) -> String {
        let board = self.position.board().map(|size| format!(" --board={}x{}", size.width, size.height));
        let player = format!("{:?}", self.player).to_lowercase();
        format!(
            "--as-job --for={player} --shape={}{}",
            self.position.game().shape(),
            board.unwrap_or_default()
        )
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
        let Some(Destination::File(path)) = &self.args.jobs else { return Vec::new() };
        let bytes = Input::bytes_of(path).unwrap_or_default();
        String::from_utf8_lossy(&bytes).lines().filter_map(|line| self.job(line)).collect()
    }

    pub fn setbacks(&self, checkpoint: &Checkpoint) -> Vec<Setback> {
        let setback = |line: &String| {
            let (chance, rest) = line.split_once(' ')?;
            let (nodes, flags) = rest.split_once(' ')?;
            let chance = chance.parse().ok().filter(|chance| (0.0..=1.0).contains(chance))?;
            Some(Setback { job: self.job(flags)?, chance, nodes: nodes.parse().ok()? })
        };
        checkpoint.setbacks.iter().filter_map(setback).collect()
    }

    /// Has the checkpoint tell that this search, if it is a job, failed within `moves`.
    pub fn record_failure(&self, checkpoint: &mut Checkpoint, moves: Option<u32>, chance: f32, nodes: u64) {
        if self.args.as_job && self.position.to_move() == Player::Maker {
            checkpoint
                .setbacks
                .insert(format!("{chance} {nodes} {}", self.flags(&Job { moves, ..Job::default() })));
        }
    }

    /// Saves the jobs that `cut` gives for a count, and returns the JSON key that counts them.
    pub fn save(&self, cut: impl FnOnce(usize) -> Vec<Job>) -> Option<(&'static str, Value)> {
        let destination = self.args.jobs.as_ref()?;
        let jobs = cut(self.args.cut.get());
        if let Err(failure) = destination.save(jobs.iter().map(|job| self.flags(job) + "\n")) {
            // It must not cost the search's own result.
            output::note(&failure.text);
            return Some(("jobs_error", failure.json["error"].clone()));
        }
        if let (Some(largest), Some(least)) = (jobs.first(), jobs.last()) {
            let (count, name, ratio) =
                (counted(jobs.len(), "job"), label(&destination.name()), largest.size / least.size);
            output::note(&format!(
                "Wrote {count} to {name}. The first seems {ratio:.1} times as large as the last."
            ));
        }
        Some(("jobs", jobs.len().into()))
    }
}
