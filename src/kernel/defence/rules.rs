//! Breaker's three rules, which are the only way to make a [`Safety`].

use std::borrow::Cow;
use std::sync::OnceLock;

use super::board::{Cells, Copies, NumberedBoard};
use crate::kernel::cells::{Cell, Symmetry};

/// One line of a defence: how its node is made from earlier ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    pub bound: Option<Bound>,
    pub pairs: Vec<[Cell; 2]>,
    pub answers: Vec<Answer>,
}

/// A limit on Maker's moves, and the only cells that Maker may own already.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bound {
    pub moves: u16,
    pub cells: Vec<Cell>,
}

/// A reply or a pass, and the node to go on with. The symmetry turns that node, and not the reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Answer {
    pub reply: Option<Cell>,
    pub child: u32,
    pub symmetry: Symmetry,
}

/// Why a line makes no node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineFault {
    OffBoard(Cell),
    NoSuchChild(u32),
    NoSuchSymmetry(Symmetry),
    /// A pair has this cell, and so does an answer's zone or another pair.
    CellInUse(Cell),
}

/// A true statement: each of `copies` meets `zone`, and Maker, moving first with no stone in the
/// zone, cannot claim all that one of them has in it within `moves` claims.
#[derive(Clone, Debug)]
pub(crate) struct Safety {
    copies: Copies,
    zone: Cells,
    /// `None` is for ever.
    moves: Option<u32>,
}

impl Safety {
    pub fn copies(&self) -> &Copies {
        &self.copies
    }

    pub fn zone(&self) -> &Cells {
        &self.zone
    }

    pub fn moves(&self) -> Option<u32> {
        self.moves
    }
}

/// The nodes of one defence. Threads may fill them in any order that puts children first.
#[derive(Debug)]
pub(crate) struct Statements {
    board: NumberedBoard,
    nodes: Vec<OnceLock<Box<Safety>>>,
}

impl Statements {
    pub fn new(board: NumberedBoard, nodes: usize) -> Self {
        Self { board, nodes: std::iter::repeat_with(OnceLock::new).take(nodes).collect() }
    }

    pub fn board(&self) -> &NumberedBoard {
        &self.board
    }

    pub fn get(&self, node: u32) -> Option<&Safety> {
        self.nodes.get(node as usize)?.get().map(Box::as_ref)
    }

    /// Frees a node that no later one needs.
    pub fn forget(&mut self, node: u32) {
        self.nodes[node as usize].take();
    }

    /// Makes a node from its line.
    pub fn derive(&self, node: u32, line: &Line) -> Result<(), LineFault> {
        let mut safety = self.branch(&line.answers)?;
        for &pair in &line.pairs {
            self.pair(&mut safety, pair)?;
        }
        if let Some(bound) = &line.bound {
            self.count(&mut safety, bound)?;
        }
        self.nodes[node as usize].get_or_init(|| Box::new(safety));
        Ok(())
    }

    /// Breaker meets a claim with an answer whose zone lacks it. Each copy kept is then blocked by the
    /// reply or stopped by the child. A claim in every zone has no answer, so no copy kept may hold it.
    fn branch(&self, answers: &[Answer]) -> Result<Safety, LineFault> {
        let board = &self.board;
        let mut result = Safety { copies: board.copy_set([]), zone: board.cell_set([]), moves: None };
        if answers.is_empty() {
            return Ok(result);
        }
        result.copies = board.all_copies.clone();
        let mut unanswered = board.all_cells.clone();
        for answer in answers {
            let child = self.turned(answer.child, answer.symmetry)?;
            let mut zone = child.zone.clone();
            let mut blocked = &child.copies;
            if let Some(reply) = answer.reply {
                let reply = self.number(reply)?;
                zone.insert(reply);
                blocked = &board.through[reply];
            }
            result
                .copies
                .update_with_two(&child.copies, blocked, |own, safe, blocked| own & (safe | blocked));
            result.zone.update(&zone, |own, zone| own | zone);
            unanswered.update(&zone, |own, zone| own & zone);
            result.moves = result.moves.into_iter().chain(child.moves.map(|moves| moves + 1)).min();
        }
        for cell in unanswered.iter() {
            result.copies.update(&board.through[cell], |own, through| own & !through);
        }
        Ok(result)
    }

    /// Breaker answers either of two cells that nothing else uses with the other.
    fn pair(&self, safety: &mut Safety, pair: [Cell; 2]) -> Result<(), LineFault> {
        let mut reserve = |cell: Cell| {
            let number = self.number(cell)?;
            if safety.zone.insert(number) {
                Ok(&self.board.through[number])
            } else {
                Err(LineFault::CellInUse(cell))
            }
        };
        let (first, second) = (reserve(pair[0])?, reserve(pair[1])?);
        safety.copies.update_with_two(first, second, |own, first, second| own | (first & second));
        Ok(())
    }

    /// Maker cannot claim more cells of the zone than there are moves.
    fn count(&self, safety: &mut Safety, bound: &Bound) -> Result<(), LineFault> {
        let board = &self.board;
        let mut outside = board.cell_set([]);
        for &cell in &bound.cells {
            outside.insert(self.number(cell)?);
        }
        outside.update(&safety.zone, |own, zone| own & !zone);
        safety.zone.update_with_two(&board.all_cells, &outside, |_, all, outside| all & !outside);
        let moves = safety.moves.unwrap_or(u32::MAX).min(bound.moves.into());
        safety.moves = Some(moves);

        // A copy is within reach if at least `needed` of its cells are outside the zone.
        let needed = board.game.fewest_cells().saturating_sub(moves as usize);
        let mut with_at_least = vec![board.copy_set([]); needed + 1];
        with_at_least[0] = board.all_copies.clone();
        for cell in outside.iter() {
            for count in (1..=needed).rev() {
                let (fewer, more) = with_at_least.split_at_mut(count);
                more[0].update_with_two(&fewer[count - 1], &board.through[cell], |own, fewer, through| {
                    own | (fewer & through)
                });
            }
        }
        safety
            .copies
            .update_with_two(&board.all_copies, &with_at_least[needed], |own, all, near| own | (all & !near));
        Ok(())
    }

    /// An earlier node, under a symmetry of the board.
    pub fn turned(&self, node: u32, symmetry: Symmetry) -> Result<Cow<'_, Safety>, LineFault> {
        let safety = self.get(node).ok_or(LineFault::NoSuchChild(node))?;
        if symmetry == Symmetry::default() {
            return Ok(Cow::Borrowed(safety));
        }
        let turn = self.board.turns[symmetry.number()].as_ref().ok_or(LineFault::NoSuchSymmetry(symmetry))?;
        Ok(Cow::Owned(Safety {
            copies: self.board.copy_set(safety.copies.iter().map(|copy| turn.copies[copy])),
            zone: self.board.cell_set(safety.zone.iter().map(|cell| turn.cells[cell])),
            moves: safety.moves,
        }))
    }

    fn number(&self, cell: Cell) -> Result<usize, LineFault> {
        self.board.cell_number(cell).ok_or(LineFault::OffBoard(cell))
    }
}
