//! `snaky minimize`.

use std::path::PathBuf;

use super::common::delivery::{Delivery, Effort, Proved};
use super::common::failure::Failure;
use super::common::files::Product;
use super::common::options::{Budget, FileOptions, PositionOptions, Threads, check_question, load_guides};
use crate::common::fault::Fault;
use crate::common::observer::Observer;
use crate::kernel::{Player, Question};
use crate::search::{Driver, Stop};
use crate::store::Destination;

/// What [`minimize`] shrinks, and for how long.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct MinimizeOptions {
    /// The file.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub input: FileOptions,
    /// The position that it must go on winning.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub position: PositionOptions,
    /// Keep the win wherever K more Breaker stones go
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", default_value_t = 0))]
    pub extra_breaker_stones: u32,
    /// Stop after this long, or sooner if nothing more is gained [default: 10, and never with --nodes]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS"))]
    pub time: Option<f64>,
    /// Start no more passes after looking at this many positions, which is the same on every machine
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub nodes: Option<u64>,
    /// Let the height rise to this many moves, for a smaller file
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_moves: Option<u32>,
    /// The threads.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub threads: Threads,
    /// Another seed takes another way down
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    pub seed: u64,
    /// Steer by this file from `snaky train` [default: the built-in guide]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub guide: Option<PathBuf>,
    /// Save the result here [default: print it]
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub output: Option<Destination>,
}

/// Shrinks a certificate without raising its height or its board. Whatever stops it, the smallest file so
/// far is the result.
pub fn minimize(options: &MinimizeOptions, observer: &dyn Observer) -> Result<Proved, Failure> {
    let MinimizeOptions { time, nodes, seed, extra_breaker_stones, max_moves, .. } = *options;
    let budget = Budget { time, nodes, seed, threads: options.threads.clone(), memory: None };
    let mut driver = Driver::new(&budget.settings(10)?, observer);
    let product = Product::Certificate {
        player: None,
        partial: options.position.stones.are_given()
            || extra_breaker_stones > 0
            || options.input.card.is_some(),
    };
    options
        .input
        .files()
        .guided_by(options.guide.as_deref())
        .writing("-o", options.output.as_ref(), product)
        .check()?;
    driver.guides = load_guides(options.guide.as_deref(), Some(Player::Maker))?;

    let input = options.input.load(observer)?;
    let mut question = Question { extra_breaker_stones, ..options.position.question(&input)? };
    check_question(&question)?;
    // The search knows only rectangles and the plane.
    options.position.position(input.game())?;
    let input = input.fitted(&question, false);
    let verdict = input.require(&question)?;
    let finish = match (input.strategy.defence(), verdict.at_most().unwrap_or(0)) {
        (Some(_), _) if max_moves.is_some() => {
            return Err(
                Fault::usage("--max-moves is for Maker's cards: a defence keeps its own bound").into()
            );
        }
        (Some(defence), _) => driver.minimize_defence(defence, &verdict),
        (None, height) if max_moves.is_some_and(|moves| moves < height) => {
            let message =
                format!("the file takes {height} moves, and minimize does not seek fewer: use prove --from");
            return Err(Fault::usage(message).into());
        }
        (None, height) => {
            question.max_moves = max_moves.or(Some(height));
            driver.minimize_cards(input.cards()?, &verdict, &question)
        }
    };
    let mut delivery = Delivery::new(options.output.as_ref(), observer);
    finish.proof.iter().try_for_each(|proof| delivery.offer(proof, &question))?;
    let failed = || finish.stop.unwrap_or(Stop::Unverified).fault(", so the certificate was not minimized");
    Ok(delivery.finish(Effort::default()).ok_or_else(failed)?)
}
