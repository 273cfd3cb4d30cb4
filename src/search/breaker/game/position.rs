//! What the search must defend, with Maker to move.

use super::{Bits, Board};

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
        Self { live: board.in_reach(&maker, moves).and(&open), maker, open, moves }
    }

    /// The number of a copy's cells that are not Maker's.
    pub fn lack(&self, board: &Board, copy: usize) -> usize {
        board.cells_of[copy].len() - board.masks[copy].shared(&self.maker)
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
        maker.extend(claims.iter().copied());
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
        for &symmetry in &board.symmetries[1..] {
            if board.turn_cells(symmetry, &self.maker) == self.maker
                && board.turn_copies(symmetry, &self.live) == self.live
            {
                let images = &board.turn(symmetry).cells;
                cells.iter().filter(|&cell| images[cell] < cell).for_each(|cell| distinct.remove(cell));
            }
        }
        distinct
    }

    /// For each cell, the weight of its live copies: `growth` to the power of Maker's cells in each.
    pub fn potentials(&self, board: &Board, growth: f32) -> Vec<f32> {
        let mut potentials = vec![0.0; board.cell_count];
        for copy in self.live.iter() {
            let weight = (0..board.masks[copy].shared(&self.maker)).fold(1.0, |weight, _| weight * growth);
            board.cells_of[copy].iter().for_each(|&cell| potentials[usize::from(cell)] += weight);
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
    /// The numbers of the pairs promised with the reply, around a gadget. Their cells are Maker's in the child.
    pub pairs: Vec<u32>,
}

impl Plan {
    /// Whether it concedes nothing, so that its loss refutes the reply.
    pub fn is_plain(&self) -> bool {
        self.pairs.is_empty()
    }

    pub fn apply(&self, board: &Board, position: &Position) -> Position {
        let mut after = position.after(board, self.claim.as_slice(), self.reply);
        for &pair in &self.pairs {
            after.open -= &board.holding(board.pair(pair));
            after.maker.extend(board.pairs[pair as usize]);
        }
        if self.pairs.is_empty() { after } else { Position::new(board, after.maker, after.open, after.moves) }
    }
}
