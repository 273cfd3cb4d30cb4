//! Walks a tree by position, and writes a line for what each node means there.
//!
//! Nothing here is trusted, and nothing here looks for a claim without an answer: the kernel finds
//! those. For it to accept a valid tree, a line's zone must hold only free cells of live copies, so
//! pairs, replies and claims on other cells are left out.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::tree::{MAX_CELLS, Mask, Move, Node, Setting, Tree, mask};
use crate::certificate::Nodes;
use crate::format::defence::limits::{Budget, STEPS_PER_BYTE};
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
    let cells: Vec<Cell> = (0..board.cells().count()).map(|number| setting.cell(number)).collect();
    let images =
        |symmetry| cells.iter().map(|&cell| setting.number(board.placement(symmetry).apply(cell))).collect();
    let turns = Symmetry::ALL[1..]
        .iter()
        .filter(|symmetry| !symmetry.swaps() || setting.size.width == setting.size.height)
        .map(|&symmetry| (symmetry, images(symmetry)))
        .collect();
    let copies = board.copies().map(|copy| {
        let cells: CellList = copy.iter().map(|&cell| setting.number(cell)).collect();
        ShapeCopy { set: mask(cells.iter().copied()), cells }
    });
    let live: Vec<ShapeCopy> = copies.filter(|copy| (copy.set & setting.breaker).not_any()).collect();
    let live_cells = mask(live.iter().flat_map(|copy| copy.cells.iter().copied()));
    let stage = Stage { maker: setting.maker, breaker: setting.breaker, live_cells };

    let (branches, pavings) = Default::default();
    let own_steps = STEPS_PER_BYTE * tree.stored_bytes as u64;
    let mut walk = Walk { tree, cited, budget, own_steps, cells, turns, nodes, branches, pavings };
    let root = walk.visit(tree.root, &stage, &live.iter().collect::<Vec<_>>(), None)?;
    if root as usize + 1 != nodes.len() {
        nodes.push(&nodes.line(root));
    }
    Ok(())
}

type CellList = SmallVec<[u8; 16]>;
/// A [`Mask`] as a key. Its own hash takes a bit at a time.
type Words = [u64; MAX_CELLS / 64];

struct ShapeCopy {
    cells: CellList,
    set: Mask,
}

/// A position, and the cells of the copies that Breaker has not touched in it.
#[derive(Clone, Copy)]
struct Stage {
    maker: Mask,
    breaker: Mask,
    live_cells: Mask,
}

impl Stage {
    fn is_live(&self, cell: u8) -> bool {
        self.live_cells[usize::from(cell)]
    }
}

struct Walk<'a> {
    tree: &'a Tree,
    cited: &'a [Cited],
    budget: &'a Budget,
    /// What is left of the steps that the file's size allows.
    own_steps: u64,
    /// By their numbers.
    cells: Vec<Cell>,
    /// Each symmetry of the board but the identity, and where it sends each cell.
    turns: Vec<(Symmetry, Vec<u8>)>,
    nodes: &'a mut Nodes,
    /// The line written for a list of moves, by the stones of Maker and of Breaker.
    branches: FxHashMap<(u32, Words, Words), u32>,
    /// The line written for a paving, by those of its cells that are live.
    pavings: FxHashMap<(u32, Words), u32>,
}

