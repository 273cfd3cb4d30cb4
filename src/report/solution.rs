//! The bounds on a position, and on each move in it, as text, as a figure and as JSON.

use std::collections::BTreeMap;

use anstyle::Style;
use serde::Serialize;

use super::board::{self, Mark};
use super::diagram::Diagram;
use super::figure::{self, Board, Font, Ink, Notation, Part};
use super::text::{BREAKER, GOOD, MAKER, NOTABLE, board_name, columns, counted, indented, target};
use super::verdict::theorem;
use crate::common::fault::label;
use crate::grid::{Bounds, Cell, MAX_EXTENT};
use crate::kernel::{Player, Position};
use crate::search::{AfterMove, Goal, Proof, Solution};

/// What is proved of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Value {
    /// Who wins, if that is known.
    pub winner: Option<Player>,
    /// Maker needs at least this many claims. `None` if Breaker wins, or nothing is known.
    pub at_least: Option<u32>,
    /// Maker wins within this many claims.
    pub at_most: Option<u32>,
}

/// The value of a position if the player to move claims a cell. A claim of Maker's counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveValue {
    /// The cell.
    pub cell: Cell,
    /// The value.
    #[serde(flatten)]
    pub value: Value,
}

impl Value {
    pub(crate) fn of(solution: &Solution, claims_made: u32) -> Self {
        let [at_least, at_most] =
            [solution.at_least(), solution.at_most()].map(|moves| moves.map(|moves| moves + claims_made));
        Self { winner: solution.winner(), at_least, at_most }
    }

    /// `5`, `5-7`, `5+` or `-`.
    fn short(self) -> String {
        match (self.winner, self.at_least, self.at_most) {
            (Some(Player::Breaker), ..) => "-".to_owned(),
            (_, least, Some(most)) if least == Some(most) => most.to_string(),
            (_, least, Some(most)) => format!("{}-{most}", least.unwrap_or(1)),
            (_, Some(least), None) => format!("{least}+"),
            (_, None, None) => "?".to_owned(),
        }
    }

    /// What its [`short`](Self::short) form says.
    fn meaning(self) -> &'static str {
        match (self.winner, self.at_least, self.at_most) {
            (Some(Player::Breaker), ..) => "Maker has no win",
            (_, least, Some(most)) if least == Some(most) => "Maker's moves in all",
            (_, _, Some(_)) => "bounds on Maker's moves",
            (_, Some(_), None) => "at least so many moves",
            (_, None, None) => "unknown",
        }
    }

    /// Whether a move of this value is shown to be as good as any: it keeps the position's exact value. A Maker
    /// who cannot win has no such move.
    fn is_best(self, solution: &Solution, player: Player) -> bool {
        solution.is_exact()
            && self == Self::of(solution, 0)
            && (player == Player::Breaker || self.at_most.is_some())
    }
}

/// What the two verdicts come to, without a full stop.
pub(crate) fn conclusion(solution: &Solution, position: &Position) -> String {
    let (shape, noun) = (target(position.game()), if position.has_stones() { "more move" } else { "move" });
    let moves = |moves: u32| counted(moves as usize, noun);
    let is_strong = position.game().both_build();
    let built = if is_strong { format!("{shape} first") } else { shape.clone() };
    match (solution.winner(), solution.at_least(), solution.at_most()) {
        (Some(Player::Breaker), ..) if is_strong => {
            format!("Maker cannot force a win when both players build {shape}")
        }
        (Some(Player::Breaker), ..) => format!("Breaker wins, so Maker never builds {shape}"),
        (_, _, Some(0)) => format!("Maker owns a copy of {shape} already"),
        (_, Some(least), Some(most)) if least == most => {
            format!("Maker builds {built} in exactly {}", moves(most))
        }
        (_, Some(least), Some(most)) => {
            format!("Maker builds {built}, in at least {least} and at most {}", moves(most))
        }
        (_, None, Some(most)) => format!("Maker builds {built} in at most {}", moves(most)),
        (_, Some(least), None) => {
            format!("Maker needs at least {} to build {built}, and may never do so", moves(least))
        }
        (_, None, None) => "nothing is proved".to_owned(),
    }
}

