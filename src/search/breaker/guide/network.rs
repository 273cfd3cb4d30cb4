//! The guide: a small graph network that predicts the logarithm of the size of a position's proof.
//!
//! It passes messages between live copies and free cells, so it knows nothing of any one shape or board.

use crate::search::breaker::game::{Board, Position};
use crate::search::breaker::local::{Escapes, Walk, threats::Sharpness};
use crate::search::breaker::tuning::RACING_SHARPNESS;
use crate::search::guide::vector::{add, add_scaled, greater, maximum};

pub const WIDTH: usize = 16;
pub const ROUNDS: usize = 4;
/// Copies that lack more cells than this look alike.
const LACKS: usize = 8;
/// The numbers that describe a copy: how much it escaped in the walk, and how much it overlaps others in all and at most.
const TRAITS: usize = 3;
/// Scales that keep sums near 1.
pub const GATHER: f32 = 0.1;
pub const SPREAD: f32 = 0.25;
pub const POOL: f32 = 0.02;

pub type Vector = [f32; WIDTH];
pub const ZERO: Vector = [0.0; WIDTH];

/// Where each part of the weights begins, in vectors. A matrix takes `WIDTH` of them.
pub mod layout {
    use super::{LACKS, ROUNDS, WIDTH};

    /// Within a round: a vector for each lack, one for each trait, one for the cells' bias, and two matrices.
    pub const TRAIT: usize = LACKS;
    pub const BIAS: usize = TRAIT + super::TRAITS;
    pub const TO_CELLS: usize = BIAS + 1;
    pub const TO_COPIES: usize = TO_CELLS + WIDTH;
    pub const ROUND: usize = TO_COPIES + WIDTH;
    /// After the rounds: a matrix from the summary to the cells' first state, three to the hidden layer
    /// (from the cells' sum, their maximum and the summary), and the output's weights on that layer and on the summary.
    pub const FIRST: usize = ROUNDS * ROUND;
    pub const HIDDEN: usize = FIRST + WIDTH;
    pub const OUTPUT: usize = HIDDEN + 3 * WIDTH;
    pub const END: usize = OUTPUT + 2;
}

/// A position as the network sees it.
#[derive(Clone)]
pub struct Graph {
    /// For each live copy, the number of cells that it lacks, and its traits.
    copies: Vec<(u8, [f32; TRAITS])>,
    /// Those cells, end to end, numbered from 0.
    members: Vec<u16>,
    cells: usize,
    /// The counts of copies by their lack, how near the walk came, the moves left, and what searches for
    /// threats and gadgets have shown.
    pub summary: Vector,
}

impl Graph {
    pub fn new(
        board: &Board,
        position: &Position,
        walk: &Walk,
        escapes: Escapes,
        threats: Sharpness,
    ) -> Self {
        let (mut numbers, mut cells) = (vec![u16::MAX; board.cell_count], 0);
        let mut members = Vec::with_capacity(position.live.len() * board.fewest_cells);
        let mut summary = ZERO;
        let mut overlaps = vec![0.0; board.pairs.len()];
        for copy in position.live.iter() {
            let weight = 1.0 / (1u64 << position.lack(board, copy)) as f32;
            board.pairs_of[copy].iter().for_each(|&pair| overlaps[pair as usize] += weight);
        }
        for cell in position.maker.iter() {
            board.pairs_at[cell].iter().for_each(|&pair| overlaps[pair as usize] = 0.0);
        }
        let describe = |copy: usize| {
            let start = members.len();
            for &cell in board.cells_of[copy].iter().filter(|&&cell| !position.maker.contains(cell.into())) {
                let number = &mut numbers[usize::from(cell)];
                if *number == u16::MAX {
                    (*number, cells) = (cells, cells + 1);
                }
                members.push(*number);
            }
            let lack = members.len() - start;
            summary[lack.clamp(2, 6) - 2] += 1.0;
            let shared = board.pairs_of[copy].iter().map(|&pair| overlaps[pair as usize]);
            let (sum, most) =
                shared.fold((0.0, 0.0), |(sum, most), overlap| (sum + overlap, greater(most, overlap)));
            (lack as u8, [(walk.blame(copy) * escapes.mean * 8.0).sqrt(), sum * 0.5, most * 2.0])
        };
        let copies = position.live.iter().map(describe).collect();
        summary[..5].iter_mut().for_each(|count| *count = libm::log1pf(*count) / 4.0);
        let (mean, fewest) = (escapes.mean, escapes.fewest as f32);
        let haste = 4.0 / (position.moves as f32 + 1.0);
        let [log_mean, log_fewest] = [mean, fewest].map(|count| libm::log1pf(count) / 2.0);
        let rest = [1.0, mean / 10.0, fewest / 10.0, log_mean, log_fewest, haste, haste * haste];
        summary[5..12].copy_from_slice(&rest);
        summary[12] = libm::log1pf(cells.into()) / 4.0;
        match threats {
            Sharpness::Unknown(tried) => summary[13] = libm::log1pf(tried as f32) / 3.0,
            Sharpness::Racing => summary[13] = RACING_SHARPNESS,
            Sharpness::Solved(tried) => summary[15] = libm::log1pf(tried as f32) / 3.0 + 0.5,
        }
        Self { copies, members, cells: cells.into(), summary }
    }

