//! `snaky stress`.

use std::time::Instant;

use clap::ValueEnum;

use super::Task;
use super::common::files::Files;
use super::common::input::FileArgs;
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output;
use super::common::resources::ThreadArgs;
use super::common::seat::SeatArgs;
use crate::play::{Breaker, Fault, Stress};
use crate::report::play::StressReport;
use crate::report::text::position_flags;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// The opponents, with commas between them. Against Breaker's strategy they play as Maker [default: all three]
    #[arg(long, value_delimiter = ',')]
    breaker: Vec<Breaker>,
    /// The number of random games
    #[arg(long, value_name = "N", default_value_t = Stress::default().games,
          value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The seed of the random games
    #[arg(long, value_name = "N", default_value_t = Stress::default().seed)]
    seed: u64,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// Past this many placed states, try each further node in one placement only
    #[arg(long, value_name = "N", default_value_t = Stress::default().max_states)]
    max_states: usize,
    /// Past this many lines, try the states alone
    #[arg(long, value_name = "N", default_value_t = Stress::default().max_lines)]
    max_lines: u64,
    /// Plant a fault in the policy, to see the test catch it
    #[arg(long)]
    fault: Option<Fault>,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        self.file.files()
    }

    fn run(&self, json: bool) -> Outcome {
        let input = self.file.load()?;
        let game = self.seat.seat(input)?;
        if self.fault.is_some() && game.strategy.cards().is_none() {
            return Err(Failure::usage("--fault needs Maker's cards"));
        }
        let stress = Stress {
            games: self.games,
            seed: self.seed,
            max_states: self.max_states,
            max_lines: self.max_lines,
            fault: self.fault,
        };
        let mut words = vec!["snaky".to_owned(), "play".to_owned(), crate::format::harmless(&game.name)];
        let flags = [
            ("--shape", self.file.read.shape.as_ref().map(ToString::to_string)),
            ("--format", self.file.read.format.map(|format| format.to_string())),
            ("--board", self.seat.board.map(crate::play::Board::flag)),
        ];
        words.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
        let stones = game.start.position.clone().with_board(None).map(|position| position_flags(&position));
        let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
            + &stones.unwrap_or_default();
        let mut report = StressReport::new(&game, &stress, command);
        let say = |text: &str| if json { Ok(()) } else { output::print(text) };

        say(&report.heading())?;
        let wanted = |breaker: &&Breaker| self.breaker.is_empty() || self.breaker.contains(breaker);
        for &breaker in Breaker::value_variants().iter().filter(wanted) {
            let start = Instant::now();
            let run = self.threads.run(|| stress.run(&game, breaker));
            say(&report.paragraph(&run, start.elapsed().as_secs_f64()))?;
            report.runs.push(run);
        }
        say(&report.conclusion())?;
        if json {
            output::print_json(&serde_json::json!(report))?;
        }
        Ok(if report.has_losses() { Exit::Rejected } else { Exit::Success })
    }
}
