//! The flags that give a position. They mean the same in every command.

use super::outcome::Failure;
use super::values::{self, Cells};
use crate::grid::{Shape, Size};
use crate::kernel::{Player, Position};

// All of a position but its shape, which a built-in certificate may bring.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct PositionArgs {
    /// The board, whose lower-left cell is 0,0 [default: the plane]
    #[arg(long, value_name = "N|WxH", value_parser = values::board_size)]
    pub board: Option<Size>,
    #[command(flatten)]
    pub stones: StoneArgs,
}

#[derive(clap::Args, Clone, Default)]
pub(crate) struct StoneArgs {
    /// The cells that Maker owns at the start, such as "0,0 1,0"
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    maker_stones: Option<Cells>,
    /// The cells that Breaker owns at the start
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    breaker_stones: Option<Cells>,
    /// The player to move
    #[arg(long, value_name = "PLAYER", default_value = "maker")]
    to_move: Player,
}

impl PositionArgs {
    pub fn position(&self, shape: &Shape) -> Result<Position, Failure> {
        self.stones.position(shape, self.board)
    }
}

impl StoneArgs {
    /// Whether the position is any but the empty board with Maker to move.
    pub fn are_given(&self) -> bool {
        [&self.maker_stones, &self.breaker_stones].into_iter().flatten().any(|cells| !cells.0.is_empty())
            || self.to_move == Player::Breaker
    }

    pub fn position(&self, shape: &Shape, board: Option<Size>) -> Result<Position, Failure> {
        let [maker, breaker] =
            [&self.maker_stones, &self.breaker_stones].map(|cells| cells.clone().unwrap_or_default().0);
        let position = Position::new(shape).with_turn(self.to_move).with_board(board);
        position
            .and_then(|position| position.with_stones(&maker, &breaker))
            .map_err(|error| Failure::usage(error.to_string()))
    }
}
