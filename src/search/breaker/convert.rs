//! Between the search's numbered lines and those of the `defence` format.

use super::game::Board;
use super::proof::{Answer, Bound, Line};
use crate::certificate::Nodes;
use crate::grid::{Cell, Symmetry};
use crate::kernel;

pub(super) fn cell(board: &Board, number: u16) -> Cell {
    Cell::new(i32::from(number) / board.height as i32, i32::from(number) % board.height as i32)
}

/// A cell's number, if it is on the board.
pub(super) fn number(board: &Board, cell: Cell) -> Option<u16> {
    let (width, height) = ((board.cells / board.height) as i32, board.height as i32);
    ((0..width).contains(&cell.x) && (0..height).contains(&cell.y)).then(|| (cell.x * height + cell.y) as u16)
}

pub(super) fn nodes(board: &Board, lines: &[Line]) -> Nodes {
    let cell = |number| cell(board, number);
    let answer = |answer: &Answer| kernel::Answer {
        reply: answer.reply.map(cell),
        child: answer.child,
        symmetry: Symmetry::ALL[usize::from(board.turns[usize::from(answer.turn)].number)],
    };
    let bound = |bound: &Bound| kernel::Bound {
        moves: bound.moves as u16,
        cells: bound.maker.iter().copied().map(cell).collect(),
    };
    let mut nodes = Nodes::default();
    for line in lines {
        nodes.push(&kernel::Line {
            bound: line.bound.as_deref().map(bound),
            pairs: line.pairs.iter().map(|pair| pair.map(cell)).collect(),
            answers: line.answers.iter().map(answer).collect(),
        });
    }
    nodes
}

/// The lines before the first that does not fit the board.
pub(super) fn lines(board: &Board, nodes: &Nodes) -> Vec<Line> {
    (0..nodes.len() as u32).map_while(|node| line(board, node, &nodes.line(node))).collect()
}

fn line(board: &Board, node: u32, line: &kernel::Line) -> Option<Line> {
    let number = |&cell: &Cell| number(board, cell);
    let answer = |answer: &kernel::Answer| {
        let turn =
            board.turns.iter().position(|turn| usize::from(turn.number) == answer.symmetry.number())?;
        let reply = match &answer.reply {
            Some(reply) => Some(number(reply)?),
            None => None,
        };
        (answer.child < node).then_some(Answer { child: answer.child, reply, turn: turn as u8 })
    };
    let bound = match &line.bound {
        Some(bound) => Some(Box::new(Bound {
            moves: bound.moves.into(),
            maker: bound.cells.iter().map(number).collect::<Option<_>>()?,
        })),
        None => None,
    };
    Some(Line {
        answers: line.answers.iter().map(answer).collect::<Option<_>>()?,
        pairs: line
            .pairs
            .iter()
            .map(|[first, second]| Some([number(first)?, number(second)?]))
            .collect::<Option<_>>()?,
        bound,
    })
}
