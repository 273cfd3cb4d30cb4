//! `snaky minimize`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::common::checked::Checked;
use super::common::guide::GuideArgs;
use super::common::input::FileArgs;
use super::common::interrupt::interrupted;
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output::{check_writable, is_standard_output};
use super::common::values::seconds;
use crate::certificate::Claim;
use crate::report::text::counted;
use crate::search::Minimizer;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// Stop after this long, or sooner if nothing more is gained
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// Let the height rise to this many moves, for a smaller file
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Another seed takes another way down
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    guide: GuideArgs,
    /// Save the certificate here [default: print it]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub(super) fn run(mut args: Args, json: bool) -> Outcome {
    args.output.take_if(|path| is_standard_output(path));
    let input = args.file.load()?;
    input.require(&input.plain_question())?;
    let (certificate, path) = (input.certificate()?, args.output.as_deref());
    path.map_or(Ok(()), check_writable)?;
    let height = certificate.conclusion().height;
    if args.max_moves.is_some_and(|moves| moves < height) {
        return Err(Failure::usage(format!(
            "the file takes {height} moves, and minimize does not seek fewer: use prove --from"
        )));
    }
    let moves = args.max_moves.unwrap_or(height);
    let mut minimizer = Minimizer::new(certificate, moves, args.guide.load()?, args.seed).map_err(|_| {
        Failure::new(Exit::Limit, "out-of-memory", "the certificate is too large to minimize")
    })?;
    let (deadline, bar) = (Instant::now().checked_add(args.time), ProgressBar::new_spinner());
    while !interrupted()
        && !minimizer.is_settled()
        && deadline.is_none_or(|deadline| Instant::now() < deadline)
    {
        minimizer.round(deadline);
        bar.set_message(counted(minimizer.combinations(), "combination"));
    }
    bar.finish_and_clear();
    let text = minimizer.text().map_err(|error| Failure::in_file(&input.name, &error))?;
    let claim =
        Claim { max_moves: Some(moves), board: Some(certificate.figures().board), ..Claim::default() };
    Checked::new(text, certificate.shape(), &claim, path)?.finish(path, json, [])
}
