//! One of Morris's files, in either spelling.

use std::ops::Range;

use bitvec::BitArr;
use indexmap::IndexSet;

use crate::format::defence::cited::Citation;
use crate::format::defence::limits::{self, Budget};
use crate::format::{Code, Error};
use crate::grid::{Cell, Shape, Size};
use crate::kernel::MAX_SIDE;

/// Cells are numbered by a byte.
pub(super) const MAX_CELLS: usize = 256;

/// A set of cells, by their numbers.
pub(super) type Mask = BitArr!(for MAX_CELLS, in u64);

pub(super) fn mask(cells: impl IntoIterator<Item = u8>) -> Mask {
    let mut mask = Mask::ZERO;
    cells.into_iter().for_each(|cell| mask.set(cell.into(), true));
    mask
}

/// A board and its stones. Cell i is in row i / width and column i % width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Setting {
    pub size: Size,
    pub maker: Mask,
    pub breaker: Mask,
}

pub(super) struct Tree {
    pub shape: Shape,
    pub setting: Setting,
    pub root: u32,
    pub nodes: TreeNodes,
    pub citations: IndexSet<Citation>,
    /// The size of its file.
    pub stored_bytes: usize,
}

#[derive(Default)]
pub(super) struct TreeNodes {
    nodes: Vec<Packed>,
    pairs: Vec<[u8; 2]>,
    moves: Vec<Move>,
}

enum Packed {
    Paving(Range<u32>),
    Moves(Range<u32>),
    Cite(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Paving(&'a [[u8; 2]]),
    Moves(&'a [Move]),
    /// An index into the citations.
    Cite(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub claim: u8,
    pub reply: Option<u8>,
    pub child: u32,
}

impl Setting {
    pub fn new(rows: u64, columns: u64, maker: &[u8], breaker: &[u8]) -> Result<Self, Error> {
        if rows.min(columns) == 0 {
            return Err(Error::malformed(Code::BadHeader, "the board has no cells"));
        } else if rows.max(columns) > MAX_SIDE.into() {
            return Err(limits::board_too_large());
        } else if rows * columns > MAX_CELLS as u64 {
            return Err(limits::past(Code::BoardTooLarge, format!("{MAX_CELLS} cells for this format")));
        }
        let size = Size { width: columns as u32, height: rows as u32 };
        if let Some(cell) = maker.iter().chain(breaker).find(|&&cell| u64::from(cell) >= rows * columns) {
            return Err(Error::malformed(
                Code::OffBoard,
                format!("the stone on cell {cell} is not on the {size} board"),
            ));
        }
        let [maker, breaker] = [maker, breaker].map(|stones| mask(stones.iter().copied()));
        match (maker & breaker).first_one() {
            Some(cell) => {
                Err(Error::malformed(Code::OccupiedCell, format!("both players start with cell {cell}")))
            }
            None => Ok(Self { size, maker, breaker }),
        }
    }

    pub fn cell(&self, number: usize) -> Cell {
        let (number, width) = (number as i32, self.size.width as i32);
        Cell::new(number % width, number / width)
    }

    pub fn number(&self, cell: Cell) -> u8 {
        (cell.y * self.size.width as i32 + cell.x) as u8
    }

    pub fn cells(&self, mask: Mask) -> Vec<Cell> {
        let mut cells: Vec<Cell> = mask.iter_ones().map(|number| self.cell(number)).collect();
        cells.sort_unstable();
        cells
    }
}

impl TreeNodes {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn push(&mut self, node: Node, budget: &Budget) -> Result<(), Error> {
        fn extend<T: Copy>(arena: &mut Vec<T>, items: &[T], budget: &Budget) -> Result<Range<u32>, Error> {
            // Counted twice, so that no offset overflows within the budget.
            budget.memory(2 * size_of_val(items))?;
            arena.extend(items);
            Ok((arena.len() - items.len()) as u32..arena.len() as u32)
        }
        budget.nodes(1)?;
        self.nodes.push(match node {
            Node::Paving(pairs) => Packed::Paving(extend(&mut self.pairs, pairs, budget)?),
            Node::Moves(moves) => Packed::Moves(extend(&mut self.moves, moves, budget)?),
            Node::Cite(index) => Packed::Cite(index),
        });
        Ok(())
    }

    pub fn get(&self, node: u32) -> Option<Node<'_>> {
        Some(match self.nodes.get(node as usize)? {
            Packed::Paving(pairs) => Node::Paving(&self.pairs[pairs.start as usize..pairs.end as usize]),
            Packed::Moves(moves) => Node::Moves(&self.moves[moves.start as usize..moves.end as usize]),
            Packed::Cite(index) => Node::Cite(*index),
        })
    }
}
