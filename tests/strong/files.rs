//! Files of cards as the plain parser has them: read, changed, written, and put to the kernel.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use snaky::commands::Source;
use snaky::play::{Board, Breaker, Match, Stress};
use snaky::{Game, Question, Strategy};

use crate::plain::strong::Position;
use crate::plain::{self, Cell, Child, Combination, Evaluation, Set};
use crate::{Random, common};

#[derive(Clone, Debug)]
pub struct File {
    pub game: Game,
    pub shape: Vec<Cell>,
    pub lines: Vec<Combination>,
}

pub fn shape_cells(shape: &str) -> Vec<Cell> {
    shape.parse::<snaky::Shape>().unwrap().cells().iter().map(|cell| (cell.x, cell.y)).collect()
}

pub fn cells<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Vec<snaky::Cell> {
    cells.into_iter().map(|&(x, y)| snaky::Cell::new(x, y)).collect()
}

/// A file in the folder `samples`, beside that of the published files. It may be missing where those are not.
pub fn sample(name: &str) -> Option<String> {
    let text = std::fs::read_to_string(common::published_path("../samples").join(name));
    text.inspect_err(|error| eprintln!("Nothing is checked of the sample {name}: {error}")).ok()
}

impl File {
    pub fn new(shape: &snaky::Shape, text: &str) -> Self {
        let cells = shape_cells(&shape.picture());
        Self { game: Game::strong(shape), lines: plain::parse(text, cells.len()).unwrap(), shape: cells }
    }

    pub fn built_in(name: &str) -> Self {
        let entry = snaky::catalog::find(name).unwrap();
        Self::new(&entry.game().shapes()[0], entry.text())
    }

    pub fn evaluate(&self) -> Evaluation {
        plain::evaluate(&self.lines, &self.shape)
    }

    pub fn text(&self) -> String {
        let line = |(number, line)| format!("{number} {}\n", written(line));
        (self.shape.len()..).zip(&self.lines).map(line).collect()
    }

    /// As the crate reads it, with some more text.
    pub fn read(&self, comment: &str) -> Arc<Strategy> {
        let source = Source::Bytes((self.text() + comment).into_bytes().into());
        source.load(&self.game, None).unwrap().strategy().clone().into()
    }

    pub fn question(&self, position: &Position) -> Question {
        let board =
            position.board.map(|(width, height)| snaky::Size { width: width as u32, height: height as u32 });
        let empty = snaky::Position::empty(&self.game).with_board(board).unwrap();
        Question::new(empty.with_stones(&cells(&position.maker), &cells(&position.breaker)).unwrap())
    }

    /// Adds, removes or moves a guard, reorders children, or moves a pivot.
    pub fn mutate(&mut self, random: &mut Random) {
        let kind = random.random_range(0..6);
        let has_guards = |&line: &usize| !self.lines[line].guards.is_empty();
        let guarded: Vec<usize> = (0..self.lines.len()).filter(has_guards).collect();
        // The last line has the most to say.
        let any = random.random_range(0..self.lines.len() * 5 / 4 + 1).min(self.lines.len() - 1);
        let mut line = &mut self.lines[guarded.choose(random).copied().filter(|_| kind < 2).unwrap_or(any)];
        let index = loop {
            let index = random.random_range(0..line.children.len());
            if kind < 2 || !matches!(line.children[index], Child::Inline(_)) || random.random_bool(0.5) {
                break index;
            }
            let Child::Inline(inner) = &mut line.children[index] else { unreachable!() };
            line = inner;
        };
        let near = |(x, y): Cell, reach: i32, random: &mut Random| {
            (
                (x + random.random_range(-reach..=reach)).max(0),
                (y + random.random_range(-reach..=reach)).max(0),
            )
        };
        let guards: Vec<(usize, Cell)> = line
            .guards
            .iter()
            .flat_map(|(&child, cells)| cells.iter().map(move |&cell| (child, cell)))
            .collect();
        match (kind, guards.choose(random)) {
            (0 | 1, Some(&(child, cell))) => {
                let cells = line.guards.get_mut(&child).unwrap();
                cells.remove(&cell);
                cells.extend((kind == 1).then(|| near(cell, 1, random)));
            }
            (0..=2, _) => {
                let added: Set =
                    (0..random.random_range(1..=6)).map(|_| near(line.pivot, 3, random)).collect();
                line.guards
                    .entry(index.min(line.children.len().saturating_sub(2)))
                    .or_default()
                    .extend(added);
            }
            (3 | 4, _) => {
                let other = random.random_range(0..line.children.len());
                line.children.swap(index, other);
                let [one, two] = [index, other].map(|child| line.guards.remove(&child));
                line.guards.extend(
                    [(other, one), (index, two)]
                        .into_iter()
                        .filter_map(|(child, cells)| Some((child, cells?))),
                );
            }
            _ => line.pivot = near(line.pivot, 1, random),
        }
        line.guards.retain(|_, cells| !cells.is_empty());
    }
}

fn digits((x, y): Cell) -> String {
    [x, y].map(|value| plain::alphabet().nth(value as usize).unwrap()).iter().collect()
}

fn written(line: &Combination) -> String {
    let mut text = digits(line.pivot);
    for (index, child) in line.children.iter().enumerate() {
        text += &match child {
            Child::Reference { card, symmetry, shift } => format!(" {card}:{symmetry}{}", digits(*shift)),
            Child::Inline(inner) => format!(" ({})", written(inner)),
        };
        if let Some(guards) = line.guards.get(&index) {
            text += &format!(" :{}", guards.iter().copied().map(digits).collect::<String>());
        }
    }
    text
}

/// No opponent beats cards that the kernel has passed, and the exhaustive one leaves nothing out.
pub fn assert_never_loses(
    strategy: &Arc<Strategy>,
    question: &Question,
    opponents: &[Breaker],
    context: &str,
) {
    let board = question.position.board().map_or(Board::Plane, Board::Rectangle);
    let game = Match::new("file", strategy.clone(), question.position.clone(), Some(board)).unwrap();
    let mut stress = Stress::default();
    stress.games = 30;
    for &opponent in opponents {
        let run = stress.run(&game, opponent);
        assert_eq!(run.first_loss, None, "{opponent:?} {context}");
        assert!(
            opponent != Breaker::Exhaustive
                || run.copies.is_some() && run.coverage != snaky::play::Coverage::Sample
        );
    }
}
