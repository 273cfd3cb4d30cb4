//! Writes a defence for any small game that Breaker survives, by brute force and with no pairs.

use std::collections::{BTreeSet, HashMap};

use crate::brute::Solver;
use crate::plain::{Cell, Cells};

pub fn word((x, y): Cell) -> String {
    [x, y].iter().map(|&digit| char::from_digit(digit as u32, 32).unwrap().to_ascii_uppercase()).collect()
}

pub struct Prover {
    pub solver: Solver,
    pub lines: String,
    known: HashMap<(BTreeSet<Cells>, Cells, Option<u32>), usize>,
}

impl Prover {
    pub fn new(cells: &Cells) -> Self {
        Self { solver: Solver::new(cells), lines: String::new(), known: HashMap::new() }
    }

    /// A reply, or a pass, after which Maker does not win. `None` if there is neither.
    pub fn reply(
        &mut self,
        copies: &BTreeSet<Cells>,
        maker: &Cells,
        moves: Option<u32>,
    ) -> Option<Option<Cell>> {
        let live = live(copies, maker, None, moves);
        let mut replies: Vec<Cell> = free_cells(&live, maker).into_iter().collect();
        replies.sort_by_key(|reply| live.iter().filter(|copy| !copy.contains(reply)).count());
        let mut replies = replies.into_iter().map(Some).chain([None]);
        replies.find(|reply| !self.solver.maker_wins(&live, maker, &reply.iter().copied().collect(), moves))
    }

    /// The node for a position that Maker does not win. `copies` have no stone of Breaker's.
    pub fn prove(&mut self, copies: &BTreeSet<Cells>, maker: &Cells, moves: Option<u32>) -> usize {
        let key = (live(copies, maker, None, moves), maker.clone(), moves);
        if let Some(&node) = self.known.get(&key) {
            return node;
        }
        let mut line = moves.map_or(String::new(), |moves| {
            format!(" {moves}/{}", String::from_iter(maker.iter().copied().map(word)))
        });
        for claim in free_cells(&key.0, maker) {
            let (maker, moves) = (maker | &Cells::from([claim]), moves.map(|moves| moves - 1));
            let reply = self.reply(&key.0, &maker, moves).expect("Maker does not win");
            let child = self.prove(&live(&key.0, &maker, reply, moves), &maker, moves);
            line += &format!(" {}>{child}", reply.map(word).unwrap_or_default());
        }
        let node = self.known.len();
        self.lines += &format!("{node}{line}\n");
        self.known.insert(key, node);
        node
    }
}

pub fn live(
    copies: &BTreeSet<Cells>,
    maker: &Cells,
    reply: Option<Cell>,
    moves: Option<u32>,
) -> BTreeSet<Cells> {
    let in_reach = |copy: &&Cells| moves.is_none_or(|moves| copy.difference(maker).count() as u32 <= moves);
    copies
        .iter()
        .filter(|copy| reply.is_none_or(|reply| !copy.contains(&reply)))
        .filter(in_reach)
        .cloned()
        .collect()
}

fn free_cells(copies: &BTreeSet<Cells>, maker: &Cells) -> Cells {
    copies.iter().flat_map(|copy| copy.difference(maker)).copied().collect()
}
