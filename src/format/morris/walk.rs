//! Walks a tree by position, and writes a line for what each node means there.
//!
//! Nothing here is trusted, and nothing here looks for a claim without an answer: the kernel finds
//! those. For it to accept a valid tree, a line's zone must hold only free cells of live copies, so
//! pairs, replies and claims on other cells are left out.

use rustc_hash::FxHashMap;

use super::mask::Mask;
use super::tree::{Move, Node, Setting, Tree};
use crate::certificate::Nodes;
use crate::format::defence::limits::Budget;
use crate::format::{Code, Error};
use crate::grid::{Cell, Symmetry};
use crate::kernel::Game;
use crate::kernel::{Answer, Line, NumberedBoard};

/// A cited file, whose lines are already written.
pub(super) struct Cited {
    pub setting: Setting,
    pub root: u32,
}

/// Adds the tree's lines to `nodes`, with its root last.
pub(super) fn convert(tree: &Tree, cited: &[Cited], budget: &Budget, nodes: &mut Nodes) -> Result<(), Error> {
    let setting = &tree.setting;
    let board = NumberedBoard::new(&Game::weak(&tree.shape), setting.size);
    let cells: Vec<Cell> = setting.board().iter().map(|number| setting.cell(number)).collect();
    let turns = Symmetry::ALL[1..]
        .iter()
        .filter(|symmetry| !symmetry.swaps() || setting.size.width == setting.size.height);
    let turns = turns
        .map(|&symmetry| {
            (
                symmetry,
                cells.iter().map(|&cell| setting.number(board.placement(symmetry).apply(cell))).collect(),
            )
        })
        .collect();
    let copies = board.copies().map(|copy| copy.iter().map(|&cell| setting.number(cell)).collect::<Mask>());
    let live: Vec<Mask> = copies.filter(|&copy| copy & setting.breaker == Mask::default()).collect();
    let (branches, pavings) = Default::default();
    let mut walk = Walk {
        tree,
        cited,
        budget,
        visited: 0,
        board: setting.board(),
        cells,
        turns,
        nodes,
        branches,
        pavings,
    };
    let stage = Stage {
        maker: setting.maker,
        breaker: setting.breaker,
        live_cells: live.iter().fold(Mask::default(), |union, &copy| union | copy),
    };
    let root = walk.visit(tree.root, stage, &live)?;
    if root as usize + 1 != nodes.len() {
        nodes.push(&nodes.line(root));
    }
    Ok(())
}

/// A position, and the cells of the copies that Breaker has not touched in it.
#[derive(Clone, Copy)]
struct Stage {
    maker: Mask,
    breaker: Mask,
    live_cells: Mask,
}

struct Walk<'a> {
    tree: &'a Tree,
    cited: &'a [Cited],
    budget: &'a Budget,
    visited: usize,
    board: Mask,
    /// By their numbers.
    cells: Vec<Cell>,
    /// Each symmetry of the board but the identity, and where it sends each cell.
    turns: Vec<(Symmetry, Vec<u8>)>,
    nodes: &'a mut Nodes,
    /// The line written for a list of moves, by the stones of Maker and of Breaker.
    branches: FxHashMap<(u32, Mask, Mask), u32>,
    /// The line written for a paving, by those of its cells that are live.
    pavings: FxHashMap<(u32, Mask), u32>,
}

