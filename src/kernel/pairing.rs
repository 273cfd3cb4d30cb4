//! Pairings: disjoint dominoes, one of which lies in every copy of the shape. Breaker answers each
//! claim with its partner, so Maker never owns a whole domino, and never a copy.

use crate::grid::{Cell, Placement, Shape, Size, Symmetry};

/// Dominoes that repeat with a period and never overlap.
#[derive(Clone, Debug)]
pub(crate) struct Dominoes {
    period: Size,
    /// For each cell of one period, the step to its partner.
    steps: Vec<Option<Cell>>,
}

/// Why dominoes are no pairing. Each names the index of the domino at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PairingFault {
    NotAdjacent(usize),
    Overlap(usize, Cell),
}

impl Dominoes {
    /// The caller bounds the period, which must not be zero.
    pub fn new(period: Size, dominoes: &[[Cell; 2]]) -> Result<Self, PairingFault> {
        let mut pairing = Self { period, steps: vec![None; (period.width * period.height) as usize] };
        for (index, &[first, second]) in dominoes.iter().enumerate() {
            if !first.touches(second) {
                return Err(PairingFault::NotAdjacent(index));
            }
            for (cell, partner) in [(first, second), (second, first)] {
                let slot = pairing.slot(cell);
                if pairing.steps[slot].replace(Cell::new(partner.x - cell.x, partner.y - cell.y)).is_some() {
                    return Err(PairingFault::Overlap(index, cell));
                }
            }
        }
        Ok(pairing)
    }

    fn slot(&self, cell: Cell) -> usize {
        let (width, height) = (self.period.width as i32, self.period.height as i32);
        (cell.x.rem_euclid(width) * height + cell.y.rem_euclid(height)) as usize
    }

    pub fn partner(&self, cell: Cell) -> Option<Cell> {
        let step = self.steps[self.slot(cell)]?;
        Some(Cell::new(cell.x.checked_add(step.x)?, cell.y.checked_add(step.y)?))
    }

    /// A copy of the shape that holds no domino. If there is none, Breaker wins.
    pub fn escape(&self, shape: &Shape) -> Option<Vec<Cell>> {
        let (width, height) = (self.period.width as i32, self.period.height as i32);
        let shifts = (0..width).flat_map(|x| (0..height).map(move |y| Cell::new(x, y)));
        shifts
            .flat_map(|shift| Symmetry::ALL.map(|symmetry| Placement::new(symmetry, shift)))
            .map(|placement| shape.cells().iter().map(|&cell| placement.apply(cell)).collect::<Vec<_>>())
            .find(|copy| {
                !copy.iter().any(|&cell| self.partner(cell).is_some_and(|partner| copy.contains(&partner)))
            })
    }
}
