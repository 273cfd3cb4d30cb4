//! `snaky stress`.

use std::time::Instant;

use super::common::failure::Failure;
use super::common::options::Threads;
use super::common::outcome::{Form, Outcome, Pieces, one_piece};
use super::play::StartOptions;
use crate::common::fault::{Fault, Status};
use crate::common::observer::Observer;
use crate::common::threads::with_threads;
use crate::play::{Breaker, Match, Stress};
use crate::report::play::StressReport;
use crate::report::text::{command, file_word, position_flags};

/// What [`stress`] tests, and how.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct StressOptions {
    /// The strategy and the position.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub start: StartOptions,
    /// The opponents, with commas between them. Against Breaker's strategy they play as Maker [default: all three]
    #[cfg_attr(feature = "cli", arg(long, value_delimiter = ','))]
    pub breaker: Vec<Breaker>,
    /// Their settings.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub settings: Stress,
    /// The threads.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub threads: Threads,
}

/// Plays opponents against a certificate that the kernel passes. A lost game is a result too: see
/// [`StressReport::has_losses`]. If the observer stops it, it fails with the code `interrupted`.
pub fn stress(options: &StressOptions, observer: &dyn Observer) -> Result<StressReport, Failure> {
    stress_aloud(options, observer, &|_| Ok(()))
}

/// The same, and it tells each part of its words as soon as that is known.
pub(crate) fn stress_aloud(
    options: &StressOptions,
    observer: &dyn Observer,
    tell: &dyn Fn(&str) -> Result<(), Fault>,
) -> Result<StressReport, Failure> {
    let (settings, game) = (&options.settings, options.start.new_game(observer)?);
    if settings.games == 0 {
        return Err(Fault::usage("--games is at least 1").into());
    }
    if settings.fault.is_some() && game.strategy.cards().is_none() {
        return Err(Fault::usage("--fault needs Maker's cards").into());
    }
    let mut report = StressReport::new(&game, settings, play_command(&options.start, &game));
    tell(&report.words)?;
    let is_wanted = |opponent: &Breaker| options.breaker.is_empty() || options.breaker.contains(opponent);
    for opponent in [Breaker::Exhaustive, Breaker::Random, Breaker::Adversarial].into_iter().filter(is_wanted)
    {
        let start = Instant::now();
        let run = with_threads(options.threads.count(), || {
            settings.run_until(&game, opponent, &|| observer.should_stop())
        });
        let run =
            run.ok_or_else(|| Fault::new(Status::Limit, "interrupted", "the stress test was interrupted"))?;
        tell(&report.add(run, start.elapsed().as_secs_f64()))?;
    }
    tell(&report.conclusion())?;
    Ok(report)
}

/// The `snaky play` that starts the same game.
fn play_command(options: &StartOptions, game: &Match) -> String {
    let named = &options.input.read.game;
    let flags = [
        ("--shape", (!named.shapes.is_empty()).then(|| game.start.position.game().to_string())),
        ("--game", named.rules.map(|rules| rules.to_string())),
        ("--format", options.input.read.format.map(|format| format.to_string())),
        ("--board", options.board.as_ref().map(ToString::to_string)),
        ("--card", options.input.card.map(|card| card.to_string())),
    ];
    let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
    let flags = flags.chain(options.any_placement.then(|| "--any-placement".to_owned()));
    let stones = game.start.position.clone().with_board(None).map(|position| position_flags(&position));
    command(["play".to_owned(), file_word(&game.name)].into_iter().chain(flags)) + &stones.unwrap_or_default()
}

impl Outcome for StressReport {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        one_piece(self.words.clone() + &self.conclusion())
    }

    fn status(&self) -> Status {
        if self.has_losses() { Status::Rejected } else { Status::Success }
    }
}