impl Walk<'_> {
    /// The line for a node in a position. `copies` includes all the live ones. Each step adds a stone of
    /// Maker's, so the recursion is no deeper than the board has cells.
    fn visit(&mut self, node: u32, stage: Stage, copies: &[Mask]) -> Result<u32, Error> {
        let Stage { maker, breaker, live_cells } = stage;
        self.visited += 1;
        self.budget.position(self.visited, self.tree.nodes.len())?;
        match self.tree.nodes.get(node) {
            None => Err(Error::malformed(
                Code::NoSuchNode,
                format!("there is no node {node}: the file has {}", self.tree.nodes.len()),
            )),
            Some(Node::Cite(index)) => {
                let Cited { setting, root } = self.cited[index as usize];
                if setting == (Setting { size: self.tree.setting.size, maker, breaker }) {
                    return Ok(root);
                }
                let name = &self.tree.citations[index as usize].name;
                Err(Error::malformed(
                    Code::WrongPosition,
                    format!("node {node} cites `{name}`, which starts from another position"),
                ))
            }
            Some(Node::Paving(pairs)) => self.paving(node, pairs, self.board - maker - breaker, live_cells),
            Some(Node::Moves(moves)) => {
                if let Some(&line) = self.branches.get(&(node, maker, breaker)) {
                    return Ok(line);
                }
                let live: Vec<Mask> =
                    copies.iter().copied().filter(|&copy| copy & breaker == Mask::default()).collect();
                let line = self.branch(node, moves, stage, &live)?;
                let line = self.write(&line, size_of::<(u32, Mask, Mask)>())?;
                self.branches.insert((node, maker, breaker), line);
                Ok(line)
            }
        }
    }

    fn paving(&mut self, node: u32, pairs: &[[u8; 2]], free: Mask, live_cells: Mask) -> Result<u32, Error> {
        let cells: Mask = pairs.as_flattened().iter().copied().collect();
        if (cells & free).len() < 2 * pairs.len() {
            pairs.as_flattened().iter().try_fold(free, |free, &cell| self.take(node, "pairs", cell, free))?;
        }
        let key = (node, cells & live_cells);
        if let Some(&line) = self.pavings.get(&key) {
            return Ok(line);
        }
        let kept = pairs.iter().filter(|pair| pair.iter().all(|&cell| live_cells.contains(cell)));
        let pairs = kept.map(|pair| pair.map(|cell| self.cells[usize::from(cell)])).collect();
        let line = self.write(&Line { pairs, ..Line::default() }, size_of_val(&key))?;
        self.pavings.insert(key, line);
        Ok(line)
    }

    fn branch(&mut self, node: u32, moves: &[Move], stage: Stage, live: &[Mask]) -> Result<Line, Error> {
        let Stage { maker, breaker, live_cells } = stage;
        let killed_by = self.killed_by(live, live_cells);
        let free = self.board - maker - breaker;
        let (mut unlisted, mut listed) = (free, Vec::with_capacity(moves.len()));
        for &Move { claim, reply, child } in moves {
            unlisted = self.take(node, "lists a claim on", claim, unlisted)?;
            reply
                .map(|reply| self.take(node, "replies on", reply, free - Mask::default().with(claim)))
                .transpose()?;
            if live_cells.contains(claim) {
                let mut next = Stage { maker: maker.with(claim), ..stage };
                if let Some(reply) = reply {
                    (next.breaker, next.live_cells) =
                        (breaker.with(reply), live_cells - killed_by[usize::from(reply)]);
                }
                let child = self.visit(child, next, live)?;
                listed.push(Move { claim, reply: reply.filter(|&reply| live_cells.contains(reply)), child });
            }
        }
        let answer = |reply: Option<u8>, child, symmetry| Answer {
            reply: reply.map(|reply| self.cells[usize::from(reply)]),
            child,
            symmetry,
        };
        let mut answers: Vec<Answer> =
            listed.iter().map(|entry| answer(entry.reply, entry.child, Symmetry::default())).collect();

        // A symmetry that keeps the position carries the answer to one claim to the answer to another.
        let mut open = unlisted & live_cells;
        for (symmetry, images) in &self.turns {
            let image = |cell: u8| images[usize::from(cell)];
            let keeps = |cells: Mask| cells.iter().all(|cell| cells.contains(image(cell)));
            if open != Mask::default() && keeps(maker & live_cells) && keeps(live_cells) {
                let reached = listed.iter().filter(|entry| open.contains(image(entry.claim)));
                answers.extend(reached.map(|entry| answer(entry.reply.map(image), entry.child, *symmetry)));
                open = open - listed.iter().map(|entry| image(entry.claim)).collect();
            }
        }
        // Claims often share an answer, which the kernel needs only once.
        answers.sort_unstable_by_key(|answer| (answer.child, answer.reply, answer.symmetry));
        answers.dedup();
        Ok(Line { answers, ..Line::default() })
    }

    /// For each reply, the cells whose live copies all hold it.
    fn killed_by(&self, live: &[Mask], live_cells: Mask) -> Vec<Mask> {
        let mut common = vec![self.board; self.cells.len()];
        for &copy in live {
            copy.iter().for_each(|cell| common[usize::from(cell)] = common[usize::from(cell)] & copy);
        }
        let mut killed_by = vec![Mask::default(); self.cells.len()];
        for cell in live_cells.iter() {
            common[usize::from(cell)].iter().for_each(|reply| killed_by[usize::from(reply)].insert(cell));
        }
        killed_by
    }

    /// The cells of `free` without one that must be among them.
    fn take(&self, node: u32, verb: &str, cell: u8, free: Mask) -> Result<Mask, Error> {
        if free.contains(cell) {
            return Ok(free - Mask::default().with(cell));
        }
        Err(match self.cells.get(usize::from(cell)) {
            Some(place) => Error::malformed(
                Code::OccupiedCell,
                format!("node {node} {verb} cell {cell}, at {place}, which is taken or listed twice"),
            ),
            None => Error::malformed(
                Code::OffBoard,
                format!("node {node} {verb} cell {cell}, which is not on the board"),
            ),
        })
    }

    fn write(&mut self, line: &Line, key_bytes: usize) -> Result<u32, Error> {
        let before = self.nodes.bytes();
        let number = self.nodes.push(line);
        self.budget.memory(self.nodes.bytes() - before + key_bytes).map(|()| number)
    }
}
