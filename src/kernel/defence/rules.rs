//! Breaker's rules, which are the only way to make a [`Safety`].

use std::borrow::Cow;
use std::sync::OnceLock;

use super::board::{Cells, Copies, NumberedBoard};
use crate::kernel::cells::{Cell, Symmetry};

/// One line of a defence: how its node is made from earlier ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    pub bound: Option<Bound>,
    pub pairs: Vec<[Cell; 2]>,
    pub threats: Vec<Threat>,
    pub answers: Vec<Answer>,
    /// More cells for the zone of the threats and answers.
    pub widening: Vec<Cell>,
    pub summands: Vec<Summand>,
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

/// An earlier node, turned, that is played as a separate game on its own zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Summand {
    pub child: u32,
    pub symmetry: Symmetry,
}

/// In the strong game, a reply that completes a copy for Breaker, who owns its other cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Threat {
    pub reply: Cell,
    pub stones: Vec<Cell>,
}

/// Why a line makes no node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineFault {
    OffBoard(Cell),
    NoSuchChild(u32),
    NoSuchSymmetry(Symmetry),
    /// A pair has this cell, and so does the zone of an answer or a summand, or another pair.
    CellInUse(Cell),
    /// The zone of the summand with this index has this cell, and so does that of an answer or an earlier summand.
    ZonesMeet(usize, Cell),
    /// The summand with this index rests on a threat.
    ThreatInSum(usize),
    /// The line has a threat, and Breaker does not build in this game.
    ThreatInWeakGame,
    /// The cells of the threat with this index are no copy.
    NoCopy(usize),
    /// A threat relies on this cell, and no answer meets a claim of it.
    UnansweredNeed(Cell),
}

/// A true statement: each of `copies` meets `zone`, and Maker, moving first with no stone in the
/// zone, cannot claim all that one of them has in it within `moves` claims. If there are `needs` they
/// must be met, and Maker cannot do so before Breaker owns a copy.
#[derive(Clone, Debug)]
pub(crate) struct Safety {
    copies: Copies,
    zone: Cells,
    /// `None` is for ever.
    moves: Option<u32>,
    /// `None` unless the node has a threat or rests on one.
    needs: Option<Box<Needs>>,
}

/// What threats rely on. Elsewhere a claim may be ignored and a reply imagined, but not here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Needs {
    /// Breaker owns these.
    pub stones: Cells,
    /// Maker owns none of these. They are in the zone.
    pub reserved: Cells,
}

impl Needs {
    pub fn none(board: &NumberedBoard) -> Box<Self> {
        Box::new(Self { stones: board.cell_set([]), reserved: board.cell_set([]) })
    }

    /// Adds what is needed after a reply. If the reply is to be one of the stones, Breaker must be able to take it.
    pub fn add(&mut self, later: &Self, reply: Option<usize>) {
        for stone in later.stones.iter() {
            if Some(stone) == reply { &mut self.reserved } else { &mut self.stones }.insert(stone);
        }
        self.reserved.update(&later.reserved, |own, later| own | later);
    }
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

