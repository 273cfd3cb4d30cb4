//! From a file and the flags of `play` and `stress` to a verified strategy on its board.

use super::input::Input;
use super::outcome::{Exit, Failure};
use super::position::StoneArgs;
use super::values::board_size;
use crate::certificate::BreakerCertificate;
use crate::certificate::Strategy;
use crate::kernel::{Player, Position, Question};
use crate::play::{Board, BoardError, Defender, Openings, PairingPlayer, Policy};

// A position, with the further boards that only a game can have.
#[derive(clap::Args)]
pub(crate) struct SeatArgs {
    /// N, WxH, plane or envelope [default: with stones the plane, and else a square that holds the strategy]
    #[arg(long, value_parser = read_board)]
    pub board: Option<Board>,
    #[command(flatten)]
    stones: StoneArgs,
}

/// A verified strategy on its board.
#[allow(clippy::large_enum_variant, reason = "there is one for each run")]
pub(crate) enum Seated<'a> {
    Maker(Policy<'a>),
    MakerSecond(Openings<'a>),
    Pairing(PairingPlayer<'a>),
    Defence(Defender<'a>),
}

fn read_board(text: &str) -> Result<Board, String> {
    match text.trim().to_ascii_lowercase().as_str() {
        "plane" => Ok(Board::Plane),
        "envelope" => Ok(Board::Envelope),
        size => {
            board_size(size).map(Board::Rectangle).map_err(|error| format!("{error}, or plane, or envelope"))
        }
    }
}

/// The board as `--board` takes it.
pub(crate) fn board_flag(board: Board) -> String {
    match board {
        Board::Plane => "plane".to_owned(),
        Board::Envelope => "envelope".to_owned(),
        Board::Rectangle(size) => format!("{}x{}", size.width, size.height),
    }
}

impl SeatArgs {
    /// The position that the flags give, and the strategy, which the kernel has passed for it.
    pub fn seat<'a>(&self, input: &'a Input) -> Result<(Position, Seated<'a>), Failure> {
        let size = match self.board {
            Some(Board::Rectangle(size)) => Some(size),
            _ => None,
        };
        let question = Question::new(self.stones.position(input.game().shape(), size)?);
        let (position, board) = (question.position.clone(), self.board.unwrap_or(Board::Plane));
        let seated = match &input.strategy {
            Strategy::Maker(cards) if !question.pins_cards() => {
                input.require(&input.plain_question())?;
                Policy::either_way_up(cards, self.board.unwrap_or_else(|| Board::around(cards)))
                    .map(Seated::Maker)
            }
            Strategy::Maker(cards) if position.to_move() == Player::Maker => {
                let card = input.require(&question)?.cards()[0].clone();
                Ok(Seated::Maker(Policy::in_position(cards, card, position.clone(), board)))
            }
            Strategy::Maker(_) if board == Board::Envelope => {
                return Err(Failure::usage("if Breaker starts, there is no one envelope to play on"));
            }
            Strategy::Maker(cards) => {
                Ok(Seated::MakerSecond(Openings::new(cards, &input.require(&question)?)))
            }
            Strategy::Breaker(BreakerCertificate::Defence(defence)) => match (self.board, defence.board()) {
                (Some(Board::Envelope), _) => {
                    return Err(Failure::usage("a defence has no envelope to play on"));
                }
                (Some(Board::Plane), Some(size)) => {
                    let message =
                        format!("the defence is for the {size} board, and says nothing of the plane");
                    return Err(Failure::new(Exit::Rejected, "board-too-large", message).about(&input.name));
                }
                _ => Ok(Seated::Defence(Defender::new(defence, &input.require(&question)?))),
            },
            Strategy::Breaker(BreakerCertificate::Pairing(pairing)) => {
                let board = if self.board.is_none() && !position.has_stones() {
                    Board::for_pairing(pairing)
                } else {
                    board
                };
                PairingPlayer::in_position(pairing, &input.require(&question)?, board).map(Seated::Pairing)
            }
        };
        let seated = seated.map_err(|error| {
            let code = if matches!(error, BoardError::TooSmall(..)) { "board-too-small" } else { "usage" };
            Failure::new(Exit::Usage, code, error.to_string()).about(&input.name)
        })?;
        Ok((position, seated))
    }
}
