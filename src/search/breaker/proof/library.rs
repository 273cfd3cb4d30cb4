//! Every node found so far, with an index that finds those which help in a position.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::line::{Answer, Line, Statement};
use crate::search::breaker::game::{Bits, Board, FOR_EVER, Position, ones};
use crate::search::breaker::tuning::KNOWN_ZONE;

/// Nodes are indexed in blocks of one word.
const BLOCK: usize = 64;
/// Blocks are sifted this many at a time, which the compiler does in vectors.
const STRIDE: usize = 16;
/// The most cells, and the most copies, that a query sifts by. The nodes left are checked one by one.
const SIEVES: usize = 8;

#[derive(Default)]
pub struct Library {
    pub lines: Vec<Line>,
    moves: Vec<u32>,
    /// The words of each node's stopped copies, end to end.
    stopped: Vec<u64>,
    /// The words of each node's zone, end to end.
    zones: Vec<u64>,
    /// For each cell and block, the nodes whose zone lacks the cell.
    holes: Vec<Vec<u64>>,
    /// For each copy and block, the nodes that stop the copy.
    stoppers: Vec<Vec<u64>>,
    /// For each block, the branches with a small zone and no bound.
    gadgets: Vec<u64>,
    /// The nodes that were merged in, by the hashes of their statements.
    merged: FxHashMap<u64, u32>,
    bytes: usize,
}

