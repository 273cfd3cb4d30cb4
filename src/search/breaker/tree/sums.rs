//! A position that falls into separate games: each is defended alone, and one line adds them up.

use super::Worker;
use super::node::{SharedNode, Status};
use crate::kernel::{Line, Summand};
use crate::search::breaker::game::{Bits, Position};
use crate::search::plumbing::lock;

impl Worker<'_> {
    /// Takes one step in the game that seems hardest, once each has been looked at.
    pub fn visit_games(&mut self, games: &[(Position, SharedNode)], wanted: &Bits) -> Status {
        let urgency = |root: &SharedNode| match lock(root).status() {
            Status::Open { needed, surveyed: true, .. } => needed,
            _ => f32::MAX,
        };
        let open = games.iter().filter(|(_, root)| !lock(root).is_answered());
        if let Some((game, root)) =
            open.max_by(|first, second| urgency(&first.1).total_cmp(&urgency(&second.1)))
            && let lost @ Status::Lost(_) = self.visit(root, game, wanted)
        {
            return lost;
        }
        let (mut made, mut needed, mut surveyed, mut summands) = (0.0, 1.0, true, Vec::new());
        for (_, root) in games {
            let root = lock(root);
            if let Status::Open { made: own, needed: more, surveyed: seen } = root.status() {
                (made, needed, surveyed) = (made + own, needed + more - 1.0, surveyed && seen);
            }
            let found = root.answers.first().map(|(answer, _)| answer);
            summands.extend(found.map(|answer| Summand { child: answer.child, symmetry: answer.symmetry }));
        }
        if summands.len() < games.len() {
            return Status::Open { made, needed, surveyed };
        }
        Status::Safe { number: self.add_sum(&summands), made: made + 1.0 }
    }

    /// Adds the line that plays some nodes side by side. Those that have no answers are written out in it.
    fn add_sum(&self, summands: &[Summand]) -> u32 {
        let (board, mut library) = (&self.common.board, self.common.library_mut());
        let mut sum = Line::default();
        for &summand in summands {
            let (line, placement) = (library.nodes.line(summand.child), board.placement(summand.symmetry));
            if line.answers.is_empty() {
                let turned =
                    |own: &Summand| Summand { symmetry: summand.symmetry.after(own.symmetry), ..*own };
                sum.pairs.extend(line.pairs.iter().map(|pair| pair.map(|cell| placement.apply(cell))));
                sum.summands.extend(line.summands.iter().map(turned));
            } else {
                sum.summands.push(summand);
            }
        }
        library.add(board, &sum)
    }
}
