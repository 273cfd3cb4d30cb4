//! Every command of `snaky`, as a function from typed options to a typed result.
//!
//! An option is named after its flag, and has the same default. A result serialises to the object that
//! `--json` prints, and as an [`Outcome`] gives its exit code, its words and its figures. The [`Observer`]
//! hears of progress and warnings, and can stop the work; `&()` is one that does nothing.
//!
//! ```
//! use snaky::commands::{self, Form, Outcome, ProveOptions, Source, TableOptions};
//!
//! let mut search = ProveOptions::default();
//! (search.read.game.shapes, search.max_moves) = (vec!["L4".parse()?], Some(4));
//! let found = commands::prove(&search, &())?;
//! assert_eq!(found.verification.cards.and_then(|cards| cards.height), Some(4));
//!
//! let mut options = TableOptions::default();
//! options.input.file = Some(Source::Loaded(found.input));
//! let table = commands::table(&options, &())?;
//! assert_eq!(table.rows().last().map(|row| row.remaining), Some(0));
//! assert!(table.text(Form::Latex).starts_with("\\begin{tabular}"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classify;
mod common;
mod convert;
mod diff;
mod explain;
mod explore;
mod list;
mod minimize;
mod play;
mod prove;
mod show;
mod solve;
mod stress;
mod table;
mod train;
mod verify;

pub use classify::{Classification, ClassifyOptions, classify};
pub use common::area::Area;
pub use common::delivery::{Effort, Proved};
pub use common::failure::{Failure, Undecided};
pub use common::options::{
    Budget, Cells, FileOptions, GameOptions, PositionOptions, ReadOptions, ReplyOptions, StoneOptions,
    Threads,
};
#[cfg(feature = "cli")]
pub(crate) use common::outcome::plain;
pub use common::outcome::{Form, Outcome, Pieces, ReportOptions};
pub use convert::{ConvertOptions, Converted, Target, convert};
pub use diff::{Comparison, diff};
pub use explain::{ExplainOptions, explain};
pub use explore::{ExploreOptions, Page, explore};
pub use list::{Listed, Listing, list};
pub use minimize::{MinimizeOptions, minimize};
pub use play::{PlayOptions, StartOptions, play};
pub use prove::{ProveOptions, prove};
pub use show::{ShowOptions, Shown, show};
pub use solve::{SolveOptions, Solved, solve};
#[cfg(feature = "cli")]
pub(crate) use stress::stress_aloud;
pub use stress::{StressOptions, stress};
pub use table::{TableOptions, table};
pub use train::{TrainOptions, Trained, train};
pub use verify::{VerifyOptions, verify, verify_each};

pub use crate::certificate::CardName;
pub use crate::common::fault::{Fault, Status};
pub use crate::common::observer::Observer;
pub use crate::report::account::{Account, Figure, Lemma, Reply, Round};
pub use crate::report::card::{CardList, ShownCard, ShownChild};
pub use crate::report::classification::{Bounded, Decision};
pub use crate::report::defence::{NodeList, ShownAnswer, ShownBound, ShownNode, ShownThreat};
pub use crate::report::difference::{Difference, Overlap, Place};
pub use crate::report::play::StressReport;
pub use crate::report::solution::{MoveValue, Value};
pub use crate::report::table::{Row, Table};
pub use crate::report::verdict::{
    BreakerFigures, CardFigures, LostGame, PairingFigures, RequiredCell, TraceStep, Verification, Word,
};
pub use crate::store::{Destination, Input, Source};