impl Library {
    pub fn new(board: &Board) -> Self {
        Self {
            holes: vec![Vec::new(); board.cells],
            stoppers: vec![Vec::new(); board.copies],
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// About how much memory the nodes take.
    pub fn bytes(&self) -> usize {
        self.bytes + 16 * self.merged.capacity()
    }

    pub fn statement(&self, board: &Board, node: u32) -> Statement {
        let node = node as usize;
        let stopped = Bits::from_words(row(&self.stopped, board.copies, node));
        Statement {
            stopped,
            zone: Bits::from_words(row(&self.zones, board.cells, node)),
            moves: self.moves[node],
        }
    }

    /// The claims that an answer does not meet.
    pub fn zone(&self, board: &Board, answer: Answer) -> Bits {
        let zone = Bits::from_words(row(&self.zones, board.cells, answer.child as usize));
        let mut zone = board.turn_cells(answer.turn.into(), &zone);
        answer.reply.into_iter().for_each(|reply| zone.insert(reply.into()));
        zone
    }

    /// What a branch on these answers states.
    pub fn branch(&self, board: &Board, answers: &[Answer]) -> Statement {
        let replied = answers.iter().map(|&answer| {
            let child = self.statement(board, answer.child);
            let mut stopped = board.turn_copies(answer.turn.into(), &child.stopped);
            answer.reply.into_iter().for_each(|reply| stopped |= &board.through[usize::from(reply)]);
            Statement { stopped, zone: self.zone(board, answer), moves: child.moves }
        });
        Statement::branch(board, replied)
    }

    /// What a line states, but for its bound.
    pub fn unbounded(&self, board: &Board, line: &Line) -> Statement {
        let mut statement = self.branch(board, &line.answers);
        line.pairs.iter().for_each(|&pair| statement.pair(board, pair));
        statement
    }

    /// Adds a line that stops the position's live copies, with the bound that its open ones need.
    pub fn add_for(&mut self, board: &Board, mut line: Line, position: &Position, wanted: &Bits) -> u32 {
        let statement = self.unbounded(board, &line);
        line.bound = statement.bound_for(board, position, wanted);
        self.push(board, line, statement)
    }

    pub fn add(&mut self, board: &Board, line: Line) -> u32 {
        let statement = self.unbounded(board, &line);
        self.push(board, line, statement)
    }

    /// Adds lines that are numbered from 0 among themselves.
    pub fn import(&mut self, board: &Board, lines: Vec<Line>) {
        let first = self.len() as u32;
        for line in lines {
            self.add(board, line.renumbered(|child| first + child));
        }
    }

    /// As [`import`](Self::import), but a line that states what an earlier merged one does is left out.
    pub fn merge(&mut self, board: &Board, lines: Vec<Line>) {
        let mut numbers = Vec::with_capacity(lines.len());
        for line in lines {
            let line = line.renumbered(|child| numbers[child as usize]);
            let unbounded = self.unbounded(board, &line);
            let mut statement = unbounded.clone();
            line.bound.iter().for_each(|bound| statement.count(board, bound));
            let hash = FxBuildHasher.hash_one(&statement);
            let known =
                self.merged.get(&hash).copied().filter(|&node| self.statement(board, node) == statement);
            let number = known.unwrap_or_else(|| self.push(board, line, unbounded));
            self.merged.insert(hash, number);
            numbers.push(number);
        }
    }

    fn push(&mut self, board: &Board, line: Line, mut statement: Statement) -> u32 {
        line.bound.iter().for_each(|bound| statement.count(board, bound));
        let (block, bit) = (self.len() / BLOCK, 1 << (self.len() % BLOCK));
        if self.len().is_multiple_of(BLOCK * STRIDE) {
            let columns = self.holes.iter_mut().chain(&mut self.stoppers).chain([&mut self.gadgets]);
            columns.for_each(|column| column.extend([0; STRIDE]));
        }
        if !line.answers.is_empty() && statement.zone.len() <= KNOWN_ZONE && statement.moves == FOR_EVER {
            self.gadgets[block] |= bit;
        }
        Bits::full(board.cells).minus(&statement.zone).iter().for_each(|cell| self.holes[cell][block] |= bit);
        statement.stopped.iter().for_each(|copy| self.stoppers[copy][block] |= bit);
        self.stopped.extend(statement.stopped.words());
        self.zones.extend(statement.zone.words());
        self.moves.push(statement.moves);
        let bound = line.bound.as_ref().map_or(0, |bound| 64 + 2 * bound.maker.len());
        let sets = 2 * (size_of_val(statement.stopped.words()) + size_of_val(statement.zone.words()));
        self.bytes +=
            2 * size_of::<Line>() + size_of_val(&*line.answers) + size_of_val(&*line.pairs) + bound + sets;
        self.lines.push(line);
        self.len() as u32 - 1
    }

    /// Reports each answer to the query whose child is numbered in `range`.
    pub fn answers(&self, board: &Board, query: &Query, range: Range<usize>, mut report: impl FnMut(Answer)) {
        for view in &query.views {
            let turn = &board.turns[view.turn];
            for batch in range.start / (BLOCK * STRIDE)..range.end.div_ceil(BLOCK * STRIDE) {
                let blocks = self.sift(view, batch).into_iter().zip(batch * STRIDE..);
                for node in blocks.flat_map(|(nodes, block)| ones(nodes).map(move |bit| block * BLOCK + bit))
                {
                    let clear = || {
                        row(&self.zones, board.cells, node)
                            .iter()
                            .zip(view.maker.words())
                            .all(|(zone, maker)| zone & maker == 0)
                    };
                    if !range.contains(&node) || self.moves[node] < query.moves || !clear() {
                        continue;
                    }
                    let answer = |reply| Answer { child: node as u32, reply, turn: view.turn as u8 };
                    match view.replies(board, row(&self.stopped, board.copies, node)) {
                        None => report(answer(None)),
                        Some(replies) => replies.for_each(|cell| report(answer(Some(turn.cells[cell])))),
                    }
                }
            }
        }
    }

    /// The nodes of a batch that the index does not rule out.
    fn sift(&self, view: &View, batch: usize) -> [u64; STRIDE] {
        let (mut nodes, mut missed) = ([u64::MAX; STRIDE], [0; STRIDE]);
        for &cell in &view.central {
            let holes = &self.holes[usize::from(cell)].as_chunks::<STRIDE>().0[batch];
            nodes = std::array::from_fn(|i| nodes[i] & holes[i]);
        }
        // One reply stops at most one of several disjoint copies.
        for &copy in &view.disjoint {
            let stoppers = &self.stoppers[usize::from(copy)].as_chunks::<STRIDE>().0[batch];
            nodes = std::array::from_fn(|i| nodes[i] & (stoppers[i] | !missed[i]));
            missed = std::array::from_fn(|i| missed[i] | !stoppers[i]);
        }
        nodes
    }

    /// The small branches that stop a copy and keep clear of `maker`, the latest first.
    pub fn gadgets<'a>(&'a self, maker: &'a Bits, copy: usize) -> impl Iterator<Item = u32> + 'a {
        (0..self.gadgets.len()).rev().flat_map(move |block| {
            let nodes = self.gadgets[block] & self.stoppers[copy][block];
            let nodes = if nodes == 0 {
                0
            } else {
                maker.iter().fold(nodes, |nodes, cell| nodes & self.holes[cell][block])
            };
            ones(nodes).map(move |bit| (block * BLOCK + bit) as u32)
        })
    }

    /// The nodes that `roots` rest on, and themselves, renumbered in order; and each one's new number.
    pub fn extract(&self, roots: impl IntoIterator<Item = u32>) -> (Vec<Line>, Vec<u32>) {
        let mut used = vec![false; self.len()];
        roots.into_iter().for_each(|root| used[root as usize] = true);
        for (node, line) in self.lines.iter().enumerate().rev() {
            if used[node] {
                line.answers.iter().for_each(|answer| used[answer.child as usize] = true);
            }
        }
        let (mut numbers, mut lines) = (vec![0; self.len()], Vec::new());
        for (node, line) in self.lines.iter().enumerate().filter(|&(node, _)| used[node]) {
            numbers[node] = lines.len() as u32;
            lines.push(line.renumbered(|child| numbers[child as usize]));
        }
        (lines, numbers)
    }
}

fn row(words: &[u64], bits: usize, node: usize) -> &[u64] {
    &words[node * bits.div_ceil(64)..][..bits.div_ceil(64)]
}

/// A position as [`Library::answers`] looks it up: once under each symmetry, so that nodes are stored once.
pub struct Query {
    views: Vec<View>,
    moves: u32,
}

/// The position in the frame of a child that `turn` will turn.
struct View {
    turn: usize,
    maker: Bits,
    /// Maker's cells that lie on the most copies, and so in the most zones.
    central: Vec<u16>,
    live: Bits,
    /// Live copies that share no free cell.
    disjoint: Vec<u16>,
}

impl Query {
    /// Asks for the answers that stop the `live` copies for `moves` after the reply, and keep clear of `maker`.
    pub fn new(board: &Board, maker: &Bits, live: &Bits, moves: u32) -> Self {
        let (mut disjoint, mut rest) = (Vec::new(), live.clone());
        while let Some(copy) = { rest.iter().next() } {
            disjoint.push(copy);
            rest.remove(copy);
            board.masks[copy].minus(maker).iter().for_each(|cell| rest -= &board.through[cell]);
        }
        let mut central: Vec<usize> = maker.iter().collect();
        central.sort_by_cached_key(|&cell| std::cmp::Reverse(board.through[cell].len()));
        let view = |turn: usize| {
            let inverse = board.turns[turn].inverse;
            let back = &board.turns[inverse];
            View {
                turn,
                maker: board.turn_cells(inverse, maker),
                central: central.iter().take(SIEVES).map(|&cell| back.cells[cell]).collect(),
                live: board.turn_copies(inverse, live),
                disjoint: disjoint.iter().take(SIEVES).map(|&copy| back.copies[copy]).collect(),
            }
        };
        Self { views: (0..board.turns.len()).map(view).collect(), moves }
    }

    pub fn bytes(&self) -> usize {
        self.views.iter().map(|view| 2 * size_of::<View>() + size_of_val(view.live.words())).sum()
    }
}

impl View {
    /// The free cells that lie on every live copy that is not `stopped`, unless there is no such copy.
    fn replies<'a>(
        &'a self,
        board: &'a Board,
        stopped: &'a [u64],
    ) -> Option<impl Iterator<Item = usize> + 'a> {
        let missing = self.live.words().iter().zip(stopped).map(|(live, stopped)| live & !stopped);
        let (index, word) = missing.clone().enumerate().find(|&(_, word)| word != 0)?;
        let cells = board.cells_of(index * 64 + word.trailing_zeros() as usize).iter();
        let stops_all = move |&&cell: &&u16| {
            let through = board.through[usize::from(cell)].words();
            missing.clone().zip(through).all(|(missing, through)| missing & !through == 0)
                && !self.maker.contains(cell.into())
        };
        Some(cells.filter(stops_all).map(|&cell| cell.into()))
    }
}
