//! The free polyominoes: shapes counted once, however they are turned or mirrored.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Cell, Shape, Symmetry};

impl Shape {
    /// Every free polyomino of at most `max_cells` cells, smallest first.
    pub(crate) fn all_up_to(max_cells: usize) -> Vec<Self> {
        let monomino = Self::new([Cell::new(0, 0)]).expect("one cell is a polyomino");
        // A polyomino stays connected without a leaf of a spanning tree, so growing finds them all.
        let grow =
            |smaller: &BTreeSet<Self>| Some(smaller.iter().flat_map(Self::with_one_more_cell).collect());
        std::iter::successors(Some(BTreeSet::from([monomino])), |shapes| {
            grow(shapes).filter(|_| shapes.first().is_some_and(|shape| shape.cells().len() < max_cells))
        })
        .flatten()
        .collect()
    }

    /// The same one of the eight orientations for all congruent shapes. It is never taller than wide.
    fn canonical(&self) -> Self {
        let rank = |shape: &Self| (Reverse(shape.bounds().max.x), shape.clone());
        self.orientations().min_by_key(rank).expect("there are eight")
    }

    pub(crate) fn orientations(&self) -> impl Iterator<Item = Self> {
        Symmetry::ALL.into_iter().map(|symmetry| self.turned(symmetry))
    }

    fn with_one_more_cell(&self) -> impl Iterator<Item = Self> {
        let neighbours = self.cells().iter().flat_map(|cell| cell.neighbours());
        // `new` refuses a neighbour that is already in the shape.
        neighbours
            .filter_map(|cell| Self::new([self.cells(), &[cell]].concat()).ok())
            .map(|shape| shape.canonical())
    }
}