pub(crate) fn text(solution: &Solution, position: &Position, goal: Goal, moves: &[MoveValue]) -> String {
    let word = match goal.refuted_by(solution) {
        _ if goal.is_met_by(solution) => format!("{GOOD}solved{GOOD:#}"),
        Some(most) => format!("{NOTABLE}no win within {}{NOTABLE:#}", counted(most as usize, "move")),
        None => format!("{NOTABLE}not solved{NOTABLE:#}"),
    };
    let board = board_name(position);
    let first = solution
        .first_move()
        .map(|cell| ["move".to_owned(), format!("{:?} claims {cell}", position.to_move())]);
    let bounds = [("Maker's proof", &solution.maker), ("Breaker's proof", &solution.breaker)].into_iter();
    let bounds = bounds.filter_map(|(name, proof)| {
        let Proof { verdict, source, .. } = proof.as_ref()?;
        let source = source.as_ref().map(|file| format!(", by {}", label(file))).unwrap_or_default();
        Some([name.to_owned(), theorem::sentence(verdict) + &source])
    });
    let rows: Vec<_> = first.into_iter().chain(bounds).collect();
    format!(
        "{word}: on {board}, {}.\n{}{}",
        conclusion(solution, position),
        indented(&columns(&rows, [false; 2])),
        picture(solution, position, moves)
    )
}

pub(crate) fn move_values(position: &Position, moves: &[AfterMove]) -> Vec<MoveValue> {
    let claims_made = u32::from(position.to_move() == Player::Maker);
    moves
        .iter()
        .map(|after| MoveValue { cell: after.cell, value: Value::of(&after.solution, claims_made) })
        .collect()
}

fn by_cell(moves: &[MoveValue]) -> Vec<(Cell, Value)> {
    moves.iter().map(|valued| (valued.cell, valued.value)).collect()
}

/// The value of each move on its cell. Cells that lie too far apart for a picture are listed.
fn picture(solution: &Solution, position: &Position, moves: &[MoveValue]) -> String {
    let (values, player) = (by_cell(moves), position.to_move());
    let Some(view) = Bounds::around(values.iter().map(|&(cell, _)| cell)) else { return String::new() };
    let view = board::with_stones(view, position);
    let mark =
        |cell: Cell| match values.binary_search_by_key(&cell, |&(cell, _)| cell).map(|index| values[index].1)
        {
            Ok(value) if value.is_best(solution, player) => Mark::new(format!("*{}", value.short()), GOOD),
            Ok(value) => Mark::new(value.short(), Style::new()),
            Err(_) if position.maker_owns(cell) => Mark::new('X', MAKER),
            Err(_) if position.breaker_owns(cell) => Mark::new('O', BREAKER),
            Err(_) => Mark::empty(),
        };
    let drawing = if view.size().width.max(view.size().height) <= MAX_EXTENT {
        board::draw(view, mark)
    } else {
        values.iter().map(|(cell, value)| format!("{cell} {}\n", value.short())).collect()
    };
    format!(
        "\nMaker's moves in all, if {player:?} claims the cell now:\n\n{drawing}\n\
         5 exactly   5-7 between   5+ at least   - never   ? unknown   * best for {player:?}   X Maker   O Breaker\n"
    )
}

/// The value of each move on its cell, with the best ones tinted. Without `moves`, only the one to make is.
pub(crate) fn figure(
    solution: &Solution,
    position: &Position,
    moves: &[MoveValue],
    notation: Notation,
) -> String {
    let (values, player) = (by_cell(moves), position.to_move());
    let cells: Vec<Cell> =
        solution.first_move().into_iter().chain(values.iter().map(|&(cell, _)| cell)).collect();
    let diagram = Diagram::of(position, &cells);
    let numeral = |centre, short: &str| {
        let text = if short == "-" { "∞".to_owned() } else { short.replace('-', "–") };
        Part::label(centre, &text, if short.len() < 4 { Font::PLAIN } else { Font::TINY }, Ink::TEXT)
    };
    let seen = values.iter().filter(|&&(cell, _)| diagram.view.contains(cell));
    let marks =
        seen.map(|&(cell, value)| numeral(Board(diagram.view).centre(cell), &value.short())).collect();

    let best = values.iter().filter(|(_, value)| value.is_best(solution, player)).map(|&(cell, _)| cell);
    let best: Vec<Cell> = if values.is_empty() { cells } else { best.collect() };
    let tint = if player == Player::Maker { Ink::MAKER_TINT } else { Ink::BREAKER_TINT };
    let meaning =
        if values.is_empty() { format!("{player:?}'s move") } else { format!("best for {player:?}") };
    let samples = values.iter().map(|(_, value)| (value.meaning(), value.short()));
    let samples: BTreeMap<_, _> = samples.rev().collect();
    let keys = samples.iter().map(|(meaning, short)| figure::key(|centre| numeral(centre, short), meaning));
    let keys = (!best.is_empty()).then(|| figure::swatch(tint, &meaning)).into_iter().chain(keys);
    let caption = format!("{player:?} to move: {}", conclusion(solution, position));
    diagram.marked(&caption, (&best, tint), marks, keys, notation)
}
