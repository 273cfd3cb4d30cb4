//! `snaky minimize`.

use std::time::Duration;

use super::Task;
use super::common::files::{Files, Product};
use super::common::input::FileArgs;
use super::common::outcome::{Failure, Outcome};
use super::common::output::OutputArgs;
use super::common::position::PositionArgs;
use super::common::resources::ThreadArgs;
use super::common::searching::budget::stopped;
use super::common::searching::delivery::Delivery;
use super::common::searching::guide::GuideArgs;
use super::common::searching::interrupt::check_interrupt;
use super::common::searching::progress::ProgressLine;
use super::common::values::seconds;
use crate::certificate::BreakerCertificate;
use crate::certificate::Strategy;
use crate::kernel::Question;
use crate::report::text::counted;
use crate::search::{Limits, Minimizer, Settings, Stop, minimize_defence};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    file: FileArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Keep the win wherever K more Breaker stones go
    #[arg(long, value_name = "K", default_value_t = 0)]
    extra_breaker_stones: u32,
    /// Stop after this long, or sooner if nothing more is gained [default: 10, and never with --nodes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Start no more passes after looking at this many positions, which is the same on every machine
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Let the height rise to this many moves, for a smaller file
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    #[command(flatten)]
    threads: ThreadArgs,
    /// Another seed takes another way down
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    guide: GuideArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        let partial = self.position.stones.are_given() || self.extra_breaker_stones > 0;
        let product = Product::Certificate { player: None, partial };
        self.file.files().guided_by(self.guide.guide.as_deref()).writing(
            "-o",
            self.output.output.clone(),
            product,
        )
    }

    fn run(&self, json: bool) -> Outcome {
        let time = self.time.unwrap_or(if self.nodes.is_some() { Duration::MAX } else { DEFAULT_TIME });
        let limits = Limits::new(&Settings { time, nodes: self.nodes, ..Settings::default() });
        let input = self.file.load()?;
        let mut question = Question::new(self.position.position(input.game().shape())?);
        question.extra_breaker_stones = self.extra_breaker_stones;
        let verdict = input.require(&question)?;
        let check = |nodes| check_interrupt().and_then(|()| limits.check(nodes));
        let too_large = |stop: Stop| stopped(stop, ", so the certificate was not minimized");
        let mut delivery = Delivery::new(&self.output.output, json);
        if let Strategy::Breaker(BreakerCertificate::Defence(defence)) = &input.strategy {
            if self.max_moves.is_some() {
                return Err(Failure::usage(
                    "--max-moves is for Maker's cards: a defence keeps its own bound",
                ));
            }
            self.threads.run(|| {
                delivery
                    .offer(minimize_defence(defence, &verdict, &|| check(0)).map_err(too_large)?, &question)
                    .map(drop)
            })?;
            return delivery.finish([]);
        }
        let (certificate, height) = (input.certificate()?, verdict.at_most().unwrap_or(0));
        if self.max_moves.is_some_and(|moves| moves < height) {
            return Err(Failure::usage(format!(
                "the file takes {height} moves, and minimize does not seek fewer: use prove --from"
            )));
        }
        question.max_moves = self.max_moves.or(Some(height));
        let mut minimizer = Minimizer::new(certificate, &verdict, &question, self.guide.load()?, self.seed)
            .map_err(|error| too_large(error.into()))?;
        drop(input);
        let mut progress = ProgressLine::new();
        // Whatever stops it, the smallest file so far is the result.
        let _ = self
            .threads
            .run(|| minimizer.settle(&check, |size| progress.tick(|| counted(size, "combination"), || ())));
        progress.clear();
        delivery.offer(minimizer.proof().map_err(too_large)?, &question)?;
        delivery.finish([])
    }
}
