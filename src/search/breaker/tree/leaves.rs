//! Turns pairings into lines, each with as small a zone as the walk can give it.

use super::Worker;
use crate::grid::Cell;
use crate::kernel::Line;
use crate::search::breaker::game::{Bits, FOR_EVER, Plan, Position};
use crate::search::breaker::tuning::*;
use crate::search::plumbing::sort_by_number;

impl Worker<'_> {
    /// Frees as many cells from the walk's pairing as it can, the `wanted` first, and adds it to the library.
    pub fn add_leaf(&mut self, position: &Position, reply: Option<u16>, wanted: &Bits) {
        let board = &self.common.board;
        self.free_cells(position, reply, wanted);
        let line = Line { pairs: self.walk.needed_pairs(), ..Line::default() };
        let claims: Vec<u16> = self.walk.maker.iter().map(|cell| cell as u16).collect();
        self.common.library_mut().add_for(board, line, &position.after(board, &claims, reply), wanted);
    }

    fn free_cells(&mut self, position: &Position, reply: Option<u16>, wanted: &Bits) {
        let mut free = position.free(&self.common.board).minus(&self.walk.maker);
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

    /// Adds the line that makes the walk's pairs before a gadget, once it has freed what cells it can.
    pub fn add_around(&mut self, position: &Position, reply: Option<u16>, gadget: u32, wanted: &Bits) {
        self.free_cells(position, reply, wanted);
        let pairs = self.walk.needed_pairs();
        self.add_before(gadget, pairs);
    }

    /// Adds the line that makes a plan's pairs before its solved child.
    pub fn add_paired(&mut self, position: &Position, plan: &Plan, child: u32, wanted: &Bits) {
        let board = &self.common.board;
        if position.moves != FOR_EVER {
            return self.add_before(child, plan.pairs.iter().map(|&pair| board.pair(pair)).collect());
        }
        let after = position.after(board, plan.claim.as_slice(), plan.reply);
        let rest = self.common.library().statement(board, child).rest_of(&after);
        self.walk.start(&rest, &plan.pairs);
        self.add_around(position, plan.reply, child, wanted);
    }

    /// Adds a node's line again, with more pairs.
    fn add_before(&self, node: u32, pairs: Vec<[Cell; 2]>) {
        let (board, mut library) = (&self.common.board, self.common.library_mut());
        let mut line = library.nodes.line(node);
        line.pairs.extend(pairs);
        sort_by_number(&mut line.pairs, |pair| board.number(pair[0]) as u32);
        library.add(board, &line);
    }
}
