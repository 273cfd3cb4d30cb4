//! Following a search: progress, Ctrl-C, checkpoints, and saving each better result.

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::certificate::Claim;
use crate::cli::common::checked::{Checked, read_back};
use crate::cli::common::interrupt::interrupted;
use crate::cli::common::outcome::Failure;
use crate::cli::common::output;
use crate::grid::Shape;
use crate::report::text::{counted, grouped};
use crate::search::{Observer, Prover, Question, Stage, Stop};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);
const BAR_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct Watcher<'a> {
    shape: &'a Shape,
    question: &'a Question<'a>,
    output: Option<&'a Path>,
    checkpoint: Option<&'a Path>,
    bar: ProgressBar,
    started: Instant,
    drawn: Instant,
    saved: Instant,
    best: Option<Checked>,
    failure: Option<Failure>,
}

impl<'a> Watcher<'a> {
    pub fn new(
        shape: &'a Shape,
        question: &'a Question,
        output: Option<&'a Path>,
        checkpoint: Option<&'a Path>,
    ) -> Result<Self, Failure> {
        if output.is_some() && output == checkpoint {
            return Err(Failure::usage("-o and --checkpoint must be different files"));
        }
        [output, checkpoint].into_iter().flatten().try_for_each(output::check_writable)?;
        let now = Instant::now();
        Ok(Self {
            shape,
            question,
            output,
            checkpoint,
            bar: ProgressBar::new_spinner(),
            started: now,
            drawn: now,
            saved: now,
            best: None,
            failure: None,
        })
    }

    pub fn say(&self, line: &str) {
        self.bar.suspend(|| output::note(line));
    }

    /// Saves the last checkpoint, and returns the best result.
    pub fn finish(self, prover: &Prover) -> Result<Option<Checked>, Failure> {
        self.bar.finish_and_clear();
        let saved = self.save_checkpoint(prover);
        self.failure.map_or(saved, Err).map(|()| self.best)
    }

    fn save_checkpoint(&self, prover: &Prover) -> Result<(), Failure> {
        let Some((path, text)) = self.checkpoint.and_then(|path| Some((path, prover.checkpoint()?))) else {
            return Ok(());
        };
        read_back(&text, self.shape, Some(path))?;
        output::save(path, &text)
    }

    fn fail(&mut self, failure: Failure) -> Stop {
        self.failure = Some(failure);
        Stop::Interrupted
    }

    /// The claim that a file must pass to answer the question.
    fn claim_for(&self, text: &str) -> Result<Claim, Failure> {
        let mut claim = self.question.claim.clone();
        if !self.question.first_replies.is_empty() {
            // The card's requirement is the set of replies that it does not answer.
            let input = read_back(text, self.shape, self.output)?;
            claim.maker_stones = input.certificate()?.conclusion().requirement.iter().collect();
        }
        Ok(claim)
    }
}

impl Observer for Watcher<'_> {
    fn tick(&mut self, prover: &Prover, stage: &dyn Fn() -> Stage) -> Result<(), Stop> {
        if interrupted() {
            return Err(Stop::Interrupted);
        }
        if self.saved.elapsed() >= CHECKPOINT_INTERVAL {
            self.save_checkpoint(prover).map_err(|failure| self.fail(failure))?;
            self.saved = Instant::now();
            if self.bar.is_hidden() {
                output::note(&progress(prover, stage()));
            }
        }
        if !self.bar.is_hidden() && self.drawn.elapsed() >= BAR_INTERVAL {
            self.bar.set_message(progress(prover, stage()));
            self.drawn = Instant::now();
        }
        Ok(())
    }

    fn found(&mut self, text: String) -> Result<(), Stop> {
        let checked =
            self.claim_for(&text).and_then(|claim| Checked::new(text, self.shape, &claim, self.output));
        let checked = checked.map_err(|failure| self.fail(failure))?;
        let [height, combinations] =
            ["height", "combinations"].map(|key| checked.figure(key).as_u64().unwrap_or(0) as usize);
        let seconds = self.started.elapsed().as_secs_f64();
        self.say(&format!(
            "{seconds:.1} s: found {} with {}",
            counted(height, "move"),
            counted(combinations, "combination")
        ));
        self.best = Some(checked);
        Ok(())
    }
}

fn progress(prover: &Prover, stage: Stage) -> String {
    let stage = match stage {
        Stage::Goal { number, of } => format!("goal {number} of {of}"),
        Stage::Attempt { moves, open_replies: Some(open) } => {
            format!("seeking {moves} moves, open first replies: {}", open.len())
        }
        Stage::Attempt { moves, open_replies: None } => format!("seeking {moves} moves"),
    };
    let speed = grouped((prover.nodes() as f64 / prover.seconds()) as usize);
    format!("{:.0} s: {stage}, {}, {speed} nodes/s", prover.seconds(), counted(prover.cards(), "card"))
}
