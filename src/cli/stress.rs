//! `snaky stress`, which prints each paragraph as its run ends.

use super::terminal::Terminal;
use crate::commands::{self, Failure, Outcome, Status, StressOptions};

pub(super) fn run(options: &StressOptions, terminal: &Terminal) -> Result<Status, Failure> {
    if terminal.json {
        return terminal.tell(&commands::stress(options, terminal)?);
    }
    Ok(commands::stress_aloud(options, terminal, &|paragraph| terminal.print(paragraph))?.status())
}
