//! What the search must defend, with Maker to move.

use super::{Bits, Board};
use crate::kernel::{Needs, Threat};
use crate::search::breaker::tuning::{BUILD_GROWTH, BUILD_WEIGHT};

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
    /// Breaker's stones, if he may build too. Otherwise only the copies that they block matter.
    pub breaker: Option<Bits>,
}

impl Position {
    pub fn new(board: &Board, maker: Bits, open: Bits, moves: u32) -> Self {
        Self { live: board.in_reach(&maker, moves).and(&open), maker, open, moves, breaker: None }
    }

    /// A game for ever on some cells. Maker gets all others, so that its defence has none of them in its zone.
    pub fn confined(board: &Board, cells: &Bits, copies: Bits) -> Self {
        Self::new(board, board.all_cells.minus(cells), copies, FOR_EVER)
    }

    /// Whether Breaker only blocks, and for ever. Only then may its proof be a sum.
    pub fn may_be_sum(&self) -> bool {
        self.moves == FOR_EVER && self.breaker.is_none()
    }

    /// The position as Breaker sees it if he builds too, with him as its Maker.
    pub fn rival(&self, board: &Board) -> Option<Self> {
        Some(Self::new(board, self.breaker.clone()?, board.avoiding(&self.maker), self.moves))
    }

    /// The most that a node for this position may need.
    pub fn allowed(&self, board: &Board) -> Option<Needs> {
        self.rival(board).map(|rival| Needs { reserved: rival.free(board), stones: rival.maker })
    }

    /// Breaker's threats on different cells. Two are as good as more.
    pub fn threats(&self, board: &Board) -> Vec<Threat> {
        let Some(rival) = self.rival(board) else { return Vec::new() };
        let mut threats: Vec<Threat> = Vec::new();
        for copy in rival.live.iter().filter(|&copy| rival.lack(board, copy) == 1) {
            let reply = board.listed(&board.masks[copy].minus(&rival.maker))[0];
            if threats.len() < 2 && threats.iter().all(|threat| threat.reply != reply) {
                threats.push(Threat { reply, stones: board.listed(&board.masks[copy].and(&rival.maker)) });
            }
        }
        threats
    }

    /// The replies that may stop a win of Maker's on these cells. A Breaker who builds may gain by any other too.
    pub fn envelope(&self, board: &Board, cells: Bits) -> Bits {
        self.breaker.as_ref().map_or(cells, |stones| board.all_cells.minus(stones))
    }

    /// The number of a copy's cells that are not Maker's.
    pub fn lack(&self, board: &Board, copy: usize) -> usize {
        board.cells_of[copy].len() - board.masks[copy].shared(&self.maker)
    }

    /// The cells that are worth a stone to either player.
    pub fn free(&self, board: &Board) -> Bits {
        let mut free = board.span(&self.live).minus(&self.maker);
        self.rival(board).into_iter().for_each(|rival| free |= &rival.free(board));
        free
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
        let mut breaker = self.breaker.clone();
        breaker.iter_mut().for_each(|stones| stones.extend(reply));
        Self { breaker, ..Self::new(board, maker, open, self.moves_after()) }
    }

    /// The position from which [`Self::after`] leads to this one, given no claim and no reply.
    pub fn before_reply(&self) -> Self {
        Self { live: self.open.clone(), moves: self.moves.saturating_add(1), ..self.clone() }
    }

    /// The games that share no free cell, if there are several.
    pub fn separate_games(&self, board: &Board) -> Vec<Self> {
        if !self.may_be_sum() {
            return Vec::new();
        }
        let (mut games, mut rest) = (Vec::new(), self.live.clone());
        while let Some(first) = { rest.iter().next() } {
            let (mut copies, mut cells) = (board.copy_set([]), board.cell_set([]));
            let mut reached = board.copy_set([first]);
            while !reached.is_empty() {
                copies |= &reached;
                rest -= &reached;
                let new_cells = board.span(&reached).minus(&self.maker).minus(&cells);
                cells |= &new_cells;
                reached = rest.minus(&board.avoiding(&new_cells));
            }
            games.push(Self::confined(board, &cells, copies));
        }
        if games.len() > 1 { games } else { Vec::new() }
    }

    /// The free cells on every live copy through a cell, itself among them. Each is worth at least as much as
    /// that cell to either player, if Breaker only blocks.
    pub fn dominating(&self, board: &Board, cell: usize) -> Bits {
        let mut cells = board.all_cells.minus(&self.maker);
        self.live.and(&board.through[cell]).iter().for_each(|copy| cells &= &board.masks[copy]);
        cells
    }

    /// One cell from each set of `cells` that the position's symmetries exchange.
    pub fn distinct(&self, board: &Board, cells: &Bits) -> Bits {
        let mut distinct = cells.clone();
        for &symmetry in &board.symmetries[1..] {
            if board.turn_cells(symmetry, &self.maker) == self.maker
                && board.turn_copies(symmetry, &self.live) == self.live
                && self.breaker.iter().all(|stones| board.turn_cells(symmetry, stones) == *stones)
            {
                let images = &board.turn(symmetry).cells;
                cells.iter().filter(|&cell| images[cell] < cell).for_each(|cell| distinct.remove(cell));
            }
        }
        distinct
    }

    /// For each cell, the weight of its live copies: `growth` to the power of Maker's cells in each.
    /// Breaker's own copies count too.
    pub fn potentials(&self, board: &Board, growth: f32) -> Vec<f32> {
        let mut potentials = vec![0.0; board.cell_count];
        for copy in self.live.iter() {
            let weight = (0..board.masks[copy].shared(&self.maker)).fold(1.0, |weight, _| weight * growth);
            board.cells_of[copy].iter().for_each(|&cell| potentials[usize::from(cell)] += weight);
        }
        if let Some(rival) = self.rival(board) {
            let building = rival.potentials(board, BUILD_GROWTH);
            potentials.iter_mut().zip(building).for_each(|(own, building)| *own += BUILD_WEIGHT * building);
        }
        potentials
    }
}

/// One move by each side.
#[derive(Clone, Default)]
pub struct Plan {
    /// Before Breaker's first stone there is none.
    pub claim: Option<u16>,
    pub reply: Option<u16>,
    /// The numbers of the pairs promised with the reply, around a gadget. Their cells are Maker's in the child.
    pub pairs: Vec<u32>,
    /// The two games that the position is then cut into, if it is.
    pub games: Vec<Position>,
}

impl Plan {
    /// Whether it concedes nothing, so that its loss refutes the reply.
    pub fn is_plain(&self) -> bool {
        self.pairs.is_empty() && self.games.is_empty()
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
