//! Where a user's position lies in the search's frame.

use super::{Plane, Position, Rival, SIDE, Spot};
use crate::grid::{Bounds, Cell, Placement};
use crate::kernel::{self, Player, Statement};
use crate::search::plumbing::sort_by_number;
use crate::search::tuning::hints::WALL_DEPTH;
use crate::search::tuning::running::{GROUP_REACH, MOST_FRAMES};

/// The search sees this far from the middle, so that its part of the plane is symmetric.
const REACH: i32 = (SIDE as i32 - 1) / 2;
/// Maker's first claim on the empty plane, as in the paper.
const PLANE_MIDDLE: Cell = Cell::new(8, 8);

#[derive(Clone)]
pub(crate) struct Frame {
    /// From the user's cells to the search's.
    pub inward: Placement,
    /// With no claims yet.
    pub start: Position,
    /// The cells just beyond the board's edge.
    pub wall: Plane,
    /// The first claim, where no other can be better placed.
    pub middle: Option<Spot>,
    /// The cells of a copy beyond the frame, in the search's coordinates.
    far_copy: Vec<Cell>,
}

impl Frame {
    /// The frames that are worth trying, the most promising first. There is one, unless Maker's
    /// stones lie far apart.
    pub fn all(position: &kernel::Position) -> Vec<Self> {
        let board = position.board().map(Bounds::of_board);
        if let Some(board) = board.filter(|board| board.max.x.max(board.max.y) <= 2 * REACH) {
            return vec![Self::around(position, centre(board))];
        }
        let mut stones = position.maker_stones().to_vec();
        if stones.is_empty() {
            // The plane has room beyond Breaker's stones.
            let beyond = position.breaker_stones().last().map(|last| Cell::new(last.x + REACH + 1, last.y));
            return vec![Self::around(position, board.map(centre).or(beyond).unwrap_or(PLANE_MIDDLE))];
        }
        sort_by_number(&mut stones, |&stone| -(strength(position, stone) as f64));
        let mut frames = Vec::new();
        while let Some(&strongest) = stones.first().filter(|_| frames.len() < MOST_FRAMES) {
            let near = Bounds::at(strongest).widened(GROUP_REACH);
            let group = Bounds::around(stones.extract_if(.., |stone| near.contains(*stone)));
            frames.push(Self::around(position, centre(group.unwrap_or(near))));
        }
        frames
    }

    /// Stones that are out of reach are left out, which can only hinder Maker, as all that is out
    /// of reach is a wall.
    fn around(position: &kernel::Position, focus: Cell) -> Self {
        let inward = Placement::shift_by(Cell::new(REACH - focus.x, REACH - focus.y));
        let (game, whole) = (position.game(), Bounds::at(focus).widened(REACH));
        let goes_on = game.both_build()
            && position.board().is_none_or(|size| whole.join(Bounds::of_board(size)) != whole);
        let area = if goes_on { Rival::inside_margin(game) } else { !Plane::EMPTY };
        let seen = |wanted: &dyn Fn(Cell) -> bool| -> Plane {
            let cells = whole.cells().filter(|&cell| wanted(cell));
            cells.map(|cell| Spot::at(inward.apply(cell))).collect::<Plane>() & area
        };
        let (maker, breaker) =
            (seen(&|cell| position.maker_owns(cell)), seen(&|cell| position.breaker_owns(cell)));
        let open = seen(&|cell| position.is_on_board(cell)) & !breaker;
        let near_board = position.board().map(|size| Bounds::of_board(size).widened(WALL_DEPTH));
        let wall =
            seen(&|cell| near_board.is_some_and(|near| near.contains(cell)) && !position.is_on_board(cell));

        let span = game.longest_side();
        let roomy = position.board().is_none_or(|size| size.width.min(size.height) + 1 >= 2 * span);
        let mut start = Position::new(maker, open, 0);
        if game.both_build() {
            let is_unseen =
                |cell| Spot::try_at(inward.apply(cell)).is_none_or(|spot| !breaker.contains(spot));
            start = start.with_rival(breaker, goes_on.then(|| most_in_a_copy(position, &is_unseen)));
        }
        start.to_move = position.to_move();
        // On the plane, a card that needs no stone is simply played far from Breaker's first.
        if position.board().is_none() && maker.is_empty() && start.to_move == Player::Breaker {
            (start.to_move, start.far) = (Player::Maker, start.far.map(|far| far + 1));
        }
        let empty = (maker | breaker).is_empty() && start.to_move == Player::Maker;
        let far_copy = Placement::shift_by(Cell::new(SIDE as i32, SIDE as i32))
            .images(game.forms().into_iter().min_by_key(Vec::len).unwrap_or_default());
        Self {
            inward,
            wall,
            start,
            middle: (roomy && empty).then(|| Spot::at(inward.apply(focus))),
            far_copy,
        }
    }

