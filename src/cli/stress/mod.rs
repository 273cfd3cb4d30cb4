//! `snaky stress`.

mod report;

use std::time::Instant;

use clap::ValueEnum;

use super::Task;
use super::common::files::Files;
use super::common::input::FileArgs;
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output;
use super::common::resources::ThreadArgs;
use super::common::seat::{SeatArgs, Seated};
use crate::play::{Breaker, Fault, Openings, Stress};
use crate::report::text::{BAD, GOOD};
use report::Report;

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
        let (position, seated) = self.seat.seat(&input)?;
        let seated = match (seated, self.fault) {
            (seated, None) => seated,
            (Seated::Maker(policy), Some(fault)) => Seated::Maker(policy.with_fault(fault)),
            (Seated::MakerSecond(openings), fault) => Seated::MakerSecond(Openings { fault, ..openings }),
            (_, Some(_)) => return Err(Failure::usage("--fault needs Maker's cards")),
        };
        let stress = Stress {
            games: self.games,
            seed: self.seed,
            max_states: self.max_states,
            max_lines: self.max_lines,
        };
        let report = Report { args: self, input: &input, position: &position, seated: &seated };
        let say = |text: &str| if json { Ok(()) } else { output::print(text) };

        say(&report.heading())?;
        let mut runs = Vec::new();
        let wanted = |breaker: &&Breaker| self.breaker.is_empty() || self.breaker.contains(breaker);
        for &breaker in Breaker::value_variants().iter().filter(wanted) {
            let start = Instant::now();
            let run = self.threads.run(|| match &seated {
                Seated::Maker(policy) => stress.run(policy, breaker),
                Seated::MakerSecond(openings) => stress.run_openings(openings, breaker),
                Seated::Pairing(defence) => stress.run_pairing(defence, breaker),
                Seated::Defence(defender) => stress.run_defence(defender, breaker),
            });
            say(&report.paragraph(&run, start.elapsed().as_secs_f64()))?;
            runs.push(run);
        }
        let lost = runs.iter().any(|run| run.losses > 0);
        if json {
            output::print_json(&report.json(&runs))?;
        } else if lost {
            say(&format!("\n{BAD}The strategy failed.{BAD:#}\n"))?;
        } else {
            say(&format!("\n{GOOD}No game was lost.{GOOD:#}\n"))?;
        }
        Ok(if lost { Exit::Rejected } else { Exit::Success })
    }
}
