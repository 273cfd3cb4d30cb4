//! Maker's policy: which cell to claim, and which child to go to after a reply.

use super::board::{Board, BoardError, Order};
use super::game::Game;
use super::referee::{IllegalMove, Referee};
use crate::certificate::Certificate;
use crate::grid::{Bounds, Cell, Placement, Symmetry};
use crate::kernel::{
    Child, Deck, NodeId, PlacedCard, Player, Position, Question, Rejection, Statement, Verdict,
};

/// A node of the certificate, and its placement on the board.
pub(super) type State = Child;

/// A mistake planted in a policy, to show that a stress test catches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Fault {
    /// Compose placements in the wrong order
    WrongOrder,
    /// Claim a pivot that Maker already owns, in place of a replacement
    SkippedReplacement,
    /// Go to the child after the right one
    WrongChild,
}

/// Maker's strategy from a certificate, on a board. It wins if the certificate is a proof.
#[derive(Clone, Debug)]
pub struct Policy<'a> {
    certificate: &'a Certificate,
    root: PlacedCard,
    /// The stones that are there at the start.
    position: Position,
    board: Board,
    bounds: Bounds,
    home: Bounds,
    order: Order,
    owners: Vec<usize>,
    start: Referee,
    fault: Option<Fault>,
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

impl<'a> Policy<'a> {
    /// The policy of a certificate, on an empty board that holds its envelope.
    pub fn new(certificate: &'a Certificate, board: Board) -> Result<Self, BoardError> {
        Self::on_empty_board(certificate, certificate.placed_root(), board)
    }

    /// The policy from a position, by the last card or else by any that suits it. Maker makes the first
    /// claim, so if it is Breaker's turn, add that stone to the position.
    pub fn at(certificate: &'a Certificate, position: &Position) -> Result<Self, Rejection> {
        let question = Question::new(position.clone().with_turn(Player::Maker));
        let lies_there =
            |verdict: &Verdict| verdict.cards()[0].envelope.iter().all(|&cell| position.is_on_board(cell));
        let verdict = match certificate.verdict(&question) {
            Ok(verdict) if lies_there(&verdict) => verdict,
            _ => certificate.verdict_anywhere(&question, 0..certificate.deck().nodes().len() as NodeId)?,
        };
        let board = position.board().map_or(Board::Plane, Board::Rectangle);
        Ok(Self::in_position(certificate, verdict.cards()[0].clone(), question.position, board))
    }

    /// Like [`new`](Self::new), but it mirrors a card that fits the board only the other way up.
    pub(crate) fn either_way_up(certificate: &'a Certificate, board: Board) -> Result<Self, BoardError> {
        Self::new(certificate, board).or_else(|error| {
            let mut exhibit = certificate.exhibit();
            exhibit.card.placement =
                Placement::new(Symmetry::ALL[1], Cell::default()).after(exhibit.card.placement);
            Self::on_empty_board(certificate, exhibit.placed(certificate.deck()), board).or(Err(error))
        })
    }

    fn on_empty_board(
        certificate: &'a Certificate,
        root: PlacedCard,
        board: Board,
    ) -> Result<Self, BoardError> {
        let bounds = board.bounds(root.bounds())?;
        Ok(Self::seated(certificate, root, Position::empty(certificate.game()), board, bounds))
    }

    /// The policy of a card that the kernel has found to suit the position. A rectangle starts at (0,0).
    pub(crate) fn in_position(
        certificate: &'a Certificate,
        root: PlacedCard,
        position: Position,
        board: Board,
    ) -> Self {
        let bounds = board.pinned_bounds(root.bounds());
        Self::seated(certificate, root, position, board, bounds)
    }

    pub(crate) fn seated(
        certificate: &'a Certificate,
        root: PlacedCard,
        position: Position,
        board: Board,
        bounds: Bounds,
    ) -> Self {
        let (home, envelope) = (root.bounds(), &root.envelope);
        let order = match board {
            Board::Plane => Order::Rings,
            Board::Rectangle(_) => Order::Listed(envelope.clone(), Some(bounds)),
            Board::Envelope => Order::Listed(envelope.clone(), None),
        };
        let holes =
            home.cells().filter(|cell| board == Board::Envelope && envelope.binary_search(cell).is_err());
        let start = Referee::new(certificate.game().shape(), bounds, holes, home.min)
            .with_stones(position.maker_stones(), position.breaker_stones());
        Self {
            certificate,
            root,
            position,
            board,
            bounds,
            home,
            order,
            owners: certificate.owners(),
            start,
            fault: None,
        }
    }

    /// The same policy with a mistake in it.
    #[must_use]
    pub fn with_fault(self, fault: Fault) -> Self {
        Self { fault: Some(fault), ..self }
    }

