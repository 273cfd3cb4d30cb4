//! Between the library's types and those of the plain checker.

use snaky::{BreakerCertificate, Position, Question, Rejection, Shape, Size};

use crate::plain::{Cell, Cells};

pub fn plain_cells(shape: &Shape) -> Vec<Cell> {
    shape.cells().iter().map(|cell| (cell.x, cell.y)).collect()
}

pub fn position(shape: &Shape, board: Option<Cell>, maker: &Cells, breaker: &Cells) -> Position {
    let typed = |cells: &Cells| cells.iter().map(|&(x, y)| snaky::Cell::new(x, y)).collect::<Vec<_>>();
    let board = board.map(|(width, height)| Size { width: width as u32, height: height as u32 });
    Position::new(shape).with_board(board).unwrap().with_stones(&typed(maker), &typed(breaker)).unwrap()
}

/// The moves that a defence is verified to stop. `None` is for ever.
pub fn survives(defence: &BreakerCertificate, question: &Question) -> Result<Option<u32>, Rejection> {
    defence.verdict(question).map(|verdict| verdict.at_least().map(|least| least - 1))
}
