//! `snaky prove`.

mod for_breaker;
mod for_maker;
mod jobs;

use std::path::PathBuf;

use super::Task;
use super::common::disk::Destination;
use super::common::files::{Files, Product};
use super::common::input::{Input, ReadArgs};
use super::common::outcome::{Failure, Outcome};
use super::common::output::OutputArgs;
use super::common::position::PositionArgs;
use super::common::searching::budget::BudgetArgs;
use super::common::searching::guide::GuideArgs;
use super::common::values::Cells;
use crate::grid::Shape;
use crate::kernel::{Player, Position, Question};
use crate::report::solution::conclusion;
use crate::search::{Stop, answer_at_once, second_opinion};
use jobs::JobArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// The player to find a certificate for [default: Maker, unless a pairing stops the shape]
    #[arg(long = "for", value_name = "PLAYER")]
    player: Option<Player>,
    /// Stop at the first proof within N moves [default: seek ever fewer]. For Breaker: stop N moves [default: all]
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Start from the cards or nodes of these files
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = clap::ValueHint::FilePath)]
    from: Vec<PathBuf>,
    /// First prove this file's statements, without reading its combinations
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    goals: Option<PathBuf>,
    /// Answer only these replies to a first claim in the middle, which on the plane is 8,8
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true, conflicts_with_all = ["maker_stones", "breaker_stones"])]
    first_replies: Option<Cells>,
    #[command(flatten)]
    budget: BudgetArgs,
    /// Save what is known here twice a minute and at the end, and resume from it if the file exists
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    checkpoint: Option<Destination>,
    #[command(flatten)]
    spread: JobArgs,
    #[command(flatten)]
    guide: GuideArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        let may_replace_input =
            self.output.output != Destination::Stdout && (!self.from.is_empty() || self.goals.is_some());
        let at_once =
            may_replace_input.then(|| answer_at_once(&Position::new(&self.shape()), None)).flatten();
        let searcher = self.player.unwrap_or(Player::Maker);
        let player = self.player.or(at_once.map(|proof| proof.strategy.player())).or(Some(searcher));
        let partial = self.position.stones.are_given()
            || self.first_replies.is_some()
            || (searcher == Player::Breaker && self.max_moves.is_some());
        Files::default()
            .reading(self.from.iter().chain(&self.goals), &self.read)
            .guided_by(self.guide.guide.as_deref())
            .writing("-o", self.output.output.clone(), Product::Certificate { player, partial })
            .writing("--checkpoint", self.checkpoint.clone(), Product::Checkpoint(searcher))
            .writing("--jobs", self.spread.jobs.clone(), Product::Report)
            .also_printing(self.spread.jobs == Some(Destination::Stdout))
    }

    fn run(&self, json: bool) -> Outcome {
        let mut question = Question::new(self.position.position(&self.shape())?);
        if self.player != Some(Player::Breaker) {
            (question.winner, question.max_moves) = (self.player, self.max_moves);
            return for_maker::run(self, &question, json);
        }
        if self.goals.is_some() || self.first_replies.is_some() || self.guide.guide.is_some() {
            return Err(Failure::usage("--goals, --first-replies and --guide are for Maker's search"));
        }
        match self.max_moves {
            Some(moves) => question.min_moves = Some(moves.saturating_add(1)),
            None => question.winner = Some(Player::Breaker),
        }
        for_breaker::run(self, &question, json)
    }
}

impl Args {
    /// A last line for a search that failed, if the other player's search shows at once why.
    fn hint(&self, stop: Stop, position: &Position) -> String {
        if matches!(stop, Stop::Interrupted | Stop::Memory) {
            return String::new();
        }
        let solution = self.budget.threads.run(|| second_opinion(position, self.max_moves));
        let explains = match (self.player, self.max_moves) {
            (Some(Player::Breaker), most) => {
                solution.at_most().is_some_and(|moves| most.is_none_or(|most| moves <= most))
            }
            (_, most) => {
                solution.winner() == Some(Player::Breaker)
                    || solution.at_least().zip(most).is_some_and(|(least, most)| least > most)
            }
        };
        if explains {
            format!("\n`snaky solve` answers this at once: {}.", conclusion(&solution, position))
        } else {
            String::new()
        }
    }

    fn shape(&self) -> Shape {
        self.read.shape.clone().unwrap_or_else(Shape::snaky)
    }

    fn load(&self, name: &std::path::Path) -> Result<Input, Failure> {
        let (input, shape) = (self.read.load(name)?, self.shape());
        if *input.game().shape() != shape {
            let (name, found) = (&input.name, input.game().shape());
            return Err(Failure::usage(format!(
                "{name} is for the shape {found}, and this search is for {shape}: give --shape {found}"
            )));
        }
        Ok(input)
    }
}
