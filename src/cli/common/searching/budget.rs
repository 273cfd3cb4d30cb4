//! The flags that say what a search may spend.

use std::time::Duration;

use crate::cli::common::outcome::{Exit, Failure};
use crate::cli::common::resources::{ThreadArgs, limit_memory};
use crate::cli::common::values::seconds;
use crate::search::{Limits, Settings, Stop};

#[derive(clap::Args)]
pub(crate) struct BudgetArgs {
    /// Stop after this long [default: 3600 for a stated goal, 60 for an open one, and never with --nodes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Stop after looking at this many positions, which unlike the time is the same on every machine
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Keep the whole process within this much memory
    #[arg(long, value_name = "GIB", default_value = "2", value_parser = gibibytes)]
    memory: usize,
    #[command(flatten)]
    pub threads: ThreadArgs,
    /// With one thread, the same seed gives the same file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn gibibytes(text: &str) -> Result<usize, String> {
    let amount = text.parse().ok().filter(|amount| (0.05..=1e6).contains(amount));
    amount
        .map(|amount: f64| (amount * f64::from(1 << 30)) as usize)
        .ok_or_else(|| "expected a number of GiB, at least 0.05".to_owned())
}

impl BudgetArgs {
    /// Starts the clock, and limits the process's memory. A search with a `goal` ends on reaching it.
    pub fn start(&self, goal: bool) -> Limits {
        let default_time = match (self.nodes, goal) {
            (Some(_), _) => Duration::MAX,
            (None, true) => Duration::from_secs(3600),
            (None, false) => Settings::default().time,
        };
        let threads = self.threads.count();
        Limits::new(&Settings {
            time: self.time.unwrap_or(default_time),
            memory_bytes: limit_memory(self.memory, threads),
            threads,
            seed: self.seed,
            nodes: self.nodes,
        })
    }
}

/// The JSON keys for what a search has spent.
pub(crate) fn effort(nodes: u64, limits: &Limits) -> [(&'static str, serde_json::Value); 2] {
    [("nodes", nodes.into()), ("seconds", ((limits.seconds() * 1e3).round() / 1e3).into())]
}

/// The end of a search that decided nothing. `rest` goes on from the cause.
pub(crate) fn stopped(stop: Stop, rest: &str) -> Failure {
    let code = match stop {
        Stop::Time => "out-of-time",
        Stop::Nodes => "out-of-nodes",
        Stop::Memory => "out-of-memory",
        Stop::Interrupted => "interrupted",
        Stop::Exhausted => "no-moves-left",
        Stop::Unverified => "unverified",
    };
    Failure::new(Exit::Limit, code, format!("{stop}{rest}"))
}
