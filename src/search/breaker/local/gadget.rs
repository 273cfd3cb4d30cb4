//! Turns a pairing that just fails into a small game, a gadget, that Breaker wins beside the other pairs.
//!
//! The cells of pairs count as Maker's. While he wins the game that is left, the pair that his win
//! leans on and that is cheap to lose is given up, and its cells and copies join the game.

use smallvec::{SmallVec, smallvec};

use super::small::{Outcome, SmallGame};
use crate::search::breaker::game::{Board, Position};
use crate::search::breaker::tuning::*;
use crate::search::plumbing::sort_by_number;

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
    let mut total = 0;
    while let Some(copy) = split.waiting.pop() {
        total += split.solve(copy, effort.checked_sub(total)?)?;
    }
    Some(Gadget { pairs: split.kept(), effort: total })
}

/// Erdős and Selfridge's potential of a copy.
fn potential(lack: u32) -> f32 {
    f32::from_bits((127 - lack) << 23)
}

/// A position divided into pairs and games that share no cell.
struct Split<'a> {
    board: &'a Board,
    pairs: &'a [u32],
    /// For each cell, the place of its pair in `pairs`.
    owners: Vec<u16>,
    /// For each live copy, the number of kept pairs that it holds. It is at least 2 for any other.
    covers: Vec<u8>,
    /// The live copies that hold none: those of the game being solved, and those left for later games.
    copies: Vec<usize>,
    waiting: Vec<usize>,
}

impl<'a> Split<'a> {
    fn new(board: &'a Board, position: &Position, pairs: &'a [u32]) -> Self {
        let (mut owners, mut covers) = (vec![FREE; board.cell_count], vec![2; board.copy_count]);
        position.maker.iter().for_each(|cell| owners[cell] = MAKERS);
        position.live.iter().for_each(|copy| covers[copy] = 0);
        for (place, &pair) in pairs.iter().enumerate() {
            board.pairs[pair as usize].iter().for_each(|&cell| owners[usize::from(cell)] = place as u16);
            board.holders[pair as usize].iter().for_each(|&copy| covers[usize::from(copy)] += 1);
        }
        let mut waiting: Vec<usize> = position.live.iter().filter(|&copy| covers[copy] == 0).collect();
        // The hardest is taken first, to fail early.
        sort_by_number(&mut waiting, |&copy| -(position.lack(board, copy) as i32));
        Self { board, pairs, owners, covers, copies: Vec::new(), waiting }
    }

    /// Grows a game from one copy until Breaker wins it, and gives the effort of showing that.
    fn solve(&mut self, first: usize, effort: u32) -> Option<u32> {
        self.copies = vec![first];
        let mut allowed = GADGET_POTENTIAL;
        loop {
            self.absorb();
            let lacks: SmallVec<[u32; 64]> = self.copies.iter().map(|&copy| self.lack(copy, FREE)).collect();
            if lacks.iter().map(|&lack| potential(lack)).sum::<f32>() > allowed {
                return None;
            }
            allowed -= GADGET_PATIENCE;
            let win = match lacks.iter().take(64).position(|&lack| lack <= 1) {
                Some(set) => 1 << set,
                None => {
                    let mut game =
                        SmallGame::new(self.board, &self.copies, |cell| self.owners[cell] == FREE, effort)?;
                    let Outcome::Maker(win) = game.outcome()? else {
                        self.set_aside();
                        return Some(effort - game.budget);
                    };
                    win.sets
                }
            };
            self.give_up(self.weakest(&lacks, win)?);
        }
    }

    /// Moves into the game the waiting copies that share a free cell with it.
    fn absorb(&mut self) {
        let (board, owners) = (self.board, &self.owners);
        let touches = |waiting: usize, copies: &[usize]| {
            let cells = board.cells_of[waiting].iter().map(|&cell| usize::from(cell));
            let mut free = cells.filter(|&cell| owners[cell] == FREE);
            free.any(|cell| copies.iter().any(|&copy| board.through[cell].contains(copy)))
        };
        while let Some(place) = self.waiting.iter().position(|&waiting| touches(waiting, &self.copies)) {
            self.copies.push(self.waiting.remove(place));
        }
    }

    /// Keeps later games off the cells of this one.
    fn set_aside(&mut self) {
        for &cell in self.copies.iter().flat_map(|&copy| &self.board.cells_of[copy]) {
            let owner = &mut self.owners[usize::from(cell)];
            *owner = if *owner == FREE { MAKERS } else { *owner };
        }
    }

    /// The number of a copy's cells that would be free without the pair at `place`.
    fn lack(&self, copy: usize, place: u16) -> u32 {
        let owners = self.board.cells_of[copy].iter().map(|&cell| self.owners[usize::from(cell)]);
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
            for &cell in &self.board.cells_of[copy] {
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
        let is_kept = |&pair: &u32| self.owners[usize::from(self.board.pairs[pair as usize][0])] < MAKERS;
        self.pairs.iter().copied().filter(is_kept).collect()
    }
}
