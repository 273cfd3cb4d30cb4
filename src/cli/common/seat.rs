//! From a file and the flags of `play` and `stress` to a verified strategy on its board.

use super::input::Input;
use super::outcome::{Exit, Failure};
use super::position::StoneArgs;
use crate::play::{Board, BoardError, Match, StartError};

// A position, with the further boards that only a game can have.
#[derive(clap::Args)]
pub(crate) struct SeatArgs {
    /// N, WxH, plane or envelope [default: with stones the plane, and else a square that holds the strategy]
    #[arg(long)]
    pub board: Option<Board>,
    #[command(flatten)]
    stones: StoneArgs,
}

impl SeatArgs {
    /// A game from the position that the flags give, against a strategy that the kernel has passed for it.
    pub fn seat(&self, mut input: Input) -> Result<Match, Failure> {
        let position = self.stones.position(&input.game().shapes()[0], None)?;
        let strategy = std::sync::Arc::new(input.strategy);
        let error = match Match::new(&input.name, strategy.clone(), position, self.board) {
            Ok(game) => return Ok(game),
            Err(error) => error,
        };
        input.strategy = std::sync::Arc::unwrap_or_clone(strategy);
        let (exit, code) = match &error {
            StartError::Unproved(question, _) => {
                return Err(input.require(question).expect_err("the kernel said no"));
            }
            StartError::Board(BoardError::TooSmall(..)) => (Exit::Usage, "board-too-small"),
            StartError::Board(BoardError::NotForThePlane(_)) => (Exit::Rejected, "board-too-large"),
            _ => (Exit::Usage, "usage"),
        };
        Err(Failure::new(exit, code, error.to_string()).about(&input.name))
    }
}
