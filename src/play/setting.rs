//! Where a game starts, and the order in which spare cells are taken.

use super::board::Board;
use super::referee::Referee;
use crate::grid::{Bounds, Cell};
use crate::kernel::Position;

/// All that is fixed before the first move, whichever player the strategy is for.
#[derive(Debug)]
pub(crate) struct Setting {
    pub position: Position,
    pub board: Board,
    /// The box of the board.
    pub bounds: Bounds,
    /// The box in which the strategy lies.
    pub home: Bounds,
    /// Of the card that Maker's policy starts at. Other strategies have none.
    envelope: Vec<Cell>,
    pub(super) referee: Referee,
}

impl Setting {
    pub fn new(position: Position, board: Board, bounds: Bounds, home: Bounds, envelope: &[Cell]) -> Self {
        let listed = position.board_cells().or((board == Board::Envelope).then_some(envelope));
        let holes = listed
            .into_iter()
            .flat_map(|cells| bounds.cells().filter(|cell| cells.binary_search(cell).is_err()));
        let referee = Referee::new(position.game(), bounds, holes, home.min)
            .with_stones(position.maker_stones(), position.breaker_stones());
        Self { position, board, bounds, home, envelope: envelope.to_vec(), referee }
    }

    /// The order in which "the first free cell" is looked for. On the plane it is by max(|x|, |y|), and
    /// then by (x, y). Elsewhere it is the envelope, and then the whole board, each by (x, y).
    pub fn nth_cell(&self, index: usize) -> Option<Cell> {
        match self.board {
            Board::Plane => Some(nth_in_rings(index)),
            Board::Envelope | Board::Cells => {
                let on_board = || self.position.board_cells()?.get(index - self.envelope.len());
                self.envelope.get(index).or_else(on_board).copied()
            }
            Board::Rectangle(_) => self.envelope.get(index).copied().or_else(|| {
                let (index, rows) = (index - self.envelope.len(), self.bounds.size().height as usize);
                let Cell { x, y } = self.bounds.min;
                Some(Cell::new(x + (index / rows) as i32, y + (index % rows) as i32))
                    .filter(|&cell| self.bounds.contains(cell))
            }),
        }
    }

    /// The first cell from `*index` on that is free, leaving `*index` at it.
    pub fn first_free(&self, index: &mut usize, is_free: impl Fn(Cell) -> bool) -> Option<Cell> {
        loop {
            let cell = self.nth_cell(*index)?;
            if is_free(cell) {
                return Some(cell);
            }
            *index += 1;
        }
    }
}

fn nth_in_rings(index: usize) -> Cell {
    let radius = index.isqrt().div_ceil(2) as i32;
    let (side, inside) = (2 * radius + 1, (2 * radius - 1).max(0));
    // A ring is its left column, then a bottom and a top cell for each inner column, then its right column.
    let along = (index - (inside as usize).pow(2)) as i32;
    if along < side {
        Cell::new(-radius, along - radius)
    } else if along < side + 2 * inside {
        Cell::new(1 - radius + (along - side) / 2, if (along - side) % 2 == 0 { -radius } else { radius })
    } else {
        Cell::new(radius, along - side - 2 * inside - radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plane_is_ordered_by_ring_and_then_by_cell() {
        let mut cells: Vec<Cell> = Bounds { min: Cell::new(-9, -9), max: Cell::new(9, 9) }.cells().collect();
        cells.sort_by_key(|&cell| (cell.x.abs().max(cell.y.abs()), cell));
        assert_eq!((0..cells.len()).map(nth_in_rings).collect::<Vec<_>>(), cells);
    }
}
