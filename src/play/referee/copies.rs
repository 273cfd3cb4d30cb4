//! Recognising a copy of the shape. It turns and mirrors by itself, so that a fault in the
//! symmetries that place cards cannot hide here too.

use super::Stones;
use crate::grid::{Bounds, Cell, Shape};

/// The ways that a shape can lie, each sorted and shifted to the corner of its box.
fn orientations(shape: &Shape) -> Vec<Vec<Cell>> {
    let mut cells = shape.cells().to_vec();
    let mut found = Vec::new();
    for _side in 0..2 {
        for _quarter_turn in 0..4 {
            cells.iter_mut().for_each(|cell| *cell = Cell::new(-cell.y, cell.x));
            let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
            let bottom = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
            let mut lying = seen_from(Cell::new(left, bottom), &cells);
            lying.sort_unstable();
            found.push(lying);
        }
        cells.iter_mut().for_each(|cell| cell.x = -cell.x);
    }
    found
}

fn seen_from(origin: Cell, cells: &[Cell]) -> Vec<Cell> {
    cells.iter().map(|cell| Cell::new(cell.x - origin.x, cell.y - origin.y)).collect()
}

/// One copy: a way that a shape can lie, and the lower-left corner of its box.
#[derive(Clone, Copy)]
pub(in crate::play) struct Shifted<'a> {
    corner: Cell,
    pub offsets: &'a [Cell],
}

impl Shifted<'_> {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.offsets.iter().map(move |offset| Cell::new(self.corner.x + offset.x, self.corner.y + offset.y))
    }

    /// The upper-right corner of its box.
    pub fn far_corner(self) -> Cell {
        Bounds::around(self.cells()).expect("a shape has cells").max
    }

    pub fn at(self, corner: Cell) -> Self {
        Self { corner, ..self }
    }

    /// Its shifts that lie in a box.
    pub fn within(self, Bounds { min, max }: Bounds) -> impl Iterator<Item = Self> {
        let far = self.at(Cell::default()).far_corner();
        Bounds { min, max: Cell::new(max.x - far.x, max.y - far.y) }
            .cells()
            .map(move |corner| self.at(corner))
    }

    /// Its shifts that hold a cell.
    pub fn through(self, cell: Cell) -> impl Iterator<Item = Self> {
        self.offsets.iter().map(move |offset| self.at(Cell::new(cell.x - offset.x, cell.y - offset.y)))
    }
}

/// The copies of all the game's shapes.
#[derive(Clone, Debug)]
pub(in crate::play) struct Copies {
    pub fewest_cells: usize,
    orientations: Vec<Vec<Cell>>,
    /// Every copy through a cell, as offsets from it, nearest first. They are sorted, so copies that start
    /// alike are adjacent.
    copies: Vec<Vec<Cell>>,
    /// The same as a trie, in depth-first order: one missing neighbour rules out many copies.
    probes: Vec<Probe>,
}

#[derive(Clone, Copy, Debug)]
struct Probe {
    offset: Cell,
    /// Where to go on if the cell is missing.
    otherwise: u32,
    /// The copy that is complete if the cell is there.
    completes: Option<u32>,
}

impl Copies {
    pub fn of(shapes: &[Shape]) -> Self {
        let mut orientations: Vec<Vec<Cell>> = shapes.iter().flat_map(orientations).collect();
        orientations.sort_unstable();
        orientations.dedup();
        let mut copies = Vec::new();
        for cells in &orientations {
            for &through in cells {
                let mut copy = seen_from(through, cells);
                copy.sort_unstable_by_key(|&offset| (offset.x.abs() + offset.y.abs(), offset));
                copies.push(copy);
            }
        }
        copies.sort_unstable();
        let mut probes = Vec::new();
        add_probes(&mut probes, &copies, 0, 0);
        Self {
            fewest_cells: copies.iter().map(Vec::len).fold(usize::MAX, usize::min),
            orientations,
            copies,
            probes,
        }
    }

    /// The distinct ways that a shape can lie, each with its corner at (0,0).
    pub fn orientations(&self) -> impl Iterator<Item = Shifted<'_>> {
        self.orientations.iter().map(|offsets| Shifted { corner: Cell::default(), offsets })
    }

    /// Every copy in a box.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = Shifted<'_>> {
        self.orientations().flat_map(move |lying| lying.within(bounds))
    }

    /// Whether the stones hold a copy through this cell.
    #[inline]
    pub fn any_through(&self, cell: Cell, stones: &Stones) -> bool {
        self.find(cell, stones).is_some()
    }

    /// The cells of one such copy, in (x, y) order.
    pub fn through(&self, cell: Cell, stones: &Stones) -> Option<Vec<Cell>> {
        let offsets = &self.copies[self.find(cell, stones)? as usize];
        let mut copy = seen_from(Cell::new(-cell.x, -cell.y), offsets);
        copy.sort_unstable();
        Some(copy)
    }

    #[inline]
    fn find(&self, cell: Cell, stones: &Stones) -> Option<u32> {
        let mut next = 0;
        loop {
            let probe = self.probes.get(next)?;
            if !stones.contains(Cell::new(cell.x + probe.offset.x, cell.y + probe.offset.y)) {
                next = probe.otherwise as usize;
            } else if probe.completes.is_some() {
                return probe.completes;
            } else {
                next += 1;
            }
        }
    }
}

/// Adds the trie of copies that agree before `depth`. The first of them has the index `first`.
fn add_probes(probes: &mut Vec<Probe>, copies: &[Vec<Cell>], mut first: usize, depth: usize) {
    for alike in copies.chunk_by(|one, other| one[depth] == other[depth]) {
        let (at, last) = (probes.len(), depth + 1 == alike[0].len());
        probes.push(Probe { offset: alike[0][depth], otherwise: 0, completes: last.then_some(first as u32) });
        if !last {
            add_probes(probes, alike, first, depth + 1);
        }
        probes[at].otherwise = probes.len() as u32;
        first += alike.len();
    }
}
