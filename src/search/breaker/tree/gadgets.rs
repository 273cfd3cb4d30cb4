//! Seeks a gadget for a position that has no pairing: one that the library has, or else a new one.

use super::Worker;
use super::judge::Estimate;
use crate::search::breaker::game::{FOR_EVER, Position};
use crate::search::breaker::local::gadget::{self, Gadget};
use crate::search::breaker::proof::Statement;
use crate::search::breaker::tuning::*;
use crate::search::plumbing::sort_by_number;

impl Worker<'_> {
    /// A small node of the library beside which the walk can pair off the rest, as it then has.
    pub fn known_gadget(&mut self, position: &Position, estimate: &Estimate) -> Option<u32> {
        let board = &self.common.board;
        if estimate.escapes > KNOWN_GATE || position.moves != FOR_EVER {
            return None;
        }
        self.walk.start(position, &estimate.pairs);
        self.walk.run(KNOWN_STEPS);
        let blames: Vec<f32> = (0..board.copy_count).map(|copy| self.walk.blame(copy)).collect();
        let worst =
            position.live.iter().max_by(|&first, &second| blames[first].total_cmp(&blames[second]))?;
        let library = self.common.library();
        let with_merit = |node: u32| {
            let statement = library.statement(board, node);
            let relief: f32 =
                statement.stopped.and(&position.live).iter().map(|copy| blames[copy] + KNOWN_BIAS).sum();
            (relief / (statement.zone.len() as f32 + KNOWN_CELLS), node, statement)
        };
        let mut known: Vec<_> =
            library.gadgets(&position.maker, worst).take(KNOWN_SEEN).map(with_merit).collect();
        drop(library);
        sort_by_number(&mut known, |(merit, ..)| -merit);
        let mut fits = |statement: &Statement| {
            self.walk.start(&statement.rest_of(position), &estimate.pairs);
            self.walk.run(KNOWN_STEPS).fewest == 0
        };
        known.iter().take(KNOWN_TRIES).find(|(_, _, statement)| fits(statement)).map(|&(_, node, _)| node)
    }

    /// The easiest gadget among the near misses of one walk. `size` is that of the proof without one.
    pub fn new_gadget(&mut self, position: &Position, estimate: &Estimate, size: f32) -> Option<Gadget> {
        let board = &self.common.board;
        if estimate.escapes > GADGET_GATE || (position.moves as usize) < board.fewest_cells {
            return None;
        }
        self.walk.start(position, &estimate.pairs);
        let mut tries = (size * GADGET_TRIES_PER_LINE).min(GADGET_TRIES) as usize;
        let (mut best, mut steps, mut seen) = (None::<Gadget>, tries as u32 * GADGET_STEPS, Vec::new());
        let (mut fewest, mut escapes) = (estimate.escapes, estimate.escapes);
        while seen.len() < tries {
            let pairs = self.walk.pairs();
            if !seen.contains(&pairs) {
                let effort = best.as_ref().map_or(GADGET_EFFORT, |best| best.effort - 1);
                if let Some(gadget) = gadget::find(board, position, &pairs, effort) {
                    if gadget.effort <= GADGET_GOOD {
                        return Some(gadget);
                    }
                    tries = tries.min(seen.len() + (gadget.effort as f32 * GADGET_AGAIN) as usize);
                    best = Some(gadget);
                }
                seen.push(pairs);
            }
            fewest = fewest.min(escapes);
            let Some(next) = self.walk.near_miss((fewest + GADGET_SLACK).min(GADGET_ESCAPES), &mut steps)
            else {
                break;
            };
            escapes = next;
        }
        best
    }
}
