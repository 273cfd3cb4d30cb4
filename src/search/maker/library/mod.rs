//! Every card that the search knows, with its derivation.

mod bucket;
pub(crate) mod cover;
pub(crate) mod decks;
pub(crate) mod matching;
pub(crate) mod memo;

use std::ops::Range;

use bitvec::prelude::*;

use crate::grid::{Cell, Placement};
use crate::kernel::{Child, Deck, Game, NodeId, Race, RuleError, Statement};
use crate::search::board::{Plane, Pursuit, SIDE, Spot};
use cover::Cover;
use decks::{bases, copy_nodes, copy_of, mark_highest};
use matching::{Fit, Index};
use memo::Memo;

pub(crate) struct Library {
    deck: Deck,
    index: Index,
    /// Cards that matching passes over.
    hidden: BitVec,
    /// The nodes from this one on are not in the index yet.
    entered: usize,
    /// In the strong game, the order and the greatest gain of each card that is entered. They are small, so as to
    /// stay in the processor's cache.
    paces: Vec<[u8; 2]>,
}

/// A placed card that wins a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Win {
    pub child: Child,
    pub height: u32,
    pub requirement: Plane,
    pub envelope: Plane,
}

impl Library {
    /// The bases alone.
    pub fn new(game: &Game) -> Self {
        Self::with_index(game, Index::new(game, false))
    }

    /// A library that also finds cards for which it knows a stronger one.
    pub fn keeping_all(game: &Game) -> Self {
        Self::with_index(game, Index::new(game, true))
    }

    /// Chooses which of the present cards are not to be found.
    pub fn hide(&mut self, hidden: impl Fn(NodeId) -> bool) {
        self.hidden = (0..self.len() as NodeId).map(hidden).collect();
    }

    fn with_index(game: &Game, index: Index) -> Self {
        let mut library =
            Self { deck: bases(game), index, hidden: BitVec::new(), entered: 0, paces: Vec::new() };
        library.enter(usize::MAX);
        library
    }

    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// Adds a card that is not matched until the next is [entered](Self::enter).
    pub fn add_waiting(&mut self, pivot: Cell, cover: &Cover) -> Result<Child, RuleError> {
        Ok(Child {
            node: self.deck.add_guarded(pivot, &cover.children, &cover.guards)?,
            placement: Placement::IDENTITY,
        })
    }

    /// Takes in the `wanted` nodes of a deck for the same game. Returns the card that each has
    /// become. None is matched until it is [entered](Self::enter).
    pub fn import(&mut self, deck: &Deck, wanted: &BitSlice) -> Result<Vec<Option<Child>>, RuleError> {
        copy_nodes(deck, wanted, &mut self.deck)
    }

    /// Puts up to `count` more cards in the index, and returns whether any are still waiting.
    pub fn enter(&mut self, count: usize) -> bool {
        self.deck.add_gains(u64::MAX).expect("the search's deck has no limits");
        for node in (self.entered..self.len()).take(count) {
            let pace = |race: &Race| [race.order(node as NodeId), race.most(node as NodeId)];
            self.paces
                .extend(self.deck.race().map(|race| pace(race).map(|gain| gain.min(u8::MAX.into()) as u8)));
            let statement = self.deck.statement(node as NodeId);
            let size = statement.envelope.frame().size();
            if size.width.max(size.height) <= SIDE as u32 {
                self.index.insert(node as NodeId, statement);
            }
            self.entered += 1;
        }
        self.entered < self.len()
    }

    /// Marks the `kept` cards, and then the highest that no other has made needless, until about `limit` are marked.
    pub fn most_valuable(&self, kept: &[Option<Child>], limit: usize, passed_over: &Range<usize>) -> BitVec {
        let nodes = self.index.nodes().chain(self.entered as NodeId..self.len() as NodeId);
        let nodes = nodes.filter(|&node| !passed_over.contains(&(node as usize)));
        mark_highest(&self.deck, kept.iter().flatten().map(|card| card.node), nodes, limit)
    }

    /// Keeps the more valuable half of the cards, to be entered again. `kept` are among them, and are renumbered.
    pub fn halve(&mut self, kept: &mut [Option<Child>]) -> Result<(), RuleError> {
        let mut wanted = self.most_valuable(kept, self.len() / 2, &(0..0));
        if wanted.count_ones() > self.len() / 4 * 3 {
            // One high card rests on too many. The older half rests only on itself.
            wanted = self.most_valuable(kept, 0, &(0..0));
            wanted[..self.len() / 2].fill(true);
        }
        let empty = Self::with_index(self.deck.game(), self.index.emptied());
        let whole = std::mem::replace(self, empty).deck;
        let copies = self.import(&whole, &wanted)?;
        kept.iter_mut().flatten().for_each(|card| *card = copy_of(*card, &copies));
        Ok(())
    }

    /// The cards of at most this height that fit.
    pub fn fits(&self, maker: &Plane, open: &Plane, max_height: u32) -> Vec<Fit> {
        self.fits_since(Memo::default(), maker, open, max_height).0
    }