impl Walk<'_> {
    /// The line for a node in a position. `copies` were the live ones before `reply`. Each call adds a stone
    /// of Maker's, so the recursion is no deeper than the board has cells.
    fn visit(
        &mut self,
        node: u32,
        stage: &Stage,
        copies: &[&ShapeCopy],
        reply: Option<u8>,
    ) -> Result<u32, Error> {
        let Stage { maker, breaker, .. } = *stage;
        self.spend(MAX_CELLS)?;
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
            Some(Node::Paving(pairs)) => self.paving(node, pairs, stage),
            Some(Node::Moves(moves)) => {
                let key = (node, maker.data, breaker.data);
                if let Some(&line) = self.branches.get(&key) {
                    return Ok(line);
                }
                self.spend(copies.len() * self.tree.shape.cells().len())?;
                let is_live = |copy: &&ShapeCopy| reply.is_none_or(|reply| !copy.set[usize::from(reply)]);
                let live: Vec<&ShapeCopy> = copies.iter().copied().filter(is_live).collect();
                let line = self.branch(node, moves, stage, &live)?;
                let line = self.write(&line, size_of_val(&key))?;
                self.branches.insert(key, line);
                Ok(line)
            }
        }
    }

    fn paving(&mut self, node: u32, pairs: &[[u8; 2]], stage: &Stage) -> Result<u32, Error> {
        let mut paired = Mask::ZERO;
        for &cell in pairs.as_flattened() {
            self.check_free(node, "pairs", cell, stage, paired.replace(cell.into(), true))?;
        }
        let key = (node, mask(pairs.as_flattened().iter().copied().filter(|&cell| stage.is_live(cell))).data);
        if let Some(&line) = self.pavings.get(&key) {
            return Ok(line);
        }
        let kept = pairs.iter().filter(|pair| pair.iter().all(|&cell| stage.is_live(cell)));
        let pairs = kept.map(|pair| pair.map(|cell| self.cells[usize::from(cell)])).collect();
        let line = self.write(&Line { pairs, ..Line::default() }, size_of_val(&key))?;
        self.pavings.insert(key, line);
        Ok(line)
    }

    fn branch(
        &mut self,
        node: u32,
        moves: &[Move],
        stage: &Stage,
        live: &[&ShapeCopy],
    ) -> Result<Line, Error> {
        let killed_by = self.killed_by(live);
        let (mut answered, mut listed) = (Mask::ZERO, Vec::with_capacity(moves.len()));
        for &Move { claim, reply, child } in moves {
            self.check_free(node, "lists a claim on", claim, stage, answered.replace(claim.into(), true))?;
            let mut next = *stage;
            next.maker.set(claim.into(), true);
            if let Some(reply) = reply {
                self.check_free(node, "replies on", reply, stage, reply == claim)?;
                next.breaker.set(reply.into(), true);
                killed_by[usize::from(reply)]
                    .iter()
                    .for_each(|&cell| next.live_cells.set(cell.into(), false));
            }
            if stage.is_live(claim) {
                let child = self.visit(child, &next, live, reply)?;
                listed.push(Move { claim, reply: reply.filter(|&reply| stage.is_live(reply)), child });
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
        for (symmetry, images) in &self.turns {
            let image = |cell: u8| images[usize::from(cell)];
            let is_kept = |(cell, &image): (usize, &u8)| {
                !stage.live_cells[cell]
                    || stage.is_live(image) && stage.maker[cell] == stage.maker[usize::from(image)]
            };
            if images.iter().enumerate().all(is_kept) {
                let reached =
                    listed.iter().filter(|entry| !answered.replace(image(entry.claim).into(), true));
                answers.extend(reached.map(|entry| answer(entry.reply.map(image), entry.child, *symmetry)));
            }
        }
        // Claims often share an answer, which the kernel needs only once.
        answers.sort_unstable_by_key(|answer| (answer.child, answer.reply, answer.symmetry));
        answers.dedup();
        Ok(Line { answers, ..Line::default() })
    }

    /// For each reply, the cells whose live copies all hold it.
    fn killed_by(&self, live: &[&ShapeCopy]) -> Vec<CellList> {
        let mut common = vec![CellList::new(); self.cells.len()];
        for copy in live {
            for &cell in &copy.cells {
                let common = &mut common[usize::from(cell)];
                match common.len() {
                    0 => common.extend_from_slice(&copy.cells),
                    // Only the cell itself is left.
                    1 => {}
                    _ => common.retain(|other| copy.set[usize::from(*other)]),
                }
            }
        }
        let mut killed_by = vec![CellList::new(); self.cells.len()];
        for (cell, replies) in (0..=u8::MAX).zip(&common) {
            replies.iter().for_each(|&reply| killed_by[usize::from(reply)].push(cell));
        }
        killed_by
    }

    fn spend(&mut self, steps: usize) -> Result<(), Error> {
        let own = self.own_steps.min(steps as u64);
        self.own_steps -= own;
        if own == steps as u64 { Ok(()) } else { self.budget.spare_steps(steps - own as usize) }
    }

    #[inline]
    fn check_free(
        &self,
        node: u32,
        verb: &str,
        cell: u8,
        stage: &Stage,
        is_repeat: bool,
    ) -> Result<(), Error> {
        let number = usize::from(cell);
        if number < self.cells.len() && !stage.maker[number] && !stage.breaker[number] && !is_repeat {
            return Ok(());
        }
        Err(match self.cells.get(number) {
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
