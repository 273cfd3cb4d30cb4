//! `snaky train`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::common::failure::Failure;
use super::common::files::{Files, Product};
use super::common::options::{Budget, GameOptions, PositionOptions, Threads, load_guides};
use super::common::outcome::{Form, Outcome, Pieces, one_piece};
use crate::common::fault::Fault;
use crate::common::observer::Observer;
use crate::common::words::{counted, grouped};
use crate::kernel::{Player, Position};
use crate::search::{Driver, Guides, answer_at_once};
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
    /// The position that Maker's guide is to learn. If none is given, it learns boards of all sizes.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub position: PositionOptions,
    /// Train only this player's guide [default: both, and Maker's for three quarters of the time]
    #[cfg_attr(feature = "cli", arg(long = "for", value_name = "PLAYER"))]
    #[serde(rename = "for_")]
    pub player: Option<Player>,
    /// Go on from this guide [default: random weights]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub guide: Option<PathBuf>,
    /// Train for this long [default: 3600, and no limit with --samples]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS"))]
    pub time: Option<f64>,
    /// Train each guide on about this many positions. With the same seed and threads, that gives the same guide on every machine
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
    /// The number of positions for Maker's guide,
    pub samples: usize,
    /// and for Breaker's.
    pub breaker_samples: usize,
    /// With a position, the chance that Maker wins it, as the guide now sees it.
    pub chance: Option<f32>,
    /// The time that it took.
    pub seconds: f64,
}

/// Trains the guides of both players' searches, which are saved in one file.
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
    let is_given = options.position.board.is_some() || options.position.stones.are_given();
    let root = is_given.then(|| options.position.position(&game)).transpose()?;
    if is_given && options.player == Some(Player::Breaker) {
        return Err(
            Fault::usage("only Maker's guide learns a position: Breaker's chooses its own boards").into()
        );
    }
    // Among stones, Breaker's search is needed even where a pairing stops the shape on the empty plane.
    let at_once = answer_at_once(root.as_ref().unwrap_or(&Position::empty(&game)), None);
    let winner = at_once.map(|proof| proof.strategy.player());
    if winner.is_some_and(|winner| winner == Player::Maker || options.player != Some(Player::Breaker)) {
        let subject = if is_given { "the position".into() } else { game.to_string() };
        let message =
            format!("{subject} needs no search, so there is nothing to learn: `snaky prove` answers at once");
        return Err(Fault::usage(message).into());
    }
    driver.guides = load_guides(options.guide.as_deref(), None)?;
    let mut saver = Saver::new(&options.output, observer);
    // A failure on the way costs no training, and the last save reports it.
    let mut save = |guides: &Guides| _ = options.output.file().map(|_| saver.text(&guides.text()));
    let (guides, [samples, breaker_samples], chance) =
        driver.train((&game, root.as_ref()), options.player, samples.map(NonZeroUsize::get), &mut save);
    saver.text(&guides.text())?;
    Ok(Trained { samples, breaker_samples, chance, seconds: driver.limits.seconds() })
}

impl Outcome for Trained {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        let guess =
            |chance: f32| format!("The guide gives Maker a chance of {chance:.2}, which proves nothing.\n");
        one_piece(format!(
            "Trained on {} for Maker and {} for Breaker.\n{}",
            counted(self.samples, "sample"),
            grouped(self.breaker_samples),
            self.chance.map(guess).unwrap_or_default()
        ))
    }
}
