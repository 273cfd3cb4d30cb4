//! `snaky train`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::common::failure::Failure;
use super::common::files::{Files, Product};
use super::common::options::{Budget, GameOptions, Threads, load_guide};
use super::common::outcome::{Form, Outcome, Pieces, one_piece};
use crate::common::fault::Fault;
use crate::common::observer::Observer;
use crate::common::words::counted;
use crate::kernel::Position;
use crate::search::{Driver, Guide, answer_at_once};
use crate::store::{Destination, Saver};

/// What [`train`] learns, and for how long.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct TrainOptions {
    /// What is played.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: GameOptions,
    /// Go on from this guide [default: random weights]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub guide: Option<PathBuf>,
    /// Train for this long [default: 3600, and no limit with --samples]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS"))]
    pub time: Option<f64>,
    /// Train on about this many positions. With the same seed and threads, that gives the same guide on every machine
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub samples: Option<NonZeroUsize>,
    /// The threads.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub threads: Threads,
    /// The seed of the random weights and games
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    pub seed: u64,
    /// Save the guide here, twice a minute and at the end
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub output: Destination,
}

/// What a guide has learnt from.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Trained {
    /// The number of positions.
    pub samples: usize,
    /// The time that it took.
    pub seconds: f64,
}

/// Trains a guide for Maker's search by self-play.
pub fn train(options: &TrainOptions, observer: &dyn Observer) -> Result<Trained, Failure> {
    let TrainOptions { time, seed, samples, .. } = *options;
    let budget = Budget { time, seed, threads: options.threads.clone(), ..Budget::default() };
    let mut driver =
        Driver::new(&budget.settings(if samples.is_some() { u64::MAX } else { 3600 })?, observer);
    Files::default()
        .guided_by(options.guide.as_deref())
        .writing("-o", Some(&options.output), Product::Guide)
        .check()?;
    let game = options.game.game()?;
    if answer_at_once(&Position::empty(&game), None).is_some() {
        let message =
            format!("{game} needs no search, so there is nothing to learn: `snaky prove` answers at once");
        return Err(Fault::usage(message).into());
    }
    driver.guide = load_guide(options.guide.as_deref())?;
    let mut saver = Saver::new(&options.output, observer);
    // A failure on the way costs no training, and the last save reports it.
    let mut save = |guide: Guide| _ = options.output.file().map(|_| saver.text(&guide.text()));
    let (guide, samples) = driver.train(&game, samples.map(NonZeroUsize::get), &mut save);
    saver.text(&guide.text())?;
    Ok(Trained { samples, seconds: driver.limits.seconds() })
}

impl Outcome for Trained {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        one_piece(format!("Trained on {}.\n", counted(self.samples, "sample")))
    }
}
