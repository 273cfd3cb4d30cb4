//! Defences for people to read: their nodes, and why one is rejected.

mod explanation;
mod node;

pub(crate) use explanation::Explanation;
pub use node::{NodeList, ShownAnswer, ShownBound, ShownNode, ShownThreat};

/// What both cells of a pair show: `a` to `z`, and then `aa`.
pub(crate) fn pair_label(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    (index / 26).checked_sub(1).map(pair_label).unwrap_or_default() + letter.encode_utf8(&mut [0])
}
