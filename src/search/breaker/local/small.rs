//! Solves a small game exactly, with each set of cells or of copies in one word.

use crate::search::breaker::game::{Bits, Board, ones};

/// At most 64 winning sets on at most 64 cells.
pub struct SmallGame {
    /// For each set, its cells.
    pub sets: [u64; 64],
    /// For each cell, its sets.
    through: [u64; 64],
    /// For each cell, its number on the board.
    cells: [u16; 64],
    all: u64,
    /// The number of positions that it may still try.
    pub budget: u32,
}

/// What a win for Maker relies on.
#[derive(Clone, Copy, Default)]
pub struct Win {
    pub sets: u64,
    cells: u64,
}

/// How a game ends, with Maker to move.
pub enum Outcome {
    Maker(Win),
    Breaker,
}

/// Erdős and Selfridge's potential of a set that lacks nothing.
const COMPLETE: u16 = 1 << LONGEST;
/// Longer sets count as this long.
const LONGEST: u32 = 9;

/// The cell with the greatest potential.
#[inline]
fn best(cells: u64, potentials: &[u16; 64]) -> Option<usize> {
    ones(cells).map(|cell| usize::from(potentials[cell]) * 64 + cell).max().map(|key| key % 64)
}

impl SmallGame {
    /// The game on the free cells of these copies, unless it is too large.
    pub fn new(
        board: &Board,
        copies: &[usize],
        is_free: impl Fn(usize) -> bool,
        budget: u32,
    ) -> Option<Self> {
        let mut game = Self { sets: [0; 64], through: [0; 64], cells: [0; 64], all: 0, budget };
        let (mut bits, mut cells) = (vec![u8::MAX; board.cell_count], 0);
        for (set, &copy) in copies.iter().enumerate() {
            let of_copy = board.cells_of[copy].iter().map(|&cell| usize::from(cell));
            for cell in of_copy.filter(|&cell| is_free(cell)) {
                if bits[cell] == u8::MAX {
                    (bits[cell], cells) = (cells, cells + 1);
                }
                let through = game.through.get_mut(usize::from(bits[cell]))?;
                *game.sets.get_mut(set)? |= 1 << bits[cell];
                *through |= 1 << set;
                game.cells[usize::from(bits[cell])] = cell as u16;
            }
            game.all = game.all << 1 | 1;
        }
        (1..=64).contains(&copies.len()).then_some(game)
    }

    /// The cells that a win relies on, by their numbers on the board.
    pub fn envelope(&self, board: &Board, win: Win) -> Bits {
        board.cell_set(ones(win.cells).map(|bit| self.cells[bit].into()))
    }

    /// `None` if the budget is spent first.
    pub fn outcome(&mut self) -> Option<Outcome> {
        self.solve(self.all, u64::MAX)
    }

    fn solve(&mut self, mut live: u64, free: u64) -> Option<Outcome> {
        let (mut doubles, mut span) = (0, 0);
        for set in ones(live) {
            let cells = self.sets[set] & free;
            let rest = cells & cells.wrapping_sub(1);
            if rest == 0 {
                return Some(Outcome::Maker(Win { sets: 1 << set, cells }));
            }
            doubles |= u64::from(rest & (rest - 1) == 0) << set;
            span |= cells;
        }
        self.budget = self.budget.checked_sub(1)?;
        let claims = self.simplify(&mut live, span);
        let mut potentials = [0; 64];
        let mut total = 0;
        for set in ones(live) {
            let potential = COMPLETE >> (self.sets[set] & free).count_ones().min(LONGEST);
            total += potential;
            ones(self.sets[set] & claims).for_each(|cell| potentials[cell] += potential);
        }
        let mut untried = claims;
        while let Some(claim) =
            best(untried, &potentials).filter(|&claim| total + potentials[claim] >= COMPLETE)
        {
            untried &= !(1 << claim);
            let free = free & !(1 << claim);
            let (mut replies, mut win) = (span & free, Win { sets: 0, cells: 1 << claim });
            for set in ones(doubles & live & self.through[claim]).take(2) {
                replies &= self.sets[set];
                win = Win { sets: win.sets | 1 << set, cells: win.cells | self.sets[set] & free };
            }
            let mut urgency = potentials;
            for set in ones(live & self.through[claim]).filter(|_| replies & replies.wrapping_sub(1) != 0) {
                let cells = self.sets[set] & free;
                ones(cells)
                    .for_each(|cell| urgency[cell] += COMPLETE >> (cells.count_ones() + 1).min(LONGEST));
            }
            while let Some(reply) = best(replies, &urgency) {
                let Outcome::Maker(next) = self.solve(live & !self.through[reply], free)? else { break };
                replies &= next.cells;
                win = Win { sets: win.sets | next.sets, cells: win.cells | next.cells };
            }
            if replies == 0 {
                return Some(Outcome::Maker(win));
            }
        }
        Some(Outcome::Breaker)
    }

    /// Pairs off cells that lie in the same sets, and gives those of the rest that no other cell dominates.
    fn simplify(&self, live: &mut u64, mut cells: u64) -> u64 {
        'again: loop {
            let mut claims = 0;
            for cell in ones(cells) {
                let own = self.through[cell] & *live;
                if own == 0 {
                    cells &= !(1 << cell);
                    continue;
                }
                let betters = ones(own).fold(cells & !(1 << cell), |betters, set| betters & self.sets[set]);
                if ones(betters).any(|other| self.through[other] & *live == own) {
                    *live &= !own;
                    continue 'again;
                }
                claims |= u64::from(betters == 0) << cell;
            }
            return claims;
        }
    }
}
