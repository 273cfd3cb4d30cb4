//! A finite board, with its cells and its copies of the shape numbered.

use indexmap::IndexSet;

use super::Bits;
use crate::grid::{Bounds, Cell, Placement, Shape, Size, Symmetry};

/// The longest side of a defence's board.
pub(crate) const MAX_SIDE: u32 = 32;

pub(crate) type Cells = Bits;
pub(crate) type Copies = Bits;

#[derive(Debug)]
pub(crate) struct NumberedBoard {
    pub(super) shape: Shape,
    size: Size,
    /// Each is sorted.
    copies: IndexSet<Vec<Cell>, rustc_hash::FxBuildHasher>,
    pub(super) all_cells: Cells,
    pub(super) all_copies: Copies,
    /// For each cell, the copies that hold it.
    pub(super) through: Vec<Copies>,
    /// By the symmetry's number. One that does not keep the board has none.
    pub(super) turns: [Option<Turn>; 8],
}

/// Where a symmetry of the board sends each cell and each copy.
#[derive(Debug)]
pub(super) struct Turn {
    pub cells: Vec<usize>,
    pub copies: Vec<usize>,
}

impl NumberedBoard {
    /// The caller keeps each side from 1 to [`MAX_SIDE`].
    pub fn new(shape: &Shape, size: Size) -> Self {
        let copies: IndexSet<_, _> = copies_on(shape, size).collect();
        let (cell_count, copy_count) = ((size.width * size.height) as usize, copies.len());
        let mut board = Self {
            shape: shape.clone(),
            size,
            copies,
            all_cells: Cells::of(cell_count, 0..cell_count),
            all_copies: Copies::of(copy_count, 0..copy_count),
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
        board.turns = Symmetry::ALL.map(|symmetry| board.turn(board.placement(symmetry)));
        board
    }

    fn turn(&self, placement: Placement) -> Option<Turn> {
        let cells = self.cells().map(|cell| self.cell_number(placement.apply(cell)));
        let copies = self.copies.iter().map(|copy| self.copy_number(&placed(copy, placement)));
        Some(Turn { cells: cells.collect::<Option<_>>()?, copies: copies.collect::<Option<_>>()? })
    }

    /// A symmetry, and then the shift that puts the board back in its corner.
    pub fn placement(&self, symmetry: Symmetry) -> Placement {
        cornered(Bounds::of_board(self.size), symmetry)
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

    pub(super) fn cell_set(&self, numbers: impl IntoIterator<Item = usize>) -> Cells {
        Cells::of(self.through.len(), numbers)
    }

    pub(super) fn copy_set(&self, numbers: impl IntoIterator<Item = usize>) -> Copies {
        Copies::of(self.copies.len(), numbers)
    }
}

/// Every copy of the shape on a board of any size, some perhaps repeated.
pub(crate) fn copies_on(shape: &Shape, size: Size) -> impl Iterator<Item = Vec<Cell>> {
    Symmetry::ALL.into_iter().flat_map(move |symmetry| {
        let turned = placed(shape.cells(), cornered(shape.bounds(), symmetry));
        let extent = shape.bounds().placed(Placement::new(symmetry, Cell::new(0, 0))).size();
        let columns = (u64::from(size.width) + 1).saturating_sub(extent.width.into());
        let rows = (u64::from(size.height) + 1).saturating_sub(extent.height.into());
        (0..columns * rows).map(move |index| {
            let shift = Cell::new((index / rows) as i32, (index % rows) as i32);
            placed(&turned, Placement::new(Symmetry::default(), shift))
        })
    })
}

/// Every copy on the plane that holds a cell, some perhaps repeated.
pub(crate) fn copies_through(shape: &Shape, cell: Cell) -> impl Iterator<Item = Vec<Cell>> {
    Symmetry::ALL.into_iter().flat_map(move |symmetry| {
        shape.cells().iter().map(move |&own| {
            let own = symmetry.apply(own);
            placed(shape.cells(), Placement::new(symmetry, Cell::new(cell.x - own.x, cell.y - own.y)))
        })
    })
}

/// The images of some cells, sorted.
pub(super) fn placed(cells: &[Cell], placement: Placement) -> Vec<Cell> {
    let mut images: Vec<Cell> = cells.iter().map(|&cell| placement.apply(cell)).collect();
    images.sort_unstable();
    images
}

/// A symmetry, and then the shift that puts the corner of a box at the origin.
fn cornered(bounds: Bounds, symmetry: Symmetry) -> Placement {
    let corner = bounds.placed(Placement::new(symmetry, Cell::new(0, 0))).min;
    Placement::new(symmetry, Cell::new(-corner.x, -corner.y))
}
