//! Every node found so far, with an index that finds those which help in a position.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::statement::{Statement, widening};
use crate::certificate::Nodes;
use crate::grid::Symmetry;
use crate::kernel::{Answer, Line, Needs, Summand};
use crate::search::breaker::game::{Bits, Board, FOR_EVER, Position, ones};
use crate::search::breaker::tuning::KNOWN_ZONE;
use crate::search::plumbing::{count_uses, sort_by_number};

/// Nodes are indexed in blocks of one word.
const BLOCK: usize = 64;
/// Blocks are sifted this many at a time, which the compiler does in vectors.
const STRIDE: usize = 16;
/// The most cells, and the most copies, that a query sifts by. The nodes left are checked one by one.
const SIEVES: usize = 12;

#[derive(Default)]
pub struct Library {
    pub nodes: Nodes,
    /// The moves that each node stops.
    moves: Vec<u32>,
    /// The words of each node's stopped copies, end to end.
    stopped: Vec<u64>,
    /// The words of each node's zone, end to end.
    zones: Vec<u64>,
    needs: Vec<Option<Box<Needs>>>,
    /// For each cell and block, the nodes whose zone lacks the cell.
    holes: Vec<Vec<u64>>,
    /// For each copy and block, the nodes that stop the copy.
    stoppers: Vec<Vec<u64>>,
    /// For each block, the branches with a small zone, no bound and no needs.
    gadgets: Vec<u64>,
    /// The nodes that were merged in, by the hashes of their statements.
    merged: FxHashMap<u64, u32>,
    bytes: usize,
}

