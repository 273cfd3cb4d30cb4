//! `snaky verify`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Task;
use super::common::files::Files;
use super::common::input::ReadArgs;
use super::common::outcome::{Exit, Failure, Outcome, label};
use super::common::position::PositionArgs;
use super::common::resources::ThreadArgs;
use super::common::{output, values};
use crate::grid::Shape;
use crate::kernel::{Player, Question};
use crate::report::verdict::{Choice, Report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Paths, - for standard input, or @name for a built-in certificate such as @best
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Pass only if this player wins
    #[arg(long = "for", value_name = "PLAYER")]
    winner: Option<Player>,
    /// Pass only if Maker needs at most N moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Pass only if Maker needs at least N moves, or never wins
    #[arg(long, value_name = "N")]
    min_moves: Option<u32>,
    /// Pass only if any cards of the file win wherever K more Breaker stones go
    #[arg(long, value_name = "K", default_value_t = 0)]
    extra_breaker_stones: u32,
    /// Pass only if the file has this hash
    #[arg(long, value_name = "HEX", value_parser = values::sha256)]
    sha256: Option<String>,
    /// Check this card [default: the last]
    #[arg(long, value_name = "N")]
    card: Option<usize>,
    /// Turn, mirror and shift the card until it fits the stones
    #[arg(long)]
    any_placement: bool,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        Files::default().reading(&self.files, &self.read)
    }

    fn run(&self, json: bool) -> Outcome {
        // A wrong position is one error, not one for each file.
        self.position.position(&Shape::snaky())?;
        let check = |name: &PathBuf| check(self, name, json);
        // Starting the threads takes longer than one ordinary file does.
        let reports: Vec<_> = match &self.files[..] {
            [name] => vec![check(name)],
            names => ThreadArgs::default().run(|| names.par_iter().map(check).collect()),
        };
        let mut exits = Vec::new();
        for report in reports {
            if !json && !exits.is_empty() {
                output::print("\n")?;
            }
            exits.push(match report {
                Ok((exit, text)) => output::print(&text).map(|()| exit)?,
                Err(failure) => failure.report(json),
            });
        }
        if !json && exits.len() > 1 {
            let passed = exits.iter().filter(|&&exit| exit == Exit::Success).count();
            output::print(&format!("\n{passed} of {} files passed.\n", exits.len()))?;
        }
        Ok(Exit::worst(&exits))
    }
}

/// One file's exit code, and what to print for it.
fn check(args: &Args, name: &Path, json: bool) -> Result<(Exit, String), Failure> {
    let input = args.read.load(name)?;
    let question = Question {
        position: args.position.position(input.game().shape())?,
        winner: args.winner,
        max_moves: args.max_moves,
        min_moves: args.min_moves,
        extra_breaker_stones: args.extra_breaker_stones,
    };
    let card = args.card.map(|number| input.card_number(number)).transpose()?;
    let mut report =
        Report::new(&input.strategy, &question, Choice { card, any_placement: args.any_placement });
    let sha256 = input.sha256();
    report.other_hash = args.sha256.as_deref().filter(|&expected| expected != sha256);
    let text = if json {
        format!("{}\n", report.json(&input.name, &sha256))
    } else {
        report.text(&label(&input.name), &sha256)
    };
    Ok((Exit::of(&report), text))
}
