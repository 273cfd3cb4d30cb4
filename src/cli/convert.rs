//! `snaky convert`.

use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::{Value, json};

use super::Task;
use super::common::disk::Destination;
use super::common::files::{Files, Product};
use super::common::input::{FileArgs, Input};
use super::common::outcome::{Exit, Failure, Outcome, label};
use super::common::output::{self, OutputArgs};
use super::common::position::PositionArgs;
use crate::certificate::Strategy;
use crate::kernel::{Player, Question};
use crate::report::lean;

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.help(
    "For lean, the board; for cards-txt-v1, the one in its header [default: the box of the envelope]"
)))]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    /// For lean: the other player's certificate, so that one file states both bounds
    #[arg(value_name = "OTHER_FILE", value_hint = clap::ValueHint::FilePath)]
    other: Option<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum Target {
    /// The format of the 21-move certificate
    Cards,
    /// The community format, in which each card declares its sets
    CardsTxtV1,
    /// A self-contained proof for Lean 4
    Lean,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        let product = if self.to == Target::Lean {
            Product::Report
        } else {
            Product::Certificate { player: Some(Player::Maker), partial: false }
        };
        self.input.files().reading(&self.other, &self.input.read).writing(
            "-o",
            self.output.output.clone(),
            product,
        )
    }

    fn run(&self, json: bool) -> Outcome {
        let (board, has_stones) = (self.position.board, self.position.stones.are_given());
        if self.to != Target::Lean && (has_stones || self.other.is_some()) {
            return Err(Failure::usage("only --to lean takes stones, --to-move or a second file"));
        }
        if self.to == Target::Cards && board.is_some() {
            return Err(Failure::usage("--board sets the header of cards-txt-v1, and cards has none"));
        }
        let inputs = self.load()?;
        let input = &inputs[0];
        let is_plain = matches!(&inputs[..], [Input { strategy: Strategy::Maker(_), .. }])
            && board.is_none()
            && !has_stones;
        if self.to == Target::Lean && !is_plain {
            return self.export_verdicts(&inputs, json);
        }
        let question = input.plain_question();
        let certificate = input.certificate()?;
        input.warn_unless_proof(&question);
        let text = match self.to {
            Target::Cards => certificate.to_cards(),
            Target::CardsTxtV1 => certificate.to_cards_txt_v1(board),
            Target::Lean => {
                return self.deliver(lean::export_last_card(certificate).pieces(), &inputs, &question, json);
            }
        };
        let text = text.map_err(|error| Failure::in_file(&input.name, &error))?;
        self.deliver([text].into_iter(), &inputs, &question, json)
    }
}

impl Args {
    /// One file, or Maker's and then Breaker's.
    fn load(&self) -> Result<Vec<Input>, Failure> {
        let (Some(first), Some(second)) = (&self.input.file, &self.other) else {
            return Ok(vec![self.input.load()?]);
        };
        let [first, second] = self.input.read.load_both([first, second])?;
        if !first.game().shape().is_congruent(second.game().shape()) {
            return Err(Failure::usage(format!(
                "one file is for the shape {}, and the other for {}",
                first.game().shape(),
                second.game().shape()
            )));
        }
        match [&first, &second].map(|input| input.certificate().is_ok()) {
            [true, false] => Ok(vec![first, second]),
            [false, true] => Ok(vec![second, first]),
            _ => Err(Failure::usage(
                "of two files, one must be Maker's cards and the other Breaker's certificate",
            )),
        }
    }

    fn export_verdicts(&self, inputs: &[Input], json: bool) -> Outcome {
        let question = Question::new(self.position.position(inputs[0].game().shape())?);
        let verdicts = inputs.iter().map(|input| input.require(&question)).collect::<Result<Vec<_>, _>>()?;
        let proofs: Vec<_> = inputs.iter().map(|input| &input.strategy).zip(&verdicts).collect();
        // Only Breaker's half has limits of its own.
        let export = lean::export(&question.position, &proofs)
            .map_err(|error| Failure::in_file(&inputs[inputs.len() - 1].name, &error))?;
        self.deliver(export.pieces(), inputs, &question, json)
    }

    fn deliver(
        &self,
        pieces: impl Iterator<Item = String>,
        inputs: &[Input],
        question: &Question,
        json: bool,
    ) -> Outcome {
        let destination = &self.output.output;
        match destination {
            Destination::Stdout if json => {
                destination.save(output::with_text([self.object(inputs, question).to_string()], pieces))?
            }
            Destination::Stdout => destination.save(pieces)?,
            _ => {
                destination.save(pieces)?;
                let names: Vec<String> = inputs.iter().map(|input| label(&input.name)).collect();
                output::note(&format!(
                    "Converted {} to {}.",
                    names.join(" and "),
                    label(&destination.name())
                ));
                if json {
                    output::print_json(&self.object(inputs, question))?;
                }
            }
        }
        Ok(Exit::Success)
    }

    fn object(&self, inputs: &[Input], question: &Question) -> Value {
        let report = |input: &Input| input.report(question).json(&input.name, &input.sha256());
        let mut object = report(&inputs[0]);
        if let Some(other) = inputs.get(1) {
            object["breaker"] = report(other);
        }
        object["to"] = json!(self.to);
        object["output"] = json!(self.output.output.path().map(|path| path.to_string_lossy()));
        object
    }
}
