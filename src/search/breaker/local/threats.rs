//! A quick search for Maker's short wins, which spares the main search the replies that lose to them.
//! In the strong game it also finds Breaker's.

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
    /// He wins if Breaker only blocks, but perhaps not in the strong game.
    Racing,
}

/// The free cells that a win for Maker relies on: a reply elsewhere does not stop it.
pub fn envelope(board: &Board, position: &Position) -> Result<Bits, Sharpness> {
    let blocking = weak_envelope(board, position);
    let Some(rival) = position.rival(board) else { return blocking };
    let sharpness = blocking.err().unwrap_or(Sharpness::Racing);
    if let Sharpness::Solved(_) = sharpness {
        return Err(sharpness);
    }
    let mut search = Threats::new(board, position, Some(&rival), RACE_NODES);
    let win = (1..=THREAT_QUIET).find_map(|quiet| search.win::<ENVELOPES>([0; 2], search.moves, quiet));
    Ok(search.cells_of(board, win.ok_or(sharpness)?[0]))
}

fn weak_envelope(board: &Board, position: &Position) -> Result<Bits, Sharpness> {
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
    let mut search = Threats::new(board, position, None, THREAT_NODES);
    let win = search.win([0; 2], search.moves, THREAT_QUIET);
    let [envelope] = win.ok_or(Sharpness::Unknown(THREAT_NODES - search.budget))?;
    Ok(search.cells_of(board, envelope))
}

/// If Breaker were to move, the first of a short run of threats by which he would build a copy.
pub fn winning_reply(board: &Board, position: &Position) -> Option<usize> {
    let mut search = Threats::new(board, &position.rival(board)?, Some(position), THREAT_NODES);
    (2..=search.moves.min(RUN_LENGTH)).find_map(|moves| search.win::<ENVELOPES>([0; 2], moves, 0))?;
    search.cells.get(search.first_claim?).copied()
}

/// A search for the wins of one player, who is called Maker here.
struct Threats {
    /// For each bit of a word, its cell.
    cells: Vec<usize>,
    /// A stack of positions, each as the cells that Maker's copies lack,
    sets: Vec<u64>,
    /// and another with those that Breaker's lack.
    rivals: Vec<u64>,
    /// The moves for which the copies that were left out cannot matter.
    moves: u32,
    budget: u32,
    /// That of the last win found.
    first_claim: Option<usize>,
}

/// The number of envelopes of a win in the strong game. The last serves for all further stones.
const ENVELOPES: usize = 4;

/// Erdős and Selfridge's potential of a copy that lacks nothing.
const COMPLETE: u32 = 1 << 8;

impl Threats {
    /// Takes the nearest copies that fit in one word. Leaving out one of Maker's only makes him weaker,
    /// but he must win before Breaker has the stones for one of his own that is left out.
    fn new(board: &Board, position: &Position, rival: Option<&Position>, budget: u32) -> Self {
        let mut near = Vec::new();
        for (player, builder) in [position].into_iter().chain(rival).enumerate() {
            near.extend(builder.live.iter().map(|copy| (builder.lack(board, copy), player, copy, builder)));
        }
        near.retain(|&(lack, player, ..)| lack <= THREAT_LACK || player == 1);
        sort_by_number(&mut near, |&(lack, ..)| lack as u32);
        let (mut cells, mut bits, mut moves) = (Vec::new(), vec![0u64; board.cell_count], position.moves);
        let mut sets = [Vec::new(), Vec::new()];
        for (lack, player, copy, builder) in near {
            if cells.len() + lack > 64 {
                moves = if rival.is_some() { moves.min(lack as u32 - 1) } else { moves };
                break;
            }
            let mut set = 0;
            for cell in board.masks[copy].minus(&builder.maker).iter() {
                if bits[cell] == 0 {
                    bits[cell] = 1 << cells.len();
                    cells.push(cell);
                }
                set |= bits[cell];
            }
            sets[player].push(set);
        }
        let [sets, rivals] = sets;
        Self { cells, sets, rivals, moves, budget, first_claim: None }
    }

