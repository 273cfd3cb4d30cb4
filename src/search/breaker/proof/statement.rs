//! What a node of a defence states. This repeats the kernel's rules, because the search needs the
//! statement at each stage of a line, and the kernel gives only that of a whole one.

use crate::grid::Cell;
use crate::kernel::{Bound, Needs, Threat};
use crate::search::breaker::game::{Bits, Board, FOR_EVER, Position};
use crate::search::plumbing::sort_by_number;

/// If Maker owns nothing in `zone`, he completes none of the `stopped` copies within `moves`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    pub stopped: Bits,
    pub zone: Bits,
    pub moves: u32,
    pub needs: Option<Box<Needs>>,
}

impl Statement {
    /// A threat, as an answer with its reply made.
    pub fn of_threat(board: &Board, threat: &Threat) -> Self {
        let zone = board.set_of(&[threat.reply]);
        let needs = Needs { stones: board.set_of(&threat.stones), reserved: zone.clone() };
        Self { stopped: board.all_copies.clone(), zone, moves: FOR_EVER, needs: Some(Box::new(needs)) }
    }

    /// The rule for a branch, given each answer's statement with its reply made.
    pub fn branch(board: &Board, mut answers: impl Iterator<Item = Self>) -> Self {
        let Some(mut all) = answers.next() else {
            return Self {
                stopped: board.copy_set([]),
                zone: board.cell_set([]),
                moves: FOR_EVER,
                needs: None,
            };
        };
        let mut unanswered = all.zone.clone();
        for answer in answers {
            all.stopped &= &answer.stopped;
            all.zone |= &answer.zone;
            all.moves = all.moves.min(answer.moves);
            unanswered &= &answer.zone;
            if let Some(needs) = answer.needs {
                all.needs.get_or_insert_with(|| Needs::none(board)).add(&needs, None);
            }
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
        Position { maker, live: open.clone(), open, moves: FOR_EVER, breaker: None }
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
        let most = |copy: usize| board.cells_of[copy].len().saturating_sub(position.moves as usize + 1);
        for cell in spare.and(wanted).iter().chain(spare.minus(wanted).iter()) {
            if rest.and(&board.through[cell]).iter().all(|copy| board.masks[copy].shared(&maker) < most(copy))
            {
                maker.insert(cell);
            }
        }
        Some(Bound { moves: position.moves as u16, cells: board.listed(&maker) })
    }
}

/// Few cells, none of them Maker's, that give each copy two in the zone. It spares the `wanted` if it can.
pub fn widening(board: &Board, zone: &Bits, copies: &Bits, maker: &Bits, wanted: &Bits) -> Vec<Cell> {
    let short = copies.minus(&board.holding_at_least(2, zone));
    let mut wide = board.span(&short).minus(maker);
    let mut spare: Vec<usize> = wide.minus(zone).iter().collect();
    sort_by_number(&mut spare, |&cell| {
        (board.through[cell].shared(&short) + usize::from(!wanted.contains(cell)) * board.copy_count) as u32
    });
    for cell in spare {
        if short.and(&board.through[cell]).iter().all(|copy| board.masks[copy].shared(&wide) > 2) {
            wide.remove(cell);
        }
    }
    board.listed(&wide.minus(zone))
}
