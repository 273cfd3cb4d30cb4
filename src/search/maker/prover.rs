//! Running the solver on all threads, in slices, within limits of time and memory.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::examiner::Examiner;
use super::library::decks::{bases, copy_nodes, copy_of, in_corner, mark_highest};
use super::library::{Library, Win};
use super::solver::{Solver, Standing};
use super::tree::node::Aim;
use crate::certificate::Certificate;
use crate::format::{Layout, idle_row, write_cards};
use crate::grid::Placement;
use crate::kernel::{Child, Game, NodeId, RuleError};
use crate::search::board::plane::Plane;
use crate::search::board::position::Position;
use crate::search::guide::Guide;
use crate::search::tuning::running::{
    CARD_BYTES, CHECKPOINT_CARDS, DIVE_STEPS, LONGEST_SLICE, MAX_CARDS, SLICE_CARDS, SLICE_STEPS, SOLO_STEPS,
};
use crate::search::{Limits, Stop};

/// Maker's search. It runs on rayon's current threads.
pub(crate) struct Prover {
    pub(super) solver: Solver,
    guide: Guide,
    /// The cards in which this run and earlier ones have found a proof. No checkpoint lacks them.
    finished: Vec<Child>,
    /// The index of the one that a checkpoint ends in.
    ending: usize,
    /// The cards before this one came from the checkpoint, which keeps them while it has room.
    resumed: usize,
    /// The cells just beyond the edge of the present board.
    pub(super) wall: Plane,
    /// The replies to the first claim that need an answer.
    pub(super) first_replies: Plane,
    /// How often the library has been rebuilt, which renumbers its cards.
    pub generation: u64,
    /// Cards that a checkpoint holds only if others rest on them.
    pub borrowed: Range<usize>,
    pub limits: Limits,
}

impl Prover {
    pub fn new(game: &Game, guide: Guide, limits: Limits) -> Self {
        let solver = Solver::new(Library::new(game));
        Self {
            solver,
            guide,
            finished: Vec::new(),
            ending: 0,
            resumed: 0,
            wall: Plane::EMPTY,
            first_replies: !Plane::EMPTY,
            generation: 0,
            borrowed: 0..0,
            limits,
        }
    }

    /// Adds a file's cards to the library: as many as there is room for.
    pub fn import(&mut self, certificate: &Certificate) -> Result<(), Stop> {
        self.take_in(certificate, vec![certificate.root()]).map(drop)
    }

    /// Imports a proof as if it had been found.
    pub fn adopt(&mut self, proof: &Certificate) -> Result<(), Stop> {
        let root = self.take_in(proof, vec![proof.root()])?[0];
        self.finish_in(root);
        Ok(())
    }

    /// Imports a checkpoint, with the numbers of the cards that its comments call finished.
    pub fn resume(&mut self, checkpoint: &Certificate, finished: &[u32]) -> Result<(), Stop> {
        let numbered = finished.iter().filter_map(|&number| checkpoint.exhibit_card(number as usize));
        let mut cards: Vec<Child> = numbered.map(|exhibit| exhibit.card).collect();
        let root = checkpoint.root();
        let was_finished = cards.extract_if(.., |card| card.node == root.node).count() > 0;
        cards.extend((was_finished || checkpoint.conclusion().requirement.is_empty()).then_some(root));
        self.finished = self.take_in(checkpoint, cards)?;
        (self.ending, self.resumed) = (self.finished.len().saturating_sub(1), self.cards());
        Ok(())
    }

    /// The `kept` cards come in whatever the room, and are returned with their new numbers.
    fn take_in(&mut self, certificate: &Certificate, kept: Vec<Child>) -> Result<Vec<Child>, Stop> {
        let card_bytes = CARD_BYTES[usize::from(certificate.game().both_build())];
        let (deck, room) = (certificate.deck(), (self.library_bytes() / card_bytes).min(MAX_CARDS));
        if self.cards() > room {
            self.make_room(|_| Ok(()))?;
        }
        let wanted =
            mark_highest(deck, kept.iter().map(|card| card.node), 0..deck.nodes().len() as NodeId, room);
        let copies = self.solver.library_mut().import(deck, &wanted)?;
        Ok(kept.into_iter().map(|card| copy_of(card, &copies)).collect())
    }

    /// Records a proof. A checkpoint ends in it, unless that would give up a better win from the empty board.
    pub(super) fn finish_in(&mut self, card: Child) {
        let library = self.solver.library();
        let [old, new] = [self.finished.get(self.ending).unwrap_or(&card), &card]
            .map(|card| library.deck().statement(card.node));
        let [board, needed] = [old, new].map(|card| card.envelope.frame().size());
        let is_no_worse = new.requirement.is_empty()
            && new.height <= old.height
            && (board.holds(needed) || board.turned().holds(needed));
        let is_ending = is_no_worse || !old.requirement.is_empty();
        let index =
            self.finished.iter().position(|known| known.node == card.node).unwrap_or(self.finished.len());
        self.finished.splice(index..self.finished.len().min(index + 1), [card]);
        if is_ending {
            self.ending = index;
        }
    }

    pub fn nodes(&self) -> u64 {
        self.solver.nodes()
    }

    pub fn cards(&self) -> usize {
        self.solver.library().len()
    }

