//! A defence as Breaker's strategy, and games against it under the referee.

mod game;
mod plan;

pub(crate) use game::DefenderGame;
pub(super) use plan::Plan;
pub(crate) use plan::{Reason, Response};

use super::board::{Board, Order};
use super::referee::{Referee, orientations};
use crate::certificate::Defence;
use crate::grid::{Bounds, Cell};
use crate::kernel::{Player, Position, Start, Statements, Verdict};

/// Breaker's strategy from a defence, in the position of a verdict on it.
#[derive(Debug)]
pub(crate) struct Defender<'a> {
    certificate: &'a Defence,
    statements: &'a Statements,
    start: Start,
    /// Maker is to move in it. If Breaker starts, that stone is in place.
    position: Position,
    first_stone: Option<Cell>,
    /// The claims that Maker makes in vain. `None` is all of them.
    survives: Option<u32>,
    board: Board,
    bounds: Bounds,
    order: Order,
    referee: Referee,
    /// Every copy of the shape in the arena.
    copies: Vec<Vec<Cell>>,
}

impl<'a> Defender<'a> {
    pub fn new(certificate: &'a Defence, verdict: &Verdict) -> Self {
        Self::promising(certificate, verdict.position(), verdict.at_least().map(|least| least - 1))
    }

    /// The strategy, held to a promise that it may not be able to keep.
    pub(super) fn promising(certificate: &'a Defence, position: &Position, survives: Option<u32>) -> Self {
        let board = position.board().map_or(Board::Plane, Board::Rectangle);
        let bounds = board.pinned_bounds(Bounds::at(Cell::default()));
        let order =
            if board == Board::Plane { Order::Rings } else { Order::Listed(Vec::new(), Some(bounds)) };
        let start = certificate.syntax().header.start(position);

        let is_free = |cell| !position.maker_owns(cell) && !position.breaker_owns(cell);
        let named = start.reply.filter(|_| start.opening.is_none());
        let first_stone = (position.to_move() == Player::Breaker)
            .then(|| named.or_else(|| order.first_free(&mut 0, is_free)))
            .flatten();
        let position = position
            .clone()
            .with_stones(&[], first_stone.as_slice())
            .expect("the cell is free")
            .with_turn(Player::Maker);

        let busy = start.to_box.inverse().apply(Cell::default());
        let referee = Referee::new(position.game().shape(), bounds, [], busy)
            .with_stones(position.maker_stones(), position.breaker_stones());
        let statements = certificate.statements();
        let mut defender = Self {
            certificate,
            statements,
            start,
            position,
            first_stone,
            survives,
            board,
            bounds,
            order,
            referee,
            copies: Vec::new(),
        };
        defender.copies = defender.copies_in(defender.arena());
        defender
    }

    /// A new game, with Maker to move.
    pub fn start(&self) -> DefenderGame<'_> {
        DefenderGame::new(self)
    }

    /// The defence's box, in the user's coordinates.
    pub(super) fn home(&self) -> Bounds {
        Bounds::of_board(self.certificate.syntax().header.size).placed(self.start.to_box.inverse())
    }

    /// The part of the board that is in the defence's box, or the nearest to it.
    pub fn arena(&self) -> Bounds {
        let (Bounds { min, max }, home) = (self.bounds, self.home());
        let onto_board = |cell: Cell| Cell::new(cell.x.clamp(min.x, max.x), cell.y.clamp(min.y, max.y));
        Bounds { min: onto_board(home.min), max: onto_board(home.max) }
    }

    /// Every copy of the shape in a box, by the referee's geometry and not the kernel's.
    pub(super) fn copies_in(&self, bounds: Bounds) -> Vec<Vec<Cell>> {
        let ways = orientations(self.position.game().shape());
        let copies = bounds.cells().flat_map(|corner| {
            ways.iter().map(move |cells| {
                cells.iter().map(|cell| Cell::new(corner.x + cell.x, corner.y + cell.y)).collect::<Vec<_>>()
            })
        });
        copies.filter(|copy| copy.iter().all(|&cell| bounds.contains(cell))).collect()
    }

    /// On the empty plane, the cell of the defence that stands for Maker's first claim.
    pub(super) fn opening(&self) -> Option<Cell> {
        self.start.opening
    }

    pub fn certificate(&self) -> &'a Defence {
        self.certificate
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn first_stone(&self) -> Option<Cell> {
        self.first_stone
    }

    pub fn survives(&self) -> Option<u32> {
        self.survives
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// The box of the board.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }
}