    /// The same position, once it is known to have no gadget.
    pub fn probed(mut self) -> Self {
        self.summary[14] = 1.0;
        self
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.copies[..]) + 2 * self.members.capacity()
    }

    /// Each copy's row of weights within a round, its traits, and its cells.
    pub fn copies(&self) -> impl Iterator<Item = (usize, [f32; TRAITS], &[u16])> {
        let mut rest = &self.members[..];
        self.copies.iter().map(move |&(lack, traits)| {
            let members;
            (members, rest) = rest.split_at(lack.into());
            (usize::from(lack).min(LACKS - 1), traits, members)
        })
    }
}

/// What one round computed.
#[derive(Default)]
pub struct Round {
    pub copies: Vec<Vector>,
    /// For each cell, the sum of its copies.
    pub gathered: Vec<Vector>,
    pub cells: Vec<Vector>,
}

/// The values of one evaluation, kept for learning and to save allocations.
#[derive(Default)]
pub struct Activations {
    pub rounds: [Round; ROUNDS],
    /// The cells' sum and maximum, and the summary.
    pub pooled: [Vector; 3],
    pub hidden: Vector,
    messages: Vec<Vector>,
}

impl Activations {
    pub fn evaluate(&mut self, weights: &[Vector], graph: &Graph) -> f32 {
        use layout::*;
        let first = times(&weights[FIRST..], &graph.summary);
        for index in 0..ROUNDS {
            let own = &weights[index * ROUND..][..ROUND];
            let (earlier, later) = self.rounds.split_at_mut(index);
            let (last, round) = (earlier.last(), &mut later[0]);
            self.messages.clear();
            self.messages
                .extend(last.iter().flat_map(|last| &last.cells).map(|cell| times(&own[TO_COPIES..], cell)));
            round.copies.clear();
            round.gathered.clear();
            round.gathered.resize(graph.cells, ZERO);
            for (copy, (lack, traits, members)) in graph.copies().enumerate() {
                let mut state = own[lack];
                own[TRAIT..].iter().zip(traits).for_each(|(row, value)| add_scaled(&mut state, row, value));
                if let Some(last) = last {
                    let mut sum = ZERO;
                    members.iter().for_each(|&cell| add(&mut sum, &self.messages[usize::from(cell)]));
                    add_scaled(&mut state, &sum, SPREAD);
                    add(&mut state, &last.copies[copy]);
                }
                let state = maximum(&state, &ZERO);
                members.iter().for_each(|&cell| add(&mut round.gathered[usize::from(cell)], &state));
                round.copies.push(state);
            }
            round.cells.clear();
            for (cell, gathered) in round.gathered.iter().enumerate() {
                let mut state = own[BIAS];
                add_scaled(&mut state, &times(&own[TO_CELLS..], gathered), GATHER);
                add(&mut state, last.map_or(&first, |last| &last.cells[cell]));
                round.cells.push(maximum(&state, &ZERO));
            }
        }
        self.pooled = [ZERO, ZERO, graph.summary];
        for cell in &self.rounds[ROUNDS - 1].cells {
            add_scaled(&mut self.pooled[0], cell, POOL);
            self.pooled[1] = maximum(&self.pooled[1], cell);
        }
        let mut hidden = ZERO;
        for (part, pooled) in self.pooled.iter().enumerate() {
            add(&mut hidden, &times(&weights[HIDDEN + part * WIDTH..], pooled));
        }
        self.hidden = maximum(&hidden, &ZERO);
        dot(&weights[OUTPUT], &self.hidden) + dot(&weights[OUTPUT + 1], &graph.summary)
    }
}

/// The rows of `matrix`, weighted by `vector` and summed.
#[inline(always)]
pub fn times(matrix: &[Vector], vector: &Vector) -> Vector {
    let mut sum = ZERO;
    matrix[..WIDTH].iter().zip(vector).for_each(|(row, &scale)| add_scaled(&mut sum, row, scale));
    sum
}

pub fn dot(left: &Vector, right: &Vector) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
