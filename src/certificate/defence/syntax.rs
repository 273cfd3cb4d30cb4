//! A defence as it is written, before the kernel has seen it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::grid::{Bounds, Cell, Placement, Symmetry};
use crate::kernel::{Answer, Bound, Header, Line, Summand, Threat};

/// A header and its nodes. The last node is the claim.
#[derive(Clone, Debug)]
pub(crate) struct DefenceSyntax {
    pub header: Header,
    pub nodes: Nodes,
}

impl DefenceSyntax {
    pub fn new(header: Header) -> Self {
        Self { header, nodes: Nodes::default() }
    }

    /// The same defence, moved on the plane, or by a symmetry of its board.
    pub fn placed(&self, placement: Placement) -> Self {
        let Header { size, plane, maker_stones, breaker_stones, to_move, reply } = &self.header;
        let area =
            Bounds::of_board(*size).placed(placement.after(Placement::shift_by(plane.unwrap_or_default())));
        let mut placed = Self::new(Header {
            size: area.size(),
            plane: plane.map(|_| area.min),
            maker_stones: placement.images(maker_stones.iter().copied()),
            breaker_stones: placement.images(breaker_stones.iter().copied()),
            to_move: *to_move,
            reply: reply.map(|reply| placement.apply(reply)),
        });
        let (turn, in_box) = (placement.symmetry, Bounds::of_board(*size).to_corner(placement.symmetry));
        for node in 0..self.nodes.len() as u32 {
            let mut line = self.nodes.line(node);
            let Line { bound, pairs, threats, answers, widening, summands } = &mut line;
            let cells = (bound.iter_mut().flat_map(|bound| &mut bound.cells))
                .chain(pairs.as_flattened_mut())
                .chain(
                    threats.iter_mut().flat_map(|threat| threat.stones.iter_mut().chain([&mut threat.reply])),
                )
                .chain(answers.iter_mut().flat_map(|answer| &mut answer.reply))
                .chain(widening);
            cells.for_each(|cell| *cell = in_box.apply(*cell));
            let symmetries = answers.iter_mut().map(|answer| &mut answer.symmetry);
            let symmetries = symmetries.chain(summands.iter_mut().map(|summand| &mut summand.symmetry));
            symmetries.for_each(|symmetry| *symmetry = turn.after(*symmetry).after(turn.inverse()));
            placed.nodes.push(&line);
        }
        placed
    }
}

/// Lines, packed. Coordinates must be from 0 to 31.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nodes {
    entries: Vec<Entry>,
    /// The low four bits of each x and y: first a line's bound, and then its pairs.
    cells: Vec<u8>,
    /// Their high bits. It stops after the last that is not zero, so that up to 16×16 it is empty.
    high_bits: Vec<u8>,
    children: Vec<PackedChild>,
    /// In the order of their nodes. They are kept apart, so that the weak game does not pay for them.
    extras: Vec<Extra>,
    extra_bytes: usize,
}

/// The threats and the widening of a line that has either.
#[derive(Clone, Debug)]
struct Extra {
    node: u32,
    threats: Vec<Threat>,
    widening: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    cells_end: usize,
    children_end: u32,
    /// [`NO_BOUND`], or how many of the cells are the bound's.
    bound_cells: u16,
    moves: u16,
}

const NO_BOUND: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
struct PackedChild {
    child: u32,
    role: Role,
    symmetry: Symmetry,
}

#[derive(Clone, Copy, Debug)]
enum Role {
    Answer(Option<[u8; 2]>),
    Summand,
}

