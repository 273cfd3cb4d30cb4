//! The strong game on a board of at most 64 cells, by trying every move.

use std::collections::HashMap;

use crate::files::shape_cells;
use crate::plain::strong::{Position, copies_through};
use crate::plain::{Cell, Set};

pub struct Solver {
    copies: Vec<u64>,
    board: u64,
    known: HashMap<(u64, u64, u32), bool>,
}

/// Whether Maker owns a copy first, within so many claims.
pub fn maker_wins(shape: &[Cell], position: &Position, breaker_starts: bool, claims: u32) -> bool {
    let (width, height) = position.board.unwrap();
    let bits = |cells: &mut dyn Iterator<Item = &Cell>| {
        cells.fold(0_u64, |bits, (x, y)| bits | 1 << (x * height + y))
    };
    let cells: Set = (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect();
    let copies =
        copies_through(shape, &cells).into_iter().filter(|copy| copy.iter().all(|cell| cells.contains(cell)));
    let copies = copies.map(|copy| bits(&mut copy.iter())).collect();
    let mut solver = Solver { copies, board: bits(&mut cells.iter()), known: HashMap::new() };
    let (maker, breaker) = (bits(&mut position.maker.iter()), bits(&mut position.breaker.iter()));
    let has_copy = |stones: u64| solver.copies.iter().any(|copy| copy & !stones == 0);
    match (has_copy(maker), has_copy(breaker)) {
        (_, true) => false,
        (true, _) => true,
        _ if breaker_starts => solver.after_any_reply(maker, breaker, claims),
        _ => solver.by_some_claim(maker, breaker, claims),
    }
}

fn each_cell(bits: u64) -> impl Iterator<Item = u64> {
    (0..64).map(|index| 1 << index).filter(move |cell| bits & cell != 0)
}

impl Solver {
    /// The cells that a player lacks of the open copies that lack at most so many.
    fn wanted(&self, own: u64, other: u64, most: u32) -> u64 {
        let lacking = self.copies.iter().filter(|&copy| copy & other == 0).map(|copy| copy & !own);
        lacking.filter(|cells| cells.count_ones() <= most).fold(0, |all, cells| all | cells)
    }

    fn by_some_claim(&mut self, maker: u64, breaker: u64, claims: u32) -> bool {
        if self.wanted(maker, breaker, claims) == 0 {
            return false;
        } else if self.wanted(maker, breaker, 1) != 0 {
            return true;
        } else if let Some(&wins) = self.known.get(&(maker, breaker, claims)) {
            return wins;
        }
        // Any claim but a block loses at once to a threat. The claims that make one come first.
        let threats = self.wanted(breaker, maker, 1);
        let allowed = if threats == 0 { self.board & !maker & !breaker } else { threats };
        let forcing = allowed & self.wanted(maker, breaker, 2);
        let wins = each_cell(forcing)
            .chain(each_cell(allowed & !forcing))
            .any(|cell| self.after_any_reply(maker | cell, breaker, claims - 1));
        self.known.insert((maker, breaker, claims), wins);
        wins
    }

    fn after_any_reply(&mut self, maker: u64, breaker: u64, claims: u32) -> bool {
        if self.wanted(maker, breaker, claims) == 0 || self.wanted(breaker, maker, 1) != 0 {
            return false;
        }
        let threats = self.wanted(maker, breaker, 1);
        let allowed = if threats == 0 { self.board & !maker & !breaker } else { threats };
        let near = allowed & self.wanted(maker, breaker, claims.min(3));
        each_cell(near)
            .chain(each_cell(allowed & !near))
            .all(|cell| self.by_some_claim(maker, breaker | cell, claims))
    }
}

#[test]
fn it_gives_the_published_values_of_small_shapes() {
    for (shape, side, moves) in [("I3", 4, 3), ("V3", 3, 3), ("L4", 4, 4), ("S4", 3, 5), ("T4", 5, 4)] {
        let wins = |side, claims| {
            let position = Position { board: Some((side, side)), ..Position::default() };
            maker_wins(&shape_cells(shape), &position, false, claims)
        };
        assert_eq!(
            [wins(side, moves), wins(side, moves - 1), wins(side - 1, 5)],
            [true, false, false],
            "{shape}"
        );
    }
}
