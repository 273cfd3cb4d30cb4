//! Local search for a pairing. Each step pairs two cells of a copy that escapes, and copies that keep
//! escaping gain weight until it pays to break other pairs for them.

use rand::Rng;
use rand_xoshiro::SplitMix64;

use crate::grid::Cell;
use crate::grid::Shape;
use crate::search::breaker::game::{Bits, Board, Position};
use crate::search::breaker::tuning::*;
use crate::search::plumbing::random_below;

/// In [`CopyState::cover`], the count of pairs lies above the exclusive or of their slots.
const ONCE: u32 = 1 << 16;
/// The slot of no pair. It also covers the copies that are out of Maker's reach.
const NOBODY: usize = 0;
/// The loss of a cell that no pair may use.
const BARRED: i32 = 1 << 26;
const UNPAIRED: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct CopyState {
    /// The pairs that the copy holds: see [`ONCE`]. It escapes if there are none.
    cover: u32,
    /// What it costs to let the copy escape.
    weight: i32,
}

/// How near a walk came.
#[derive(Clone, Copy, Debug)]
pub struct Escapes {
    pub fewest: usize,
    pub mean: f32,
}

/// A pair's slot is one more than its lower cell.
pub struct Walk<'a> {
    board: &'a Board,
    pub random: SplitMix64,
    open: Bits,
    /// Maker's stones, and the cells conceded since the start.
    pub maker: Bits,
    moves: usize,
    copies: Vec<CopyState>,
    escaping: Vec<u16>,
    /// For each copy, the number of steps taken for its sake.
    blames: Vec<u32>,
    /// Where each copy that escapes is in `escaping`.
    places: Vec<u16>,
    /// The open copies that hold each pair, end to end, and where each pair's begin.
    holders: Vec<u16>,
    starts: Vec<u32>,
    /// For each pair, the weight of the escaping copies that hold it.
    gains: Vec<i32>,
    /// For each pair, the step before which it may not be made again.
    resting: Vec<u32>,
    /// For each slot, the weight of the copies that its pair alone stops. The last is [`BARRED`].
    losses: Vec<i32>,
    /// For each cell, the slot and the number of its pair.
    slots: Vec<u16>,
    held: Vec<u32>,
    step: u32,
    /// The work that the thread has done, which walks are most of.
    pub work: u64,
    /// The fewest copies that have escaped since the start, and from which pairs.
    pub best: (usize, Vec<u32>),
}

impl<'a> Walk<'a> {
    pub fn new(board: &'a Board, random: SplitMix64) -> Self {
        Self {
            board,
            random,
            open: board.copy_set([]),
            maker: board.cell_set([]),
            moves: 0,
            copies: vec![CopyState::default(); board.copy_count],
            escaping: Vec::new(),
            blames: vec![0; board.copy_count],
            places: vec![0; board.copy_count],
            holders: vec![0; board.holders.iter().map(Vec::len).sum::<usize>() + 1],
            starts: vec![0; board.pairs.len() + 1],
            gains: vec![0; board.pairs.len()],
            resting: vec![0; board.pairs.len()],
            losses: vec![0; board.cell_count + 2],
            slots: vec![0; board.cell_count],
            held: vec![UNPAIRED; board.cell_count],
            step: 0,
            work: 0,
            best: (0, Vec::new()),
        }
    }

    /// Starts on a position, from those of `pairs` that are of use in it.
    pub fn start(&mut self, position: &Position, pairs: &[u32]) {
        let board = self.board;
        (self.open, self.maker) = (position.open.clone(), position.maker.clone());
        (self.moves, self.step) = (position.moves as usize, 0);
        self.work += START_WORK * self.holders.len() as u64;
        self.copies.fill(CopyState::default());
        self.open.iter().for_each(|copy| self.copies[copy] = CopyState { cover: ONCE, weight: FIRST_WEIGHT });
        let mut end = 0;
        for (holders, next) in board.holders.iter().zip(&mut self.starts[1..]) {
            for &copy in holders {
                self.holders[end] = copy;
                end += usize::from(self.copies[usize::from(copy)].cover != 0);
            }
            *next = end as u32;
        }
        self.escaping.clear();
        self.blames.fill(0);
        self.gains.fill(0);
        self.resting.fill(0);
        self.losses.fill(0);
        self.losses[board.cell_count + 1] = BARRED;
        self.slots.fill(NOBODY as u16);
        self.held.fill(UNPAIRED);
        position.maker.iter().for_each(|cell| self.slots[cell] = board.cell_count as u16 + 1);
        for &pair in pairs {
            if board.pairs[pair as usize].iter().all(|&cell| !position.maker.contains(cell.into())) {
                self.make(pair);
            }
        }
        position.live.iter().for_each(|copy| self.uncover(copy, NOBODY));
        self.best = (self.escaping.len(), self.pairs());
    }