    pub fn needs(&self) -> Option<&Needs> {
        self.needs.as_deref()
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
        let mut safety = self.branch(&line.threats, &line.answers)?;
        for &cell in &line.widening {
            safety.zone.insert(self.number(cell)?);
        }
        if !line.threats.is_empty() {
            // Maker claims before Breaker carries out a threat, and must not finish with that claim.
            safety.copies.update(&self.board.holding_at_least(2, &safety.zone), |own, slow| own & slow);
        }
        for (index, &summand) in line.summands.iter().enumerate() {
            self.sum(&mut safety, summand, index)?;
        }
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
    /// A threat is an answer that ends the game, and its zone is its reply.
    fn branch(&self, threats: &[Threat], answers: &[Answer]) -> Result<Safety, LineFault> {
        let board = &self.board;
        let mut result =
            Safety { copies: board.copy_set([]), zone: board.cell_set([]), moves: None, needs: None };
        if threats.is_empty() && answers.is_empty() {
            return Ok(result);
        }
        result.copies = board.all_copies.clone();
        let mut unanswered = board.all_cells.clone();
        for (index, threat) in threats.iter().enumerate() {
            let (copy, reply) = (self.whole_copy(threat, index)?, self.number(threat.reply)?);
            result.needs.get_or_insert_with(|| Needs::none(board)).add(&copy, Some(reply));
            result.zone.insert(reply);
            unanswered.update(&board.cell_set([reply]), |own, zone| own & zone);
        }
        for answer in answers {
            let child = self.turned(answer.child, answer.symmetry)?;
            let reply = answer.reply.map(|reply| self.number(reply)).transpose()?;
            let mut zone = child.zone.clone();
            let mut blocked = &child.copies;
            if let Some(reply) = reply {
                zone.insert(reply);
                blocked = &board.through[reply];
            }
            if let Some(later) = &child.needs {
                result.needs.get_or_insert_with(|| Needs::none(board)).add(later, reply);
            }
            result
                .copies
                .update_with_two(&child.copies, blocked, |own, safe, blocked| own & (safe | blocked));
            result.zone.update(&zone, |own, zone| own | zone);
            unanswered.update(&zone, |own, zone| own & zone);
            result.moves = result.moves.into_iter().chain(child.moves.map(|moves| moves + 1)).min();
        }
        for cell in unanswered.iter() {
            if result.needs().is_some_and(|needs| needs.reserved.contains(cell)) {
                return Err(LineFault::UnansweredNeed(board.cell(cell)));
            }
            result.copies.update(&board.through[cell], |own, through| own & !through);
        }
        Ok(result)
    }

    /// What Breaker must own after a threat's reply: all of a copy.
    fn whole_copy(&self, threat: &Threat, index: usize) -> Result<Needs, LineFault> {
        let board = &self.board;
        let mut copy = [&threat.stones[..], &[threat.reply]].concat();
        copy.sort_unstable();
        if !board.game.both_build() {
            return Err(LineFault::ThreatInWeakGame);
        } else if board.copy_number(&copy).is_none() {
            return Err(LineFault::NoCopy(index));
        }
        let stones = board.cell_set(copy.iter().filter_map(|&cell| board.cell_number(cell)));
        Ok(Needs { stones, reserved: board.cell_set([]) })
    }

    /// Two games that share no cell are played side by side: Breaker replies in the one that Maker has claimed in.
    fn sum(&self, safety: &mut Safety, summand: Summand, index: usize) -> Result<(), LineFault> {
        let other = self.turned(summand.child, summand.symmetry)?;
        if other.needs.is_some() {
            return Err(LineFault::ThreatInSum(index));
        }
        for cell in other.zone.iter() {
            if !safety.zone.insert(cell) {
                return Err(LineFault::ZonesMeet(index, self.board.cell(cell)));
            }
        }
        safety.copies.update(&other.copies, |own, other| own | other);
        safety.moves = safety.moves.into_iter().chain(other.moves).min();
        Ok(())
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

        let near = board.in_reach(&outside, moves);
        safety.copies.update_with_two(&board.all_copies, &near, |own, all, near| own | (all & !near));
        Ok(())
    }

    /// An earlier node, under a symmetry of the board.
    pub fn turned(&self, node: u32, symmetry: Symmetry) -> Result<Cow<'_, Safety>, LineFault> {
        let safety = self.get(node).ok_or(LineFault::NoSuchChild(node))?;
        if symmetry == Symmetry::default() {
            return Ok(Cow::Borrowed(safety));
        }
        let turn = self.board.turns[symmetry.number()].as_ref().ok_or(LineFault::NoSuchSymmetry(symmetry))?;
        let turn_cells = |cells: &Cells| self.board.cell_set(cells.iter().map(|cell| turn.cells[cell]));
        let turn_needs = |needs: &Needs| {
            Box::new(Needs { stones: turn_cells(&needs.stones), reserved: turn_cells(&needs.reserved) })
        };
        Ok(Cow::Owned(Safety {
            copies: self.board.copy_set(safety.copies.iter().map(|copy| turn.copies[copy])),
            zone: turn_cells(&safety.zone),
            moves: safety.moves,
            needs: safety.needs().map(turn_needs),
        }))
    }

    fn number(&self, cell: Cell) -> Result<usize, LineFault> {
        self.board.cell_number(cell).ok_or(LineFault::OffBoard(cell))
    }
}
