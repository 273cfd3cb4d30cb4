//! Cuts a long position in two. Each copy is left to one side, where only its cells on that side count. The two
//! games are harder than their parts of the whole, but their proofs add up where they would multiply.

use super::Worker;
use super::judge::{Estimate, Judgement};
use crate::grid::{Bounds, Cell, Size};
use crate::search::breaker::game::{Board, Plan, Position};
use crate::search::breaker::tuning::*;
use crate::search::plumbing::{random_below, sort_by_number};

impl Worker<'_> {
    /// The best cuts along the near misses of a walk, each with its size. `size` is that of the proof without one.
    pub fn cuts(&mut self, position: &Position, estimate: &Estimate, size: f32) -> Vec<(Vec<Position>, f32)> {
        let board = &self.common.board;
        let is_wanted = size >= CUT_SIZE && position.may_be_sum();
        let Some((lengthwise, middle)) = is_wanted.then(|| long_axis(board, position)).flatten() else {
            return Vec::new();
        };
        let (tries, mut cuts) = ((size * CUT_TRIES_PER_LINE).min(CUT_TRIES) as usize, Vec::new());
        self.walk.start(position, &estimate.pairs);
        for _ in 0..tries {
            let [steps, mut further_steps] = CUT_STEPS;
            self.walk.run(steps);
            self.walk.near_miss(estimate.escapes + 1, &mut further_steps);
            let (pairs, seam) =
                (self.walk.pairs(), middle + random_below(&mut self.walk.random, 3) as i32 - 1);
            cuts.extend(divide(board, position, &pairs, &lengthwise, seam).map(|games| (games, pairs)));
        }
        let potential = |game: &Position| -> f32 {
            game.live.iter().map(|copy| libm::exp2f(-(game.lack(board, copy) as f32))).sum()
        };
        sort_by_number(&mut cuts, |(games, _)| games.iter().map(potential).sum::<f32>());
        cuts.dedup_by(|one, other| one.0 == other.0);
        let judge = |(games, pairs): (Vec<Position>, Vec<u32>)| {
            let mut total = 1.0;
            for game in &games {
                total += match self.judge(&game.before_reply(), Plan::default(), &pairs, size) {
                    Judgement::Open(reply) => reply.estimate.size,
                    Judgement::Lost(_) => return None,
                    Judgement::Paired | Judgement::Won(_) => 0.0,
                };
            }
            (total < size * CUT_SHARE).then_some((games, total))
        };
        let mut judged = Vec::from_iter(cuts.into_iter().take(1 + tries / CUT_JUDGED).filter_map(judge));
        sort_by_number(&mut judged, |&(_, total)| total);
        judged.truncate(CUTS_KEPT);
        judged
    }
}

/// If the free cells lie in a long box: each cell's coordinate along it, and twice that of its middle.
fn long_axis(board: &Board, position: &Position) -> Option<(Vec<i32>, i32)> {
    let area = Bounds::around(board.listed(&position.free(board)))?;
    let Size { width, height } = area.size();
    let along = |cell: Cell| if width > height { cell.x } else { cell.y };
    let is_long = width.max(height) as f32 >= CUT_ASPECT * width.min(height) as f32;
    is_long.then(|| (board.cells().map(along).collect(), along(area.min) + along(area.max)))
}

/// The games on either side of a seam, which is in half cells and goes round the pairs. A copy is left to the
/// side that has a pair of it, or else more of its cells. `None` if one side gets them all.
fn divide(
    board: &Board,
    position: &Position,
    pairs: &[u32],
    lengthwise: &[i32],
    seam: i32,
) -> Option<Vec<Position>> {
    let mut sides = Vec::from_iter(lengthwise.iter().map(|&place| usize::from(2 * place >= seam)));
    let mut paired = [board.copy_set([]), board.copy_set([])];
    for &pair in pairs {
        let [first, second] = board.pairs[pair as usize].map(usize::from);
        let side = usize::from(lengthwise[first] + lengthwise[second] >= seam);
        (sides[first], sides[second]) = (side, side);
        paired[side].extend(board.holders[pair as usize].iter().copied());
    }
    let free = position.free(board);
    let cells = [0, 1].map(|side| board.cell_set(free.iter().filter(|&cell| sides[cell] == side)));
    let merit =
        |side: usize, copy: usize| (paired[side].contains(copy), board.masks[copy].shared(&cells[side]));
    let near = board.copy_set(position.live.iter().filter(|&copy| merit(0, copy) >= merit(1, copy)));
    let far = position.live.minus(&near);
    (!near.is_empty() && !far.is_empty())
        .then(|| vec![Position::confined(board, &cells[0], near), Position::confined(board, &cells[1], far)])
}
