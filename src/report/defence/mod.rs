//! Defences for people to read: their nodes, and why one is rejected.

mod explanation;
mod node;

pub(crate) use explanation::Explanation;
pub(crate) use node::ShownNode;

use super::text::counted;
use crate::certificate::BreakerCertificate;

/// `8×8 board, 226 nodes`.
pub(crate) fn summary(certificate: &BreakerCertificate) -> String {
    let size = certificate.syntax().header.size;
    let place = if certificate.board().is_some() { "board" } else { "box on the plane" };
    format!("{size} {place}, {}", counted(certificate.nodes(), "node"))
}

/// What both cells of a pair show: `a` to `z`, and then `aa`.
pub(crate) fn pair_label(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    (index / 26).checked_sub(1).map(pair_label).unwrap_or_default() + letter.encode_utf8(&mut [0])
}
