//! Shrinking a proof, by deriving it again card by card, many times over.

mod demands;
mod leeway;
mod rebuild;
mod uses;

use bitvec::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::board::{SIDE, scramble};
use super::guide::Guide;
use super::maker::library::decks::{bases, copy_nodes, copy_of, in_corner, mark_needed};
use super::plumbing::in_parallel;
use super::tuning::minimize::PATIENCE;
use super::{Proof, Stop};
use crate::certificate::{Certificate, needed_cards};
use crate::format::{Layout, write_cards, write_cards_in_place};
use crate::grid::{Bounds, Placement};
use crate::kernel::{Child, Deck, NodeId, PlacedCard, Position, Question, RuleError, Verdict};

/// The bases, and the combinations that the roots need.
#[derive(Clone)]
struct Draft {
    deck: Deck,
    /// In the position's coordinates. There is one, unless Breaker adds stones first.
    roots: Vec<Child>,
}

/// What the roots may not exceed.
struct Allowance {
    moves: u32,
    position: Position,
    /// The box that the first root may fill, if there is no other. Several keep their own envelopes.
    room: Option<Bounds>,
}

impl Draft {
    fn new(source: &Deck, roots: &[Child]) -> Result<Self, RuleError> {
        let (mut needed, mut deck) = (bitvec![0; source.nodes().len()], bases(source.game()));
        roots.iter().for_each(|root| _ = mark_needed(source, root.node, &mut needed));
        let copies = copy_nodes(source, &needed, &mut deck)?;
        deck.add_gains(u64::MAX)?;
        Ok(Self { roots: roots.iter().map(|&root| copy_of(root, &copies)).collect(), deck })
    }

    /// Combinations matter most, and then references.
    fn size(&self) -> (usize, usize) {
        let nodes = self.deck.nodes().len();
        (nodes, (0..nodes as NodeId).map(|node| self.deck.children(node).len()).sum())
    }
}

/// It runs on rayon's current threads.
pub(crate) struct Minimizer {
    draft: Draft,
    allowance: Allowance,
    question: Question,
    guide: Guide,
    seed: u64,
    /// The positions looked at in the rounds that are over.
    pub nodes: u64,
}

impl Minimizer {
    /// The verdict is the certificate's on this question, whose `max_moves` the result may use up.
    pub fn new(
        certificate: &Certificate,
        verdict: &Verdict,
        question: &Question,
        guide: Guide,
        seed: u64,
    ) -> Result<Self, RuleError> {
        let cards: Vec<&PlacedCard> = if question.unknown_stones() > 1 || certificate.game().both_build() {
            verdict.cards().iter().collect()
        } else {
            needed_cards(verdict)
        };
        let draft =
            Draft::new(certificate.deck(), &cards.iter().map(|card| card.source).collect::<Vec<_>>())?;
        // In the weak game an empty board has no place for the card yet, so its edge is no limit.
        let position = if question.holds_cards_in_place() {
            question.position.clone()
        } else {
            Position::empty(certificate.game())
        };
        let moves = question.max_moves.max(verdict.at_most()).unwrap_or(0);
        let allowance =
            Allowance { moves, position, room: (question.unknown_stones() == 0).then(|| cards[0].bounds()) };
        Ok(Self {
            draft,
            allowance,
            question: Question { max_moves: Some(moves), ..question.clone() },
            guide,
            seed,
            nodes: 0,
        })
    }

    /// Rebuilds the proof, once on each thread in each round, until that has long gained nothing.
    /// `check` is given the nodes so far, and `report` the number of combinations after each round.
    pub fn settle(
        &mut self,
        check: &(dyn Fn(u64) -> Result<(), Stop> + Sync),
        mut report: impl FnMut(usize),
    ) -> Result<(), Stop> {
        let (threads, mut round, mut last_gain) = (rayon::current_num_threads() as u64, 0, 0);
        // A leeway speaks of one root, inside the frame and clear of the spot for far replies.
        let has_leeway = self.allowance.room.is_some_and(|room| room.size().longer_side() < SIDE as u32);
        if self.draft.deck.game().both_build() && !has_leeway {
            return Ok(());
        }
        while round - last_gain <= PATIENCE + last_gain {
            let nodes = self.nodes;
            check(nodes)?;
            let rebuilt = in_parallel(0..threads as u32, |thread| {
                let attempt = round * threads + u64::from(thread);
                let random = Xoshiro256PlusPlus::seed_from_u64(scramble(self.seed) ^ attempt);
                // A rebuild that passes a limit of the kernel is only a lost attempt.
                rebuild::rebuild(&self.draft, &self.allowance, &self.guide, random, &|| check(nodes)).ok()
            });
            let (drafts, spent): (Vec<Draft>, Vec<u64>) = rebuilt.into_iter().flatten().unzip();
            self.nodes += spent.iter().sum::<u64>();
            let best = drafts.into_iter().min_by_key(Draft::size);
            round += 1;
            // A proof with as many combinations is a step sideways, which may open a way down.
            if let Some(best) = best.filter(|best| best.size().0 <= self.draft.size().0) {
                if best.size().0 < self.draft.size().0 {
                    last_gain = round;
                }
                self.draft = best;
            }
            report(self.draft.size().0 - self.draft.deck.game().base_count());
        }
        Ok(())
    }

    /// The smallest file so far, verified for the question.
    pub fn proof(&self) -> Result<Proof, Stop> {
        let Draft { deck, roots } = &self.draft;
        let text = match (roots[0], self.question.unknown_stones()) {
            (root, 0) if self.question.holds_cards_in_place() => {
                write_cards_in_place(deck, root, Layout::Compact)
            }
            (root, 0) => write_cards_in_place(deck, in_corner(deck, root), Layout::Compact),
            // Any card may serve, wherever it lies, so each root only has to be in the file.
            (root, _) => {
                let last = Child { node: deck.nodes().len() as NodeId - 1, placement: Placement::IDENTITY };
                let rows = write_cards(deck, in_corner(deck, last), Layout::Everything);
                rows.unwrap_or_else(|_| write_cards_in_place(deck, root, Layout::Compact))
            }
        };
        Proof::answering(text, &self.question)
    }
}
