//! What a node of a defence states. This repeats the kernel's rules, because the search needs the
//! statement at each stage of a line, and the kernel gives only that of a whole one.

use crate::kernel::Bound;
use crate::search::breaker::game::{Bits, Board, FOR_EVER, Position};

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
            return Self { stopped: board.copy_set([]), zone: board.cell_set([]), moves: FOR_EVER };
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

    /// The rule that counts moves, if the line has a bound.
    pub fn counted(mut self, board: &Board, bound: Option<&Bound>) -> Self {
        if let Some(bound) = bound {
            let conceded = board.set_of(&bound.cells).minus(&self.zone);
            self.zone = board.all_cells.minus(&conceded);
            self.moves = self.moves.min(bound.moves.into());
            self.stopped |= &board.all_copies.minus(&board.in_reach(&conceded, self.moves));
        }
        self
    }

    /// What is left of a position with no bound, for pairs that are made before this node.
    pub fn rest_of(&self, position: &Position) -> Position {
        let (mut maker, open) = (position.maker.clone(), position.open.minus(&self.stopped));
        maker |= &self.zone;
        Position { maker, live: open.clone(), open, moves: FOR_EVER }
    }

    /// The bound that accounts for the position's other open copies, if there are any. It concedes as
    /// many cells as it can, those of `wanted` first.
    pub fn bound_for(&self, board: &Board, position: &Position, wanted: &Bits) -> Option<Bound> {
        let rest = position.open.minus(&self.stopped);
        if rest.is_empty() {
            return None;
        }
        let mut maker = position.maker.clone();
        let spare = board.all_cells.minus(&self.zone).minus(&maker);
        let most = board.fewest_cells.saturating_sub(position.moves as usize + 1);
        for cell in spare.and(wanted).iter().chain(spare.minus(wanted).iter()) {
            if rest.and(&board.through[cell]).iter().all(|copy| board.masks[copy].shared(&maker) < most) {
                maker.insert(cell);
            }
        }
        Some(Bound {
            moves: position.moves as u16,
            cells: maker.iter().map(|cell| board.cell(cell)).collect(),
        })
    }
}
