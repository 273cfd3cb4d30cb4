//! A pairing as Breaker's strategy, and one game against it under the referee.

use super::board::{Board, BoardError, Order, widened};
use super::game::Loss;
use super::referee::{IllegalMove, Referee, orientations};
use crate::certificate::Pairing;
use crate::grid::{Bounds, Cell, Size};
use crate::kernel::{Player, Position, Verdict};

/// The side of the default board, if the shape and the period are small.
const USUAL_SIDE: u32 = 8;

/// Breaker's strategy from a pairing, on a board: answer each claim with its partner, or with the
/// first free cell if no partner is free. It never loses if the pairing verifies.
#[derive(Clone, Debug)]
pub struct PairingPlayer<'a> {
    pairing: &'a Pairing,
    /// The stones that are there at the start.
    position: Position,
    board: Board,
    bounds: Bounds,
    order: Order,
    /// The ways that the shape can lie.
    orientations: Vec<Vec<Cell>>,
    start: Referee,
}

/// A game against a pairing. Breaker answers each claim at once, so it is Maker's turn until the game
/// is over.
#[derive(Clone, Debug)]
pub struct DefendedGame<'a> {
    defence: &'a PairingPlayer<'a>,
    referee: Referee,
    /// No cell before this place in the order is free.
    searched: usize,
    loss: Option<Loss>,
}

impl Board {
    /// A square that has room for every way that the shape can lie on the pairing, and is at least 8×8.
    pub fn for_pairing(pairing: &Pairing) -> Self {
        Self::square(roomy_side(pairing))
    }
}

fn roomy_side(pairing: &Pairing) -> u32 {
    let (shape, period) = (pairing.game().shape().bounds().size(), pairing.period());
    (shape.width.max(shape.height) + period.width.max(period.height) - 1).max(USUAL_SIDE)
}

impl<'a> PairingPlayer<'a> {
    /// The strategy of a pairing, on the plane or on any rectangle.
    pub fn new(pairing: &'a Pairing, board: Board) -> Result<Self, BoardError> {
        Self::seated(pairing, Position::empty(pairing.game()), board)
    }

    /// The same from the position of a verdict on this pairing. If Breaker starts, the game begins
    /// with that stone in place.
    pub(crate) fn in_position(
        pairing: &'a Pairing,
        verdict: &Verdict,
        board: Board,
    ) -> Result<Self, BoardError> {
        let defence = Self::seated(pairing, verdict.position().clone(), board)?;
        let first_free = || defence.order.first_free(&mut 0, |cell| defence.start.is_free(cell));
        let stone = (verdict.position().to_move() == Player::Breaker)
            .then(|| verdict.first_move().or_else(first_free))
            .flatten();
        match stone.and_then(|stone| verdict.position().clone().with_stones(&[], &[stone]).ok()) {
            Some(position) => Self::seated(pairing, position.with_turn(Player::Maker), board),
            None => Ok(defence),
        }
    }

    fn seated(pairing: &'a Pairing, position: Position, board: Board) -> Result<Self, BoardError> {
        let origin = Cell::new(0, 0);
        let bounds = board.bounds(Bounds::at(origin))?;
        let order = match board {
            Board::Plane => Order::Rings,
            Board::Rectangle(_) => Order::Listed(Vec::new(), Some(bounds)),
            Board::Envelope => return Err(BoardError::NoEnvelope),
        };
        let start = Referee::new(pairing.game().shape(), bounds, [], origin)
            .with_stones(position.maker_stones(), position.breaker_stones());
        Ok(Self {
            pairing,
            position,
            board,
            bounds,
            order,
            orientations: orientations(pairing.game().shape()),
            start,
        })
    }

