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
