//! The numbers of cells and copies in `Statements.lean`, and its mirrors.

use std::collections::BTreeMap;

use super::table::MAX_MOVES;
use crate::grid::{Bounds, Cell, Placement, Size, Symmetry};
use crate::kernel::{Bits, Game, NumberedBoard, Safety};
use crate::report::lean::source::digits;
use crate::report::lean::{TURNS, turns};

/// The box of a defence as Lean sees it: on its side, if the claim's board is.
pub(super) struct Layout<'a> {
    board: &'a NumberedBoard,
    /// Between the file's cells and Lean's, in either direction.
    swap: Symmetry,
    size: Size,
    turn_count: usize,
    /// For each of Lean's bits, the kernel's number of that copy, unless it leaves the box.
    copies: Vec<Option<usize>>,
}

impl<'a> Layout<'a> {
    pub fn new(game: &Game, board: &'a NumberedBoard, swap: Symmetry) -> Self {
        let size = if swap.swaps() { board.size().turned() } else { board.size() };
        let (turns, to_file) = (turns(game), Placement::new(swap, Cell::default()));
        let mut layout = Self { board, swap, size, turn_count: turns.len(), copies: Vec::new() };
        let copy = |bit: usize| {
            let placement = to_file.after(Placement::shift_by(layout.cell(bit / turns.len())));
            board.copy_number(&placement.images(turns[bit % turns.len()].iter().copied()))
        };
        layout.copies = (0..turns.len() * layout.area()).map(copy).collect();
        layout
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn area(&self) -> usize {
        (self.size.width * self.size.height) as usize
    }

    fn cell(&self, bit: usize) -> Cell {
        Cell::new(bit as i32 % self.size.width as i32, bit as i32 / self.size.width as i32)
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y * self.size.width as i32 + cell.x) as usize
    }

    /// The bit of one of the file's cells.
    pub fn bit(&self, cell: Cell) -> usize {
        self.index(self.swap.apply(cell))
    }

    pub fn symmetry(&self, symmetry: Symmetry) -> usize {
        self.swap.after(symmetry).after(self.swap).number()
    }

    /// The digits of the copies, and then those of the zone.
    pub fn sets(&self, safety: &Safety) -> String {
        let is_live = |bit: usize| self.copies[bit].is_some_and(|copy| safety.copies().contains(copy));
        digits(self.copies.len(), is_live) + &self.cells(safety.zone())
    }

    /// The digits of a set of the kernel's cells.
    pub fn cells(&self, set: &Bits) -> String {
        let number = |bit| self.board.cell_number(self.swap.apply(self.cell(bit)));
        digits(self.area(), |bit| number(bit).is_some_and(|cell| set.contains(cell)))
    }

    /// The entry that says of a copy that Breaker owns it, and so stops every copy of Maker's for ever.
    pub fn built(&self, copy: usize) -> String {
        let bit = self.copies.iter().position(|&other| other == Some(copy)).expect("every copy has a bit");
        let stones =
            self.board.cell_set((0..self.area()).filter(|&cell| self.board.through[cell].contains(copy)));
        let (all, none) = (digits(self.copies.len(), |_| true), digits(self.area(), |_| false));
        format!("{}{bit:04x}2_{all}{none}_000000000000{MAX_MOVES:04x}", self.cells(&stones))
    }

    /// The definition of `mirrors`. One that no symmetry of the `used` bits needs keeps no copy.
    pub fn mirrors(&self, used: usize) -> String {
        let Size { width, height } = self.size;
        let mirror = |(bit, formula): (usize, String)| match used & bit {
            0 => format!("⟨id, {}, .done, .done⟩", self.moves((0..self.area()).map(|cell| (cell, cell)))),
            _ => self.mirror(Symmetry::ALL[bit], &formula),
        };
        let mirrors = [
            (2, format!("c / {width} * {width} + ({} - c % {width})", width - 1)),
            (4, format!("({} - c / {width}) * {width} + c % {width}", height - 1)),
            (1, format!("c % {width} * {width} + c / {width}")),
        ];
        format!("noncomputable def mirrors : Mirrors := ⟨\n  {}⟩\n\n", mirrors.map(mirror).join(",\n  "))
    }

    fn mirror(&self, symmetry: Symmetry, formula: &str) -> String {
        let placement = Bounds::of_board(self.size).to_corner(symmetry);
        let image = |cell| self.index(placement.apply(self.cell(cell)));
        let turned = |bit: usize| {
            bit - bit % 8
                + TURNS
                    .iter()
                    .position(|&turn| turn == symmetry.after(TURNS[bit % 8]))
                    .expect("there are eight")
        };
        let anchored = |bit: usize| self.turn_count * image(bit / self.turn_count) + bit % self.turn_count;
        let copies = || (0..self.copies.len()).filter(|&bit| self.copies[bit].is_some());
        format!(
            "⟨fun c => {formula},\n    {},\n    {},\n    {}⟩",
            self.moves((0..self.area()).map(|cell| (cell, image(cell)))),
            self.moves(copies().map(|bit| (bit, turned(bit)))),
            self.moves(copies().map(turned).map(|bit| (bit, anchored(bit)))),
        )
    }

    /// A term of type `Moves`, with one mask for all the bits that go equally far.
    fn moves(&self, from_and_to: impl Iterator<Item = (usize, usize)>) -> String {
        let layer = self.copies.len();
        let mut masks = BTreeMap::new();
        for (from, to) in from_and_to {
            masks.entry(layer + to - from).or_insert_with(|| vec![false; layer])[from] = true;
        }
        let term = |(shift, mask): (&usize, &Vec<bool>)| {
            format!(".move 0x{} {shift} <|\n      ", digits(layer, |bit| mask[bit]).trim_start_matches('0'))
        };
        masks.iter().map(term).collect::<String>() + ".done"
    }
}