    /// The library as a `cards` file, and the numbers of its finished proofs there. If it has only bases,
    /// there is a file only if `always`.
    pub fn checkpoint(&self, always: bool) -> Option<(String, Vec<u32>)> {
        let library = self.solver.library();
        let finished: Vec<_> = self.finished.iter().copied().map(Some).collect();
        let most = CHECKPOINT_CARDS[usize::from(library.deck().game().both_build())];
        let mut wanted = library.most_valuable(&finished, most, &self.borrowed);
        if wanted[self.resumed..].count_ones() + self.resumed <= most {
            wanted[..self.resumed].fill(true);
        }
        let mut deck = bases(library.deck().game());
        let copies = copy_nodes(library.deck(), &wanted, &mut deck).expect("a part of a deck fits a deck");
        let last = Child { node: deck.nodes().len() as u32 - 1, placement: Placement::IDENTITY };
        let root = self.finished.get(self.ending).map(|&root| copy_of(root, &copies));
        let root = root.filter(|root| !deck.children(root.node).is_empty()).unwrap_or(last);
        let Ok(text) = write_cards(&deck, in_corner(&deck, root), Layout::Everything) else {
            return always.then(|| (idle_row(deck.game()), Vec::new()));
        };
        // The root has the last line, and unless another card uses it, no other.
        let count = (deck.game().base_count() + text.lines().count()) as u32;
        let number = |card: &Child| match copy_of(*card, &copies).node {
            node if node == root.node => count - 1,
            node => node - u32::from(node > root.node && count == last.node + 1),
        };
        Some((text, self.finished.iter().map(number).collect()))
    }

    pub(super) fn examiner(&self, root: &Position, thread: usize) -> Examiner<'_> {
        let mut examiner = Examiner::new(
            &self.guide,
            self.solver.library().deck().game(),
            self.limits.settings.seed.wrapping_add((thread as u64) << 32),
        );
        (examiner.wall, examiner.root, examiner.root_replies) =
            (self.wall, Some(root.key()), self.first_replies);
        examiner.hurries = self.aim() == Aim::Race;
        examiner
    }

    fn aim(&self) -> Aim {
        if self.solver.library().deck().game().both_build() { Aim::Race } else { Aim::Prove }
    }

    /// Searches until the position is decided. `watch` is called between slices, and may end it.
    pub(super) fn solve(
        &mut self,
        position: &Position,
        mut watch: impl FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<Win, Stop> {
        self.make_room(&mut watch)?;
        if let Some(win) = self.solver.win_at_once(&mut self.examiner(position, 0), position)? {
            return Ok(win);
        }
        // Easy positions are over before the other threads would have woken.
        let mut standing =
            self.solver.solve(&mut self.examiner(position, 0), position, self.aim(), SOLO_STEPS)?;
        loop {
            match standing {
                Standing::Won(win) => return Ok(*win),
                Standing::Covered(cover) => {
                    // Any pivot gives a true card that holds these. Where Maker has one stone, it is that one.
                    let library = self.solver.library();
                    let first = library.pivot(cover.children[0]);
                    let pivot = position.maker.iter().next().unwrap_or(first);
                    drop(library);
                    return Ok(self.solver.combine(pivot, &cover)?);
                }
                Standing::Lost => return Err(Stop::Exhausted),
                Standing::Open => {}
            }
            watch(self)?;
            self.limits.check(self.nodes())?;
            self.make_room(&mut watch)?;
            standing = self.slice(position)?;
        }
    }

    fn slice(&self, position: &Position) -> Result<Standing, RuleError> {
        if rayon::current_num_threads() == 1 {
            return self.solver.solve(&mut self.examiner(position, 0), position, self.aim(), SLICE_STEPS);
        }
        let (steps, decided) = (AtomicU64::new(0), AtomicBool::new(false));
        // Threads idle between slices, so a search that has lasted takes longer ones.
        let least = SLICE_STEPS * rayon::current_num_threads() as u64;
        let length = (self.nodes() / LONGEST_SLICE).clamp(least, LONGEST_SLICE * least);
        let mut standings = rayon::broadcast(|thread| {
            let (mut examiner, aim) = (self.examiner(position, thread.index()), self.aim());
            while !decided.load(Ordering::Relaxed) && steps.fetch_add(DIVE_STEPS, Ordering::Relaxed) < length
            {
                let standing = self.solver.solve(&mut examiner, position, aim, DIVE_STEPS);
                if !matches!(standing, Ok(Standing::Open)) {
                    decided.store(true, Ordering::Relaxed);
                    return Some(standing);
                }
            }
            None
        });
        standings.iter_mut().find_map(Option::take).unwrap_or(Ok(Standing::Open))
    }

    /// The library gets a third of the memory, and as much again while it is rebuilt or saved.
    fn library_bytes(&self) -> usize {
        self.limits.settings.memory_bytes / 3
    }

    /// Enters the cards that are waiting, and forgets what does not fit in memory. If that takes
    /// long, `watch` is called on the way.
    pub fn make_room(&mut self, mut watch: impl FnMut(&Self) -> Result<(), Stop>) -> Result<(), Stop> {
        loop {
            let mut library = self.solver.library_mut();
            let (waiting, before) = (library.enter(SLICE_CARDS), library.len());
            if library.bytes() > self.library_bytes() || before > MAX_CARDS {
                let mut kept: Vec<_> = self.finished.iter().copied().map(Some).collect();
                library.halve(&mut kept)?;
                self.finished = kept.into_iter().flatten().collect();
                (self.resumed, self.generation) = (0, self.generation + 1);
                self.borrowed = 0..0;
                if library.len() == before {
                    return Err(Stop::Memory);
                }
            } else if !waiting {
                break;
            }
            drop(library);
            watch(self)?;
            self.limits.check(0)?;
        }
        let tree = &self.solver.tree;
        if tree.bytes() + 2 * self.solver.library().bytes() > self.limits.settings.memory_bytes {
            tree.shrink();
        }
        Ok(())
    }
}