impl Nodes {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
            + self.cells.len()
            + self.high_bits.len()
            + size_of_val(&self.children[..])
            + self.extra_bytes
    }

    pub fn has_threats(&self) -> bool {
        self.extras.iter().any(|extra| !extra.threats.is_empty())
    }

    /// Adds a line, and returns its number.
    pub fn push(&mut self, line: &Line) -> u32 {
        let bound_cells = line.bound.as_ref().map_or(&[][..], |bound| &bound.cells);
        self.push_cells(bound_cells);
        self.push_cells(line.pairs.as_flattened());
        self.children.extend(line.answers.iter().map(|&Answer { reply, child, symmetry }| PackedChild {
            child,
            role: Role::Answer(reply.map(|cell| [cell.x as u8, cell.y as u8])),
            symmetry,
        }));
        let pack = |&Summand { child, symmetry }| PackedChild { child, role: Role::Summand, symmetry };
        self.children.extend(line.summands.iter().map(pack));
        if !line.threats.is_empty() || !line.widening.is_empty() {
            let (threats, widening) = (line.threats.clone(), line.widening.clone());
            let bytes = |threat: &Threat| size_of::<Threat>() + size_of_val(&threat.stones[..]);
            self.extra_bytes +=
                size_of::<Extra>() + size_of_val(&widening[..]) + threats.iter().map(bytes).sum::<usize>();
            self.extras.push(Extra { node: self.len() as u32, threats, widening });
        }
        self.entries.push(Entry {
            cells_end: self.cells.len(),
            children_end: self.children.len() as u32,
            bound_cells: if line.bound.is_some() { bound_cells.len() as u16 } else { NO_BOUND },
            moves: line.bound.as_ref().map_or(0, |bound| bound.moves),
        });
        self.entries.len() as u32 - 1
    }

    fn push_cells(&mut self, cells: &[Cell]) {
        let nibbles = |x: i32, y: i32| ((x & 15) << 4 | y & 15) as u8;
        if cells.iter().fold(0, |bits, cell| bits | cell.x | cell.y) > 15 {
            self.high_bits.resize(self.cells.len(), 0);
            self.high_bits.extend(cells.iter().map(|cell| nibbles(cell.x >> 4, cell.y >> 4)));
        }
        self.cells.extend(cells.iter().map(|cell| nibbles(cell.x, cell.y)));
    }

    fn cell(&self, index: usize) -> Cell {
        let (low, high) = (self.cells[index], self.high_bits.get(index).copied().unwrap_or(0));
        Cell::new((high & 0xf0 | low >> 4).into(), (high << 4 | low & 15).into())
    }

    /// The entry before a node's, which says where its own items start.
    fn before(&self, node: u32) -> Entry {
        node.checked_sub(1).map_or_else(Entry::default, |previous| self.entries[previous as usize])
    }

    fn packed_children(&self, node: u32) -> &[PackedChild] {
        &self.children
            [self.before(node).children_end as usize..self.entries[node as usize].children_end as usize]
    }

    pub fn line(&self, node: u32) -> Line {
        let mut line = Line::default();
        self.read_into(node, &mut line);
        line
    }

    /// As [`line`](Self::line), into memory that is already there.
    pub fn read_into(&self, node: u32, line: &mut Line) {
        let entry = self.entries[node as usize];
        let mut start = self.before(node).cells_end;
        line.bound = (entry.bound_cells != NO_BOUND).then(|| {
            let cells = (start..).take(entry.bound_cells.into()).map(|index| self.cell(index)).collect();
            start += usize::from(entry.bound_cells);
            Bound { moves: entry.moves, cells }
        });
        line.pairs.clear();
        let firsts = (start..entry.cells_end).step_by(2);
        line.pairs.extend(firsts.map(|index| [self.cell(index), self.cell(index + 1)]));
        line.answers.clear();
        line.summands.clear();
        for &PackedChild { child, role, symmetry } in self.packed_children(node) {
            match role {
                Role::Answer(reply) => {
                    let reply = reply.map(|[x, y]| Cell::new(x.into(), y.into()));
                    line.answers.push(Answer { reply, child, symmetry });
                }
                Role::Summand => line.summands.push(Summand { child, symmetry }),
            }
        }
        line.threats.clear();
        line.widening.clear();
        if let Ok(index) = self.extras.binary_search_by_key(&node, |extra| extra.node) {
            line.threats.clone_from(&self.extras[index].threats);
            line.widening.clone_from(&self.extras[index].widening);
        }
    }

    pub fn children(&self, node: u32) -> impl Iterator<Item = u32> {
        self.packed_children(node).iter().map(|packed| packed.child)
    }

    /// Adds the nodes of another defence, and returns what was added to their numbers.
    pub fn append(&mut self, other: &Self) -> u32 {
        let (offset, first_child) = (self.len() as u32, self.children.len());
        self.continue_with(other);
        self.children[first_child..].iter_mut().for_each(|packed| packed.child += offset);
        offset
    }

    /// Adds lines that are already numbered to follow these.
    pub fn continue_with(&mut self, other: &Self) {
        let (nodes, cells, children) = (self.len() as u32, self.cells.len(), self.children.len() as u32);
        self.extras
            .extend(other.extras.iter().map(|extra| Extra { node: extra.node + nodes, ..extra.clone() }));
        self.extra_bytes += other.extra_bytes;
        self.entries.extend(other.entries.iter().map(|&entry| Entry {
            cells_end: entry.cells_end + cells,
            children_end: entry.children_end + children,
            ..entry
        }));
        if !other.high_bits.is_empty() {
            self.high_bits.resize(self.cells.len(), 0);
            self.high_bits.extend(&other.high_bits);
        }
        self.cells.extend(&other.cells);
        self.children.extend(&other.children);
    }

    /// Adds those nodes of another defence that are not here yet, and returns the number that each has here.
    pub fn unite(&mut self, other: &Self) -> Vec<u32> {
        let hash = |line: &Line| FxBuildHasher.hash_one(line);
        let mut by_hash: FxHashMap<u64, u32> =
            (0..self.len() as u32).rev().map(|node| (hash(&self.line(node)), node)).collect();
        let (mut numbers, mut line) = (Vec::with_capacity(other.len()), Line::default());
        for node in 0..other.len() as u32 {
            other.read_into(node, &mut line);
            line.renumber(&numbers);
            let same = by_hash.get(&hash(&line)).copied().filter(|&same| self.line(same) == line);
            let number = same.unwrap_or_else(|| self.push(&line));
            by_hash.entry(hash(&line)).or_insert(number);
            numbers.push(number);
        }
        numbers
    }

    /// Repeats a node at the end, unless it stands there already.
    pub fn end_in(&mut self, node: u32) {
        let line = self.line(node);
        if self.line(self.len() as u32 - 1) != line {
            self.push(&line);
        }
    }

    /// Which nodes, up to `root`, it rests on or is.
    pub fn used_by(&self, root: u32) -> Vec<bool> {
        self.used_by_any(&[root])
    }

    fn used_by_any(&self, roots: &[u32]) -> Vec<bool> {
        let mut used = vec![false; roots.iter().max().map_or(0, |&last| last as usize + 1)];
        roots.iter().for_each(|&root| used[root as usize] = true);
        for node in (0..used.len() as u32).rev() {
            if used[node as usize] {
                self.children(node).for_each(|child| used[child as usize] = true);
            }
        }
        used
    }

    /// Only the nodes that `root` rests on, renumbered, with `root` last.
    pub fn reachable_from(&self, mut root: u32) -> Self {
        self.needed_by(&mut [&mut root])
    }

    /// Only the `roots` and the nodes that they rest on. The roots get their new numbers.
    pub fn needed_by(&self, roots: &mut [&mut u32]) -> Self {
        let used = self.used_by_any(&Vec::from_iter(roots.iter().map(|root| **root)));
        let (mut kept, mut numbers, mut line) = (Self::default(), vec![0; used.len()], Line::default());
        for node in (0..used.len() as u32).filter(|&node| used[node as usize]) {
            self.read_into(node, &mut line);
            line.renumber(&numbers);
            numbers[node as usize] = kept.push(&line);
        }
        roots.iter_mut().for_each(|root| **root = numbers[**root as usize]);
        kept
    }
}
