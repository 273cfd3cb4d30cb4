//! The strong game's rule for cards, straight from its definition. It works out one gain at a time, when
//! that is asked for, and lists every cell and copy that a claim speaks of.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Evaluation, Set, Use, place};

/// Stands for the cells of the plane that are far from every stone and envelope.
const FAR: Cell = (-5_000_000, -5_000_000);

/// A copy of the shape, sorted.
pub type Cells = Vec<Cell>;

#[derive(Clone, Debug, Default)]
pub struct Position {
    /// The width and the height, or `None` for the plane.
    pub board: Option<Cell>,
    pub maker: Set,
    pub breaker: Set,
}

/// A node, and the symmetries and shifts that carry it to the board one after another.
#[derive(Clone, Debug)]
pub struct Placed {
    pub node: usize,
    pub steps: Vec<(usize, Cell)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Misfit {
    /// It fails in the weak game too.
    Blocked,
    /// Some copy is within its gain.
    Outrun,
}

pub struct Checker<'a> {
    pub file: &'a Evaluation,
    shapes: Vec<Vec<Cell>>,
    orders: Vec<usize>,
    gains: BTreeMap<(usize, Cells), usize>,
}

impl Position {
    pub fn is_on_board(&self, (x, y): Cell) -> bool {
        self.board.is_none_or(|(width, height)| (0..width).contains(&x) && (0..height).contains(&y))
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.is_on_board(cell) && !self.maker.contains(&cell) && !self.breaker.contains(&cell)
    }

    pub fn with_breakers(&self, stone: Cell) -> Self {
        Self { breaker: self.breaker.iter().copied().chain([stone]).collect(), ..self.clone() }
    }

    fn board_cells(&self) -> Option<Set> {
        self.board.map(|(width, height)| (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect())
    }
}

impl Placed {
    pub fn new(node: usize, symmetry: usize, shift: Cell) -> Self {
        Self { node, steps: vec![(symmetry, shift)] }
    }

    pub fn cell(&self, cell: Cell) -> Cell {
        self.steps.iter().fold(cell, |cell, &(symmetry, shift)| place(cell, symmetry, shift))
    }