impl Library {
    pub fn new(board: &Board) -> Self {
        Self {
            holes: vec![Vec::new(); board.cell_count],
            stoppers: vec![Vec::new(); board.copy_count],
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// About how much memory the nodes take.
    pub fn bytes(&self) -> usize {
        self.bytes + 16 * self.merged.capacity()
    }

    pub fn statement(&self, board: &Board, node: u32) -> Statement {
        let stopped = Bits(SmallVec::from_slice(row(&self.stopped, board.copy_count, node as usize)));
        let (moves, needs) = (self.moves[node as usize], self.needs[node as usize].clone());
        Statement { stopped, zone: self.own_zone(board, node), moves, needs }
    }

    /// What a summand states where it lies.
    pub fn turned(&self, board: &Board, Summand { child, symmetry }: Summand) -> Statement {
        let own = self.statement(board, child);
        let zone = board.turn_cells(symmetry, &own.zone);
        Statement { stopped: board.turn_copies(symmetry, &own.stopped), zone, ..own }
    }

    fn own_zone(&self, board: &Board, node: u32) -> Bits {
        Bits(SmallVec::from_slice(row(&self.zones, board.cell_count, node as usize)))
    }

    /// The claims that an answer does not meet.
    pub fn zone(&self, board: &Board, answer: Answer) -> Bits {
        let mut zone = board.turn_cells(answer.symmetry, &self.own_zone(board, answer.child));
        zone.extend(answer.reply.map(|reply| board.number(reply)));
        zone
    }

    /// What a line's threats and answers state, before its zone is widened.
    pub fn branch(&self, board: &Board, line: &Line) -> Statement {
        let replied = line.answers.iter().map(|&answer| {
            let child = self.statement(board, answer.child);
            let reply = answer.reply.map(|reply| board.number(reply));
            let mut stopped = board.turn_copies(answer.symmetry, &child.stopped);
            reply.into_iter().for_each(|reply| stopped |= &board.through[reply]);
            let needs = child.needs.map(|later| {
                let mut needs = Needs::none(board);
                needs.add(&board.turn_needs(answer.symmetry, &later), reply);
                needs
            });
            Statement { stopped, zone: self.zone(board, answer), moves: child.moves, needs }
        });
        Statement::branch(
            board,
            replied.chain(line.threats.iter().map(|threat| Statement::of_threat(board, threat))),
        )
    }

    /// What a line states, but for its summands, its pairs and its bound.
    pub fn widened(&self, board: &Board, line: &Line) -> Statement {
        let mut statement = self.branch(board, line);
        statement.zone.extend(line.widening.iter().map(|&cell| board.number(cell)));
        if !line.threats.is_empty() {
            statement.stopped &= &board.holding_at_least(2, &statement.zone);
        }
        statement
    }

    /// What a line states, but for its bound.
    fn unbounded(&self, board: &Board, line: &Line) -> Statement {
        let mut statement = self.widened(board, line);
        for &summand in &line.summands {
            let other = self.turned(board, summand);
            statement.stopped |= &other.stopped;
            statement.zone |= &other.zone;
            statement.moves = statement.moves.min(other.moves);
        }
        for pair in &line.pairs {
            let cells = pair.map(|cell| board.number(cell));
            let [first, second] = cells.map(|cell| &board.through[cell]);
            statement.stopped.update_with_two(first, second, |own, first, second| own | (first & second));
            statement.zone.extend(cells);
        }
        statement
    }

    /// Adds a line that stops the position's live copies, with the widening and the bound that its open ones need.
    pub fn add_for(&mut self, board: &Board, mut line: Line, position: &Position, wanted: &Bits) -> u32 {
        if !line.threats.is_empty() {
            let Statement { stopped, zone, .. } = self.branch(board, &line);
            line.widening = widening(board, &zone, &stopped.and(&position.open), &position.maker, wanted);
        }
        let statement = self.unbounded(board, &line);
        line.bound = statement.bound_for(board, position, wanted);
        self.push(board, &line, statement.counted(board, line.bound.as_ref()))
    }

    pub fn add(&mut self, board: &Board, line: &Line) -> u32 {
        self.push(board, line, self.unbounded(board, line).counted(board, line.bound.as_ref()))
    }

    /// Adds the nodes of another defence, but for those that state what an earlier merged one does.
    pub fn merge(&mut self, board: &Board, nodes: &Nodes) {
        let mut numbers = Vec::with_capacity(nodes.len());
        for node in 0..nodes.len() as u32 {
            let line = renumbered(nodes.line(node), &numbers);
            let statement = self.unbounded(board, &line).counted(board, line.bound.as_ref());
            let hash = FxBuildHasher.hash_one(&statement);
            let known =
                self.merged.get(&hash).copied().filter(|&node| self.statement(board, node) == statement);
            let number = known.unwrap_or_else(|| self.push(board, &line, statement));
            self.merged.insert(hash, number);
            numbers.push(number);
        }
    }

    fn push(&mut self, board: &Board, line: &Line, statement: Statement) -> u32 {
        let (block, bit) = (self.len() / BLOCK, 1 << (self.len() % BLOCK));
        if self.len().is_multiple_of(BLOCK * STRIDE) {
            let columns = self.holes.iter_mut().chain(&mut self.stoppers).chain([&mut self.gadgets]);
            columns.for_each(|column| column.extend([0; STRIDE]));
        }
        let is_plain = statement.moves == FOR_EVER && statement.needs.is_none();
        if !line.answers.is_empty() && statement.zone.len() <= KNOWN_ZONE && is_plain {
            self.gadgets[block] |= bit;
        }
        board.all_cells.minus(&statement.zone).iter().for_each(|cell| self.holes[cell][block] |= bit);
        statement.stopped.iter().for_each(|copy| self.stoppers[copy][block] |= bit);
        self.stopped.extend(&statement.stopped.0);
        self.zones.extend(&statement.zone.0);
        self.moves.push(statement.moves);
        // These allow for the slack of growing vectors, and count the sets again for the index.
        let bound = line.bound.as_ref().map_or(0, |bound| 64 + 2 * bound.cells.len());
        let sets = 16 * (statement.stopped.0.len() + statement.zone.0.len());
        self.bytes +=
            80 + 12 * (line.answers.len() + line.summands.len()) + 4 * line.pairs.len() + bound + sets;
        let threats = 256 * line.threats.len() + 8 * line.widening.len();
        self.bytes += statement.needs.as_ref().map_or(0, |_| size_of::<Needs>() + threats);
        self.needs.push(statement.needs);
        self.nodes.push(line)
    }

    /// Reports each answer to the query whose child is numbered in `range`.
    pub fn answers(&self, board: &Board, query: &Query, range: Range<usize>, mut report: impl FnMut(Answer)) {
        for view in &query.views {
            let (symmetry, images) = (view.symmetry, &board.turn(view.symmetry).cells);
            for batch in range.start / (BLOCK * STRIDE)..range.end.div_ceil(BLOCK * STRIDE) {
                let blocks = self.sift(view, batch).into_iter().zip(batch * STRIDE..);
                for node in blocks.flat_map(|(nodes, block)| ones(nodes).map(move |bit| block * BLOCK + bit))
                {
                    let clear = || {
                        let zone = row(&self.zones, board.cell_count, node);
                        zone.iter().zip(&view.maker.0).all(|(zone, maker)| zone & maker == 0)
                    };
                    if !range.contains(&node) || self.moves[node] < query.moves || !clear() {
                        continue;
                    }
                    let needs = self.needs[node].as_deref();
                    let Some(lacking) = view.lacking(needs) else { continue };
                    let mut offer = |reply: Option<usize>| {
                        // A reply that the child relies on is one more need, unless it is the one that was allowed.
                        let is_needed = |cell| needs.is_some_and(|needs| needs.stones.contains(cell));
                        if reply.filter(|&cell| is_needed(cell)) == lacking {
                            let reply = reply.map(|cell| board.cell(images[cell]));
                            report(Answer { child: node as u32, reply, symmetry });
                        }
                    };
                    match view.replies(board, row(&self.stopped, board.copy_count, node)) {
                        None => offer(lacking),
                        Some(replies) => replies.map(Some).for_each(offer),
                    }
                }
            }
        }
    }

    /// The nodes of a batch that the index does not rule out.
    fn sift(&self, view: &View, batch: usize) -> [u64; STRIDE] {
        let (mut nodes, mut missed) = ([u64::MAX; STRIDE], [0; STRIDE]);
        for &cell in &view.central {
            let holes = &self.holes[cell].as_chunks::<STRIDE>().0[batch];
            nodes = std::array::from_fn(|i| nodes[i] & holes[i]);
        }
        // One reply stops at most one of several disjoint copies.
        for &copy in &view.disjoint {
            let stoppers = &self.stoppers[copy].as_chunks::<STRIDE>().0[batch];
            nodes = std::array::from_fn(|i| nodes[i] & (stoppers[i] | !missed[i]));
            missed = std::array::from_fn(|i| missed[i] | !stoppers[i]);
        }
        nodes
    }

    /// The small branches that stop a copy and keep clear of `maker`, the latest first.
    pub fn gadgets<'a>(&'a self, maker: &'a Bits, copy: usize) -> impl Iterator<Item = u32> + 'a {
        (0..self.gadgets.len()).rev().flat_map(move |block| {
            let mut nodes = self.gadgets[block] & self.stoppers[copy][block];
            if nodes != 0 {
                maker.iter().for_each(|cell| nodes &= self.holes[cell][block]);
            }
            ones(nodes).map(move |bit| (block * BLOCK + bit) as u32)
        })
    }

    /// The nodes that `roots` rest on, and themselves, renumbered in order; and each one's new number.
    pub fn extract(&self, roots: Vec<u32>) -> (Nodes, Vec<u32>) {
        let mut uses = vec![0; self.len()];
        count_uses(&mut uses, roots, 1, |node| self.nodes.children(node));
        let (mut nodes, mut numbers) = (Nodes::default(), vec![0; self.len()]);
        for node in (0..self.len()).filter(|&node| uses[node] > 0) {
            numbers[node] = nodes.push(&renumbered(self.nodes.line(node as u32), &numbers));
        }
        (nodes, numbers)
    }
}

/// The line, with a new number for each child.
pub fn renumbered(mut line: Line, numbers: &[u32]) -> Line {
    line.renumber(numbers);
    line
}

fn row(words: &[u64], bits: usize, node: usize) -> &[u64] {
    &words[node * bits.div_ceil(64)..][..bits.div_ceil(64)]
}

/// A position as [`Library::answers`] looks it up: once under each symmetry, so that nodes are stored once.
pub struct Query {
    views: Vec<View>,
    moves: u32,
}

/// The position in the frame of a child that `symmetry` will turn.
struct View {
    symmetry: Symmetry,
    maker: Bits,
    /// Maker's cells that lie on the most copies, and so in the most zones.
    central: Vec<usize>,
    live: Bits,
    /// Live copies that share no free cell.
    disjoint: Vec<usize>,
    allowed: Option<Box<Needs>>,
}

impl Query {
    /// Asks for the answers that stop the `live` copies for `moves` after the reply, keep clear of `maker`,
    /// and need no more than is `allowed`.
    pub fn new(board: &Board, maker: &Bits, live: &Bits, moves: u32, allowed: Option<&Needs>) -> Self {
        // Few nodes stop a copy on which Maker is far ahead, so those sift best.
        let (mut disjoint, mut rest, mut copies) = (Vec::new(), live.clone(), Vec::from_iter(live.iter()));
        sort_by_number(&mut copies, |&copy| -(board.masks[copy].shared(maker) as i32));
        for copy in copies {
            if disjoint.len() < SIEVES && rest.contains(copy) {
                disjoint.push(copy);
                board.masks[copy].minus(maker).iter().for_each(|cell| rest -= &board.through[cell]);
            }
        }
        let mut central: Vec<usize> = maker.iter().collect();
        sort_by_number(&mut central, |&cell| -(board.through[cell].len() as i32));
        let view = |&symmetry: &Symmetry| {
            let (inverse, back) = (symmetry.inverse(), board.turn(symmetry.inverse()));
            View {
                symmetry,
                maker: board.turn_cells(inverse, maker),
                central: central.iter().take(SIEVES).map(|&cell| back.cells[cell]).collect(),
                live: board.turn_copies(inverse, live),
                disjoint: disjoint.iter().map(|&copy| back.copies[copy]).collect(),
                allowed: allowed.map(|allowed| Box::new(board.turn_needs(inverse, allowed))),
            }
        };
        Self { views: board.symmetries.iter().map(view).collect(), moves }
    }

    pub fn bytes(&self) -> usize {
        self.views.iter().map(|view| 2 * size_of::<View>() + size_of_val(&view.live.0[..])).sum()
    }
}

impl View {
    /// If a child's needs can be met, the stone that the reply must then supply, if any.
    fn lacking(&self, needs: Option<&Needs>) -> Option<Option<usize>> {
        let Some(needs) = needs else { return Some(None) };
        let allowed = self.allowed.as_ref().filter(|allowed| needs.reserved.is_subset(&allowed.reserved))?;
        let lacking = needs.stones.minus(&allowed.stones);
        (lacking.len() <= 1 && lacking.is_subset(&allowed.reserved)).then(|| lacking.iter().next())
    }

    /// The free cells that lie on every live copy that is not `stopped`, unless there is no such copy.
    fn replies<'a>(
        &'a self,
        board: &'a Board,
        stopped: &'a [u64],
    ) -> Option<impl Iterator<Item = usize> + 'a> {
        let missing = self.live.0.iter().zip(stopped).map(|(live, stopped)| live & !stopped);
        let (index, word) = missing.clone().enumerate().find(|&(_, word)| word != 0)?;
        let cells = board.cells_of[index * 64 + word.trailing_zeros() as usize].iter();
        let stops_all = move |&&cell: &&u16| {
            let through = &board.through[usize::from(cell)].0;
            missing.clone().zip(through).all(|(missing, through)| missing & !through == 0)
                && !self.maker.contains(cell.into())
        };
        Some(cells.filter(stops_all).map(|&cell| cell.into()))
    }
}
