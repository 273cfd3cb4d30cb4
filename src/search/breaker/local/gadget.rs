//! Turns a pairing that just fails into a small game, a gadget, that Breaker wins beside the other pairs.
//!
//! The cells of pairs count as Maker's. While he wins the game that is left, the pair that his win
//! leans on and that is cheap to lose is given up, and its cells and copies join the game.

use smallvec::{SmallVec, smallvec};

use super::small::Game;
use crate::search::breaker::game::{Board, Position};
use crate::search::breaker::tuning::*;

/// What a cell is, if not in the pair at some place in the list.
const FREE: u16 = u16::MAX;
const MAKERS: u16 = u16::MAX - 1;

pub struct Gadget {
    /// The pairs that are kept.
    pub pairs: Vec<u32>,
    /// The positions that it took to solve, which foretell the size of its proof.
    pub effort: u32,
}

/// A gadget among these pairs that takes at most `effort` to solve.
pub fn find(board: &Board, position: &Position, pairs: &[u32], effort: u32) -> Option<Gadget> {
    let mut split = Split::new(board, position, pairs);
    let mut allowed = GADGET_POTENTIAL;
    loop {
        let lacks: SmallVec<[u32; 64]> = split.copies.iter().map(|&copy| split.lack(copy, FREE)).collect();
        if lacks.iter().map(|&lack| potential(lack)).sum::<f32>() > allowed {
            return None;
        }
        allowed -= GADGET_PATIENCE;
        let win = match lacks.iter().take(64).position(|&lack| lack <= 1) {
            Some(set) => 1 << set,
            None => {
                let mut game = Game::new(board, &split.copies, |cell| split.owners[cell] == FREE, effort)?;
                match game.outcome()? {
                    Some(win) => win.sets,
                    None => return Some(Gadget { pairs: split.kept(), effort: effort - game.budget }),
                }
            }
        };
        split.give_up(split.weakest(&lacks, win)?);
    }
}

/// Erdős and Selfridge's potential of a copy.
fn potential(lack: u32) -> f32 {
    f32::from_bits((127 - lack) << 23)
}

/// A position divided into pairs and a game.
struct Split<'a> {
    board: &'a Board,
    pairs: &'a [u32],
    /// For each cell, the place of its pair in `pairs`.
    owners: Vec<u16>,
    /// For each live copy, the number of kept pairs that it holds. It is at least 2 for any other.
    covers: Vec<u8>,
    /// The live copies that hold none.
    copies: Vec<usize>,
}

impl<'a> Split<'a> {
    fn new(board: &'a Board, position: &Position, pairs: &'a [u32]) -> Self {
        let (mut owners, mut covers) = (vec![FREE; board.cells], vec![2; board.copies]);
        position.maker.iter().for_each(|cell| owners[cell] = MAKERS);
        position.live.iter().for_each(|copy| covers[copy] = 0);
        for (place, &pair) in pairs.iter().enumerate() {
            board.pairs[pair as usize].iter().for_each(|&cell| owners[usize::from(cell)] = place as u16);
            board.holders[pair as usize].iter().for_each(|&copy| covers[usize::from(copy)] += 1);
        }
        let copies = position.live.iter().filter(|&copy| covers[copy] == 0).collect();
        Self { board, pairs, owners, covers, copies }
    }

    /// The number of a copy's cells that would be free without the pair at `place`.
    fn lack(&self, copy: usize, place: u16) -> u32 {
        let owners = self.board.cells_of(copy).iter().map(|&cell| self.owners[usize::from(cell)]);
        owners.map(|owner| u32::from((owner == FREE) | (owner == place))).sum()
    }

    fn holders(&self, place: u16) -> impl Iterator<Item = usize> + use<'a> {
        self.board.holders[self.pairs[usize::from(place)] as usize].iter().map(|&copy| copy.into())
    }

    /// Among the pairs with a cell on the copies of Maker's `win`, the best to give up.
    fn weakest(&self, lacks: &[u32], win: u64) -> Option<u16> {
        let mut gains: SmallVec<[(f32, bool); 64]> = smallvec![(0.0, false); self.pairs.len()];
        for (set, (&copy, &lack)) in self.copies.iter().zip(lacks).enumerate().take(64) {
            let in_win = win >> set & 1 != 0;
            let gain = potential(lack + 1) * if in_win { GADGET_LEANING } else { 1.0 };
            for &cell in self.board.cells_of(copy) {
                if let Some(entry) = gains.get_mut(usize::from(self.owners[usize::from(cell)])) {
                    *entry = (entry.0 + gain, entry.1 | in_win);
                }
            }
        }
        let merit = |place: u16| {
            let alone = self.holders(place).filter(|&copy| self.covers[copy] == 1);
            let loss: f32 = alone.map(|copy| potential(self.lack(copy, place))).sum();
            (place, gains[usize::from(place)].0 / (loss + GADGET_BIAS))
        };
        let places = (0..self.pairs.len() as u16).filter(|&place| gains[usize::from(place)].1);
        places.map(merit).max_by(|first, second| first.1.total_cmp(&second.1)).map(|(place, _)| place)
    }

    fn give_up(&mut self, place: u16) {
        for copy in self.holders(place) {
            self.covers[copy] -= 1;
            if self.covers[copy] == 0 {
                self.copies.push(copy);
            }
        }
        let cells = self.board.pairs[self.pairs[usize::from(place)] as usize];
        cells.iter().for_each(|&cell| self.owners[usize::from(cell)] = FREE);
    }

    fn kept(&self) -> Vec<u32> {
        let is_kept = |&pair: &u32| self.owners[usize::from(self.board.pairs[pair as usize][0])] != FREE;
        self.pairs.iter().copied().filter(is_kept).collect()
    }
}
