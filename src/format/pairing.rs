//! The `pairing` format: a period, and the dominoes of one period.

use super::Error;
use crate::grid::{Cell, Shape, Size};
use crate::kernel::Dominoes;

pub(super) const HEADER: &str = "pairing";

/// A well-formed periodic set of disjoint dominoes.
#[derive(Clone, Debug)]
pub struct Pairing {
    shape: Shape,
    period: Size,
    dominoes: Dominoes,
    list: Vec<[Cell; 2]>,
}

impl Pairing {
    /// Parses decoded text: `pairing W H`, and then `x,y x,y` on a line for each domino.
    pub(super) fn parse(text: &str, shape: &Shape) -> Result<Self, Error> {
        let fault = || Error::malformed("syntax", "malformed pairing");
        let numbers: Vec<i32> = text.split([' ', ',', '\n']).filter_map(|word| word.parse().ok()).collect();
        let [width @ 1..=64, height @ 1..=64, cells @ ..] = &numbers[..] else { return Err(fault()) };
        let period = Size { width: *width as u32, height: *height as u32 };
        let list: Vec<[Cell; 2]> =
            cells.chunks_exact(4).map(|n| [Cell::new(n[0], n[1]), Cell::new(n[2], n[3])]).collect();
        Ok(Self {
            shape: shape.clone(),
            period,
            dominoes: Dominoes::new(period, &list).map_err(|_| fault())?,
            list,
        })
    }

    /// Whether Breaker wins by this pairing. The error is a copy of the shape that holds no domino.
    pub fn verify(&self) -> Result<(), Vec<Cell>> {
        self.dominoes.escape(&self.shape).map_or(Ok(()), Err)
    }

    /// The other cell of a cell's domino, which is Breaker's reply to it.
    pub fn partner(&self, cell: Cell) -> Option<Cell> {
        self.dominoes.partner(cell)
    }

    /// The dominoes of one period, as the file lists them.
    pub fn dominoes(&self) -> &[[Cell; 2]] {
        &self.list
    }

    /// The same dominoes, to be verified for another shape.
    pub(crate) fn against(&self, shape: &Shape) -> Self {
        Self { shape: shape.clone(), ..self.clone() }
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