    pub fn set(&self, cells: &Set) -> Set {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    fn source_of(&self, cell: Cell) -> Cell {
        self.steps.iter().rev().fold(cell, |cell, &(symmetry, shift)| unplace(cell, symmetry, shift))
    }
}

fn unplace((x, y): Cell, symmetry: usize, (u, v): Cell) -> Cell {
    place((x - u, y - v), [0, 1, 2, 5, 4, 3, 6, 7][symmetry], (0, 0))
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Cells {
    let mut cells: Cells = cells.collect();
    cells.sort_unstable();
    cells
}

/// Every copy on the plane that holds one of the cells.
pub fn copies_through(shape: &[Cell], cells: &Set) -> BTreeSet<Cells> {
    let mut copies = BTreeSet::new();
    for (&(x, y), symmetry) in cells.iter().flat_map(|cell| (0..8).map(move |symmetry| (cell, symmetry))) {
        for &anchor in shape {
            let (u, v) = place(anchor, symmetry, (0, 0));
            copies.insert(sorted(shape.iter().map(|&cell| place(cell, symmetry, (x - u, y - v)))));
        }
    }
    copies
}

pub fn holds_copy(shape: &[Cell], stones: &Set) -> bool {
    copies_through(shape, stones).iter().any(|copy| copy.iter().all(|cell| stones.contains(cell)))
}

impl<'a> Checker<'a> {
    pub fn new(file: &'a Evaluation, shape: &[Cell]) -> Self {
        Self::for_shapes(file, &[shape.to_vec()])
    }

    pub fn for_shapes(file: &'a Evaluation, shapes: &[Vec<Cell>]) -> Self {
        let mut orders: Vec<usize> = Vec::new();
        for node in 0..file.nodes.len() {
            let children = file.uses.get(&node).into_iter().flatten().enumerate();
            let each = children.map(|(index, child)| orders[child.node] + usize::from(index == 0));
            orders.push(each.max().unwrap_or(0));
        }
        Self { file, shapes: shapes.to_vec(), orders, gains: BTreeMap::new() }
    }

    fn copies_through(&self, cells: &Set) -> BTreeSet<Cells> {
        self.shapes.iter().flat_map(|shape| copies_through(shape, cells)).collect()
    }

    pub fn order(&self, node: usize) -> usize {
        self.orders[node]
    }

    /// Whether a child's envelope or guards hold a cell of its parent's frame.
    fn reserves(&self, child: &Use, cell: Cell) -> bool {
        child.guards.contains(&cell)
            || self.file.nodes[child.node].envelope.contains(&unplace(cell, child.symmetry, child.shift))
    }

    /// The gain of a copy in a node's own frame.
    fn gain(&mut self, node: usize, copy: Cells) -> usize {
        let (card, Some(children)) = (&self.file.nodes[node], self.file.uses.get(&node)) else { return 0 };
        if !copy.iter().any(|cell| card.envelope.contains(cell)) {
            return self.orders[node];
        } else if copy.iter().any(|cell| *cell == card.pivot || card.requirement.contains(cell)) {
            return 0;
        }
        let key = (node, copy);
        if let Some(&gain) = self.gains.get(&key) {
            return gain;
        }
        let (mut gain, mut in_all_earlier) = (0, key.1.clone());
        for child in children {
            let inside: Cells = key.1.iter().copied().filter(|&cell| self.reserves(child, cell)).collect();
            let meets_replies = in_all_earlier.iter().any(|cell| !inside.contains(cell));
            in_all_earlier.retain(|cell| inside.contains(cell));
            let in_child = sorted(key.1.iter().map(|&cell| unplace(cell, child.symmetry, child.shift)));
            let childs_gain = self.gain(child.node, in_child);
            if childs_gain >= inside.len() {
                gain = gain.max(childs_gain + usize::from(meets_replies));
            }
        }
        self.gains.insert(key, gain);
        gain
    }

    /// Whether the card's promise applies, with Maker to move.
    pub fn fits(&mut self, card: &Placed, position: &Position) -> Result<(), Misfit> {
        let statement = &self.file.nodes[card.node];
        let envelope = card.set(&statement.envelope);
        if !card.set(&statement.requirement).is_subset(&position.maker)
            || envelope.iter().any(|&cell| !position.is_on_board(cell) || position.breaker.contains(&cell))
        {
            return Err(Misfit::Blocked);
        }
        let on_plane = || envelope.iter().chain(&position.breaker).copied().chain([FAR]).collect();
        for copy in self.copies_through(&position.board_cells().unwrap_or_else(on_plane)) {
            if copy.iter().all(|&cell| position.is_on_board(cell) && !position.maker.contains(&cell)) {
                let lacking = copy.iter().filter(|cell| !position.breaker.contains(cell)).count();
                if lacking <= self.gain(card.node, sorted(copy.iter().map(|&cell| card.source_of(cell)))) {
                    return Err(Misfit::Outrun);
                }
            }
        }
        Ok(())
    }

    /// Every way to put a node where it could fit. On the plane, the node must require a stone.
    pub fn placements(&self, node: usize, position: &Position) -> Vec<Placed> {
        let card = &self.file.nodes[node];
        let (anchor, targets) = match card.requirement.first() {
            Some(&required) => (required, position.maker.clone()),
            None => (card.pivot, position.board_cells().expect("the plane has no end of places")),
        };
        let onto = |(x, y): Cell, symmetry| {
            let (u, v) = place(anchor, symmetry, (0, 0));
            Placed::new(node, symmetry, (x - u, y - v))
        };
        targets.into_iter().flat_map(|target| (0..8).map(move |symmetry| onto(target, symmetry))).collect()
    }

    /// Every free cell of a board. On the plane, a far one, and each that shares a copy with one of these
    /// cells or with a stone of Breaker's.
    fn replies(&self, position: &Position, near: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let cells = position.board_cells().unwrap_or_else(|| {
            let near = near.chain(position.breaker.iter().copied()).collect();
            self.copies_through(&near).into_iter().flatten().chain([(FAR.0, 0)]).collect()
        });
        cells.into_iter().filter(|&cell| position.is_free(cell)).collect()
    }

    /// With Breaker to move: whether some card of the file fits after each stone.
    pub fn answers_every_stone(&mut self, position: &Position) -> bool {
        let mut cards: Vec<Placed> =
            (0..self.file.nodes.len()).flat_map(|node| self.placements(node, position)).collect();
        cards.retain(|card| self.fits(card, position).is_ok());
        let envelopes = cards.iter().flat_map(|card| card.set(&self.file.nodes[card.node].envelope));
        self.replies(position, envelopes).into_iter().all(|stone| {
            let after = position.with_breakers(stone);
            cards.iter().any(|card| self.fits(card, &after).is_ok())
        })
    }

    pub fn child(&self, card: &Placed, index: usize) -> Placed {
        let child = &self.file.uses[&card.node][index];
        Placed { node: child.node, steps: [&[(child.symmetry, child.shift)], &card.steps[..]].concat() }
    }

    /// Whether the child that a reply selects fits after it. Maker has claimed the pivot in the position.
    pub fn answers(&mut self, card: &Placed, position: &Position, reply: Cell) -> Result<(), Misfit> {
        let children =
            self.file.uses.get(&card.node).filter(|_| position.is_free(reply)).ok_or(Misfit::Blocked)?;
        let selected = children.iter().position(|child| !self.reserves(child, card.source_of(reply)));
        self.fits(&self.child(card, selected.ok_or(Misfit::Blocked)?), &position.with_breakers(reply))
    }

    /// The replies that [`answers`](Self::answers) does not pass, with one far cell for all.
    pub fn unanswered(&mut self, card: &Placed, position: &Position) -> Vec<Cell> {
        let mut replies = self.replies(position, card.set(&self.file.nodes[card.node].envelope).into_iter());
        replies.retain(|&reply| self.answers(card, position, reply).is_err());
        replies
    }
}
