//! The rules of the game, and nothing else: no cards, no placements, no cell sets.

mod copies;
mod stones;

use std::sync::Arc;

pub(super) use copies::{Copies, Shifted};
pub(super) use stones::Stones;

use crate::grid::{Bounds, Cell};
use crate::kernel::{Game, Player};

/// The cells of a copy that a player has yet to claim.
pub(super) type Lacking = smallvec::SmallVec<[Cell; 8]>;

/// Why a player may not claim a cell, or take one back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The cell is not on the board.
    #[error("{0} is not on the board")]
    OffBoard(Cell),
    /// Maker has claimed the cell before.
    #[error("Maker already owns {0}")]
    OwnedByMaker(Cell),
    /// Breaker has claimed the cell before.
    #[error("Breaker already owns {0}")]
    OwnedByBreaker(Cell),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// No move has been made.
    #[error("there is nothing to undo")]
    NothingToUndo,
}

/// Keeps one game. The players take turns, Maker first, until one who builds owns a copy.
#[derive(Clone, Debug)]
pub(crate) struct Referee {
    copies: Arc<Copies>,
    bounds: Bounds,
    /// The cells within the bounds that are no part of the board.
    holes: Stones,
    maker: Stones,
    /// Kept apart only if Breaker builds too.
    breaker: Option<Box<Stones>>,
    /// Both players' stones, and the holes.
    closed: Stones,
    history: Vec<Cell>,
    winner: Option<Player>,
    /// The cells that either player owned at the start.
    given: Arc<[Cell]>,
}

impl Referee {
    /// An empty board. `busy` is the lower-left corner of where most play is expected.
    pub fn new(game: &Game, bounds: Bounds, holes: impl IntoIterator<Item = Cell>, busy: Cell) -> Self {
        let mut closed = Stones::near(busy);
        holes.into_iter().for_each(|cell| closed.set(cell, true));
        Self {
            copies: Arc::new(Copies::of(game.shapes())),
            bounds,
            holes: closed.clone(),
            maker: Stones::near(busy),
            breaker: game.both_build().then(|| Stones::near(busy).into()),
            closed,
            history: Vec::new(),
            winner: None,
            given: Arc::default(),
        }
    }

    /// Sets out the stones that are there before the first claim.
    pub fn with_stones(mut self, maker: &[Cell], breaker: &[Cell]) -> Self {
        maker.iter().for_each(|&cell| self.maker.set(cell, true));
        maker.iter().chain(breaker).for_each(|&cell| self.closed.set(cell, true));
        let has_copy =
            |cells: &[Cell], stones: &Stones| cells.iter().any(|&cell| self.copies.any_through(cell, stones));
        if let Some(stones) = &mut self.breaker {
            breaker.iter().for_each(|&cell| stones.set(cell, true));
            self.winner = has_copy(breaker, stones).then_some(Player::Breaker);
        }
        self.winner = has_copy(maker, &self.maker).then_some(Player::Maker).or(self.winner);
        Self { given: [&self.given, maker, breaker].concat().into(), ..self }
    }

    /// The player whose turn it is claims a cell.
    #[inline]
    pub fn claim(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.winner.is_some() || !self.is_free(cell) {
            return Err(self.objection(cell));
        }
        self.closed.set(cell, true);
        if self.history.len().is_multiple_of(2) {
            self.maker.set(cell, true);
            let enough = self.given.len() + self.history.len() / 2 + 1 >= self.copies.fewest_cells;
            self.winner = (enough && self.copies.any_through(cell, &self.maker)).then_some(Player::Maker);
        } else if let Some(stones) = &mut self.breaker {
            stones.set(cell, true);
            self.winner = self.copies.any_through(cell, stones).then_some(Player::Breaker);
        }
        self.history.push(cell);
        Ok(())
    }

    #[cold]
    fn objection(&self, cell: Cell) -> IllegalMove {
        if self.winner.is_some() {
            IllegalMove::GameOver
        } else if !self.is_on_board(cell) {
            IllegalMove::OffBoard(cell)
        } else if self.maker.contains(cell) {
            IllegalMove::OwnedByMaker(cell)
        } else {
            IllegalMove::OwnedByBreaker(cell)
        }
    }

    /// Takes back all but the first `moves` moves.
    #[inline]
    pub fn rewind(&mut self, moves: usize) {
        for (turn, &cell) in self.history.iter().enumerate().skip(moves) {
            self.closed.set(cell, false);
            if turn % 2 == 0 {
                self.maker.set(cell, false);
            } else if let Some(stones) = &mut self.breaker {
                stones.set(cell, false);
            }
            self.winner = None;
        }
        self.history.truncate(moves);
    }

    pub fn is_on_board(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && !self.holes.contains(cell)
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && !self.closed.contains(cell)
    }

    #[inline]
    pub fn maker_owns(&self, cell: Cell) -> bool {
        self.maker.contains(cell)
    }

    /// What Breaker lacks of a copy, unless it is blocked or leaves the board.
    pub(super) fn lacking(&self, copy: Shifted) -> Option<Lacking> {
        let others =
            copy.cells().filter(|&cell| !self.breaker.as_ref().is_some_and(|own| own.contains(cell)));
        others.map(|cell| self.is_free(cell).then_some(cell)).collect()
    }

    /// The player who has built a copy, and so ended the game.
    #[inline]
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    #[inline]
    pub fn maker_has_won(&self) -> bool {
        self.winner == Some(Player::Maker)
    }

    /// The copy that the winner's last claim completed, or that was there at the start.
    pub fn winning_copy(&self) -> Option<Vec<Cell>> {
        let stones = if self.winner? == Player::Maker { &self.maker } else { self.breaker.as_deref()? };
        let mut cells = self.history.last().into_iter().chain(&*self.given);
        cells.find_map(|&cell| self.copies.through(cell, stones))
    }

    /// Both players' cells, in order.
    #[inline]
    pub fn history(&self) -> &[Cell] {
        &self.history
    }

    pub(super) fn copies(&self) -> &Copies {
        &self.copies
    }
}
