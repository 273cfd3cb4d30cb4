//! `snaky diff`.

use serde::Serialize;

use super::common::failure::Failure;
use super::common::files::Files;
use super::common::options::ReadOptions;
use super::common::outcome::{Form, Outcome, Pieces, one_piece};
use crate::common::fault::{Status, label};
use crate::report::difference::Difference;
use crate::report::text::GOOD;
use crate::store::Source;

/// What [`diff`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The arguments that named the files.
    pub files: [String; 2],
    /// Whether they are equal as certificates, whatever their formats.
    pub equal: bool,
    /// If not, where they first differ.
    pub first: Option<Difference>,
}

/// Names the first card in which two certificates differ.
pub fn diff(one: &Source, other: &Source, options: &ReadOptions) -> Result<Comparison, Failure> {
    Files::default().reading([one, other], options).check()?;
    let inputs = options.load_both([one, other])?;
    let first = Difference::between([inputs[0].strategy(), inputs[1].strategy()]);
    Ok(Comparison { files: inputs.map(|input| input.name), equal: first.is_none(), first })
}

impl Outcome for Comparison {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        let (one, other) = (label(&self.files[0]), label(&self.files[1]));
        one_piece(match &self.first {
            Some(difference) => difference.text([&one, &other]),
            None => format!("{one} and {other} are {GOOD}equal{GOOD:#} as certificates.\n"),
        })
    }

    fn status(&self) -> Status {
        if self.equal { Status::Success } else { Status::Rejected }
    }
}
