//! `snaky classify`.

use super::Task;
use super::common::files::{Files, Product};
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output::{Drawing, OutputArgs};
use super::common::resources::ThreadArgs;
use crate::grid::Shape;
use crate::report::classification::{self, DECIDING_SIZE};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Decide only this shape: a name such as L5, or a picture such as ...##/####.
    #[arg(long, allow_hyphen_values = true)]
    shape: Option<Shape>,
    /// The form of the result [default: text]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<Drawing>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        Files::default().writing("-o", self.output.output.clone(), Product::Report)
    }

    fn run(&self, json: bool) -> Outcome {
        let shapes = self.shape.clone().map_or_else(|| Shape::all_up_to(DECIDING_SIZE), |shape| vec![shape]);
        let decisions = ThreadArgs::default().run(|| classification::decide(shapes)).map_err(|shape| {
            Failure::new(
                Exit::Rejected,
                "undecided",
                format!("no built-in certificate settles the shape {shape}"),
            )
        })?;
        self.output.present(self.form, json.then_some(Drawing::Json), |form| {
            [match form {
                Drawing::Text => classification::text(&decisions),
                Drawing::Svg | Drawing::Tikz => classification::figure(&decisions, form.notation()),
                Drawing::Json => format!("{}\n", classification::json(&decisions)),
            }]
        })
    }
}
