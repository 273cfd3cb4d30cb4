//! What the search must defend, with Maker to move.

use super::bits::Bits;
use super::board::{Board, Pair};

/// The number of moves that stands for no bound.
pub const FOR_EVER: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The cells that must stay out of the zone: Maker's stones, and any that are conceded.
    pub maker: Bits,
    /// The copies that a defence must account for, if only by counting moves.
    pub open: Bits,
    /// Those of them that Maker has enough moves to complete.
    pub live: Bits,
    pub moves: u32,
}

impl Position {
    pub fn new(board: &Board, maker: Bits, open: Bits, moves: u32) -> Self {
        let mut position = Self { maker, live: open.clone(), open, moves };
        if (moves as usize) < board.size {
            let in_reach = |&copy: &usize| position.lack(board, copy) <= moves as usize;
            position.live = Bits::of(board.copies, position.open.iter().filter(in_reach));
        }
        position
    }

    /// The number of a copy's cells that are not Maker's.
    pub fn lack(&self, board: &Board, copy: usize) -> usize {
        board.size - board.masks[copy].shared(&self.maker)
    }

    /// The cells that are worth a stone to either player.
    pub fn free(&self, board: &Board) -> Bits {
        board.span(&self.live).minus(&self.maker)
    }

    /// The moves that Maker has after one more.
    pub fn moves_after(&self) -> u32 {
        if self.moves == FOR_EVER { FOR_EVER } else { self.moves.saturating_sub(1) }
    }

    /// The position after one move, in which Maker took all of `claims`, and Breaker's reply.
    pub fn after(&self, board: &Board, claims: &[u16], reply: Option<u16>) -> Self {
        let (mut maker, mut open) = (self.maker.clone(), self.live.clone());
        claims.iter().for_each(|&claim| maker.insert(claim.into()));
        if let Some(reply) = reply {
            open -= &board.through[usize::from(reply)];
        }
        Self::new(board, maker, open, self.moves_after())
    }

    /// The position from which [`Self::after`] leads to this one, given no claim and no reply.
    pub fn before_reply(&self) -> Self {
        Self { live: self.open.clone(), moves: self.moves.saturating_add(1), ..self.clone() }
    }

    /// One cell from each set of `cells` that the position's symmetries exchange.
    pub fn distinct(&self, board: &Board, cells: &Bits) -> Bits {
        let mut distinct = cells.clone();
        for (index, turn) in board.turns.iter().enumerate().skip(1) {
            if board.turn_cells(index, &self.maker) == self.maker
                && board.turn_copies(index, &self.live) == self.live
            {
                cells
                    .iter()
                    .filter(|&cell| usize::from(turn.cells[cell]) < cell)
                    .for_each(|cell| distinct.remove(cell));
            }
        }
        distinct
    }

    /// `growth` to the power of Maker's cells in a copy.
    pub fn weight(&self, board: &Board, copy: usize, growth: f32) -> f32 {
        (self.lack(board, copy)..board.size).fold(1.0, |weight, _| weight * growth)
    }

    /// For each cell, the weight of its live copies.
    pub fn potentials(&self, board: &Board, growth: f32) -> Vec<f32> {
        let mut potentials = vec![0.0; board.cells];
        for copy in self.live.iter() {
            let weight = self.weight(board, copy, growth);
            board.cells_of(copy).iter().for_each(|&cell| potentials[usize::from(cell)] += weight);
        }
        potentials
    }
}

/// One move by each side.
#[derive(Clone)]
pub struct Plan {
    /// Before Breaker's first stone there is none.
    pub claim: Option<u16>,
    pub reply: Option<u16>,
    /// Pairs promised with the reply, around a gadget. Their cells are Maker's in the child.
    pub pairs: Vec<Pair>,
}

impl Plan {
    /// Whether it concedes nothing, so that its loss refutes the reply.
    pub fn is_plain(&self) -> bool {
        self.pairs.is_empty()
    }

    pub fn apply(&self, board: &Board, position: &Position) -> Position {
        let mut after = position.after(board, self.claim.as_slice(), self.reply);
        for &pair in &self.pairs {
            after.open -= &board.holding(pair);
            pair.iter().for_each(|&cell| after.maker.insert(cell.into()));
        }
        if self.pairs.is_empty() { after } else { Position::new(board, after.maker, after.open, after.moves) }
    }
}
