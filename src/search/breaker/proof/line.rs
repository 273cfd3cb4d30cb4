//! One node of a defence, and what it states. This repeats the kernel's rules in the search's own sets.

use crate::search::breaker::game::{Bits, Board, FOR_EVER, Pair, Position};

/// A reply, or a pass, and the node that holds after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub child: u32,
    pub reply: Option<u16>,
    /// The place in [`Board::turns`] of the symmetry that turns the child.
    pub turn: u8,
}

/// The rule that counts moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    pub moves: u32,
    /// The cells that Maker may own.
    pub maker: Vec<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub answers: Box<[Answer]>,
    pub pairs: Box<[Pair]>,
    pub bound: Option<Box<Bound>>,
}

impl Line {
    /// The same line, with other numbers for its children.
    pub fn renumbered(&self, number: impl Fn(u32) -> u32) -> Self {
        let answers =
            self.answers.iter().map(|&answer| Answer { child: number(answer.child), ..answer }).collect();
        Self { answers, pairs: self.pairs.clone(), bound: self.bound.clone() }
    }
}

/// If Maker owns nothing in `zone`, he completes none of the `stopped` copies within `moves`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    pub stopped: Bits,
    pub zone: Bits,
    pub moves: u32,
}

impl Statement {
    /// The rule for a branch, given each answer's statement with its reply made.
    pub fn branch(board: &Board, mut answers: impl Iterator<Item = Self>) -> Self {
        let Some(mut all) = answers.next() else {
            return Self {
                stopped: Bits::empty(board.copies),
                zone: Bits::empty(board.cells),
                moves: FOR_EVER,
            };
        };
        let mut unanswered = all.zone.clone();
        for answer in answers {
            all.stopped &= &answer.stopped;
            all.zone |= &answer.zone;
            all.moves = all.moves.min(answer.moves);
            unanswered &= &answer.zone;
        }
        unanswered.iter().for_each(|cell| all.stopped -= &board.through[cell]);
        all.moves = all.moves.saturating_add(1);
        all
    }

    pub fn pair(&mut self, board: &Board, pair: Pair) {
        pair.iter().for_each(|&cell| self.zone.insert(cell.into()));
        self.stopped |= &board.holding(pair);
    }

    pub fn count(&mut self, board: &Board, bound: &Bound) {
        let maker = Bits::of(board.cells, bound.maker.iter().map(|&cell| cell.into()));
        self.zone |= &Bits::full(board.cells).minus(&maker);
        self.moves = self.moves.min(bound.moves);
        for (copy, mask) in board.masks.iter().enumerate() {
            if mask.shared(&self.zone) > self.moves as usize {
                self.stopped.insert(copy);
            }
        }
    }

    /// What is left of a position with no bound, for pairs that are made before this node.
    pub fn rest_of(&self, position: &Position) -> Position {
        let (mut maker, open) = (position.maker.clone(), position.open.minus(&self.stopped));
        maker |= &self.zone;
        Position { maker, live: open.clone(), open, moves: FOR_EVER }
    }

    /// The bound that accounts for the position's other open copies, if there are any. It concedes as
    /// many cells as it can, those of `wanted` first.
    pub fn bound_for(&self, board: &Board, position: &Position, wanted: &Bits) -> Option<Box<Bound>> {
        let rest = position.open.minus(&self.stopped);
        if rest.is_empty() {
            return None;
        }
        let mut maker = position.maker.clone();
        let spare = Bits::full(board.cells).minus(&self.zone).minus(&maker);
        let most = board.size.saturating_sub(position.moves as usize + 1);
        for cell in spare.and(wanted).iter().chain(spare.minus(wanted).iter()) {
            if rest.and(&board.through[cell]).iter().all(|copy| board.masks[copy].shared(&maker) < most) {
                maker.insert(cell);
            }
        }
        Some(Box::new(Bound { moves: position.moves, maker: maker.iter().map(|cell| cell as u16).collect() }))
    }
}