    /// The spot of a user's cell. One spot stands for all that are out of reach.
    pub fn spot(&self, cell: Cell) -> Spot {
        Spot::try_at(self.inward.apply(cell))
            .filter(|&spot| self.start.open.contains(spot))
            .unwrap_or(Spot::OUT_OF_REACH)
    }

    /// The user's cell for a move in a position. Far replies build one copy.
    pub fn cell(&self, spot: Spot, position: &Position) -> Cell {
        let far = position
            .far
            .filter(|_| spot == Spot::OUT_OF_REACH)
            .and_then(|far| self.far_copy.get(far as usize));
        self.inward.inverse().apply(far.copied().unwrap_or(spot.cell()))
    }

    /// The moves, cut down to those that the free cells allow.
    pub fn at_most(&self, moves: u32) -> u32 {
        moves.min(self.start.free().len().div_ceil(2))
    }

    /// The position in which a statement is a goal: Maker owns its requirement, and all outside its
    /// envelope is a wall. `None` if that does not fit the frame.
    pub fn goal(statement: &Statement) -> Option<Position> {
        let corner = Bounds::around(statement.envelope.iter().chain(statement.requirement.iter()))?.min;
        let spot = |cell: Cell| Spot::try_at(Cell::new(cell.x - corner.x, cell.y - corner.y));
        let maker: Plane = statement.requirement.iter().map(spot).collect::<Option<_>>()?;
        let open: Plane = statement.envelope.iter().map(spot).collect::<Option<_>>()?;
        Some(Position::new(maker, open | maker, statement.height))
    }
}

fn centre(bounds: Bounds) -> Cell {
    let size = bounds.size();
    Cell::new(bounds.min.x + (size.width / 2) as i32, bounds.min.y + (size.height / 2) as i32)
}

/// The most of some stones of Breaker's that one copy holds, of those that Breaker can still finish. A larger
/// copy counts as a smallest one that lacks as many cells.
fn most_in_a_copy(position: &kernel::Position, counts: &dyn Fn(Cell) -> bool) -> u32 {
    let stones = position.breaker_stones().iter().filter(|&&stone| counts(stone));
    let is_live =
        |copy: &Vec<Cell>| copy.iter().all(|&cell| position.is_on_board(cell) && !position.maker_owns(cell));
    let copies = stones.flat_map(|&stone| position.game().copies_through(stone)).filter(is_live);
    copies
        .map(|copy| {
            let lacking =
                copy.into_iter().filter(|&cell| !(position.breaker_owns(cell) && counts(cell))).count();
            position.game().fewest_cells().saturating_sub(lacking) as u32
        })
        .max()
        .unwrap_or(0)
}

/// A sum over the open copies through a stone, which triples with each stone that a copy holds.
fn strength(position: &kernel::Position, stone: Cell) -> u64 {
    let is_open = |&cell: &Cell| position.is_on_board(cell) && !position.breaker_owns(cell);
    let open = position.game().copies_through(stone).filter(|copy| copy.iter().all(is_open));
    open.map(|copy| 3_u64.pow(copy.iter().filter(|&&cell| position.maker_owns(cell)).count() as u32)).sum()
}
