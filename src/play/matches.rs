//! A game against any verified strategy, which owns all that it needs.

use std::sync::Arc;

use super::defender::roomy_square;
use super::referee::Referee;
use super::setting::Setting;
use super::{Board, BoardError, Defender, IllegalMove, Loss, Openings, Policy, PolicyMatch, widened};
use crate::certificate::{BreakerCertificate, Strategy};
use crate::grid::{Bounds, Cell};
use crate::kernel::{PlacedCard, Player, Position, PositionError, Question, Rejection};

/// A board that is larger than this is drawn only around the strategy.
const WIDEST_VIEW: u32 = 26;
/// The view grows to take in stones that are this near the strategy.
const REACH: i32 = 6;
/// On a board that is larger than this, only the free cells in view are listed.
const WIDEST_LIST: u32 = 100;

/// A game against a verified strategy of either player. You have the other side, and each of your moves
/// is answered at once. A clone is cheap, and is a game of its own.
///
/// ```
/// use snaky::play::{Board, Match};
/// use snaky::{Position, catalog};
///
/// let strategy = catalog::find("L5").expect("it is built in").read()?;
/// let position = Position::empty(strategy.game());
/// let mut game = Match::new("@L5", strategy.into(), position, Some(Board::Plane))?;
/// while let Some(&cell) = game.free_cells().first() {
///     game.play(cell)?;
/// }
/// assert!(game.state().won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) name: Arc<str>,
    pub(crate) strategy: Arc<Strategy>,
    /// Its position lacks any first stone of Breaker's.
    pub(crate) start: Arc<Setting>,
    /// If Breaker starts against cards, Maker's strategy for each first stone.
    pub(crate) openings: Option<Arc<Openings>>,
    first_stone: Option<Cell>,
    pub(crate) stage: Stage,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly all of either game is its referee")]
pub(crate) enum Stage {
    /// You are Breaker, and have yet to start.
    FirstStone,
    Cards(PolicyMatch),
    Defender(Defender),
}

/// Why there is no game against a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The kernel did not pass the strategy for this question.
    #[error("{1}")]
    Unproved(Box<Question>, Rejection),
    /// The strategy cannot be played on the board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The stones and the board make no position.
    #[error(transparent)]
    Position(#[from] PositionError),
}

impl Match {
    /// Has the kernel check the strategy for the position, and starts a game. Reports call it `name`.
    ///
    /// A `board` replaces the position's, and a rectangle's lower-left cell is (0,0). With neither, a
    /// defence has its own board, a position with stones is on the plane, and an empty one is a square
    /// that holds the strategy where the file puts it. Strong cards are played just where they are judged,
    /// which by default is the plane. Among stones, play starts at [a card that fits](crate::Certificate::fitted).
    pub fn new(
        name: &str,
        strategy: Arc<Strategy>,
        position: Position,
        board: Option<Board>,
    ) -> Result<Self, StartError> {
        let board = board.or(Some(Board::of(&position)).filter(|&own| own != Board::Plane));
        let own_board = strategy.defence().and_then(|defence| defence.board());
        let position = match (board, strategy.cards(), own_board) {
            (Some(Board::Envelope | Board::Cells), Some(_), _) if position.board_cells().is_some() => {
                position
            }
            (Some(Board::Envelope), Some(cards), _) => cards.on_envelope(position)?,
            (Some(Board::Envelope | Board::Cells), ..) => return Err(BoardError::NoEnvelope.into()),
            (Some(Board::Plane), _, Some(own)) => return Err(BoardError::NotForThePlane(own).into()),
            _ => position.with_board(board.and_then(Board::size))?,
        };
        let question = strategy.on_own_board(&Question::new(position));
        let fitted = strategy.cards().map(|cards| Strategy::Maker(cards.fitted(&question, false)));
        let strategy = fitted.map_or(strategy, Arc::new);
        let verdict = strategy.verdict(&question).map_err(|rejection| {
            match (rejection, question.position.board()) {
                (Rejection::BoardTooSmall(needed), Some(size)) => BoardError::TooSmall(size, needed).into(),
                (rejection, _) => StartError::Unproved(question.clone().into(), rejection),
            }
        })?;

        let (mut choices, mut first_stone) = (None, None);
        let (start, stage) = match &*strategy {
            Strategy::Maker(cards) if question.unknown_stones() == 0 => {
                let (is_pinned, card) =
                    (question.pins_cards() || cards.game().both_build(), &verdict.cards()[0]);
                let policy = match board.or(is_pinned.then_some(Board::Plane)) {
                    Some(board) => Policy::in_position(cards, card, question.position, board),
                    None => Policy::new(cards, Board::around(cards))?,
                };
                (policy.setting.clone(), Stage::Cards(policy.start()))
            }
            Strategy::Maker(cards) => {
                let openings = Openings::new(cards, &verdict);
                let ((bounds, home), board) = (openings.bounds(), Board::of(&question.position));
                choices = Some(openings.into());
                (Setting::new(question.position, board, bounds, home, &[]).into(), Stage::FirstStone)
            }
            Strategy::Breaker(certificate) => {
                let mut position = question.position;
                if let BreakerCertificate::Pairing(pairing) = certificate
                    && board.is_none()
                    && !position.has_stones()
                {
                    position = position.with_board(Some(roomy_square(strategy.game(), pairing)))?;
                }
                let defender =
                    Defender::new(certificate, &position, verdict.at_least().map(|least| least - 1));
                let Setting { board, bounds, home, .. } = *defender.setting;
                first_stone = defender.first_stone;
                (Setting::new(position, board, bounds, home, &[]).into(), Stage::Defender(defender))
            }
        };
        Ok(Self { name: name.into(), strategy, start, openings: choices, first_stone, stage })
    }

