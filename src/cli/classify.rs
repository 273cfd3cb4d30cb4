//! `snaky classify`.

use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output::{self, Drawing};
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
    /// Save the result here
    #[arg(short, long, value_name = "PATH")]
    output: Option<std::path::PathBuf>,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let shapes = args.shape.map_or_else(|| Shape::all_up_to(DECIDING_SIZE), |shape| vec![shape]);
    let decisions = classification::decide(shapes).map_err(|shape| {
        Failure::new(
            Exit::Rejected,
            "undecided",
            format!("no built-in certificate settles the shape {shape}"),
        )
    })?;
    output::present(args.form, json.then_some(Drawing::Json), args.output.as_deref(), |form| {
        [match form {
            Drawing::Text => classification::text(&decisions),
            Drawing::Svg => classification::svg(&decisions),
            Drawing::Json => format!("{}\n", classification::json(&decisions)),
        }]
    })
}