    /// The numbers of the pairs made.
    pub fn pairs(&self) -> Vec<u32> {
        let lower = |&(cell, _): &(usize, &u32)| usize::from(self.slots[cell]) == cell + 1;
        self.held.iter().enumerate().filter(lower).map(|(_, &pair)| pair).collect()
    }

    /// Walks until no copy escapes, for at most `steps`.
    pub fn run(&mut self, steps: u32) -> Escapes {
        let (mut fewest, mut total, mut taken) = (self.escaping.len(), 0, 0);
        while fewest > 0 && taken < steps {
            self.advance();
            fewest = fewest.min(self.escaping.len());
            if self.escaping.len() < self.best.0 {
                self.best = (self.escaping.len(), self.pairs());
            }
            total += self.escaping.len();
            taken += 1;
        }
        Escapes { fewest, mean: total as f32 / taken.max(1) as f32 }
    }

    /// Walks on to the next pairing from which at most `most` copies escape. Takes the steps from `budget`.
    pub fn near_miss(&mut self, most: usize, budget: &mut u32) -> Option<usize> {
        while !self.escaping.is_empty() {
            *budget = budget.checked_sub(1)?;
            self.advance();
            if self.escaping.len() <= most {
                break;
            }
        }
        Some(self.escaping.len())
    }

    /// The share of the steps so far that were taken for a copy's sake.
    pub fn blame(&self, copy: usize) -> f32 {
        self.blames[copy] as f32 / self.step.max(1) as f32
    }

    fn advance(&mut self) {
        let board = self.board;
        self.step += 1;
        self.work += STEP_WORK;
        if self.step.is_multiple_of(DECAY_STEPS) {
            self.decay();
        }
        let copy = usize::from(self.escaping[random_below(&mut self.random, self.escaping.len())]);
        self.blames[copy] += 1;
        let (cells, mut pairs) = (&*board.cells_of[copy], &*board.pairs_of[copy]);
        let mut losses = [0; 32];
        let mut best = i64::MIN;
        // The low bits of a key break ties at random, and give the pair back.
        let salt = self.random.next_u64() as u32;
        for (place, &cell) in cells.iter().enumerate() {
            let slot = usize::from(self.slots[usize::from(cell)]);
            let loss = if slot == NOBODY { 0 } else { self.losses[slot] };
            losses[place % 32] = loss;
            let (row, rest) = pairs.split_at(place);
            pairs = rest;
            for (&pair, other) in row.iter().zip(losses) {
                let resting = if self.resting[pair as usize] > self.step { BARRED } else { 0 };
                let reach =
                    (self.starts[pair as usize + 1] - self.starts[pair as usize]) as i32 * REACH_BONUS;
                let score = (self.gains[pair as usize] - loss - other) * 4 + reach - resting;
                best = best.max(i64::from(score) << 32 | i64::from(pair ^ salt));
            }
        }
        if best >> 32 > i64::from(-BARRED / 4) {
            let pair = best as u32 ^ salt;
            let broken = board.pairs[pair as usize].map(|cell| self.held[usize::from(cell)]);
            for old in broken.into_iter().filter(|&old| old != UNPAIRED) {
                self.unmake(old);
                self.resting[old as usize] = self.step + REST_STEPS;
            }
            self.make(pair);
        }
        for _ in 0..(self.escaping.len()).div_ceil(BLAME_EVERY) {
            let copy = usize::from(self.escaping[random_below(&mut self.random, self.escaping.len())]);
            self.copies[copy].weight += 1;
            self.add_gain(copy, 1);
        }
    }

    /// Halves the weights, so that old troubles are forgotten.
    fn decay(&mut self) {
        for copy in 0..self.copies.len() {
            let CopyState { cover, weight } = self.copies[copy];
            let change = -(weight - FIRST_WEIGHT).max(0) / 2;
            self.copies[copy].weight += change;
            if cover != 0 {
                self.charge(cover, change)
            } else if change != 0 {
                self.add_gain(copy, change)
            }
        }
    }

    #[inline]
    fn add_gain(&mut self, copy: usize, gain: i32) {
        self.board.pairs_of[copy].iter().for_each(|&pair| self.gains[pair as usize] += gain);
    }