    /// Claims a cell, and returns the strategy's answer. An illegal move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<Option<Cell>, IllegalMove> {
        match &mut self.stage {
            Stage::Cards(game) => game.reply(cell)?,
            Stage::Defender(defender) => defender.claim(cell)?,
            Stage::FirstStone => {
                let policy = self.openings.as_deref().expect("Breaker starts").after(cell)?;
                (self.first_stone, self.stage) = (Some(cell), Stage::Cards(policy.start()));
            }
        }
        Ok(self.answer())
    }

    /// Takes back your last move, and its answer.
    pub fn undo(&mut self) -> Result<(), IllegalMove> {
        let mut undone = match &mut self.stage {
            Stage::FirstStone => false,
            Stage::Cards(game) => game.undo(),
            Stage::Defender(defender) => defender.undo(),
        };
        if !undone && self.openings.is_some() {
            (undone, self.stage) = (self.first_stone.take().is_some(), Stage::FirstStone);
        }
        if undone { Ok(()) } else { Err(IllegalMove::NothingToUndo) }
    }

    /// Takes back all your moves.
    pub fn restart(&mut self) {
        while self.undo().is_ok() {}
    }

    /// Your side.
    pub fn player(&self) -> Player {
        if self.strategy.cards().is_some() { Player::Breaker } else { Player::Maker }
    }

    /// The strategy's move since your last one.
    pub fn answer(&self) -> Option<Cell> {
        let maker_moved_last = self.history().len() % 2 == 1;
        let is_answered = maker_moved_last == (self.player() == Player::Breaker);
        self.history().last().copied().or(self.first_stone).filter(|_| is_answered)
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        match &self.stage {
            Stage::FirstStone => false,
            Stage::Cards(game) => game.is_over(),
            Stage::Defender(defender) => defender.is_over(),
        }
    }

    /// How the strategy failed. It was verified, so this would be a bug.
    pub fn loss(&self) -> Option<Loss> {
        match &self.stage {
            Stage::FirstStone => None,
            Stage::Cards(game) => game.loss(),
            Stage::Defender(defender) => defender.loss(),
        }
    }

    /// The cells that you may play, in (x, y) order: none once the game is over. On the plane, and on a
    /// board with a side over 100, these are the ones that a drawing shows, and others may be played too.
    pub fn free_cells(&self) -> Vec<Cell> {
        let size = self.start.bounds.size();
        let window = if size.width.max(size.height) <= WIDEST_LIST { self.start.bounds } else { self.view() };
        let is_over = self.is_over();
        window.cells().filter(|&cell| !is_over && self.referee().is_free(cell)).collect()
    }

    /// The card of Maker's last claim, by its name (such as `708` or `708.2`) and as it lies on the
    /// board. There is none before that claim, or against Breaker's strategy.
    pub fn active_card(&self) -> Option<(String, PlacedCard)> {
        if let Stage::Cards(game) = &self.stage { game.active_card() } else { None }
    }

    /// The part of the board that is drawn.
    pub(crate) fn view(&self) -> Bounds {
        let Setting { bounds, ref position, .. } = *self.start;
        if bounds.size().width.max(bounds.size().height) <= WIDEST_VIEW {
            return bounds;
        }
        let home =
            if let Stage::Defender(defender) = &self.stage { defender.arena() } else { self.start.home };
        let given = position.maker_stones().iter().chain(position.breaker_stones()).chain(&self.first_stone);
        let near = given.chain(self.history()).filter(|&&cell| widened(home, REACH, bounds).contains(cell));
        near.fold(widened(home, 1, bounds), |view, &cell| view.join(Bounds::at(cell)))
    }

    /// Maker's moves and Breaker's, each in order.
    pub(crate) fn moves(&self) -> [Vec<Cell>; 2] {
        let side = |first: usize| self.history().iter().copied().skip(first).step_by(2);
        [side(0).collect(), self.first_stone.into_iter().chain(side(1)).collect()]
    }

    /// Both players' cells in order, from Maker's first claim on.
    pub(crate) fn history(&self) -> &[Cell] {
        self.referee().history()
    }

    /// The player who has ended the game by owning a copy of the shape. In the weak game, only Maker can.
    pub fn builder(&self) -> Option<Player> {
        self.referee().winner().filter(|_| self.is_over())
    }

    pub(crate) fn winning_copy(&self) -> Option<Vec<Cell>> {
        self.referee().winning_copy().filter(|_| self.is_over())
    }

    pub(crate) fn referee(&self) -> &Referee {
        match &self.stage {
            Stage::FirstStone => &self.start.referee,
            Stage::Cards(game) => &game.referee,
            Stage::Defender(defender) => &defender.referee,
        }
    }

    /// The most claims that Maker's cards need from the start.
    pub(crate) fn height(&self) -> usize {
        match (self.openings.as_deref(), &self.stage) {
            (Some(openings), _) => openings.cards.iter().map(|card| card.height as usize).fold(0, usize::max),
            (None, Stage::Cards(game)) => game.policy.height,
            (None, _) => 0,
        }
    }
}