    fn cells_of(&self, board: &Board, word: u64) -> Bits {
        board.cell_set(ones(word).map(|bit| self.cells[bit]))
    }

    /// Seeks a win in the position that lies from `start` on, with at most `quiet` claims that force no reply.
    ///
    /// It gives growing envelopes. The win survives further stones of Breaker's, if the first is outside the
    /// first envelope, the second outside the second, and so on. If he does not build, one serves for all.
    fn win<const N: usize>(&mut self, start: [usize; 2], moves: u32, quiet: u32) -> Option<[u64; N]> {
        let end = [self.sets.len(), self.rivals.len()];
        let (mut potentials, mut total, mut forcing, mut near) = ([0; 64], 0, 0, 0);
        for &set in &self.sets[start[0]..] {
            let lack = set.count_ones();
            match lack {
                0 | 1 => return Some([set; N]),
                2 => forcing |= set,
                3 => near |= set,
                _ => {}
            }
            total += COMPLETE >> lack;
            ones(set).for_each(|bit| potentials[bit] += COMPLETE >> lack);
        }
        let mut claims = if quiet > 0 { forcing | near } else { forcing };
        let (mut worth, mut threatened) = (potentials, 0u64);
        for &set in self.rivals[start[1]..].iter().filter(|set| set.count_ones() <= 3) {
            threatened |= if set.count_ones() == 1 { set } else { 0 };
            ones(set).for_each(|bit| worth[bit] += COMPLETE >> set.count_ones());
        }
        if N > 1 && (moves < 2 || threatened.count_ones() > 1) {
            return None;
        } else if threatened != 0 {
            (claims, forcing) = (threatened, threatened);
        }
        for _ in 0..if N > 1 { RACE_WIDTH } else { THREAT_WIDTH } {
            let hopeful = ones(claims).filter(|&claim| total + potentials[claim] >= COMPLETE);
            let claim = hopeful.max_by_key(|&claim| worth[claim])?;
            claims &= !(1 << claim);
            let quiet = quiet - u32::from(forcing >> claim & 1 == 0);
            let mut after = worth;
            let mut replies = !(1 << claim);
            let mut envelopes = [1 << claim; N];
            for &set in self.sets[start[0]..].iter().filter(|&set| set >> claim & 1 != 0) {
                ones(set).for_each(|bit| after[bit] += COMPLETE >> set.count_ones());
                if set.count_ones() == 2 && replies != 0 {
                    replies &= set;
                    envelopes = envelopes.map(|envelope| envelope | set);
                }
            }
            loop {
                let Some(reply) = ones(replies).max_by_key(|&bit| after[bit]) else {
                    // With the reply and one stone fewer than a copy lacks, Breaker would have it.
                    for &set in self.rivals[start[1]..].iter().filter(|&set| set >> claim & 1 == 0) {
                        let first = (set.count_ones() as usize).saturating_sub(2).min(N - 1);
                        envelopes[first..].iter_mut().for_each(|envelope| *envelope |= set);
                    }
                    self.first_claim = Some(claim);
                    return Some(envelopes);
                };
                self.budget = self.budget.checked_sub(1)?;
                for place in start[0]..end[0] {
                    let set = self.sets[place] & !(1 << claim);
                    if set >> reply & 1 == 0 && set.count_ones() < moves.min(quiet + 4) {
                        self.sets.push(set);
                    }
                }
                for place in start[1]..end[1] {
                    if self.rivals[place] >> claim & 1 == 0 {
                        self.rivals.push(self.rivals[place] & !(1 << reply));
                    }
                }
                let won = self.win::<N>(end, moves - 1, quiet);
                self.sets.truncate(end[0]);
                self.rivals.truncate(end[1]);
                let Some(below) = won else { break };
                // A reply that this win disposes of is a further stone in it.
                let shift = usize::from(replies & !below[0] != 1 << reply);
                replies &= below[0];
                envelopes = std::array::from_fn(|index| envelopes[index] | below[(index + shift).min(N - 1)]);
            }
        }
        None
    }
}
