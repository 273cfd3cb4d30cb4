//! A certificate as a policy keeps it, with tables for quick look-ups.

use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use crate::certificate::Certificate;
use crate::kernel::NodeId;

/// A node with more children is worth a list of those that some reply leads to.
pub(super) const MANY_CHILDREN: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Cards {
    pub certificate: Certificate,
    /// For each node, the number of the card that it is, or is inline in.
    pub owners: Arc<[usize]>,
    /// For each node with many children.
    reachable: Arc<FxHashMap<NodeId, OnceLock<Vec<usize>>>>,
}

impl Cards {
    pub fn new(certificate: &Certificate) -> Self {
        let deck = certificate.deck();
        let wide =
            (0..deck.nodes().len() as NodeId).filter(|&node| deck.children(node).len() > MANY_CHILDREN);
        let reachable = Arc::new(wide.map(|node| (node, OnceLock::new())).collect());
        Self { certificate: certificate.clone(), owners: certificate.owners().into(), reachable }
    }

    /// All the indices of a node's children, or if there are many, those that a reply leads to.
    #[inline]
    pub fn candidates(&self, node: NodeId) -> &[usize] {
        static INDICES: LazyLock<[usize; MANY_CHILDREN]> =
            LazyLock::new(|| std::array::from_fn(|index| index));
        let children = self.certificate.deck().children(node).len();
        INDICES.get(..children).unwrap_or_else(|| self.reachable_children(node))
    }

    /// The indices of the children that are the first to avoid some cell, for a node with many.
    /// However many children there are, these are at most one more than the cells of an envelope.
    fn reachable_children(&self, node: NodeId) -> &[usize] {
        self.reachable[&node].get_or_init(|| {
            let deck = self.certificate.deck();
            let envelope = deck.statement(node).envelope.iter();
            let mut in_all: Vec<_> = envelope.filter(|&cell| !deck.answers(node, 0, cell)).collect();
            let later = (1..deck.children(node).len()).filter(|&index| {
                let before = in_all.len();
                in_all.retain(|&cell| !deck.answers(node, index, cell));
                in_all.len() < before
            });
            [0].into_iter().chain(later).collect()
        })
    }
}