    /// A new game, with Maker to move.
    pub fn start(&self) -> DefendedGame<'_> {
        DefendedGame { defence: self, referee: self.start.clone(), searched: 0, loss: None }
    }

    /// The part of the board where the built-in Makers play: a square of the default size, from the
    /// corner or around a stone of Maker's.
    pub(crate) fn arena(&self) -> Bounds {
        let side = roomy_side(self.pairing);
        match self.position.maker_stones().first() {
            Some(&stone) => widened(Bounds::at(stone), side as i32 - 1, self.bounds),
            None => widened(Bounds::of_board(Size { width: side, height: side }), 0, self.bounds),
        }
    }

    /// Copies that stand for all on which Breaker has no stone: one for each place in the period, and
    /// every one through a stone of Maker's.
    pub(super) fn telling_copies(&self) -> impl Iterator<Item = (Cell, &[Cell])> {
        let (period, last) = (self.pairing.period(), self.bounds.max);
        let is_open =
            |copy| cells_of(copy).all(|cell| self.bounds.contains(cell) && !self.position.breaker_owns(cell));
        self.orientations.iter().flat_map(move |cells| {
            let far = Bounds::around(cells.iter().copied()).map_or(Cell::default(), |bounds| bounds.max);
            let in_period = Bounds::of_board(period).cells().filter_map(move |corner| {
                let column = |x| {
                    (corner.y..=last.y - far.y).step_by(period.height as usize).map(move |y| Cell::new(x, y))
                };
                (corner.x..=last.x - far.x)
                    .step_by(period.width as usize)
                    .flat_map(column)
                    .find(|&corner| is_open((corner, &cells[..])))
            });
            let corners = |stone: &Cell| {
                cells.iter().map(|cell| Cell::new(stone.x - cell.x, stone.y - cell.y)).collect::<Vec<_>>()
            };
            let through_stones = self
                .position
                .maker_stones()
                .iter()
                .flat_map(corners)
                .filter(move |&corner| is_open((corner, &cells[..])));
            in_period.chain(through_stones).map(|corner| (corner, &cells[..]))
        })
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// Every copy of the shape in the arena, as the corner of its box and its cells from there.
    fn copies(&self) -> impl Iterator<Item = (Cell, &[Cell])> {
        let arena = self.arena();
        self.orientations.iter().flat_map(move |cells| {
            let far = Bounds::around(cells.iter().copied()).map_or(Cell::default(), |bounds| bounds.max);
            let fits = move |corner: &Cell| arena.contains(Cell::new(corner.x + far.x, corner.y + far.y));
            arena.cells().filter(fits).map(move |corner| (corner, &cells[..]))
        })
    }

    pub(crate) fn pairing(&self) -> &'a Pairing {
        self.pairing
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    /// The box of the board.
    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }
}

/// The cells of a copy that [`PairingPlayer::copies`] gives.
pub(super) fn cells_of((corner, cells): (Cell, &[Cell])) -> impl Iterator<Item = Cell> + Clone {
    cells.iter().map(move |cell| Cell::new(corner.x + cell.x, corner.y + cell.y))
}

impl<'a> DefendedGame<'a> {
    /// Maker claims a cell, and Breaker answers, unless Maker has won or the board is full.
    pub fn claim(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.loss.is_some() {
            return Err(IllegalMove::GameOver);
        }
        self.referee.claim(cell)?;
        if self.referee.maker_has_won() {
            self.loss = Some(Loss::Escaped);
            return Ok(());
        }
        let is_free = |cell| self.referee.is_free(cell);
        let partner = self.defence.pairing.partner(cell).filter(|&partner| is_free(partner));
        if let Some(reply) = partner.or_else(|| self.defence.order.first_free(&mut self.searched, is_free)) {
            self.loss = self.referee.claim(reply).err().map(Loss::Illegal);
        }
        Ok(())
    }

    /// Takes back Maker's last claim and Breaker's answer. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let claims = self.history().len().div_ceil(2);
        self.rewind(claims.saturating_sub(1));
        claims > 0
    }

    pub(super) fn rewind(&mut self, claims: usize) {
        self.referee.rewind(2 * claims);
        (self.searched, self.loss) = (0, None);
    }

    /// Both players' cells in order, Maker's first.
    pub fn history(&self) -> &[Cell] {
        self.referee.history()
    }

    /// The copy of the shape that Maker owns, if Maker has won.
    pub fn winning_copy(&self) -> Option<Vec<Cell>> {
        self.referee.winning_copy()
    }

    /// How the pairing failed, if it has.
    pub fn loss(&self) -> Option<Loss> {
        self.loss
    }

    /// Whether the board is full, or the pairing has failed.
    pub fn is_over(&self) -> bool {
        let size = self.defence.bounds.size();
        let position = &self.defence.position;
        let stones = self.history().len() + position.maker_stones().len() + position.breaker_stones().len();
        self.loss.is_some() || stones as u64 == u64::from(size.width) * u64::from(size.height)
    }

    /// Whether the cell is on the board, and neither player owns it.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.referee.is_free(cell)
    }

    /// Maker's best try: a free cell of a copy that Breaker has not touched and that lacks the fewest
    /// stones, and how many it lacks. A cell whose partner is no part of the copy comes first.
    pub(crate) fn best_try(&self) -> Option<(Cell, usize)> {
        let lacking = |copy| cells_of(copy).filter(|&cell| !self.referee.maker_owns(cell));
        let live = self.defence.copies().filter(|&copy| lacking(copy).all(|cell| self.is_free(cell)));
        let cells: Vec<Cell> = lacking(live.min_by_key(|&copy| lacking(copy).count())?).collect();
        let blocked = |&cell: &Cell| self.defence.pairing.partner(cell).is_some_and(|to| cells.contains(&to));
        Some((cells.iter().copied().min_by_key(blocked)?, cells.len()))
    }

    pub(crate) fn defence(&self) -> &'a PairingPlayer<'a> {
        self.defence
    }
}
