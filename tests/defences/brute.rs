//! The game itself, solved by trying every move.

use std::collections::{BTreeSet, HashMap};

use crate::plain::{Cell, Cells};

/// A game as what each copy that Breaker has not touched still lacks, one bit to a cell.
pub struct Solver {
    cells: Vec<Cell>,
    known: HashMap<(Vec<u128>, u32), bool>,
}

impl Solver {
    pub fn new(cells: &Cells) -> Self {
        assert!(cells.len() <= 128);
        Self { cells: cells.iter().copied().collect(), known: HashMap::new() }
    }

    /// Whether Maker, to move, builds a copy within some claims, or ever.
    pub fn maker_wins(
        &mut self,
        copies: &BTreeSet<Cells>,
        maker: &Cells,
        breaker: &Cells,
        moves: Option<u32>,
    ) -> bool {
        let bit = |cell| 1 << self.cells.binary_search(cell).unwrap();
        let open = copies.iter().filter(|copy| copy.is_disjoint(breaker));
        let lacking = open.map(|copy| copy.difference(maker).map(bit).sum()).collect();
        self.wins(lacking, moves.unwrap_or(128))
    }

    fn wins(&mut self, mut lacking: Vec<u128>, moves: u32) -> bool {
        lacking.retain(|cells| cells.count_ones() <= moves);
        if lacking.iter().any(|cells| cells.count_ones() <= 1) {
            return true;
        }
        lacking.sort_unstable();
        lacking.dedup();
        let moves = moves.min(cells_of(&lacking).count() as u32);
        let key = (lacking, moves);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let wins = cells_of(&key.0).any(|claim| {
            let claimed: Vec<u128> =
                key.0.iter().map(|cells| cells & !claim).filter(|cells| cells.count_ones() < moves).collect();
            let after = |reply: u128| claimed.iter().copied().filter(|cells| cells & reply == 0).collect();
            !claimed.is_empty() && cells_of(&claimed).all(|reply| self.wins(after(reply), moves - 1))
        });
        self.known.insert(key, wins);
        wins
    }
}

fn cells_of(lacking: &[u128]) -> impl Iterator<Item = u128> + use<> {
    let mut rest = lacking.iter().fold(0, |all, cells| all | cells);
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| 1 << rest.trailing_zeros())?;
        rest ^= lowest;
        Some(lowest)
    })
}

/// The strong game on a board of at most 32 cells, with each player's stones in one word.
pub struct Race {
    cells: Vec<Cell>,
    copies: Vec<u32>,
    known: HashMap<(u32, u32, u32), bool>,
}

impl Race {
    pub fn new(cells: &Cells, copies: &BTreeSet<Cells>) -> Self {
        assert!(cells.len() <= 32);
        let mut race =
            Self { cells: cells.iter().copied().collect(), copies: Vec::new(), known: HashMap::new() };
        race.copies = copies.iter().map(|copy| race.word(copy)).collect();
        race
    }

    fn word(&self, cells: &Cells) -> u32 {
        cells.iter().map(|cell| 1 << self.cells.binary_search(cell).unwrap()).sum()
    }

    /// Whether Maker, to move, builds a copy before Breaker does, within some claims or ever.
    pub fn maker_wins(&mut self, maker: &Cells, breaker: &Cells, moves: Option<u32>) -> bool {
        let (maker, breaker) = (self.word(maker), self.word(breaker));
        self.has_copy(maker) || (!self.has_copy(breaker) && self.wins(maker, breaker, moves.unwrap_or(32)))
    }

    fn has_copy(&self, stones: u32) -> bool {
        self.copies.iter().any(|copy| copy & !stones == 0)
    }

    fn wins(&mut self, maker: u32, breaker: u32, moves: u32) -> bool {
        let free = Vec::from_iter(
            (0..self.cells.len()).map(|bit| 1 << bit).filter(|cell| cell & (maker | breaker) == 0),
        );
        let moves = moves.min(free.len().div_ceil(2) as u32);
        if !self.copies.iter().any(|copy| copy & breaker == 0 && (copy & !maker).count_ones() <= moves) {
            return false;
        } else if free.iter().any(|claim| self.has_copy(maker | claim)) {
            return true;
        } else if let Some(&known) = self.known.get(&(maker, breaker, moves)) {
            return known;
        }
        let wins = free.iter().any(|&claim| {
            let mut replies = free.iter().filter(|&&reply| reply != claim);
            replies.clone().all(|reply| !self.has_copy(breaker | reply))
                && replies.all(|reply| self.wins(maker | claim, breaker | reply, moves - 1))
        });
        self.known.insert((maker, breaker, moves), wins);
        wins
    }
}
