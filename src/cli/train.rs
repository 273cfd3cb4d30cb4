//! `snaky train`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Task;
use super::common::disk::Destination;
use super::common::files::{Files, Product};
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output;
use super::common::resources::ThreadArgs;
use super::common::searching::guide::load_guide;
use super::common::searching::interrupt::check_interrupt;
use super::common::searching::progress::ProgressLine;
use super::common::values::seconds;
use crate::grid::Shape;
use crate::kernel::Position;
use crate::report::text::counted;
use crate::search::{Trainer, answer_at_once};

const DEFAULT_TIME: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shape: a name such as L5, or a picture such as ...##/####.
    #[arg(long, default_value = "snaky", allow_hyphen_values = true)]
    shape: Shape,
    /// Go on from this guide [default: random weights]
    #[arg(long, value_name = "PATH")]
    guide: Option<PathBuf>,
    /// Train for this long [default: 3600, and no limit with --samples]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Train on about this many positions. With the same seed and threads, that gives the same guide on every machine
    #[arg(long, value_name = "N")]
    samples: Option<NonZeroUsize>,
    #[command(flatten)]
    threads: ThreadArgs,
    /// The seed of the random weights and games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the guide here, twice a minute and at the end
    #[arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    output: Destination,
}

impl Task for Args {
    fn files(&self, json: bool) -> Files<'_> {
        Files::default()
            .guided_by(self.guide.as_deref())
            .writing("-o", self.output.clone(), Product::Guide)
            .also_printing(json)
    }

    fn run(&self, json: bool) -> Outcome {
        if answer_at_once(&Position::new(&self.shape), None).is_some() {
            return Err(Failure::usage(format!(
                "{} needs no search, so there is nothing to learn: `snaky prove` answers at once",
                self.shape
            )));
        }
        let (guide, started) = (self.guide.as_deref().map(load_guide).transpose()?, Instant::now());
        let time = self.time.unwrap_or(if self.samples.is_some() { Duration::MAX } else { DEFAULT_TIME });
        let samples = self.samples.map_or(usize::MAX, NonZeroUsize::get);
        let trainer = self.threads.run(|| {
            let (mut trainer, mut progress) =
                (Trainer::new(&crate::Game::weak(&self.shape), guide, self.seed), ProgressLine::new());
            let is_over = || check_interrupt().is_err() || started.elapsed() >= time;
            while trainer.samples == 0 || trainer.samples < samples && !is_over() {
                let done = match self.samples {
                    Some(_) => trainer.samples as f32 / samples as f32,
                    None => started.elapsed().div_duration_f32(time).min(1.0),
                };
                let [value, policy] = trainer.round(done, &is_over);
                let line = || {
                    format!(
                        "{}, value loss {value:.3}, policy loss {policy:.3}",
                        counted(trainer.samples, "sample")
                    )
                };
                // A failure now costs no training, and the last save reports it.
                let save = || {
                    _ = matches!(self.output, Destination::File(_))
                        .then(|| self.output.save([trainer.guide().text()]))
                };
                progress.tick(line, save);
            }
            progress.clear();
            trainer
        });
        self.output.save([trainer.guide().text()])?;
        if json {
            output::print_json(
                &serde_json::json!({"samples": trainer.samples, "seconds": started.elapsed().as_secs_f64()}),
            )?;
        } else {
            output::note(&format!("Trained on {}.", counted(trainer.samples, "sample")));
        }
        Ok(Exit::Success)
    }
}
