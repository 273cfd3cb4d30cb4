//! One game against a defence.

use rustc_hash::FxHashMap;

use super::{Defender, Plan, Response};
use crate::grid::{Bounds, Cell, Placement};
use crate::play::referee::Referee;
use crate::play::{Board, IllegalMove, Loss};

/// Breaker answers each claim at once, so it is Maker's turn until the game is over.
#[derive(Clone, Debug)]
pub(crate) struct DefenderGame<'a> {
    defender: &'a Defender<'a>,
    referee: Referee,
    plan: Plan<'a>,
    responses: Vec<Response>,
    /// No cell before this place in the order is free.
    searched: usize,
    loss: Option<Loss>,
}

impl<'a> DefenderGame<'a> {
    pub(super) fn new(defender: &'a Defender<'a>) -> Self {
        Self {
            defender,
            referee: defender.referee.clone(),
            plan: Plan::new(defender),
            responses: Vec::new(),
            searched: 0,
            loss: None,
        }
    }

    /// Maker claims a cell, and Breaker answers. Where the defence wants no cell, or one that is taken,
    /// Breaker takes the first free one.
    pub fn claim(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.referee.claim(cell)?;
        if self.referee.maker_has_won() {
            self.loss = Some(Loss::Breached);
            return Ok(());
        }
        let response = self.plan.respond(cell);
        self.responses.push(response);
        let is_free = |cell| self.referee.is_free(cell);
        let wanted = response.reply.filter(|&reply| is_free(reply));
        if let Some(reply) = wanted.or_else(|| self.defender.order.first_free(&mut self.searched, is_free)) {
            self.loss = self.referee.claim(reply).err().map(Loss::Illegal);
        }
        Ok(())
    }

    /// Takes back Maker's last claim and Breaker's answer. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let claims = self.claims();
        self.rewind(claims.saturating_sub(1));
        claims > 0
    }

    pub fn rewind(&mut self, claims: usize) {
        self.referee.rewind(2 * claims);
        self.plan.rewind(claims);
        self.responses.truncate(claims);
        (self.searched, self.loss) = (0, None);
    }

    /// Both players' cells in order, Maker's first.
    pub fn history(&self) -> &[Cell] {
        self.referee.history()
    }

    fn claims(&self) -> usize {
        self.history().len().div_ceil(2)
    }

    /// The claims that Maker is still promised to make in vain. `None` is all of them.
    pub fn claims_left(&self) -> Option<usize> {
        self.defender.survives.map(|moves| moves as usize - self.claims())
    }

    /// What the defence made of each claim.
    pub fn responses(&self) -> &[Response] {
        &self.responses
    }

    /// The pairs that Breaker has promised, of which both cells are still free.
    pub fn open_pairs(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.plan.pairs(usize::MAX).filter(|pair| pair.iter().all(|&cell| self.is_free(cell)))
    }

    pub fn node(&self) -> Option<u32> {
        self.plan.node().map(|(node, _)| node)
    }

    pub fn winning_copy(&self) -> Option<Vec<Cell>> {
        self.referee.winning_copy()
    }

    pub fn loss(&self) -> Option<Loss> {
        self.loss
    }

    pub fn is_board_full(&self) -> bool {
        let (size, position) = (self.defender.bounds.size(), &self.defender.position);
        let stones = self.history().len() + position.maker_stones().len() + position.breaker_stones().len();
        stones as u64 == u64::from(size.width) * u64::from(size.height)
    }

    /// Whether the board is full, the promised claims are made, or the defence has failed.
    pub fn is_over(&self) -> bool {
        self.loss.is_some() || self.claims_left() == Some(0) || self.is_board_full()
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.referee.is_free(cell)
    }

    /// Maker's best try: the free cell on the most copies that are open and nearly complete, and the
    /// fewest stones that one of those lacks.
    pub fn best_try(&self) -> Option<(Cell, usize)> {
        let mut cells = FxHashMap::<Cell, (u128, usize)>::default();
        let shift = self.shift();
        for copy in &self.defender.copies {
            let lacking =
                || copy.iter().map(|&cell| shift.apply(cell)).filter(|&cell| !self.referee.maker_owns(cell));
            if lacking().all(|cell| self.is_free(cell)) {
                let count = lacking().count();
                for cell in lacking() {
                    let (weight, fewest) = cells.entry(cell).or_insert((0, count));
                    (*weight, *fewest) = (*weight + (1 << (2 * (copy.len() - count))), count.min(*fewest));
                }
            }
        }
        cells
            .into_iter()
            .max_by_key(|&(cell, (weight, _))| (weight, cell))
            .map(|(cell, (_, fewest))| (cell, fewest))
    }

    /// The part of the board where the defence lies. On the empty plane it follows the first claim.
    pub fn arena(&self) -> Bounds {
        self.defender.arena().placed(self.shift())
    }

    /// From the defender's arena to this game's.
    fn shift(&self) -> Placement {
        match (self.defender.opening(), self.history().first(), self.defender.board) {
            (Some(opening), Some(first), Board::Plane) => {
                Placement::shift_by(Cell::new(first.x - opening.x, first.y - opening.y))
            }
            _ => Placement::IDENTITY,
        }
    }

    pub fn defender(&self) -> &'a Defender<'a> {
        self.defender
    }
}
