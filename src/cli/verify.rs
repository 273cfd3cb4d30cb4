//! `snaky verify`, over several files.

use super::terminal::Terminal;
use crate::commands::{self, Failure, Source, Status, VerifyOptions};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Paths, - for standard input, or @name for a built-in certificate such as @best
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<Source>,
    #[command(flatten)]
    options: VerifyOptions,
}

pub(super) fn run(args: &Args, terminal: &Terminal) -> Result<Status, Failure> {
    let mut statuses = Vec::new();
    for result in commands::verify_each(&args.files, &args.options)? {
        if !terminal.json && !statuses.is_empty() {
            terminal.print("\n")?;
        }
        statuses.push(match result {
            Ok(verification) => terminal.tell(&verification)?,
            Err(failure) => terminal.fail(&failure),
        });
    }
    if !terminal.json && statuses.len() > 1 {
        let passed = statuses.iter().filter(|&&status| status == Status::Success).count();
        terminal.print(&format!("\n{passed} of {} files passed.\n", statuses.len()))?;
    }
    let worst_first = [Status::Usage, Status::Rejected, Status::Limit, Status::Success];
    Ok(worst_first.into_iter().find(|status| statuses.contains(status)).unwrap_or(Status::Usage))
}
