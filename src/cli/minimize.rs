//! `snaky minimize`.

use super::outcome::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _json: bool) -> Outcome {
    Err(Failure::usage("this command is not written yet"))
}
