//! The `cards-txt-v1` format, in which each card declares its height and its sets.
//!
//! `check` tests the declarations by the format's own rules. The kernel does not take its word:
//! each card is made again as a base or as a combination of its hints, and a verdict needs both.

mod check;
mod parse;
mod write;

use std::sync::Arc;

pub(super) use write::write;

use super::Error;
use super::diagnostics::limits::{Evaluator, rule_error};
use crate::certificate::{Certificate, Format};
use crate::kernel::Child;
use crate::kernel::Game;
use check::Reason;

const HEADER: &str = "snaky-cards-txt-v1";
/// The number in `cards` of each of this format's symmetries.
const SYMMETRIES: [usize; 8] = [0, 2, 5, 1, 6, 4, 3, 7];

pub(super) fn read(source: &Arc<String>, game: &Game) -> Result<Certificate, Error> {
    let file = parse::parse(source)?;
    let (reasons, hints) = check::cards(&file, game)?;
    let (root, conclusion) = check::root(&file)?;
    let parse::File { statements, mut numbered, mut memory, header, .. } = file;

    memory.0 += size_of_val(&*reasons) + size_of_val(&*hints);
    let mut evaluator = Evaluator::new(game, statements.len(), hints.len(), memory)?;
    // Heights fall along every hint, so in this order each card comes after its children.
    let mut order: Vec<u32> = (0..statements.len() as u32).collect();
    order.sort_by_key(|&card| statements[card as usize].height);
    let mut children = Vec::new();
    for card in order.into_iter().map(|card| card as usize) {
        let node = match reasons[card].clone() {
            Reason::Terminal { base, placement } => evaluator.add_base(base, placement),
            Reason::Hints(range) => {
                children.clear();
                children.extend(hints[range].iter().map(|hint| Child {
                    node: numbered[hint.card as usize].node,
                    placement: hint.placement,
                }));
                evaluator.add_combination(statements[card].pivot, &children, &[])
            }
        };
        numbered[card].node =
            node.map_err(|error| rule_error(error, card).at(source, numbered[card].text(source)))?;
    }
    let certificate = Certificate::new(
        Format::CardsTxtV1,
        evaluator.finish(numbered.len() - 1)?,
        numbered,
        hints.len(),
        source.clone(),
    );
    Ok(certificate.declaring(statements, root, header.root.placement, conclusion))
}
