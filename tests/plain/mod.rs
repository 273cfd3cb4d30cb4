//! A plain evaluator over `BTreeSet`, with its own parsers. It shares no code with the crate.
//!
//! It reads clean text only, knows no limits, and answers `None` for anything malformed.

// Each test binary uses its own part of this.
#![allow(dead_code)]

pub mod declared;
pub mod older;
pub mod strong;

use std::collections::{BTreeMap, BTreeSet};

pub type Cell = (i32, i32);
pub type Set = BTreeSet<Cell>;

pub const SNAKY: [Cell; 6] = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (4, 1)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub requirement: Set,
    pub envelope: Set,
    pub height: u32,
    pub pivot: Cell,
}

#[derive(Clone, Debug)]
pub struct Combination {
    pub pivot: Cell,
    pub children: Vec<Child>,
    /// By the child's index, for those that have any.
    pub guards: BTreeMap<usize, Set>,
}

/// A child of an evaluated combination.
#[derive(Clone, Debug)]
pub struct Use {
    pub node: usize,
    pub symmetry: usize,
    pub shift: Cell,
    pub guards: Set,
}

#[derive(Clone, Debug)]
pub enum Child {
    Reference { card: usize, symmetry: usize, shift: Cell },
    Inline(Combination),
}

#[derive(Clone, Debug, Default)]
pub struct Evaluation {
    /// The bases, and then every combination, each after its inline children.
    pub nodes: Vec<Card>,
    /// The children of each node that is a combination.
    pub uses: BTreeMap<usize, Vec<Use>>,
    /// The index in `nodes` of each numbered card.
    pub numbered: Vec<usize>,
    pub combinations: usize,
    pub references: usize,
    pub reply_classes: usize,
}

/// Parses and evaluates a `cards` file for a shape whose cells are in (x, y) order.
pub fn read(text: &str, shape: &[Cell]) -> Option<Evaluation> {
    Some(evaluate(&parse(text, shape.len())?, shape))
}

/// The same for several shapes, whose bases are numbered in their order.
pub fn read_for_shapes(text: &str, shapes: &[Vec<Cell>]) -> Option<Evaluation> {
    let mut evaluation = Evaluation::of_bases(
        shapes.iter().flat_map(|shape| shape.iter().map(|&missing| base(shape, missing))),
    );
    parse(text, evaluation.nodes.len())?.iter().for_each(|line| evaluation.add_line(line));
    Some(evaluation)
}

pub fn parse(text: &str, bases: usize) -> Option<Vec<Combination>> {
    let lines = (bases..).zip(content(text)).map(|(number, line)| parse_line(line, number));
    lines.collect::<Option<Vec<_>>>().filter(|lines| !lines.is_empty())
}

pub fn parse_line(line: &str, number: usize) -> Option<Combination> {
    let spaced = line.replace('(', " ( ").replace(')', " ) ");
    let mut words = spaced.split_whitespace();
    decimal(words.next()?).filter(|&found| found == number)?;
    parse_combination(&mut words, number, None)
}

fn content(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn parse_combination<'a>(
    words: &mut impl Iterator<Item = &'a str>,
    number: usize,
    end: Option<&str>,
) -> Option<Combination> {
    let [x, y] = digits(words.next()?)?[..] else { return None };
    let (mut children, mut guards) = (Vec::new(), BTreeMap::new());
    loop {
        let word = words.next();
        if word == end {
            return (!children.is_empty()).then_some(Combination { pivot: (x, y), children, guards });
        }
        if word == Some("(") {
            children.push(Child::Inline(parse_combination(words, number, Some(")"))?));
            continue;
        }
        if let Some(cells) = word?.strip_prefix(':') {
            let values = digits(cells).filter(|values| !values.is_empty() && values.len() % 2 == 0)?;
            let cells = values.chunks(2).map(|pair| (pair[0], pair[1])).collect();
            if guards.insert(children.len().checked_sub(1)?, cells).is_some() {
                return None;
            }
            continue;
        }
        let (card, placement) = word?.split_once(':').unwrap_or((word?, "000"));
        let card = decimal(card).filter(|&card| card < number)?;
        let [symmetry @ 0..8, u, v] = digits(placement)?[..] else { return None };
        children.push(Child::Reference { card, symmetry: symmetry as usize, shift: (u, v) });
    }
}

fn decimal(word: &str) -> Option<usize> {
    word.parse().ok().filter(|_| word.len() <= 9 && !word.starts_with('+'))
}