    /// A new game, in which Maker has made the first claim, unless the position holds a copy already.
    pub fn start(&self) -> Game<'_> {
        Game::new(self)
    }

    /// Maker's next claim after these rounds, each a Maker claim and Breaker's reply, or `None` if the
    /// board is full.
    ///
    /// Every legal history has an answer. Once Maker has made a claim that the policy would not have
    /// made, it is the first free cell. A history ends with a win, so a round with one is illegal.
    pub fn claim_after(&self, rounds: &[[Cell; 2]]) -> Result<Option<Cell>, IllegalMove> {
        let history = rounds.as_flattened();
        let mut referee = self.referee();
        history.iter().try_for_each(|&cell| referee.claim(cell))?;
        let mut turn = self.claim(self.root(), 0, &[]);
        for (round, &[claim, reply]) in rounds.iter().enumerate() {
            turn = turn.filter(|turn| turn.cell == claim).and_then(|turn| {
                let state = self.descend(turn.state, self.choose(turn.state, reply)?);
                self.claim(state, turn.searched, &history[..2 * round + 2])
            });
        }
        Ok(turn.map(|turn| turn.cell).or_else(|| self.order.first_free(&mut 0, |cell| referee.is_free(cell))))
    }

    /// The pivot, or else a replacement. It reads the history alone, and never asks the referee.
    #[inline]
    pub(super) fn claim(&self, state: State, mut searched: usize, history: &[Cell]) -> Option<Turn> {
        let pivot = self.pivot(state);
        let owned =
            history.as_chunks().0.iter().any(|&[claim, _]| claim == pivot) || self.position.maker_owns(pivot);
        if !owned || self.fault == Some(Fault::SkippedReplacement) {
            return Some(Turn { state, cell: pivot, replacement: false, searched });
        }
        let is_free = |cell| {
            !history.contains(&cell) && !self.position.maker_owns(cell) && !self.position.breaker_owns(cell)
        };
        let cell = self.order.first_free(&mut searched, is_free)?;
        Some(Turn { state, cell, replacement: true, searched })
    }

    /// The index of the first child whose placed envelope avoids the reply.
    #[inline]
    pub(super) fn choose(&self, state: State, reply: Cell) -> Option<usize> {
        let (children, reply) = (self.children(state), unplace(state.placement, reply));
        let first = children.iter().position(|&child| !self.envelope_holds(child, reply))?;
        Some(if self.fault == Some(Fault::WrongChild) { (first + 1) % children.len() } else { first })
    }

    /// The state of a child: its own placement first, and then its parent's.
    #[inline]
    pub(super) fn descend(&self, state: State, index: usize) -> State {
        let child = self.children(state)[index];
        let placement = match self.fault {
            Some(Fault::WrongOrder) => child.placement.after(state.placement),
            _ => state.placement.after(child.placement),
        };
        State { node: child.node, placement }
    }

    pub(super) fn root(&self) -> State {
        self.root.source
    }

    #[inline]
    pub(super) fn children(&self, state: State) -> &'a [Child] {
        self.deck().children(state.node)
    }

    /// What the state's node says, before it is placed.
    #[inline]
    pub(super) fn statement(&self, state: State) -> &'a Statement {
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

    pub(super) fn envelope(&self, state: State) -> impl Iterator<Item = Cell> + use<'a> {
        self.statement(state).envelope.iter().map(move |cell| state.placement.apply(cell))
    }

    pub(super) fn requirement(&self, state: State) -> impl Iterator<Item = Cell> + use<'a> {
        self.statement(state).requirement.iter().map(move |cell| state.placement.apply(cell))
    }

    /// The number of the card that the state's node is, or is inline in.
    pub(super) fn card(&self, state: State) -> usize {
        self.owners[state.node as usize]
    }

    /// The most claims that a game may take.
    #[inline]
    pub(crate) fn height(&self) -> usize {
        self.root.height as usize
    }

    #[inline]
    pub(super) fn deck(&self) -> &'a Deck {
        self.certificate.deck()
    }

    /// A referee at the start of a game.
    pub(super) fn referee(&self) -> Referee {
        self.start.clone()
    }

    pub(super) fn order(&self) -> &Order {
        &self.order
    }

    pub(crate) fn certificate(&self) -> &'a Certificate {
        self.certificate
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    /// The box of the board.
    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The box of the last card's envelope.
    pub(crate) fn home(&self) -> Bounds {
        self.home
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }
}

/// The cell that a placement carries to `cell`.
#[inline]
fn unplace(Placement { symmetry, shift }: Placement, cell: Cell) -> Cell {
    symmetry.inverse().apply(Cell::new(cell.x - shift.x, cell.y - shift.y))
}