    /// The same cards, found sooner by the memo of an earlier query, and the memo of this one.
    pub fn fits_since(&self, memo: Memo, maker: &Plane, open: &Plane, max_height: u32) -> (Vec<Fit>, Memo) {
        let (mut fits, memo) = self.index.fits(maker, open, max_height, memo);
        fits.retain(|fit| self.hidden.get(fit.node as usize).is_none_or(|hidden| !hidden));
        (fits, memo)
    }

    pub fn place(&self, fit: &Fit) -> Child {
        fit.child(self.deck.statement(fit.node))
    }

    /// The replies after which a placed card with this envelope may not fit, with Maker's stones in the envelope.
    /// `None` if Breaker outruns it already.
    #[inline]
    pub fn spoilers(&self, card: Child, envelope: Plane, rival: Option<&dyn Pursuit>) -> Option<Plane> {
        let Some((rival, race)) = rival.zip(self.deck.race()) else { return Some(envelope) };
        rival.spoilers(race, card, self.paces[card.node as usize][1].into(), envelope)
    }

    /// The same for a card that matching has found. Most are outrun, which shows before they are placed.
    #[inline]
    pub fn spoilers_of(&self, fit: &Fit, envelope: Plane, rival: Option<&dyn Pursuit>) -> Option<Plane> {
        match rival {
            None => Some(envelope),
            Some(rival) if rival.outruns(self.paces[fit.node as usize][0].into(), &envelope) => None,
            Some(_) => self.spoilers(self.place(fit), envelope, rival),
        }
    }

    /// A card's pivot, which must lie in the frame once it is placed.
    pub fn pivot(&self, child: Child) -> Spot {
        Spot::at(child.placement.apply(self.deck.statement(child.node).pivot))
    }

    /// The cells of a card's requirement, which must lie in the frame once it is placed.
    pub fn requirement(&self, child: Child) -> Plane {
        Plane::of(&self.deck.statement(child.node).requirement, child.placement)
    }

    pub fn win(&self, child: Child) -> Win {
        let Statement { height, envelope, .. } = self.deck.statement(child.node);
        let (requirement, envelope) = (self.requirement(child), Plane::of(envelope, child.placement));
        Win { child, height: *height, requirement, envelope }
    }

    pub fn len(&self) -> usize {
        self.deck.nodes().len()
    }

    pub fn bytes(&self) -> usize {
        // A node with its children, and the slack of the growing vectors.
        const NODE_BYTES: usize = 400;
        self.index.bytes() + NODE_BYTES * self.len() + self.deck.race().map_or(0, |_| self.deck.bytes())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::certificate::Strategy;
    use crate::grid::{CellSet, Symmetry};

    #[test]
    fn matching_finds_what_trying_every_placement_finds() {
        let Ok(Strategy::Maker(certificate)) = crate::catalog::find("L5").unwrap().read() else { panic!() };
        let (deck, mut random) = (certificate.deck(), rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1));
        let (mut all, mut pruned) = (Library::keeping_all(deck.game()), Library::new(deck.game()));
        for library in [&mut all, &mut pruned] {
            library.import(deck, &bitvec![1; deck.nodes().len()]).unwrap();
            library.enter(usize::MAX);
        }
        let mut matches = 0;
        for corner in [0, 12, 24].repeat(8) {
            let mut stone = |_| {
                Spot::at(Cell::new(corner + random.random_range(0..8), corner + random.random_range(0..8)))
            };
            let maker: Plane = (0..14).map(&mut stone).collect();
            let open = !(0..5).map(stone).collect::<Plane>() | maker;
            let mut expected = BTreeSet::new();
            for node in 0..all.len() as NodeId {
                let card = all.deck.statement(node);
                let Some(anchor) = card.requirement.iter().next().filter(|_| card.height <= 5) else {
                    continue;
                };
                for (symmetry, stone) in
                    maker.iter().flat_map(|stone| Symmetry::ALL.map(|symmetry| (symmetry, stone)))
                {
                    let placement = Placement::carrying(symmetry, anchor, stone.cell());
                    let inside = |set: &CellSet, plane: &Plane| {
                        set.iter().all(|cell| {
                            Spot::try_at(placement.apply(cell)).is_some_and(|spot| plane.contains(spot))
                        })
                    };
                    if inside(&card.requirement, &maker) && inside(&card.envelope, &open) {
                        let win = all.win(Child { node, placement });
                        expected.insert((node, win.requirement.0, win.envelope.0));
                    }
                }
            }
            let fits = all.fits(&maker, &open, 5);
            let wins = fits.iter().map(|fit| all.win(all.place(fit)));
            assert_eq!(
                wins.map(|win| (win.child.node, win.requirement.0, win.envelope.0)).collect::<BTreeSet<_>>(),
                expected
            );
            let region =
                |library: &Library| cover::must_play(library, &library.fits(&maker, &open, 5), open, None);
            assert_eq!(region(&pruned), region(&all));
            matches += expected.len();
        }
        assert!(matches > 100, "{matches}");
    }
}
