//! A certificate as a policy keeps it: borrowed or shared, and with tables for quick look-ups.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::certificate::{Certificate, Strategy};
use crate::grid::Cell;
use crate::kernel::{Child, NodeId};

/// A node with more children is worth a list of those that some reply leads to.
pub(super) const MANY_CHILDREN: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Cards<'a> {
    held: Held<'a>,
    /// For each node, the number of the card that it is, or is inline in.
    pub owners: Arc<[usize]>,
    /// For each node with many children.
    reachable: Arc<FxHashMap<NodeId, OnceLock<Vec<usize>>>>,
}

#[derive(Clone, Debug)]
enum Held<'a> {
    Borrowed(&'a Certificate),
    Shared(Arc<Strategy>),
}

impl<'a> Cards<'a> {
    pub fn new(certificate: &'a Certificate) -> Self {
        let deck = certificate.deck();
        let wide =
            (0..deck.nodes().len() as NodeId).filter(|&node| deck.children(node).len() > MANY_CHILDREN);
        let reachable = Arc::new(wide.map(|node| (node, OnceLock::new())).collect());
        Self { held: Held::Borrowed(certificate), owners: certificate.owners().into(), reachable }
    }

    /// Ends the borrow, by keeping the strategy that the certificate was borrowed from.
    pub fn shared(self, strategy: &Arc<Strategy>) -> Cards<'static> {
        assert!(strategy.cards().is_some_and(|cards| std::ptr::eq(cards, self.certificate())));
        Cards { held: Held::Shared(strategy.clone()), owners: self.owners, reachable: self.reachable }
    }

    #[inline]
    pub fn certificate(&self) -> &Certificate {
        match &self.held {
            Held::Borrowed(certificate) => certificate,
            Held::Shared(strategy) => strategy.cards().expect("only cards are shared"),
        }
    }

    /// The indices of the children that are the first to avoid some cell, for a node with many.
    /// However many children there are, these are at most one more than the cells of an envelope.
    pub fn reachable_children(&self, node: NodeId, holds: &dyn Fn(Child, Cell) -> bool) -> &[usize] {
        self.reachable[&node].get_or_init(|| {
            let deck = self.certificate().deck();
            let children = deck.children(node);
            let mut in_all = children[0].placement.images(deck.statement(children[0].node).envelope.iter());
            let later = (1..children.len()).filter(|&index| {
                let before = in_all.len();
                in_all.retain(|&cell| holds(children[index], cell));
                in_all.len() < before
            });
            [0].into_iter().chain(later).collect()
        })
    }
}
