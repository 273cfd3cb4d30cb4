//! `snaky play`.

mod against_cards;
mod against_pairing;
mod dialogue;
mod requests;
mod table;

use super::common::input::{FileArgs, Input, label};
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output;
use super::common::values::{Cells, board_size};
use crate::certificate::Strategy;
use crate::grid::Cell;
use crate::play::{Board, BoardError, Defence, Policy};
use table::Table;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// Play these cells, such as "7,8 8,6", and stop. Against a pairing they are Maker's claims
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    replies: Option<Cells>,
    #[command(flatten)]
    board: BoardArgs,
}

/// The flag that says where `play` and `stress` play.
#[derive(clap::Args)]
pub(super) struct BoardArgs {
    /// N, WxH, plane or envelope [default: the smallest square that holds the envelope]
    #[arg(long, value_parser = read_board)]
    pub board: Option<Board>,
}

/// A verified strategy on its board.
pub(super) enum Player<'a> {
    Maker(Policy<'a>),
    Breaker(Defence<'a>),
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
pub(super) fn board_flag(board: Board) -> String {
    match board {
        Board::Plane => "plane".to_owned(),
        Board::Envelope => "envelope".to_owned(),
        Board::Rectangle(size) => format!("{}x{}", size.width, size.height),
    }
}

impl BoardArgs {
    pub fn seat<'a>(&self, input: &'a Input) -> Result<Player<'a>, Failure> {
        let player = match &input.strategy {
            Strategy::Maker(cards) => {
                Policy::new(cards, self.board.unwrap_or_else(|| Board::around(cards))).map(Player::Maker)
            }
            Strategy::Breaker(pairing) => {
                Defence::new(pairing, self.board.unwrap_or_else(|| Board::for_pairing(pairing)))
                    .map(Player::Breaker)
            }
        };
        player.map_err(|error| {
            let code = if matches!(error, BoardError::TooSmall(..)) { "board-too-small" } else { "usage" };
            Failure::new(Exit::Usage, code, error.to_string()).about(&input.name)
        })
    }
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    if args.replies.is_none() && args.file.file.as_deref() == Some("-") {
        return Err(Failure::usage("standard input cannot hold both the file and the moves: give --replies"));
    }
    let input = args.file.load()?;
    input.require(&input.plain_question())?;
    let player = args.board.seat(&input)?;
    let table: &mut dyn Table = match &player {
        Player::Maker(policy) => &mut policy.start(),
        Player::Breaker(defence) => &mut defence.start(),
    };
    let name = label(&input.name);
    match args.replies {
        Some(Cells(cells)) => {
            play_all(table, &cells).map_err(|failure| failure.about(&input.name))?;
            if !json {
                output::print(&format!("{}\n{}", table.introduction(&name), table::transcript(table)))?;
            }
        }
        None => dialogue::hold(table, &name, json)?,
    }
    if json {
        output::print_json(&table::json(table, &input.name))?;
    }
    Ok(if table.loss().is_some() { Exit::Rejected } else { Exit::Success })
}

fn play_all(table: &mut dyn Table, cells: &[Cell]) -> Result<(), Failure> {
    for (played, &cell) in cells.iter().enumerate() {
        if table.is_over() {
            output::note(&format!(
                "The game ended after {played} of the {} cells in --replies.",
                cells.len()
            ));
            break;
        }
        table.play(cell).map_err(|error| {
            Failure::new(Exit::Usage, "illegal-move", format!("cell {} of --replies: {error}", played + 1))
        })?;
    }
    Ok(())
}
