//! A second checker of defences, written from the manual. It shares no code with the library.

use std::collections::BTreeSet;

pub type Cell = (i32, i32);
pub type Cells = BTreeSet<Cell>;

pub fn board_cells((width, height): Cell) -> Cells {
    (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect()
}

/// The image of a cell under a symmetry of a board.
pub fn turn((x, y): Cell, symmetry: u8, (width, height): Cell) -> Cell {
    let x = if symmetry & 2 == 0 { x } else { width - 1 - x };
    let y = if symmetry & 4 == 0 { y } else { height - 1 - y };
    if symmetry & 1 == 0 { (x, y) } else { (y, x) }
}

pub fn copies(shape: &[Cell], size: Cell) -> BTreeSet<Cells> {
    let (board, mut found) = (board_cells(size), BTreeSet::new());
    for symmetry in 0..8 {
        let turned: Vec<Cell> = shape.iter().map(|&cell| turn(cell, symmetry, (1, 1))).collect();
        for (x, y) in &board {
            let shift = |cell: &Cell| (cell.0 - turned[0].0 + x, cell.1 - turned[0].1 + y);
            found.insert(turned.iter().map(shift).collect::<Cells>());
        }
    }
    found.retain(|copy| copy.is_subset(&board));
    found
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub copies: BTreeSet<Cells>,
    pub zone: Cells,
    pub moves: Option<u32>,
    /// The cells that Breaker must own, and those that Maker must not.
    pub required: Cells,
    pub reserved: Cells,
}

pub struct Checker {
    pub size: Cell,
    pub copies: BTreeSet<Cells>,
    pub nodes: Vec<Node>,
}

impl Checker {
    pub fn new(shape: &[Cell], size: Cell) -> Self {
        Self { size, copies: copies(shape, size), nodes: Vec::new() }
    }

    /// Reads a clean file, and ignores all of its header but the board. `None` if it is malformed
    /// in the strong game.
    pub fn read(text: &str, shapes: &[Vec<Cell>]) -> Option<Self> {
        let mut lines = text.lines().filter(|line| !line.starts_with('#'));
        let (width, height) = lines.next()?.strip_prefix("defence ")?.split_once(' ')?;
        let size = (width.parse().ok()?, height.parse().ok()?);
        let mut checker = Self::new(&shapes[0], size);
        checker.copies.extend(shapes[1..].iter().flat_map(|shape| copies(shape, size)));
        for line in lines.skip_while(|line| line.starts_with(char::is_alphabetic)) {
            let words: Vec<&str> = line.split_whitespace().collect();
            (words.first()?.parse() == Ok(checker.nodes.len())).then_some(())?;
            checker.nodes.push(checker.node(&words[1..])?);
        }
        (!checker.nodes.is_empty()).then_some(checker)
    }

    fn cells(&self, word: &str) -> Option<Vec<Cell>> {
        let digit = |letter| "0123456789ABCDEFGHIJKLMNOPQRSTUV".find(letter).map(|value| value as i32);
        let digits: Vec<i32> = word.chars().map(digit).collect::<Option<_>>()?;
        let cell = |xy: &[i32]| {
            (xy.len() == 2 && xy[0] < self.size.0 && xy[1] < self.size.1).then(|| (xy[0], xy[1]))
        };
        digits.chunks(2).map(cell).collect()
    }

    /// An answer as a node: the child, turned, with the reply in its zone and all that the reply blocks.
    fn answer(&self, word: &str) -> Option<Node> {
        if let Some((reply, stones)) = word.split_once('!') {
            let (reply, stones) = (self.cells(reply)?, self.cells(stones)?);
            let copy: Cells = reply.iter().chain(&stones).copied().collect();
            (reply.len() == 1 && copy.len() == stones.len() + 1 && self.copies.contains(&copy))
                .then_some(())?;
            let (zone, required) = (Cells::from_iter(reply), Cells::from_iter(stones));
            return Some(Node {
                copies: self.copies.clone(),
                reserved: zone.clone(),
                zone,
                moves: None,
                required,
            });
        }
        let (reply, child) = word.split_once('>')?;
        let (child, symmetry) = child.split_once(':').unwrap_or((child, "0"));
        let (child, symmetry) = (self.nodes.get(child.parse::<usize>().ok()?)?, symmetry.parse::<u8>().ok()?);
        (symmetry < 8 && (symmetry % 2 == 0 || self.size.0 == self.size.1) && reply.len() <= 2)
            .then_some(())?;
        let turned =
            |cells: &Cells| cells.iter().map(|&cell| turn(cell, symmetry, self.size)).collect::<Cells>();
        let mut node = Node {
            copies: child.copies.iter().map(turned).collect(),
            zone: turned(&child.zone),
            moves: child.moves,
            required: turned(&child.required),
            reserved: turned(&child.reserved),
        };
        for reply in self.cells(reply)? {
            node.zone.insert(reply);
            if node.required.remove(&reply) {
                node.reserved.insert(reply);
            }
            node.copies.extend(self.copies.iter().filter(|copy| copy.contains(&reply)).cloned());
        }
        Some(node)
    }

    /// The node that the words after a line's number make.
    pub fn node(&self, words: &[&str]) -> Option<Node> {
        let bound = words.first().and_then(|word| word.split_once('/'));
        let words = &words[usize::from(bound.is_some())..];
        let is_pair = |word: &&&str| !word.contains(['>', '!', '+', '&']);
        let (pairs, others) = words.split_at(words.iter().take_while(is_pair).count());
        let (summands, others): (Vec<&str>, Vec<&str>) =
            others.iter().partition(|word| word.starts_with('&'));
        let (widenings, answers): (Vec<&str>, Vec<&str>) =
            others.iter().partition(|word| word.starts_with('+'));
        let answers: Vec<Node> = answers.iter().map(|word| self.answer(word)).collect::<Option<_>>()?;

        let mut node = Node::default();
        if !answers.is_empty() {
            let is_answered = |cell: &Cell| answers.iter().any(|answer| !answer.zone.contains(cell));
            let is_kept = |copy: &&Cells| {
                copy.iter().all(is_answered) && answers.iter().all(|answer| answer.copies.contains(*copy))
            };
            node.copies = self.copies.iter().filter(is_kept).cloned().collect();
            node.zone = answers.iter().flat_map(|answer| &answer.zone).copied().collect();
            node.moves = answers.iter().filter_map(|answer| answer.moves).min().map(|moves| moves + 1);
            node.required = answers.iter().flat_map(|answer| &answer.required).copied().collect();
            node.reserved = answers.iter().flat_map(|answer| &answer.reserved).copied().collect();
            node.reserved.iter().all(is_answered).then_some(())?;
        }
        for word in widenings {
            node.zone.extend(self.cells(&word[1..])?);
        }
        if others.iter().any(|word| word.contains('!')) {
            node.copies.retain(|copy| copy.intersection(&node.zone).count() >= 2);
        }
        for word in summands {
            let other = self.answer(&word.replacen('&', ">", 1))?;
            (other.reserved.is_empty() && other.zone.is_disjoint(&node.zone)).then_some(())?;
            node.zone.extend(other.zone);
            node.copies.extend(other.copies);
            node.moves = node.moves.into_iter().chain(other.moves).min();
        }
        for pair in pairs {
            let [first, second] = self.cells(pair)?[..] else { return None };
            (node.zone.insert(first) && node.zone.insert(second)).then_some(())?;
            node.copies.extend(
                self.copies.iter().filter(|copy| copy.contains(&first) && copy.contains(&second)).cloned(),
            );
        }
        if let Some((moves, owned)) = bound {
            let (moves, owned) =
                (moves.parse::<u32>().ok()?.min(node.moves.unwrap_or(u32::MAX)), self.cells(owned)?);
            node.zone.extend(board_cells(self.size).into_iter().filter(|cell| !owned.contains(cell)));
            node.moves = Some(moves);
            node.copies.extend(
                self.copies
                    .iter()
                    .filter(|copy| copy.intersection(&node.zone).count() as u32 > moves)
                    .cloned(),
            );
        }
        Some(node)
    }
}

impl Node {
    /// Whether a position has what the node's threats rely on.
    pub fn is_equipped(&self, board: &Cells, maker: &Cells, breaker: &Cells) -> bool {
        self.required.is_subset(breaker) && self.reserved.is_subset(&(board - maker))
    }

    /// Whether the node stops its moves in a position where these copies are on the board.
    pub fn holds(&self, copies: &BTreeSet<Cells>, maker: &Cells, breaker: &Cells) -> bool {
        let is_live = |copy: &&Cells| {
            copy.is_disjoint(breaker)
                && self.moves.is_none_or(|moves| copy.difference(maker).count() as u32 <= moves)
        };
        copies.iter().filter(is_live).all(|copy| {
            self.copies.contains(copy) && copy.intersection(maker).all(|cell| !self.zone.contains(cell))
        })
    }
}
