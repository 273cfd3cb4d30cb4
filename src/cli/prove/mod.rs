//! `snaky prove`.

mod for_maker;

use std::path::PathBuf;

use super::Task;
use super::common::files::{Destination, Files, Product};
use super::common::input::{Input, ReadArgs};
use super::common::outcome::{Failure, Outcome};
use super::common::output::OutputArgs;
use super::common::position::PositionArgs;
use super::common::searching::budget::BudgetArgs;
use super::common::searching::guide::GuideArgs;
use super::common::values::Cells;
use crate::grid::Shape;
use crate::kernel::{Player, Position, Question};
use crate::search::answer_at_once;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Stop at the first proof within this many moves [default: seek ever fewer]
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Start from the cards of these files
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
        let player = at_once.map_or(Player::Maker, |proof| proof.strategy.player());
        let partial = self.position.stones.are_given() || self.first_replies.is_some();
        Files::default()
            .reading(self.from.iter().chain(&self.goals), &self.read)
            .guided_by(self.guide.guide.as_deref())
            .writing("-o", self.output.output.clone(), Product::Certificate { player, partial })
            .writing("--checkpoint", self.checkpoint.clone(), Product::Checkpoint(Player::Maker))
    }

    fn run(&self, json: bool) -> Outcome {
        let question =
            Question { max_moves: self.max_moves, ..Question::new(self.position.position(&self.shape())?) };
        for_maker::run(self, &question, json)
    }
}

impl Args {
    fn shape(&self) -> Shape {
        self.read.shape.clone().unwrap_or_else(Shape::snaky)
    }

    fn load(&self, name: &std::path::Path) -> Result<Input, Failure> {
        let (input, shape) = (self.read.load(name)?, self.shape());
        if *input.shape() != shape {
            let (name, found) = (&input.name, input.shape());
            return Err(Failure::usage(format!(
                "{name} is for the shape {found}, and this search is for {shape}: give --shape {found}"
            )));
        }
        Ok(input)
    }
}
