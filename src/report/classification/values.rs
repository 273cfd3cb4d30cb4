//! What the built-in certificates prove of a winner: its least square board, and its fewest moves.

use std::fmt;

use super::File;
use crate::catalog::BuiltIn;
use crate::grid::{MAX_EXTENT, Size};
use crate::kernel::{Game, Player, Position, Question, Verdict};

/// Both bounds on a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Bounded {
    /// It is no less.
    pub at_least: u32,
    /// It is no more.
    pub at_most: u32,
}

/// The side of the least winning square, the moves on it, and the moves on the plane.
/// The `large` defences are not read.
pub(super) fn of(game: &Game, files: &[File], large: &[&BuiltIn]) -> Option<[Bounded; 3]> {
    let verdicts = |board: Option<Size>| -> Vec<Verdict> {
        let question = Position::empty(game).with_board(board).ok().map(Question::new);
        files.iter().filter_map(|(_, strategy)| strategy.verdict(question.as_ref()?).ok()).collect()
    };
    // The strong game is not monotone in the board, so each square is asked about.
    let square = |side| Some(Size { width: side, height: side });
    let is_won = |side, player| verdicts(square(side)).iter().any(|verdict| verdict.winner() == Some(player));
    let shortest_fit = game.shapes().iter().map(|shape| shape.bounds().size().longer_side()).min()?;
    let at_least = (shortest_fit..MAX_EXTENT).find(|&side| !is_won(side, Player::Breaker))?;
    let at_most = (at_least..MAX_EXTENT).find(|&side| is_won(side, Player::Maker))?;
    let moves = |board: Option<Size>| {
        let (verdicts, stated) = (verdicts(board), large.iter().filter_map(|entry| entry.stated()));
        let stated =
            stated.filter(|stated| stated.board == board).filter_map(|stated| Some(stated.survives? + 1));
        Some(Bounded {
            at_least: verdicts
                .iter()
                .filter_map(Verdict::at_least)
                .chain(stated)
                .fold(game.fewest_cells() as u32, u32::max),
            at_most: verdicts.iter().filter_map(Verdict::at_most).min()?,
        })
    };
    Some([Bounded { at_least, at_most }, moves(square(at_most))?, moves(None)?])
}

/// `5`, or `10 to 13`.
impl fmt::Display for Bounded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.at_least < self.at_most {
            write!(formatter, "{} to ", self.at_least)?;
        }
        write!(formatter, "{}", self.at_most)
    }
}
