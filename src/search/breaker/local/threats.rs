//! A quick search for Maker's short wins, which spares the main search the replies that lose to them.

use super::small::{Outcome, SmallGame};
use crate::search::breaker::game::{Bits, Board, FOR_EVER, Position, ones};
use crate::search::breaker::tuning::*;
use crate::search::plumbing::sort_by_number;

/// The number of positions tried without finding a win for Maker, which tells how sharp this one is.
#[derive(Clone, Copy)]
pub enum Sharpness {
    /// He has none.
    Solved(u32),
    Unknown(u32),
}

/// The free cells that a win for Maker relies on: a reply elsewhere does not stop it.
pub fn envelope(board: &Board, position: &Position) -> Result<Bits, Sharpness> {
    if position.moves == FOR_EVER && position.live.len() <= 64 {
        let copies: Vec<usize> = position.live.iter().collect();
        if let Some(mut game) =
            SmallGame::new(board, &copies, |cell| !position.maker.contains(cell), EXACT_NODES)
        {
            match game.outcome() {
                Some(Outcome::Maker(win)) => return Ok(game.envelope(board, win)),
                Some(Outcome::Breaker) => return Err(Sharpness::Solved(EXACT_NODES - game.budget)),
                None => {}
            }
        }
    }
    let mut near: Vec<_> = position.live.iter().map(|copy| (position.lack(board, copy), copy)).collect();
    near.retain(|&(lack, _)| lack <= THREAT_LACK);
    sort_by_number(&mut near, |&(lack, _)| lack as u32);
    // The nearest copies that fit in one word. Leaving others out only makes Maker weaker.
    let (mut cells, mut bits, mut sets) = (Vec::new(), vec![0u64; board.cell_count], Vec::new());
    for (lack, copy) in near {
        if cells.len() + lack > 64 {
            break;
        }
        let mut set = 0;
        for cell in board.masks[copy].minus(&position.maker).iter() {
            if bits[cell] == 0 {
                bits[cell] = 1 << cells.len();
                cells.push(cell);
            }
            set |= bits[cell];
        }
        sets.push(set);
    }
    if sets.first() == Some(&0) {
        return Ok(board.cell_set([]));
    }
    let mut search = Threats { sets, budget: THREAT_NODES };
    let envelope = search
        .win(0, position.moves, THREAT_QUIET)
        .ok_or(Sharpness::Unknown(THREAT_NODES - search.budget))?;
    Ok(board.cell_set(ones(envelope).map(|bit| cells[bit])))
}

struct Threats {
    /// A stack of positions, each as the cells that its copies lack.
    sets: Vec<u64>,
    budget: u32,
}

/// Erdős and Selfridge's potential of a copy that lacks nothing.
const COMPLETE: u32 = 1 << 8;

impl Threats {
    /// Seeks a win in the position that lies from `start` on, with at most `quiet` claims that force no reply.
    fn win(&mut self, start: usize, moves: u32, quiet: u32) -> Option<u64> {
        let end = self.sets.len();
        let (mut potentials, mut total, mut forcing, mut near) = ([0; 64], 0, 0, 0);
        for &set in &self.sets[start..] {
            let lack = set.count_ones();
            match lack {
                1 => return Some(set),
                2 => forcing |= set,
                3 => near |= set,
                _ => {}
            }
            total += COMPLETE >> lack;
            ones(set).for_each(|bit| potentials[bit] += COMPLETE >> lack);
        }
        let mut claims = if quiet > 0 { forcing | near } else { forcing };
        let best = |cells: u64| ones(cells).max_by_key(|&bit| potentials[bit]);
        for _ in 0..THREAT_WIDTH {
            let claim = best(claims).filter(|&claim| total + potentials[claim] >= COMPLETE)?;
            claims &= !(1 << claim);
            let quiet = quiet - u32::from(forcing >> claim & 1 == 0);
            let mut after = potentials;
            let mut replies = !(1 << claim);
            let mut envelope = 1 << claim;
            for &set in self.sets[start..].iter().filter(|&set| set >> claim & 1 != 0) {
                ones(set).for_each(|bit| after[bit] += COMPLETE >> set.count_ones());
                if set.count_ones() == 2 && replies != 0 {
                    replies &= set;
                    envelope |= set;
                }
            }
            loop {
                let Some(reply) = ones(replies).max_by_key(|&bit| after[bit]) else { return Some(envelope) };
                self.budget = self.budget.checked_sub(1)?;
                for place in start..end {
                    let set = self.sets[place] & !(1 << claim);
                    if set >> reply & 1 == 0 && set.count_ones() < moves.min(quiet + 4) {
                        self.sets.push(set);
                    }
                }
                let won = self.win(end, moves - 1, quiet);
                self.sets.truncate(end);
                let Some(cells) = won else { break };
                replies &= cells;
                envelope |= cells;
            }
        }
        None
    }
}
