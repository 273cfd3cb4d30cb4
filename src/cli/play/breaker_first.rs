//! The user as a Breaker who starts. After the first stone it is a game against one card's policy.

use serde_json::Value;

use super::against_cards::envelope_mark;
use super::table::Table;
use crate::grid::{Bounds, Cell};
use crate::kernel::{Player, Position};
use crate::play::{Board, Game, IllegalMove, Loss, Openings, Policy};
use crate::report::board::Mark;
use crate::report::text::{cell_list, counted, title};

pub(super) struct BreakerFirst<'a> {
    openings: &'a Openings<'a>,
    policy: Option<Policy<'a>>,
    /// A game borrows its policy, so this is kept in its place.
    history: Vec<Cell>,
}

impl<'a> BreakerFirst<'a> {
    pub fn new(openings: &'a Openings<'a>) -> Self {
        Self { openings, policy: None, history: Vec::new() }
    }

    fn game(&self) -> Option<Game<'_>> {
        let mut game = self.policy.as_ref()?.start();
        self.history.iter().skip(1).step_by(2).try_for_each(|&reply| game.reply(reply)).ok()?;
        Some(game)
    }
}

impl Table for BreakerFirst<'_> {
    fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.history = match self.game() {
            Some(mut game) => game.reply(cell).map(|()| game.history().to_vec())?,
            None => self.policy.insert(self.openings.after(cell)?).start().history().to_vec(),
        };
        Ok(())
    }

    fn undo(&mut self) -> bool {
        let earlier = self.game().and_then(|mut game| game.undo().then(|| game.history().to_vec()));
        let undone = earlier.is_some() || self.policy.take().is_some();
        self.history = earlier.unwrap_or_default();
        undone
    }

    fn position(&self) -> &Position {
        self.policy.as_ref().map_or(&self.openings.position, Policy::position)
    }

    fn history(&self) -> &[Cell] {
        &self.history
    }

    fn is_over(&self) -> bool {
        self.game().is_some_and(|game| game.is_over())
    }

    fn loss(&self) -> Option<Loss> {
        self.game()?.loss()
    }

    fn winning_copy(&self) -> Option<Vec<Cell>> {
        self.game()?.winning_copy()
    }

    fn layout(&self) -> (Board, Bounds, Bounds) {
        let (board, home) = self.openings.bounds();
        (self.openings.board(), board, home)
    }

    fn user(&self) -> Player {
        Player::Breaker
    }

    fn introduction(&self, name: &str) -> String {
        let (shape, board) = (title(self.openings.position.game().shape()), self.openings.board());
        let claims = counted(self.openings.height() as usize, "claim");
        format!("{name}: Maker builds {shape} on {board} within {claims}. You are Breaker, and you start.")
    }

    fn reasons(&self) -> Vec<String> {
        self.game().map_or_else(Vec::new, |game| game.reasons())
    }

    fn status(&self) -> String {
        let waiting =
            || format!("Maker needs at most {}.", counted(self.openings.height() as usize, "claim"));
        self.game().map_or_else(waiting, |game| game.status())
    }

    fn hint(&self) -> String {
        let height = |stone: &Cell| self.openings.choose(*stone).map(|card| self.openings.cards[card].height);
        let best = || {
            format!(
                "The greatest height is left by {}.",
                cell_list(self.openings.first_stones().into_iter().max_by_key(height))
            )
        };
        self.game().map_or_else(best, |game| game.hint())
    }

    fn free_mark(&self, cell: Cell) -> Mark {
        let matters = || self.openings.cards.iter().any(|card| card.envelope.binary_search(&cell).is_ok());
        self.game().map_or_else(
            || if matters() { envelope_mark() } else { Mark::empty() },
            |game| game.free_mark(cell),
        )
    }

    fn free_legend(&self) -> Vec<(Mark, &'static str)> {
        vec![(envelope_mark(), "the envelope, where a reply can matter")]
    }

    fn steps(&self) -> Vec<Value> {
        self.game().map_or_else(Vec::new, |game| Table::steps(&game))
    }
}
