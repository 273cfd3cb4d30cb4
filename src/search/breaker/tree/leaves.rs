//! Turns pairings into lines, each with as small a zone as the walk can give it.

use super::judge::Judge;
use crate::search::breaker::game::{Bits, FOR_EVER, Plan, Position};
use crate::search::breaker::proof::Line;
use crate::search::breaker::tuning::*;

impl Judge<'_> {
    /// Frees as many cells from the walk's pairing as it can, the `wanted` first, and adds it to the library.
    pub fn add_leaf(&mut self, position: &Position, reply: Option<u16>, wanted: &Bits) {
        let board = &self.common.board;
        self.free_cells(position, reply, wanted);
        let line = Line { pairs: self.walk.needed_pairs(), ..Line::default() };
        let claims: Vec<u16> = self.walk.maker().iter().map(|cell| cell as u16).collect();
        self.common.library_mut().add_for(board, line, &position.after(board, &claims, reply), wanted);
    }

    fn free_cells(&mut self, position: &Position, reply: Option<u16>, wanted: &Bits) {
        let mut free = position.free(&self.common.board).minus(self.walk.maker());
        reply.into_iter().for_each(|reply| free.remove(reply.into()));
        let effort = position.live.len().min(HOLE_COPIES) as f32;
        self.concede(free.and(wanted), HOLE_FAILURES, (effort * HOLE_STEPS) as u32);
        self.concede(free.minus(wanted), SPARE_FAILURES, (effort * SPARE_STEPS) as u32);
    }

    /// Lets Maker have one cell after another, the cheapest first, while the walk can mend the pairing.
    fn concede(&mut self, mut cells: Bits, mut failures: u32, steps: u32) {
        while let Some(cell) = cells.iter().min_by_key(|&cell| self.walk.price(cell)).filter(|_| failures > 0)
        {
            cells.remove(cell);
            let pairs = self.walk.pairs();
            self.walk.concede(cell);
            if self.walk.run(steps).fewest > 0 {
                self.walk.retract(cell, &pairs);
                failures -= 1;
            }
        }
    }

    /// Adds the line that makes a plan's pairs before its solved child. The pairs are walked again around
    /// the child's zone, so that they leave as many `wanted` cells free as they can.
    pub fn add_paired(&mut self, position: &Position, plan: &Plan, child: u32, wanted: &Bits) {
        let board = &self.common.board;
        let library = self.common.library();
        let (mut line, statement) = (library.lines[child as usize].clone(), library.statement(board, child));
        drop(library);
        line.pairs = plan.pairs[..].into();
        if position.moves == FOR_EVER && line.bound.is_none() {
            let mut rest = position.after(board, &plan.claims, plan.reply);
            rest.maker |= &statement.zone;
            rest.open -= &statement.stopped;
            rest.live -= &statement.stopped;
            let pairs: Vec<u32> = plan.pairs.iter().filter_map(|&pair| board.pair_number(pair)).collect();
            self.walk.start(&rest, &pairs);
            self.free_cells(position, plan.reply, wanted);
            line.pairs = self.walk.needed_pairs();
        }
        self.common.library_mut().add(board, line);
    }
}
