//! A pairing, and the shape that it is meant to stop.

use crate::grid::{Cell, Shape, Size};
use crate::kernel::{Dominoes, Position, Question, Rejection, Verdict};

/// A well-formed periodic set of disjoint dominoes. [`verify`](Self::verify) says whether it stops
/// the shape.
///
/// ```
/// use snaky::{Cell, Strategy};
///
/// let bricks = b"pairing 2 2\n0,0 1,0\n1,1 2,1\n";
/// let Strategy::Breaker(pairing) = Strategy::read(bricks, &"O4".parse()?, None)? else { panic!() };
/// assert_eq!(pairing.verify(), Ok(()));
/// assert_eq!(pairing.partner(Cell::new(4, 3)), Some(Cell::new(3, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pairing {
    shape: Shape,
    period: Size,
    listed: Vec<[Cell; 2]>,
    dominoes: Dominoes,
}

impl Pairing {
    pub(crate) fn new(shape: &Shape, period: Size, listed: Vec<[Cell; 2]>, dominoes: Dominoes) -> Self {
        Self { shape: shape.clone(), period, listed, dominoes }
    }

    /// Whether Breaker wins by this pairing. The error is a copy of the shape that holds no domino.
    pub fn verify(&self) -> Result<(), Vec<Cell>> {
        self.dominoes.escape(&Position::new(&self.shape)).map_or(Ok(()), Err)
    }

    /// The kernel's answer to a question. The dominoes serve against the position's shape, whichever it is.
    pub fn verdict(&self, question: &Question) -> Result<Verdict, Rejection> {
        question.by_pairing(&self.dominoes)
    }

    /// The other cell of a cell's domino, which is Breaker's reply to it.
    pub fn partner(&self, cell: Cell) -> Option<Cell> {
        self.dominoes.partner(cell)
    }

    /// The dominoes of one period, as the file lists them.
    pub fn dominoes(&self) -> &[[Cell; 2]] {
        &self.listed
    }

    /// The shape that Breaker stops.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The size of the block that repeats.
    pub fn period(&self) -> Size {
        self.period
    }
}
