//! Maker's policy. It makes three decisions: [`claim`](Policy::claim) a cell, [`choose`](Policy::choose)
//! a child after the reply, and [`descend`](Policy::descend) to that child.

use std::sync::Arc;

use super::board::{Board, BoardError};
use super::cards::Cards;
use super::fault::TestedPolicy;
use super::policy_match::PolicyMatch;
use super::referee::IllegalMove;
use super::setting::Setting;
use crate::certificate::Certificate;
use crate::grid::{Bounds, Cell, Placement};
use crate::kernel::{Child, Deck, PlacedCard, Position, Statement};

/// A node of the certificate, and its placement on the board.
pub(super) type State = Child;

/// Maker's strategy from a certificate, on a board. It wins if the certificate is a proof.
#[derive(Clone, Debug)]
pub struct Policy {
    cards: Cards,
    pub(super) root: State,
    /// The most claims that a game may take.
    pub(super) height: usize,
    pub(super) setting: Arc<Setting>,
}

/// One of Maker's claims, and the state that it was made in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub state: State,
    pub cell: Cell,
    pub replacement: bool,
    /// No cell before this place in the order is free.
    pub searched: usize,
}

impl Policy {
    /// The pivot, or else a replacement. It reads the history alone, and never asks the referee.
    #[inline]
    pub(super) fn claim(&self, state: State, mut searched: usize, history: &[Cell]) -> Option<Turn> {
        let (pivot, start) = (self.pivot(state), &self.setting.position);
        let owned = history.as_chunks().0.iter().any(|&[claim, _]| claim == pivot) || start.maker_owns(pivot);
        if !owned {
            return Some(Turn { state, cell: pivot, replacement: false, searched });
        }
        let is_free = |cell| !history.contains(&cell) && !start.maker_owns(cell) && !start.breaker_owns(cell);
        let cell = self.setting.first_free(&mut searched, is_free)?;
        Some(Turn { state, cell, replacement: true, searched })
    }

    /// The index of the first child whose placed envelope and guards avoid the reply.
    #[inline]
    pub(super) fn choose(&self, state: State, reply: Cell) -> Option<usize> {
        let reply = unplace(state.placement, reply);
        self.candidates(state).iter().copied().find(|&index| self.deck().answers(state.node, index, reply))
    }

    /// The state of a child: its own placement first, and then its parent's.
    #[inline]
    pub(super) fn descend(&self, state: State, index: usize) -> State {
        let child = self.children(state)[index];
        State { node: child.node, placement: state.placement.after(child.placement) }
    }

    /// Maker's next claim after these rounds, each a Maker claim and Breaker's reply, or `None` if the
    /// board is full.
    ///
    /// Every legal history has an answer. Once Maker has made a claim that the policy would not have
    /// made, it is the first free cell. A history ends with a win, so a round with one is illegal.
    pub fn claim_after(&self, rounds: &[[Cell; 2]]) -> Result<Option<Cell>, IllegalMove> {
        let history = rounds.as_flattened();
        let mut referee = self.setting.referee.clone();
        history.iter().try_for_each(|&cell| referee.claim(cell))?;
        let mut turn = self.claim(self.root, 0, &[]);
        for (round, &[claim, reply]) in rounds.iter().enumerate() {
            turn = turn.filter(|turn| turn.cell == claim).and_then(|turn| {
                let state = self.descend(turn.state, self.choose(turn.state, reply)?);
                self.claim(state, turn.searched, &history[..2 * round + 2])
            });
        }
        Ok(turn
            .map(|turn| turn.cell)
            .or_else(|| self.setting.first_free(&mut 0, |cell| referee.is_free(cell))))
    }

    /// The policy of a certificate, on an empty board that holds its envelope. The cards stay where the
    /// file puts them, so a rectangle starts at the lower-left corner of the envelope's box.
    pub fn new(certificate: &Certificate, board: Board) -> Result<Self, BoardError> {
        let root = certificate.placed_root();
        let bounds = board.bounds(root.bounds())?;
        Ok(Self::seated(certificate, root, Position::empty(certificate.game()), board, bounds))
    }

    /// The policy of a card that the kernel has found to suit the position. A rectangle starts at (0,0).
    pub(crate) fn in_position(
        certificate: &Certificate,
        root: &PlacedCard,
        position: Position,
        board: Board,
    ) -> Self {
        let bounds = board.pinned_bounds(&position, root.bounds());
        Self::seated(certificate, root.clone(), position, board, bounds)
    }

    pub(crate) fn seated(
        certificate: &Certificate,
        root: PlacedCard,
        position: Position,
        board: Board,
        bounds: Bounds,
    ) -> Self {
        let setting = Arc::new(Setting::new(position, board, bounds, root.bounds(), &root.envelope));
        Self { cards: Cards::new(certificate), root: root.source, height: root.height as usize, setting }
    }

    /// A new game, in which Maker has made the first claim, unless the position holds a copy already.
    pub fn start(&self) -> PolicyMatch {
        TestedPolicy::new(self, None).start()
    }

    #[inline]
    pub(super) fn certificate(&self) -> &Certificate {
        &self.cards.certificate
    }

    #[inline]
    pub(super) fn deck(&self) -> &Deck {
        self.certificate().deck()
    }

    #[inline]
    pub(super) fn children(&self, state: State) -> &[Child] {
        self.deck().children(state.node)
    }

    /// What the state's node says, before it is placed.
    #[inline]
    pub(super) fn statement(&self, state: State) -> &Statement {
        self.deck().statement(state.node)
    }

    #[inline]
    pub(super) fn pivot(&self, state: State) -> Cell {
        state.placement.apply(self.statement(state).pivot)
    }

    #[inline]
    pub(super) fn envelope_holds(&self, state: State, cell: Cell) -> bool {
        self.statement(state).envelope.contains(unplace(state.placement, cell))
    }

    /// The indices of some children, in order, among them all that a reply leads to.
    #[inline]
    pub(super) fn candidates(&self, state: State) -> &[usize] {
        self.cards.candidates(state.node)
    }

    /// Whether a child's envelope and guards avoid the reply.
    pub(super) fn answers(&self, state: State, index: usize, reply: Cell) -> bool {
        self.deck().answers(state.node, index, unplace(state.placement, reply))
    }

    pub(super) fn guards(&self, state: State, index: usize) -> impl Iterator<Item = Cell> {
        self.deck().guards(state.node, index).map(move |cell| state.placement.apply(cell))
    }

    pub(super) fn envelope(&self, state: State) -> impl Iterator<Item = Cell> {
        self.statement(state).envelope.iter().map(move |cell| state.placement.apply(cell))
    }

    pub(super) fn requirement(&self, state: State) -> impl Iterator<Item = Cell> {
        self.statement(state).requirement.iter().map(move |cell| state.placement.apply(cell))
    }

    /// The number of the card that the state's node is, or is inline in.
    pub(super) fn card(&self, state: State) -> usize {
        self.cards.owners[state.node as usize]
    }
}

/// The cell that a placement carries to `cell`.
#[inline]
fn unplace(Placement { symmetry, shift }: Placement, cell: Cell) -> Cell {
    symmetry.inverse().apply(Cell::new(cell.x - shift.x, cell.y - shift.y))
}
