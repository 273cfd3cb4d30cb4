//! Which game is played, and the one place that lists the copies by which it is won.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cells::{Bounds, Cell, Placement, Shape, ShapeError, Size, Symmetry};

/// What is played: the target, and whether both players build it.
///
/// The target is a set of shapes. A *copy* is one of them, turned, mirrored or shifted in any way, and
/// Maker wins on owning one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// Never empty.
    shapes: Arc<[Shape]>,
    rules: Rules,
}

/// What Breaker plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// Breaker only blocks
    #[default]
    Weak,
    /// Breaker also wins by owning a copy first
    Strong,
}

impl Game {
    /// The game in which a copy of any of the shapes wins. The bases are numbered through them in this order.
    pub fn new(shapes: &[Shape], rules: Rules) -> Result<Self, ShapeError> {
        if !(1..=Shape::MAX_IN_TARGET).contains(&shapes.len()) {
            return Err(ShapeError::Count(shapes.len()));
        }
        Ok(Self { shapes: shapes.into(), rules })
    }

    /// The game in which Maker builds one shape, and Breaker only blocks.
    pub fn weak(shape: &Shape) -> Self {
        Self { shapes: [shape.clone()].into(), rules: Rules::Weak }
    }

    /// Harary's game, which the player who first builds the shape wins.
    pub fn strong(shape: &Shape) -> Self {
        Self::weak(shape).with_rules(Rules::Strong)
    }

    /// The same target, under these rules.
    #[must_use]
    pub fn with_rules(&self, rules: Rules) -> Self {
        Self { rules, ..self.clone() }
    }

    /// Whether it is the weak game or the strong one.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The target.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// Whether Breaker too wins by owning a copy first.
    pub fn both_build(&self) -> bool {
        self.rules == Rules::Strong
    }

    /// Each base in the order of their numbers: its shape, and the cell that it lacks.
    pub(crate) fn bases(&self) -> impl Iterator<Item = (&Shape, Cell)> + Clone {
        self.shapes.iter().flat_map(|shape| shape.cells().iter().map(move |&cell| (shape, cell)))
    }

    pub(crate) fn base_count(&self) -> usize {
        self.shapes.iter().map(|shape| shape.cells().len()).sum()
    }

    /// The cells of the smallest copy.
    pub(crate) fn fewest_cells(&self) -> usize {
        self.shapes.iter().map(|shape| shape.cells().len()).fold(usize::MAX, usize::min)
    }

    /// The most columns or rows that a copy spans.
    pub(crate) fn longest_side(&self) -> u32 {
        let sizes = self.shapes.iter().map(|shape| shape.bounds().size());
        sizes.map(|size| size.width.max(size.height)).fold(0, u32::max)
    }

    /// Each shape under each symmetry, with its cells in the shape's order. Every copy is a shift of one.
    pub(crate) fn orientations(&self) -> impl Iterator<Item = Vec<Cell>> + Clone {
        self.shapes.iter().flat_map(|shape| {
            Symmetry::ALL.map(|symmetry| shape.cells().iter().map(|&cell| symmetry.apply(cell)).collect())
        })
    }

    /// The orientations without repeats, each sorted and in the corner.
    pub(crate) fn forms(&self) -> Vec<Vec<Cell>> {
        BTreeSet::from_iter(self.orientations().map(|turned| in_corner(turned).0)).into_iter().collect()
    }

    /// Every copy on a board, some perhaps repeated. Each is sorted.
    pub(crate) fn copies_on(&self, board: Size) -> impl Iterator<Item = Vec<Cell>> {
        self.orientations().flat_map(move |turned| {
            let (in_corner, span) = in_corner(turned);
            let columns = (u64::from(board.width) + 1).saturating_sub(span.width.into());
            let rows = (u64::from(board.height) + 1).saturating_sub(span.height.into());
            (0..columns * rows).map(move |index| {
                let shift = Cell::new((index / rows) as i32, (index % rows) as i32);
                Placement::shift_by(shift).images(in_corner.iter().copied())
            })
        })
    }

    /// Every copy on the plane that holds a cell, some perhaps repeated. Each is sorted.
    pub(crate) fn copies_through(&self, cell: Cell) -> impl Iterator<Item = Vec<Cell>> {
        self.orientations().flat_map(move |turned| {
            (0..turned.len()).map(move |index| {
                Placement::carrying(Symmetry::default(), turned[index], cell).images(turned.iter().copied())
            })
        })
    }

    /// Whether it is the same game, though its shapes may be turned or in another order.
    pub(crate) fn is_congruent(&self, other: &Self) -> bool {
        self == other || (self.rules == other.rules && self.forms() == other.forms())
    }
}

/// The cells, shifted so that their box starts at (0,0), and the size of that box.
fn in_corner(cells: Vec<Cell>) -> (Vec<Cell>, Size) {
    let bounds = Bounds::around(cells.iter().copied()).expect("a shape has cells");
    (bounds.to_corner(Symmetry::default()).images(cells), bounds.size())
}
