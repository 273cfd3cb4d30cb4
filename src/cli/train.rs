//! `snaky train`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::common::guide::load_guide;
use super::common::interrupt::interrupted;
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output;
use super::common::values::seconds;
use crate::grid::Shape;
use crate::report::text::counted;
use crate::search::{Trainer, find_pairing};

const SAVE_INTERVAL: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shape: a name such as L5, or a picture such as ...##/####.
    #[arg(long, default_value = "snaky", allow_hyphen_values = true)]
    shape: Shape,
    /// Go on from this guide [default: random weights]
    #[arg(long, value_name = "PATH")]
    guide: Option<PathBuf>,
    /// Train for this long
    #[arg(long, value_name = "SECONDS", default_value = "3600", value_parser = seconds)]
    time: Duration,
    /// The seed of the random weights and games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the guide here, twice a minute and at the end
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    if args.shape.cells().len() == 1 || find_pairing(&args.shape).is_some() {
        return Err(Failure::usage(format!(
            "{} needs no search, so there is nothing to learn: `snaky prove` answers at once",
            args.shape
        )));
    }
    output::check_writable(&args.output)?;
    let mut trainer = Trainer::new(&args.shape, args.guide.map(load_guide).transpose()?, args.seed);
    let (started, mut saved, bar) = (Instant::now(), Instant::now(), ProgressBar::new_spinner());
    while !interrupted() && started.elapsed() < args.time {
        let [value, policy] = trainer.round(started.elapsed().div_duration_f32(args.time));
        bar.set_message(format!(
            "{}, value loss {value:.3}, policy loss {policy:.3}",
            counted(trainer.samples, "sample")
        ));
        if saved.elapsed() >= SAVE_INTERVAL {
            output::save(&args.output, &trainer.guide().text())?;
            saved = Instant::now();
        }
    }
    bar.finish_and_clear();
    output::save(&args.output, &trainer.guide().text())?;
    if json {
        output::print_json(
            &serde_json::json!({"samples": trainer.samples, "seconds": started.elapsed().as_secs_f64()}),
        )?;
    } else {
        output::note(&format!("Trained on {}.", counted(trainer.samples, "sample")));
    }
    Ok(Exit::Success)
}
