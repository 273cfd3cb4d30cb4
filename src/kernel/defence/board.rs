//! A finite board, with its cells and its copies numbered.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::Bits;
use crate::kernel::Game;
use crate::kernel::cells::{Bounds, Cell, Placement, Size, Symmetry};

/// The longest side of a defence's board.
pub(crate) const MAX_SIDE: u32 = 32;

pub(crate) type Cells = Bits;
pub(crate) type Copies = Bits;

#[derive(Debug)]
pub(crate) struct NumberedBoard {
    pub(super) game: Game,
    size: Size,
    /// Sorted, as is each one.
    copies: IndexSet<Vec<Cell>, rustc_hash::FxBuildHasher>,
    pub all_cells: Cells,
    pub all_copies: Copies,
    /// The same, by their numbers of cells.
    by_size: Vec<(usize, Copies)>,
    /// For each cell, the copies that hold it.
    pub through: Vec<Copies>,
    /// By the symmetry's number. One that does not keep the board has none.
    pub turns: [Option<Turn>; 8],
}

/// Where a symmetry of the board sends each cell and each copy.
#[derive(Debug)]
pub(crate) struct Turn {
    pub cells: Vec<usize>,
    pub copies: Vec<usize>,
}

impl NumberedBoard {
    /// The caller keeps each side from 1 to [`MAX_SIDE`].
    pub fn new(game: &Game, size: Size) -> Self {
        let mut copies: IndexSet<_, _> = game.copies_on(size).collect();
        copies.sort_unstable();
        let (cell_count, copy_count) = ((size.width * size.height) as usize, copies.len());
        let mut board = Self {
            game: game.clone(),
            size,
            copies,
            all_cells: Cells::of(cell_count, 0..cell_count),
            all_copies: Copies::of(copy_count, 0..copy_count),
            by_size: Vec::new(),
            through: Vec::new(),
            turns: Default::default(),
        };
        let mut through = vec![board.copy_set([]); cell_count];
        for (number, copy) in board.copies().enumerate() {
            for cell in copy.iter().filter_map(|&cell| board.cell_number(cell)) {
                through[cell].insert(number);
            }
        }
        board.through = through;
        let sizes = BTreeSet::from_iter(game.shapes().iter().map(|shape| shape.cells().len()));
        let of_size =
            |size| (size, board.copy_set((0..copy_count).filter(|&copy| board.copies[copy].len() == size)));
        board.by_size = sizes.into_iter().map(of_size).collect();
        board.turns = Symmetry::ALL.map(|symmetry| board.turn(board.placement(symmetry)));
        board
    }

    fn turn(&self, placement: Placement) -> Option<Turn> {
        let cells = self.cells().map(|cell| self.cell_number(placement.apply(cell)));
        let copies = self.copies.iter().map(|copy| self.copy_number(&placement.images(copy.iter().copied())));
        Some(Turn { cells: cells.collect::<Option<_>>()?, copies: copies.collect::<Option<_>>()? })
    }

    /// A symmetry, and then the shift that puts the board back in its corner.
    pub fn placement(&self, symmetry: Symmetry) -> Placement {
        Bounds::of_board(self.size).to_corner(symmetry)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell, in the order of their numbers.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..(self.size.width * self.size.height) as usize).map(|number| self.cell(number))
    }

    pub fn cell(&self, number: usize) -> Cell {
        Cell::new(number as i32 / self.size.height as i32, number as i32 % self.size.height as i32)
    }

    #[inline]
    pub fn cell_number(&self, Cell { x, y }: Cell) -> Option<usize> {
        let (width, height) = (self.size.width as i32, self.size.height as i32);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (x * height + y) as usize)
    }

    /// Every copy, in the order of their numbers.
    pub fn copies(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.copies.iter().map(Vec::as_slice)
    }

    /// The number of a copy whose cells are sorted.
    pub fn copy_number(&self, copy: &[Cell]) -> Option<usize> {
        self.copies.get_index_of(copy)
    }

    /// The copies that have at most so many cells outside a set.
    pub fn in_reach(&self, cells: &Cells, moves: u32) -> Copies {
        let mut near = self.copy_set([]);
        for (size, copies) in &self.by_size {
            let holding = self.holding_at_least(size.saturating_sub(moves as usize), cells);
            near.update_with_two(copies, &holding, |own, sized, holding| own | (sized & holding));
        }
        near
    }

    /// The copies that hold at least so many of the cells.
    pub fn holding_at_least(&self, least: usize, cells: &Cells) -> Copies {
        // For each count from 1 on, the copies that hold at least so many.
        let mut holding = vec![self.copy_set([]); least];
        for through in cells.iter().take_while(|_| least > 0).map(|cell| &self.through[cell]) {
            for count in (1..least).rev() {
                let (fewer, more) = holding.split_at_mut(count);
                more[0].update_with_two(&fewer[count - 1], through, |own, fewer, through| {
                    own | (fewer & through)
                });
            }
            holding[0].update(through, |own, through| own | through);
        }
        holding.pop().unwrap_or_else(|| self.all_copies.clone())
    }

    pub fn cell_set(&self, numbers: impl IntoIterator<Item = usize>) -> Cells {
        Cells::of(self.through.len(), numbers)
    }

    pub fn copy_set(&self, numbers: impl IntoIterator<Item = usize>) -> Copies {
        Copies::of(self.copies.len(), numbers)
    }
}