    fn make(&mut self, pair: u32) {
        let cells = self.board.pairs[pair as usize].map(usize::from);
        let slot = cells[0] + 1;
        cells.iter().for_each(|&cell| (self.slots[cell], self.held[cell]) = (slot as u16, pair));
        for place in self.starts[pair as usize]..self.starts[pair as usize + 1] {
            self.cover(self.holders[place as usize].into(), slot);
        }
    }

    fn unmake(&mut self, pair: u32) {
        let cells = self.board.pairs[pair as usize].map(usize::from);
        cells.iter().for_each(|&cell| (self.slots[cell], self.held[cell]) = (NOBODY as u16, UNPAIRED));
        for place in self.starts[pair as usize]..self.starts[pair as usize + 1] {
            self.uncover(self.holders[place as usize].into(), cells[0] + 1);
        }
    }

    #[inline(always)]
    fn cover(&mut self, copy: usize, slot: usize) {
        let CopyState { cover, weight } = self.copies[copy];
        self.copies[copy].cover = (cover ^ slot as u32) + ONCE;
        if cover == 0 {
            self.losses[slot] += weight;
            self.add_gain(copy, -weight);
            let place = self.places[copy];
            self.places[usize::from(self.escaping[self.escaping.len() - 1])] = place;
            self.escaping.swap_remove(place.into());
        } else {
            self.charge(cover, -weight);
        }
    }

    #[inline(always)]
    fn uncover(&mut self, copy: usize, slot: usize) {
        let CopyState { cover, weight } = self.copies[copy];
        let cover = (cover ^ slot as u32) - ONCE;
        self.copies[copy].cover = cover;
        if cover == 0 {
            self.losses[slot] = self.losses[slot].wrapping_sub(weight);
            self.add_gain(copy, weight);
            self.places[copy] = self.escaping.len() as u16;
            self.escaping.push(copy as u16);
        } else {
            self.charge(cover, weight);
        }
    }

    /// Adds to the loss of the only pair in `cover`. Any other goes to [`NOBODY`], which saves a branch.
    #[inline(always)]
    fn charge(&mut self, cover: u32, weight: i32) {
        let slot = std::hint::select_unpredictable(cover < 2 * ONCE, (cover % ONCE) as usize, NOBODY);
        self.losses[slot] = self.losses[slot].wrapping_add(weight);
    }

    /// The open copies that one more cell of Maker's would bring within his reach.
    fn woken_by(&self, cell: usize) -> Vec<usize> {
        let board = self.board;
        if self.moves >= Shape::MAX_CELLS {
            return Vec::new();
        }
        let at_the_limit = |&copy: &usize| {
            board.masks[copy].shared(&self.maker) + self.moves + 1 == board.cells_of[copy].len()
        };
        self.open.and(&board.through[cell]).iter().filter(at_the_limit).collect()
    }

    /// What it would cost the pairing to let Maker have a cell, before any repair.
    pub fn price(&self, cell: usize) -> i32 {
        let slot = usize::from(self.slots[cell]);
        let woken = self.woken_by(cell).into_iter().map(|copy| self.copies[copy]);
        let escaping: i32 = woken.filter(|copy| copy.cover == ONCE).map(|copy| copy.weight).sum();
        escaping + if slot == NOBODY { 0 } else { self.losses[slot] }
    }

    /// Lets Maker have a cell.
    pub fn concede(&mut self, cell: usize) {
        if self.held[cell] != UNPAIRED {
            self.unmake(self.held[cell]);
        }
        self.woken_by(cell).into_iter().for_each(|copy| self.uncover(copy, NOBODY));
        self.maker.insert(cell);
        self.slots[cell] = self.board.cell_count as u16 + 1;
    }

    /// Takes a conceded cell back, and returns to earlier pairs.
    pub fn retract(&mut self, cell: usize, pairs: &[u32]) {
        self.maker.remove(cell);
        self.slots[cell] = NOBODY as u16;
        self.woken_by(cell).into_iter().for_each(|copy| self.cover(copy, NOBODY));
        self.pairs().into_iter().for_each(|pair| self.unmake(pair));
        pairs.iter().for_each(|&pair| self.make(pair));
    }

    /// Drops the pairs that stop no copy alone, and gives the rest.
    pub fn needed_pairs(&mut self) -> Vec<[Cell; 2]> {
        for pair in self.pairs() {
            if self.losses[usize::from(self.board.pairs[pair as usize][0]) + 1] == 0 {
                self.unmake(pair);
            }
        }
        self.pairs().into_iter().map(|pair| self.board.pair(pair)).collect()
    }
}
