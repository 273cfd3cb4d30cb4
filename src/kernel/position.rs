//! Where play stands: the game, the board, the stones, and who moves.

use super::Game;
use super::cells::{Bounds, Cell, Shape, Size};

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Tries to own a copy of the shape
    #[default]
    Maker,
    /// Tries to prevent that
    Breaker,
}

/// A game, a board, the stones on it, and the player to move.
///
/// A board is the plane, a rectangle whose lower-left cell is (0,0), or a list of cells. Every stone is on the
/// board, and no cell has two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    game: Game,
    board: Option<Size>,
    /// These lists are sorted. A board of listed cells has no size.
    board_cells: Option<Vec<Cell>>,
    maker: Vec<Cell>,
    breaker: Vec<Cell>,
    to_move: Player,
}

/// Why something is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A side is 0, or more than [`Position::MAX_SIDE`].
    #[error("a board's sides are from 1 to {limit}, and this one is {0}", limit = Position::MAX_SIDE)]
    BadBoard(Size),
    /// The stone is not on a board of this size.
    #[error("{0} is not on the {1} board, whose lower-left cell is (0,0)")]
    OffBoard(Cell, Size),
    /// The stone is not among the board's listed cells.
    #[error("{0} is not one of the board's cells")]
    NotListed(Cell),
    /// A coordinate of the stone is past [`Position::MAX_COORDINATE`].
    #[error("{0} is too far away: coordinates go up to ±{limit}", limit = Position::MAX_COORDINATE)]
    TooFar(Cell),
    /// Both players own the cell.
    #[error("{0} is among both Maker's stones and Breaker's")]
    Shared(Cell),
    /// In the strong game, Breaker owns a copy through this cell.
    #[error("Breaker owns a whole copy through {0}, so the game is over")]
    BreakerHasCopy(Cell),
}

impl Position {
    /// The most columns or rows of a board.
    pub const MAX_SIDE: u32 = 10_000;
    /// The largest coordinate of a stone, in either direction.
    pub const MAX_COORDINATE: i32 = 1_000_000;

    /// The empty plane in the [weak game](Game::weak) for a shape, with Maker to move.
    pub fn new(shape: &Shape) -> Self {
        Self::empty(&Game::weak(shape))
    }

    /// The empty plane, with Maker to move.
    pub fn empty(game: &Game) -> Self {
        Self {
            game: game.clone(),
            board: None,
            board_cells: None,
            maker: Vec::new(),
            breaker: Vec::new(),
            to_move: Player::Maker,
        }
    }

    /// The same stones on a board of this size, or with `None` on the plane.
    pub fn with_board(self, board: Option<Size>) -> Result<Self, PositionError> {
        Self { board, board_cells: None, ..self }.checked()
    }

    /// The same stones on a board of just these cells. Only Maker's cards can be judged there.
    pub fn with_board_cells(self, mut cells: Vec<Cell>) -> Result<Self, PositionError> {
        cells.sort_unstable();
        cells.dedup();
        if let Some(&far) = cells.iter().find(|cell| !cell.is_within(Self::MAX_COORDINATE)) {
            return Err(PositionError::TooFar(far));
        }
        Self { board: None, board_cells: Some(cells), ..self }.checked()
    }

    /// The position with these stones added.
    pub fn with_stones(mut self, maker: &[Cell], breaker: &[Cell]) -> Result<Self, PositionError> {
        for (stones, more) in [(&mut self.maker, maker), (&mut self.breaker, breaker)] {
            stones.extend(more);
            stones.sort_unstable();
            stones.dedup();
        }
        self.checked()
    }

    /// The same board and stones in another game.
    pub fn with_game(self, game: &Game) -> Result<Self, PositionError> {
        Self { game: game.clone(), ..self }.checked()
    }

    /// The position with this player to move.
    #[must_use]
    pub fn with_turn(self, to_move: Player) -> Self {
        Self { to_move, ..self }
    }

    fn checked(self) -> Result<Self, PositionError> {
        let fits = |side| (1..=Self::MAX_SIDE).contains(&side);
        if let Some(size) = self.board.filter(|size| !fits(size.width) || !fits(size.height)) {
            return Err(PositionError::BadBoard(size));
        }
        for &stone in self.maker.iter().chain(&self.breaker) {
            match self.board {
                Some(size) if !self.is_on_board(stone) => return Err(PositionError::OffBoard(stone, size)),
                None if !self.is_on_board(stone) => return Err(PositionError::NotListed(stone)),
                _ if !stone.is_within(Self::MAX_COORDINATE) => return Err(PositionError::TooFar(stone)),
                _ if self.maker_owns(stone) && self.breaker_owns(stone) => {
                    return Err(PositionError::Shared(stone));
                }
                _ => {}
            }
        }
        let is_breakers = |copy: Vec<Cell>| copy.iter().all(|&cell| self.breaker_owns(cell));
        let wins =
            |&&stone: &&Cell| self.game.both_build() && self.game.copies_through(stone).any(is_breakers);
        match self.breaker.iter().find(wins) {
            Some(&stone) => Err(PositionError::BreakerHasCopy(stone)),
            None => Ok(self),
        }
    }

    /// What is played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The size of the board. `None` is the plane, unless there are [`board_cells`](Self::board_cells).
    pub fn board(&self) -> Option<Size> {
        self.board
    }

    /// If the board is a list of cells: those, in (x, y) order.
    pub fn board_cells(&self) -> Option<&[Cell]> {
        self.board_cells.as_deref()
    }

    /// The cells that Maker owns, in (x, y) order.
    pub fn maker_stones(&self) -> &[Cell] {
        &self.maker
    }

    /// The cells that Breaker owns, in (x, y) order.
    pub fn breaker_stones(&self) -> &[Cell] {
        &self.breaker
    }

    /// The player to move.
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    pub(crate) fn has_stones(&self) -> bool {
        !self.maker.is_empty() || !self.breaker.is_empty()
    }

    pub(crate) fn is_on_board(&self, cell: Cell) -> bool {
        self.board.is_none_or(|size| Bounds::of_board(size).contains(cell))
            && self.board_cells().is_none_or(|cells| cells.binary_search(&cell).is_ok())
    }

    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.is_on_board(cell) && !self.maker_owns(cell) && !self.breaker_owns(cell)
    }

    pub(crate) fn maker_owns(&self, cell: Cell) -> bool {
        self.maker.binary_search(&cell).is_ok()
    }

    pub(crate) fn breaker_owns(&self, cell: Cell) -> bool {
        self.breaker.binary_search(&cell).is_ok()
    }
}
