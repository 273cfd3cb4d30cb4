//! Every node found so far, with an index that finds those which help in a position.

use std::ops::Range;

use super::line::{Answer, Line, Statement};
use crate::search::breaker::game::{Bits, Board, Position, ones};

/// Nodes are indexed in blocks of one word.
const BLOCK: usize = 64;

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
        self.bytes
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

    fn push(&mut self, board: &Board, line: Line, mut statement: Statement) -> u32 {
        line.bound.iter().for_each(|bound| statement.count(board, bound));
        let (block, bit) = (self.len() / BLOCK, 1 << (self.len() % BLOCK));
        if bit == 1 {
            self.holes.iter_mut().chain(&mut self.stoppers).for_each(|column| column.push(0));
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
            for block in range.start / BLOCK..range.end.div_ceil(BLOCK) {
                let mut nodes = u64::MAX << range.start.saturating_sub(block * BLOCK);
                nodes &= u64::MAX >> (block * BLOCK + BLOCK).saturating_sub(range.end);
                nodes = view
                    .maker
                    .iter()
                    .fold(nodes, |nodes, &cell| nodes & self.holes[usize::from(cell)][block]);
                // One reply stops at most one of several disjoint copies.
                let mut missed = 0;
                for &copy in &view.disjoint {
                    if nodes == 0 {
                        break;
                    }
                    let misses = !self.stoppers[usize::from(copy)][block];
                    nodes &= !(missed & misses);
                    missed |= misses;
                }
                for node in ones(nodes).map(|bit| block * BLOCK + bit) {
                    if self.moves[node] < query.moves {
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
    maker: Vec<u16>,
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
        let view = |turn: usize| {
            let inverse = board.turns[turn].inverse;
            let back = &board.turns[inverse];
            View {
                turn,
                maker: maker.iter().map(|cell| back.cells[cell]).collect(),
                live: board.turn_copies(inverse, live),
                disjoint: disjoint.iter().map(|&copy| back.copies[copy]).collect(),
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
                && !self.maker.contains(&cell)
        };
        Some(cells.filter(stops_all).map(|&cell| cell.into()))
    }
}
