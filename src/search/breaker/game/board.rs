//! The kernel's numbered board, with the further tables that the search looks copies and pairs up in.

use std::ops::Deref;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Size, Symmetry};
use crate::kernel::{Bits, Game, Needs, NumberedBoard, Turn};

pub(crate) struct Board {
    numbered: NumberedBoard,
    pub cell_count: usize,
    pub copy_count: usize,
    /// The cells of the smallest copy.
    pub fewest_cells: usize,
    /// Those that keep the board. The identity comes first.
    pub symmetries: Vec<Symmetry>,
    /// For each copy, its cells as a set,
    pub masks: Vec<Bits>,
    /// and in increasing order,
    pub cells_of: Vec<Box<[u16]>>,
    /// and the numbers of its pairs: its second cell with the first, its third with those two, and so on.
    pub pairs_of: Vec<Box<[u32]>>,
    /// Every two cells that share a copy, the lower first.
    pub pairs: Vec<[u16; 2]>,
    /// For each of those pairs, the copies that hold it.
    pub holders: Vec<Vec<u16>>,
    /// For each cell, the numbers of its pairs.
    pub pairs_at: Vec<Vec<u32>>,
}

impl Deref for Board {
    type Target = NumberedBoard;

    fn deref(&self) -> &NumberedBoard {
        &self.numbered
    }
}

impl Board {
    pub fn new(game: &Game, size: Size) -> Self {
        let numbered = NumberedBoard::new(game, size);
        let (cell_count, copy_count) = (numbered.through.len(), numbered.copies().len());
        let keeps_board = |symmetry: &Symmetry| numbered.turns[symmetry.number()].is_some();
        let mut board = Self {
            cell_count,
            copy_count,
            fewest_cells: game.fewest_cells(),
            symmetries: Symmetry::ALL.into_iter().filter(keeps_board).collect(),
            masks: Vec::new(),
            cells_of: Vec::new(),
            pairs_of: Vec::new(),
            pairs: Vec::new(),
            holders: Vec::new(),
            pairs_at: vec![Vec::new(); cell_count],
            numbered,
        };
        board.masks = board.copies().map(|copy| board.set_of(copy)).collect();
        board.cells_of =
            board.masks.iter().map(|mask| mask.iter().map(|cell| cell as u16).collect()).collect();
        let mut numbers = FxHashMap::default();
        for (copy, cells) in board.cells_of.iter().enumerate() {
            let pairs =
                (1..cells.len()).flat_map(|last| (0..last).map(move |first| [cells[first], cells[last]]));
            let enter = |pair: [u16; 2]| {
                let number = *numbers.entry(pair).or_insert(board.pairs.len());
                if number == board.pairs.len() {
                    pair.iter().for_each(|&cell| board.pairs_at[usize::from(cell)].push(number as u32));
                    board.pairs.push(pair);
                    board.holders.push(Vec::new());
                }
                board.holders[number].push(copy as u16);
                number as u32
            };
            board.pairs_of.push(pairs.map(enter).collect());
        }
        board
    }

    /// The number of a cell of a line.
    pub fn number(&self, cell: Cell) -> usize {
        self.cell_number(cell).expect("the kernel has read the line, or the search has made it")
    }

    /// Those of the cells that are on the board.
    pub fn set_of(&self, cells: &[Cell]) -> Bits {
        self.cell_set(cells.iter().filter_map(|&cell| self.cell_number(cell)))
    }

    /// The copies that none of these stones blocks.
    pub fn open_copies(&self, breaker: &[Cell]) -> Bits {
        self.avoiding(&self.set_of(breaker))
    }

    /// The copies that hold none of the cells.
    pub fn avoiding(&self, cells: &Bits) -> Bits {
        let mut open = self.all_copies.clone();
        cells.iter().for_each(|cell| open -= &self.through[cell]);
        open
    }

    /// A set of cells, as a line has it.
    pub fn listed(&self, cells: &Bits) -> Vec<Cell> {
        cells.iter().map(|cell| self.cell(cell)).collect()
    }

    /// A numbered pair, as a line has it.
    pub fn pair(&self, number: u32) -> [Cell; 2] {
        self.pairs[number as usize].map(|cell| self.cell(cell.into()))
    }

    /// The copies that hold both cells.
    pub fn holding(&self, [first, second]: [Cell; 2]) -> Bits {
        self.through[self.number(first)].and(&self.through[self.number(second)])
    }

    /// The cells of these copies.
    pub fn span(&self, copies: &Bits) -> Bits {
        let mut span = self.cell_set([]);
        copies.iter().for_each(|copy| span |= &self.masks[copy]);
        span
    }

    pub fn turn(&self, symmetry: Symmetry) -> &Turn {
        self.turns[symmetry.number()].as_ref().expect("the symmetry keeps the board")
    }

    pub fn turn_cells(&self, symmetry: Symmetry, cells: &Bits) -> Bits {
        permute(symmetry, &self.turn(symmetry).cells, cells)
    }

    pub fn turn_needs(&self, symmetry: Symmetry, Needs { stones, reserved }: &Needs) -> Needs {
        Needs { stones: self.turn_cells(symmetry, stones), reserved: self.turn_cells(symmetry, reserved) }
    }

    pub fn turn_copies(&self, symmetry: Symmetry, copies: &Bits) -> Bits {
        permute(symmetry, &self.turn(symmetry).copies, copies)
    }
}

fn permute(symmetry: Symmetry, images: &[usize], set: &Bits) -> Bits {
    if symmetry == Symmetry::default() {
        return set.clone();
    }
    Bits::of(images.len(), set.iter().map(|member| images[member]))
}
