//! What the built-in certificates prove of a winner: its least square board, and its fewest moves.

use std::fmt;

use rayon::prelude::*;

use crate::catalog;
use crate::certificate::Strategy;
use crate::grid::Size;
use crate::kernel::{Player, Position, Question, Verdict};

/// A larger file takes most of a second to check, so its lower bound is read from the manifest.
const LARGE_FILE: usize = 1 << 20;

/// Both bounds on a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Bounded {
    /// It is no less.
    pub at_least: u32,
    /// It is no more.
    pub at_most: u32,
}

/// The side of the least winning square, the moves on it, and the moves on the plane, for the game that
/// `winning` wins. That is the built-in certificate `name`, or the bases.
pub(super) fn of(winning: &Strategy, name: Option<&str>) -> Option<[Bounded; 3]> {
    let game = winning.game();
    let mut entries: Vec<_> =
        catalog::all().iter().filter(|entry| Some(entry.name()) != name && entry.game() == *game).collect();
    // A second name for a file follows the first.
    entries.dedup_by_key(|entry| entry.bytes());
    let large: Vec<_> = entries.extract_if(.., |entry| entry.bytes().len() > LARGE_FILE).collect();
    let others: Vec<Strategy> = entries.par_iter().filter_map(|entry| entry.read().ok()).collect();
    let verdicts = |board: Option<Size>| -> Option<Vec<Verdict>> {
        let question = Question::new(Position::empty(game).with_board(board).ok()?);
        let verdict = |strategy: &Strategy| strategy.verdict(&strategy.on_own_board(&question)).ok();
        Some(others.iter().chain([winning]).filter_map(verdict).collect())
    };
    // With no board asked for, each verdict names the one that it is about.
    let unasked = verdicts(None)?;
    let boards = |winner| {
        let won = unasked.iter().filter(move |verdict| verdict.winner() == Some(winner));
        won.filter_map(|verdict| verdict.position().board())
    };
    let shortest_fit = game.shapes().iter().map(|shape| shape.bounds().size().longer_side()).min()?;
    let least_board = Bounded {
        at_least: boards(Player::Breaker)
            .map(|board| board.width.min(board.height) + 1)
            .fold(shortest_fit, u32::max),
        at_most: boards(Player::Maker).map(Size::longer_side).min()?,
    };
    let moves = |verdicts: &[Verdict], board: Option<Size>| {
        let lower = verdicts.iter().filter(|verdict| verdict.position().board() == board);
        let stated = large.iter().filter_map(|entry| entry.stated()).filter(|stated| stated.board == board);
        let lower =
            lower.filter_map(Verdict::at_least).chain(stated.filter_map(|stated| Some(stated.survives? + 1)));
        Some(Bounded {
            at_least: lower.fold(game.fewest_cells() as u32, u32::max),
            at_most: verdicts.iter().filter_map(Verdict::at_most).min()?,
        })
    };
    let square = Some(Size { width: least_board.at_most, height: least_board.at_most });
    Some([least_board, moves(&verdicts(square)?, square)?, moves(&unasked, None)?])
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
