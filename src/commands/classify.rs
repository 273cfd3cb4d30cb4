//! `snaky classify`.

use serde::Serialize;

use super::common::failure::Failure;
use super::common::files::Files;
use super::common::outcome::{Form, Outcome, Pieces, ReportOptions, one_piece};
use crate::common::observer::Observer;
use crate::common::threads::with_threads;
use crate::grid::Shape;
use crate::kernel::Rules;
use crate::report::classification::{self, DECIDING_SIZE, Decision};

/// What [`classify`] decides.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct ClassifyOptions {
    /// Decide only this shape: a name such as L5, or a picture such as ...##/####.
    #[cfg_attr(feature = "cli", arg(long, allow_hyphen_values = true))]
    pub shape: Option<Shape>,
    /// Whether Breaker only blocks, or also wins by building first [default: weak]
    #[cfg_attr(feature = "cli", arg(long))]
    pub game: Option<Rules>,
    /// The form, and where to save it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub report: ReportOptions,
}

/// What [`classify`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Classification {
    /// Whether both players build.
    pub game: Rules,
    /// Smallest first.
    pub shapes: Vec<Decision>,
}

/// Decides every polyomino, each by the kernel's verdict on a built-in certificate.
pub fn classify(options: &ClassifyOptions, observer: &dyn Observer) -> Result<Classification, Failure> {
    Files::default().check_with_report(&options.report, Form::DRAWINGS)?;
    let shapes = options.shape.clone().map_or_else(|| Shape::all_up_to(DECIDING_SIZE), |shape| vec![shape]);
    let game = options.game.unwrap_or_default();
    let classification =
        Classification { game, shapes: with_threads(0, || classification::decide(shapes, game)) };
    options.report.save(&classification, observer)?;
    Ok(classification)
}

impl Outcome for Classification {
    fn pieces(&self, form: Form) -> Pieces<'_> {
        one_piece(match form.notation() {
            Some(notation) => classification::figure(&self.shapes, self.game, notation),
            None => classification::text(&self.shapes, self.game),
        })
    }
}
