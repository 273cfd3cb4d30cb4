//! The policy and the win, written plainly from their definitions. It shares no code with the crate, and
//! never composes placements: it applies them one after another.

use crate::plain::{self, Cell, Child, Combination, Evaluation, Set};

type Placements = Vec<(usize, Cell)>;

fn turn(symmetry: usize, (x, y): Cell) -> Cell {
    [(x, y), (y, x), (-x, y), (y, -x), (x, -y), (-y, x), (-x, -y), (-y, -x)][symmetry]
}

fn place(placements: &Placements, cell: Cell) -> Cell {
    placements.iter().rev().fold(cell, |cell, &(symmetry, (u, v))| {
        let (x, y) = turn(symmetry, cell);
        (x + u, y + v)
    })
}

pub fn holds_copy(stones: &Set, shape: &[Cell]) -> bool {
    (0..8).any(|symmetry| {
        let turned: Vec<Cell> = shape.iter().map(|&cell| turn(symmetry, cell)).collect();
        let (left, bottom) = turned[0];
        stones
            .iter()
            .any(|&(u, v)| turned.iter().all(|&(x, y)| stones.contains(&(x - left + u, y - bottom + v))))
    })
}

pub struct Model {
    shape: Vec<Cell>,
    lines: Vec<Combination>,
    evaluation: Evaluation,
}

impl Model {
    pub fn new(text: &str, shape: &snaky::Shape) -> Self {
        let shape: Vec<Cell> = shape.cells().iter().map(|cell| (cell.x, cell.y)).collect();
        let lines = plain::parse(text, shape.len()).unwrap();
        Self { evaluation: plain::evaluate(&lines, &shape), lines, shape }
    }

    fn covers(&self, child: &Child, placements: &Placements, reply: Cell) -> bool {
        match child {
            Child::Inline(inner) => {
                place(placements, inner.pivot) == reply
                    || (0..inner.children.len()).any(|index| self.is_killed(inner, index, placements, reply))
            }
            &Child::Reference { card, symmetry, shift } => {
                let placements = [&placements[..], &[(symmetry, shift)]].concat();
                self.evaluation.card(card).envelope.iter().any(|&cell| place(&placements, cell) == reply)
            }
        }
    }

    fn is_killed(&self, parent: &Combination, index: usize, placements: &Placements, reply: Cell) -> bool {
        let mut guards = parent.guards.get(&index).into_iter().flatten();
        guards.any(|&cell| place(placements, cell) == reply)
            || self.covers(&parent.children[index], placements, reply)
    }

    /// Maker's claims against these replies, and whether they win.
    pub fn claims(&self, replies: &[Cell], on_plane: bool) -> (Vec<Cell>, bool) {
        let mut order: Vec<Cell> = self.evaluation.last().envelope.iter().copied().collect();
        if on_plane {
            order = (-5..=5).flat_map(|x| (-5..=5).map(move |y| (x, y))).collect();
            order.sort_by_key(|&(x, y): &Cell| (x.abs().max(y.abs()), x, y));
        }
        let (mut node, mut placements) = (self.lines.last().unwrap().clone(), Placements::new());
        let mut claims: Vec<Cell> = Vec::new();
        loop {
            let (pivot, made) = (place(&placements, node.pivot), &replies[..claims.len()]);
            let first_free = order.iter().find(|cell| !claims.contains(cell) && !made.contains(cell));
            claims.push(if claims.contains(&pivot) { *first_free.unwrap() } else { pivot });
            let won = holds_copy(&claims.iter().copied().collect(), &self.shape);
            let Some(&reply) = replies.get(claims.len() - 1).filter(|_| !won) else { return (claims, won) };
            let first =
                (0..node.children.len()).find(|&index| !self.is_killed(&node, index, &placements, reply));
            node = match node.children[first.unwrap()] {
                Child::Inline(ref inner) => inner.clone(),
                Child::Reference { card, symmetry, shift } => {
                    placements.push((symmetry, shift));
                    match self.shape.get(card) {
                        Some(&pivot) => {
                            Combination { pivot, children: Vec::new(), guards: Default::default() }
                        }
                        None => self.lines[card - self.shape.len()].clone(),
                    }
                }
            };
        }
    }
}