/// The digits of `cards`, in order of value.
pub fn alphabet() -> impl Iterator<Item = char> {
    let letters = ('0'..='9').chain('A'..='Z').chain('a'..='z');
    letters.chain("!#$%&*+,-./;<=>?@[]^_{|}~\"'".chars()).chain(('À'..='ɏ').filter(|c| !"×÷".contains(*c)))
}

fn digits(word: &str) -> Option<Vec<i32>> {
    word.chars().map(|digit| alphabet().position(|c| c == digit).map(|value| value as i32)).collect()
}

pub fn evaluate(lines: &[Combination], shape: &[Cell]) -> Evaluation {
    let mut evaluation = Evaluation::of_bases(shape.iter().map(|&missing| base(shape, missing)));
    for line in lines {
        evaluation.add_line(line);
    }
    evaluation
}

pub fn base(shape: &[Cell], missing: Cell) -> Card {
    let envelope: Set = shape.iter().copied().collect();
    let requirement = envelope.iter().copied().filter(|&cell| cell != missing).collect();
    Card { requirement, envelope, height: 1, pivot: missing }
}

pub fn place((x, y): Cell, symmetry: usize, (u, v): Cell) -> Cell {
    let (x, y) = [(x, y), (y, x), (-x, y), (y, -x), (x, -y), (-y, x), (-x, -y), (-y, -x)][symmetry];
    (x + u, y + v)
}

pub fn combine(pivot: Cell, children: &[Card]) -> Card {
    let mut requirement = Set::new();
    let mut envelope = Set::from([pivot]);
    let mut common = children[0].envelope.clone();
    for child in children {
        requirement.extend(&child.requirement);
        envelope.extend(&child.envelope);
        common.retain(|cell| child.envelope.contains(cell));
    }
    requirement.extend(common);
    requirement.remove(&pivot);
    let height = 1 + children.iter().map(|child| child.height).max().unwrap();
    Card { requirement, envelope, height, pivot }
}

impl Card {
    pub fn placed(&self, symmetry: usize, shift: Cell) -> Card {
        let image = |set: &Set| set.iter().map(|&cell| place(cell, symmetry, shift)).collect();
        Card {
            requirement: image(&self.requirement),
            envelope: image(&self.envelope),
            height: self.height,
            pivot: place(self.pivot, symmetry, shift),
        }
    }

    /// The lower-left and upper-right corners of the envelope's box.
    pub fn corners(&self) -> (Cell, Cell) {
        let (xs, ys) = (self.envelope.iter().map(|cell| cell.0), self.envelope.iter().map(|cell| cell.1));
        ((xs.clone().min().unwrap(), ys.clone().min().unwrap()), (xs.max().unwrap(), ys.max().unwrap()))
    }

    /// The width and height of the envelope's box.
    pub fn board(&self) -> (u32, u32) {
        let (min, max) = self.corners();
        ((max.0 - min.0 + 1) as u32, (max.1 - min.1 + 1) as u32)
    }

    /// The cells of the envelope where Breaker can reply.
    pub fn replies(&self) -> impl Iterator<Item = Cell> {
        self.envelope.difference(&self.requirement).copied().filter(|&cell| cell != self.pivot)
    }
}

impl Evaluation {
    pub fn of_bases(bases: impl Iterator<Item = Card>) -> Self {
        let nodes: Vec<Card> = bases.collect();
        Self { numbered: (0..nodes.len()).collect(), nodes, ..Self::default() }
    }

    pub fn add_line(&mut self, line: &Combination) {
        self.add(line);
        self.numbered.push(self.nodes.len() - 1);
    }

    fn add(&mut self, combination: &Combination) {
        let (mut children, mut uses) = (Vec::new(), Vec::new());
        for (index, child) in combination.children.iter().enumerate() {
            let (node, symmetry, shift) = match *child {
                Child::Reference { card, symmetry, shift } => {
                    self.references += 1;
                    (self.numbered[card], symmetry, shift)
                }
                Child::Inline(ref inner) => {
                    self.add(inner);
                    (self.nodes.len() - 1, 0, (0, 0))
                }
            };
            let guards = combination.guards.get(&index).cloned().unwrap_or_default();
            let mut placed = self.nodes[node].placed(symmetry, shift);
            placed.envelope.extend(&guards);
            children.push(placed);
            uses.push(Use { node, symmetry, shift, guards });
        }
        let card = combine(combination.pivot, &children);
        self.uses.insert(self.nodes.len(), uses);
        self.combinations += 1;
        self.reply_classes += card.replies().count() + 1;
        self.nodes.push(card);
    }

    pub fn card(&self, number: usize) -> &Card {
        &self.nodes[self.numbered[number]]
    }

    pub fn last(&self) -> &Card {
        self.nodes.last().unwrap()
    }
}
