//! Where a user's position lies in the search's frame.

use super::plane::{Plane, SIDE, Spot};
use super::position::Position;
use crate::certificate::Claim;
use crate::grid::{Bounds, Cell, Placement, Shape};
use crate::kernel::Statement;
use crate::search::tuning::hints::WALL_DEPTH;

/// The search sees this far from the middle, so that its part of the plane is symmetric.
const REACH: i32 = (SIDE as i32 - 1) / 2;
/// Maker's first claim on the empty plane, as in the paper.
const PLANE_MIDDLE: Cell = Cell::new(8, 8);

pub(crate) struct Frame {
    /// From the user's cells to the search's.
    pub inward: Placement,
    /// With Maker to move, and no claims yet.
    pub start: Position,
    /// The cells just beyond the board's edge.
    pub wall: Plane,
    /// The first claim, where no other can be better placed.
    pub middle: Option<Spot>,
}

impl Frame {
    /// A board's lower-left cell is (0,0). Stones that are out of reach are left out, which can
    /// only hinder Maker, as all that is out of reach is a wall.
    pub fn new(shape: &Shape, claim: &Claim) -> Self {
        let corner = |side: u32| i32::try_from(side - 1).unwrap_or(i32::MAX);
        let board = claim.board.map(|size| Bounds {
            min: Cell::new(0, 0),
            max: Cell::new(corner(size.width), corner(size.height)),
        });
        let stones = Bounds::around(claim.maker_stones.iter().copied());
        let fits = |board: &Bounds| board.max.x.max(board.max.y) <= 2 * REACH;
        let focus = board.filter(fits).or(stones).or(board).map_or(PLANE_MIDDLE, centre);
        let inward = Placement::shift_by(Cell::new(REACH - focus.x, REACH - focus.y));
        let seen =
            Bounds { min: Cell::new(0, 0), max: Cell::new(2 * REACH, 2 * REACH) }.placed(inward.inverse());
        let free = |cell: &Cell| {
            board.is_none_or(|board| board.contains(*cell)) && !claim.breaker_stones.contains(cell)
        };
        let open: Plane = seen.cells().filter(free).map(|cell| Spot::at(inward.apply(cell))).collect();
        let maker: Plane =
            claim.maker_stones.iter().filter_map(|&cell| Spot::try_at(inward.apply(cell))).collect();

        let near = |board: Bounds| Bounds {
            min: Cell::new(-WALL_DEPTH, -WALL_DEPTH),
            max: Cell::new(board.max.x.saturating_add(WALL_DEPTH), board.max.y.saturating_add(WALL_DEPTH)),
        };
        let in_wall =
            |&cell: &Cell| board.is_some_and(|board| near(board).contains(cell) && !board.contains(cell));
        let wall = seen.cells().filter(in_wall).map(|cell| Spot::at(inward.apply(cell))).collect();

        let span = shape.bounds().size();
        let roomy =
            claim.board.is_none_or(|size| size.width.min(size.height) + 1 >= 2 * span.width.max(span.height));
        let empty = claim.maker_stones.is_empty() && claim.breaker_stones.is_empty();
        Self {
            inward,
            wall,
            start: Position::new(maker & open, open, 0),
            middle: (roomy && empty).then(|| Spot::at(inward.apply(focus))),
        }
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
