//! `snaky verify`.

use rayon::prelude::*;
use serde_json::Value;

use super::common::input::{Input, ReadArgs, label};
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output;
use super::common::values::{self, Cells};
use crate::grid::Size;
use crate::kernel::Claim;
use crate::report::verdict::Verdict;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Paths, - for standard input, or @name for a built-in certificate such as @best
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<String>,
    #[command(flatten)]
    read: ReadArgs,
    /// Also claim that Maker needs at most N moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Also claim that the strategy fits a board of this size
    #[arg(long, value_name = "N|WxH", value_parser = values::board_size)]
    board: Option<Size>,
    /// Also claim that the file has this hash
    #[arg(long, value_name = "HEX", value_parser = values::sha256)]
    sha256: Option<String>,
    /// Check this card [default: the last]
    #[arg(long, value_name = "N")]
    card: Option<usize>,
    /// The cells that Maker owns, such as "0,0 1,0"
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    maker_stones: Option<Cells>,
    /// The cells that Breaker owns
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    breaker_stones: Option<Cells>,
    /// Turn, mirror and shift the card until it fits the stones
    #[arg(long)]
    any_placement: bool,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let stones = |cells: &Option<Cells>| cells.clone().unwrap_or_default().0;
    let claim = Claim {
        max_moves: args.max_moves,
        board: args.board,
        maker_stones: stones(&args.maker_stones),
        breaker_stones: stones(&args.breaker_stones),
    };
    values::check_position(&claim.maker_stones, &claim.breaker_stones)?;
    if args.files.iter().filter(|name| *name == "-").count() > 1 {
        return Err(Failure::usage("standard input can be read only once"));
    }

    let check = |name: &String| check(&args, name, &claim, json);
    // Starting the threads takes longer than one ordinary file does.
    let reports: Vec<_> = match &args.files[..] {
        [name] => vec![check(name)],
        names => names.par_iter().map(check).collect(),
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

/// One file's exit code, and what to print for it.
fn check(args: &Args, name: &str, claim: &Claim, json: bool) -> Result<(Exit, String), Failure> {
    let input = args.read.load(name)?;
    let mut verdict = match args.card {
        None => input.verdict(claim),
        Some(number) => Verdict::on_card(input.certificate()?, input.card_number(number)?, claim)
            .expect("the card's number was checked"),
    };
    if args.any_placement {
        verdict = verdict.in_any_placement();
    }
    let sha256 = input.sha256();
    verdict.other_hash = args.sha256.as_deref().filter(|&expected| expected != sha256);
    let exit = if verdict.fault().is_none() { Exit::Success } else { Exit::Rejected };
    let report =
        if json { format!("{}\n", verdict.json(name, &sha256)) } else { verdict.text(&label(name), &sha256) };
    Ok((exit, report))
}

/// The object that `verify --json` prints for this file and claim.
pub(super) fn json(input: &Input, claim: &Claim) -> Value {
    input.verdict(claim).json(&input.name, &input.sha256())
}

/// The lines that `verify` prints for this file and claim.
pub(super) fn text(input: &Input, claim: &Claim) -> String {
    input.verdict(claim).text(&label(&input.name), &input.sha256())
}
