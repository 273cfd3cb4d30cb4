//! What the built-in certificates prove of a winner: its least square board, and its fewest moves.

use std::fmt;

use crate::catalog;
use crate::certificate::{Certificate, Strategy};
use crate::grid::{Shape, Size};
use crate::kernel::{Game, Player, Position, Question, Verdict};

/// Both bounds on a number.
#[derive(Clone, Copy, serde::Serialize)]
pub(super) struct Bounded {
    at_least: u32,
    pub at_most: u32,
}

pub(super) struct Values {
    /// The side of the least square on which Maker wins.
    pub least_board: Bounded,
    /// The moves on the least square that is known to do.
    pub on_least_board: Bounded,
    pub on_plane: Bounded,
}

impl Values {
    /// `None` if no built-in cards win the shape.
    pub fn of(shape: &Shape) -> Option<Self> {
        let own = catalog::all()
            .iter()
            .filter(|entry| entry.game().shape().is_congruent(shape))
            .filter_map(|entry| entry.read().ok());
        let strategies: Vec<Strategy> =
            own.chain([Strategy::Maker(Certificate::bases(&Game::weak(shape)))]).collect();
        let verdicts = |board: Option<Size>| -> Vec<Verdict> {
            let question = |strategy: &Strategy| {
                Position::empty(strategy.game()).with_board(board).map(Question::new).ok()
            };
            strategies
                .iter()
                .filter_map(|strategy| strategy.verdict(&strategy.on_own_board(&question(strategy)?)).ok())
                .collect()
        };
        // With no board asked for, each verdict names the one that it is about.
        let (unasked, span) = (verdicts(None), shape.bounds().size());
        let boards = |winner| {
            unasked
                .iter()
                .filter(move |verdict| verdict.winner() == Some(winner))
                .filter_map(|verdict| verdict.position().board())
        };
        let least_board = Bounded {
            at_least: boards(Player::Breaker)
                .map(|board| board.width.min(board.height) + 1)
                .fold(span.width.max(span.height), u32::max),
            at_most: boards(Player::Maker).map(|board| board.width.max(board.height)).min()?,
        };
        let moves = |verdicts: &[Verdict], board: Option<Size>| {
            let lower = verdicts
                .iter()
                .filter(|verdict| verdict.position().board() == board)
                .filter_map(Verdict::at_least);
            Some(Bounded {
                at_least: lower.fold(shape.cells().len() as u32, u32::max),
                at_most: verdicts.iter().filter_map(Verdict::at_most).min()?,
            })
        };
        let square = Some(Size { width: least_board.at_most, height: least_board.at_most });
        Some(Self {
            least_board,
            on_least_board: moves(&verdicts(square), square)?,
            on_plane: moves(&unasked, None)?,
        })
    }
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
