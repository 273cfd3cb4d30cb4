//! `snaky diff`.

use serde::Serialize;

use super::common::failure::Failure;
use super::common::files::Files;
use super::common::options::ReadOptions;
use super::common::outcome::{Form, Outcome, Pieces, one_piece};
use crate::common::fault::{Status, label};
use crate::report::difference::{Difference, Overlap};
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
    /// If they are files of cards that differ, and are not too large, what they have in common.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlap: Option<Overlap>,
}

/// Names the first card in which two certificates differ, and says how far they overlap.
pub fn diff(one: &Source, other: &Source, options: &ReadOptions) -> Result<Comparison, Failure> {
    Files::default().reading([one, other], options).check()?;
    let inputs = options.load_both([one, other])?;
    let first = Difference::between([inputs[0].strategy(), inputs[1].strategy()]);
    let are_alike = first.is_some() && inputs[0].game().is_congruent(inputs[1].game());
    let cards = inputs[0].strategy.cards().zip(inputs[1].strategy.cards()).filter(|_| are_alike);
    let overlap = cards.and_then(|cards| Overlap::of(cards.into()));
    Ok(Comparison { files: inputs.map(|input| input.name), equal: first.is_none(), first, overlap })
}

impl Outcome for Comparison {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        let (one, other) = (label(&self.files[0]), label(&self.files[1]));
        one_piece(match &self.first {
            Some(difference) => {
                let overlap = self.overlap.as_ref().map(|overlap| overlap.text([&one, &other]));
                difference.text([&one, &other]) + &overlap.unwrap_or_default()
            }
            None => format!("{one} and {other} are {GOOD}equal{GOOD:#} as certificates.\n"),
        })
    }

    fn status(&self) -> Status {
        if self.equal { Status::Success } else { Status::Rejected }
    }
}
