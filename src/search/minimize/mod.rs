//! Shrinking a proof, by deriving it again card by card, many times over.

mod duties;
mod rebuild;
mod uses;

use std::time::Instant;

use bitvec::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::board::position::scramble;
use super::guide::Guide;
use super::maker::library::decks::{bases, copy_nodes, copy_of, in_corner, mark_needed};
use super::tuning::minimize::PATIENCE;
use crate::certificate::Certificate;
use crate::format::Layout;
use crate::format::write_cards;
use crate::grid::Size;
use crate::kernel::{Child, Deck, NodeId, RuleError};

/// The bases, and the combinations that the root needs.
#[derive(Clone)]
struct Proof {
    deck: Deck,
    root: Child,
}

/// What the root may not exceed.
#[derive(Clone, Copy)]
struct Allowance {
    moves: u32,
    board: Size,
}

impl Proof {
    fn new(source: &Deck, root: NodeId) -> Result<Self, RuleError> {
        let (mut needed, mut deck) = (bitvec![0; source.nodes().len()], bases(source.shape()));
        mark_needed(source, root, &mut needed);
        let copies = copy_nodes(source, &needed, &mut deck)?;
        Ok(Self { root: copy_of(in_corner(source, root), &copies), deck })
    }

    /// Combinations matter most, and then references.
    fn size(&self) -> (usize, usize) {
        let nodes = self.deck.nodes().len();
        (nodes, (0..nodes as NodeId).map(|node| self.deck.children(node).len()).sum())
    }
}

pub(crate) struct Minimizer {
    proof: Proof,
    allowance: Allowance,
    guide: Guide,
    seed: u64,
    rounds: u64,
    /// The round that last made the proof smaller.
    last_gain: u64,
}

impl Minimizer {
    /// The result may take up to `moves` moves, or the certificate's own height if that is more.
    pub fn new(certificate: &Certificate, moves: u32, guide: Guide, seed: u64) -> Result<Self, RuleError> {
        let proof = Proof::new(certificate.deck(), certificate.root().node)?;
        let root = proof.deck.statement(proof.root.node);
        let allowance = Allowance { moves: moves.max(root.height), board: root.envelope.frame().size() };
        Ok(Self { proof, allowance, guide, seed, rounds: 0, last_gain: 0 })
    }

    pub fn combinations(&self) -> usize {
        self.proof.size().0 - self.proof.deck.shape().cells().len()
    }

    /// Whether further rounds seem to gain nothing.
    pub fn is_settled(&self) -> bool {
        self.rounds - self.last_gain > PATIENCE + self.last_gain
    }

    /// Rebuilds the proof once on each thread, and keeps the smallest result.
    pub fn round(&mut self, deadline: Option<Instant>) {
        let threads = rayon::current_num_threads() as u64;
        let rebuilt = (0..threads).into_par_iter().filter_map(|thread| {
            let random =
                Xoshiro256PlusPlus::seed_from_u64(scramble(self.seed) ^ (self.rounds * threads + thread));
            // A rebuild that passes a limit of the kernel is only a lost attempt.
            rebuild::rebuild(&self.proof, self.allowance, &self.guide, random, deadline).ok()
        });
        let best = rebuilt.min_by_key(Proof::size);
        self.rounds += 1;
        // A proof with as many combinations is a step sideways, which may open a way down.
        if let Some(best) = best.filter(|best| best.size().0 <= self.proof.size().0) {
            if best.size().0 < self.proof.size().0 {
                self.last_gain = self.rounds;
            }
            self.proof = best;
        }
    }

    /// The proof as a `cards` file.
    pub fn text(&self) -> Result<String, crate::format::Error> {
        write_cards(&self.proof.deck, in_corner(&self.proof.deck, self.proof.root.node), Layout::Compact)
    }
}
