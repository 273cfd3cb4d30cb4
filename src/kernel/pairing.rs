//! Pairings: disjoint pairs of cells, one of which lies in every copy. Breaker answers each claim with
//! its partner, so Maker never owns a whole pair, and never a copy.

use super::cells::{Bounds, Cell, Placement, Size};
use super::verdict::Proved;
use super::{Player, Position, Question, Rejection, Verdict};

/// Pairs that repeat with a period and never overlap.
#[derive(Clone, Debug)]
pub(crate) struct PeriodicPairs {
    period: Size,
    /// For each cell of one period, the step to its partner.
    steps: Vec<Option<Cell>>,
}

/// The pair with this index has this cell, and so does a repeat of it or of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Overlap(pub usize, pub Cell);

impl PeriodicPairs {
    /// The caller bounds the cells and the period, which must not be zero.
    pub fn new(period: Size, pairs: &[[Cell; 2]]) -> Result<Self, Overlap> {
        let mut pairing = Self { period, steps: vec![None; (period.width * period.height) as usize] };
        for (index, &[first, second]) in pairs.iter().enumerate() {
            for (cell, partner) in [(first, second), (second, first)] {
                let slot = pairing.slot(cell);
                if pairing.steps[slot].replace(Cell::new(partner.x - cell.x, partner.y - cell.y)).is_some() {
                    return Err(Overlap(index, cell));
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

    /// A copy of the shape on the board that has no stone of Breaker's, and no pair that is free.
    pub fn escape(&self, position: &Position) -> Option<Vec<Cell>> {
        let is_open = |copy: &Vec<Cell>| {
            copy.iter().all(|&cell| position.is_on_board(cell) && !position.breaker_owns(cell))
        };
        let lacks_pair = |copy: &Vec<Cell>, whole: &dyn Fn(Cell) -> bool| {
            let half = |cell: Cell| whole(cell) && copy.contains(&cell);
            !copy.iter().any(|&cell| half(cell) && self.partner(cell).is_some_and(half))
        };
        // A copy's shift is a corner of its box, so it is on the board. The plane needs only a
        // strip that reaches past every stone.
        let strip = Size { width: 2 * Position::MAX_COORDINATE as u32, height: self.period.height };
        let (period, last) = (self.period, Bounds::of_board(position.board().unwrap_or(strip)).max);
        let shifted = |turned: &[Cell], shift| -> Vec<Cell> {
            turned.iter().map(|&cell| Placement::shift_by(shift).apply(cell)).collect()
        };
        let repeats = move |shift: Cell| {
            let rows =
                move |x| (shift.y..=last.y).step_by(period.height as usize).map(move |y| Cell::new(x, y));
            (shift.x..=last.x).step_by(period.width as usize).flat_map(rows)
        };
        let (game, orientations) = (position.game(), Vec::from_iter(position.game().orientations()));
        let in_period = Bounds::of_board(period)
            .cells()
            .flat_map(|shift| orientations.iter().map(move |turned| (turned, shift)));
        let without_pair = in_period
            .filter(|&(turned, shift)| lacks_pair(&shifted(turned, shift), &|_| true))
            .flat_map(|(turned, shift)| repeats(shift).map(move |shift| shifted(turned, shift)));
        // Any other copy has a pair, which only a stone of Maker's can spoil.
        let through_stones = position.maker_stones().iter().flat_map(|&stone| game.copies_through(stone));
        let mut copies = without_pair.chain(through_stones);
        let mut found =
            copies.find(|copy| is_open(copy) && lacks_pair(copy, &|cell| !position.maker_owns(cell)))?;
        found.sort_unstable();
        Some(found)
    }
}

impl Question {
    /// Whether Breaker wins by answering each claim with its partner.
    pub(crate) fn by_pairing(&self, pairs: &PeriodicPairs) -> Result<Verdict, Rejection> {
        let position = &self.position;
        let Some(copy) = pairs.escape(position) else {
            return self.conclude(position.clone(), Proved::Breaker { survives: None, reply: None });
        };
        // A first stone of Breaker's helps only if it is in this copy.
        let stops_all = |&reply: &Cell| {
            position.to_move() == Player::Breaker
                && position
                    .clone()
                    .with_stones(&[], &[reply])
                    .is_ok_and(|after| pairs.escape(&after).is_none())
        };
        match copy.iter().copied().find(stops_all) {
            Some(reply) => {
                self.conclude(position.clone(), Proved::Breaker { survives: None, reply: Some(reply) })
            }
            None => Err(Rejection::ShapeEscapes(copy)),
        }
    }
}
