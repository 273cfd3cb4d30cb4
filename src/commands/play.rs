//! `snaky play`.

use super::common::area::Area;
use super::common::failure::Failure;
use super::common::options::{Cells, FileOptions, PositionOptions, StoneOptions};
use super::common::outcome::{Form, Outcome, Pieces, ReportOptions, one_piece};
use crate::common::fault::{Fault, Status};
use crate::common::observer::Observer;
use crate::kernel::Question;
use crate::play::{Board, BoardError, IllegalMove, Match, StartError};

/// A strategy, and where games against it start.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct StartOptions {
    /// The file.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub input: FileOptions,
    /// N, WxH, plane, envelope or a picture such as .##/### [default: with stones or strong cards the plane, and else a square that holds the strategy]
    #[cfg_attr(feature = "cli", arg(long))]
    pub board: Option<Area>,
    /// The stones on the board.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub stones: StoneOptions,
    /// Start at the lowest card that fits when turned, mirrored and shifted. With --card, move that one
    #[cfg_attr(feature = "cli", arg(long))]
    pub any_placement: bool,
}

/// What [`play`] plays.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct PlayOptions {
    /// The strategy and the position.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub start: StartOptions,
    /// Play these cells, such as "7,8 8,6", and stop. Against Breaker's strategy they are Maker's claims
    #[cfg_attr(feature = "cli", arg(long, value_name = "CELLS", allow_hyphen_values = true))]
    pub replies: Option<Cells>,
    /// The form of the game so far, and where to save it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub report: ReportOptions,
}

/// Starts a game against a certificate that the kernel passes, and plays any `replies`. You may play on.
pub fn play(options: &PlayOptions, observer: &dyn Observer) -> Result<Match, Failure> {
    let (mut game, Cells(cells)) = (options.new_game(observer)?, options.replies.clone().unwrap_or_default());
    for (played, &cell) in cells.iter().enumerate() {
        if game.is_over() {
            observer
                .note(&format!("The game ended after {played} of the {} cells in --replies.", cells.len()));
            break;
        }
        if let Err(error) = game.play(cell) {
            let message = format!("cell {} of --replies: {error}", played + 1);
            return Err(Fault { message, ..error.into() }.about(&game.name).into());
        }
    }
    options.report.save(&game, observer)?;
    Ok(game)
}

impl PlayOptions {
    /// The game before any move of the user's. Nothing is saved yet.
    pub(crate) fn new_game(&self, observer: &dyn Observer) -> Result<Match, Failure> {
        self.start.input.files().check_with_report(&self.report, Form::DRAWINGS)?;
        self.start.new_game(observer)
    }
}

impl StartOptions {
    pub(super) fn new_game(&self, observer: &dyn Observer) -> Result<Match, Failure> {
        let input = self.input.load(observer)?;
        let position = PositionOptions { board: self.board.clone(), stones: self.stones.clone() }
            .position_for(&input)?;
        let input = input.fitted(&Question::new(position.clone()), self.any_placement);
        let board = match self.board {
            Some(Area::Plane) => Some(Board::Plane),
            Some(Area::Envelope) => Some(Board::Envelope),
            _ => None,
        };
        Match::new(&input.name, input.strategy.clone(), position, board).map_err(|error| {
            let (status, code) = match &error {
                StartError::Unproved(question, _) => match input.require(question) {
                    Err(explanation) => return explanation,
                    Ok(_) => unreachable!("the kernel has said no"),
                },
                StartError::Board(BoardError::TooSmall(..)) => (Status::Usage, "board-too-small"),
                StartError::Board(BoardError::NotForThePlane(_)) => (Status::Rejected, "board-too-large"),
                _ => (Status::Usage, "usage"),
            };
            Fault::new(status, code, error.to_string()).about(&input.name).into()
        })
    }
}

impl From<IllegalMove> for Fault {
    fn from(error: IllegalMove) -> Self {
        Self::new(Status::Usage, "illegal-move", error.to_string())
    }
}

impl Outcome for Match {
    fn pieces(&self, form: Form) -> Pieces<'_> {
        one_piece(form.notation().map_or_else(|| self.words(), |notation| self.figure(notation)))
    }

    fn status(&self) -> Status {
        if self.loss().is_some() { Status::Rejected } else { Status::Success }
    }
}
