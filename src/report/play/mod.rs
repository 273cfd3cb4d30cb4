//! A game in words and pictures, whichever side the user has, and the report of a stress test.

mod against_breaker;
mod against_cards;
mod stress;

use anstyle::{Effects, Style};

pub use stress::StressReport;

use super::board::{Mark, draw, legend};
use super::diagram::Diagram;
use super::figure::Notation;
use super::text::{BAD, BREAKER, GOOD, MAKER, NOTABLE, cell_list, counted, target};
use crate::common::fault::label;
use crate::grid::Cell;
use crate::play::{Match, Stage};

/// What a cell without a stone shows, and the entry of the legend that explains it.
type FreeMarks<'a> = (Box<dyn Fn(Cell) -> Mark + 'a>, Option<(Mark, &'static str)>);

impl Match {
    /// The game so far in words, with the reason for each of the strategy's moves and the board.
    pub(crate) fn words(&self) -> String {
        format!(
            "{}\n{}\n{}{}\n",
            self.introduction(),
            self.reasons().concat(),
            self.picture(),
            self.standing()
        )
    }

    /// Advice on your next move, in a sentence.
    pub fn hint(&self) -> String {
        match &self.stage {
            _ if self.is_over() => "The game is over.".to_owned(),
            Stage::FirstStone => against_cards::first_hint(self.openings.as_deref().expect("Breaker starts")),
            Stage::Cards(game) => against_cards::hint(game),
            Stage::Defender(defender) => against_breaker::hint(defender),
        }
    }

    pub(crate) fn introduction(&self) -> String {
        let (name, game, board) = (label(&self.name), self.strategy.game(), self.start.board);
        if let Stage::Defender(defender) = &self.stage {
            return format!("{name}: {}", against_breaker::introduction(defender));
        }
        let claims = counted(self.height(), "claim");
        let turn = if self.openings.as_deref().is_some() { ", and you start" } else { "" };
        let (first, race) = if game.both_build() {
            (" first,", " You win if you build it before Maker does.")
        } else {
            ("", "")
        };
        format!(
            "{name}: Maker builds {}{first} on {board} within {claims}. You are Breaker{turn}.{race}",
            target(game)
        )
    }

    /// A line for each of the strategy's moves, on why it was made.
    pub(crate) fn reasons(&self) -> Vec<String> {
        let reasons = match &self.stage {
            Stage::FirstStone => Vec::new(),
            Stage::Cards(game) => against_cards::reasons(game),
            Stage::Defender(defender) => against_breaker::reasons(defender),
        };
        (1..).zip(reasons).map(|(number, reason)| format!("{number:>2}. {reason}.\n")).collect()
    }

    /// The state of the game, in a sentence.
    pub(crate) fn standing(&self) -> String {
        let copy = self.winning_copy().filter(|_| self.loss().is_none());
        let copy = copy.map_or_else(String::new, |copy| format!(", with {}", cell_list(copy)));
        format!("{}{copy}.", self.summary(GOOD, BAD))
    }

    fn summary(&self, good: Style, bad: Style) -> String {
        match (self.loss(), &self.stage) {
            (Some(loss), _) => format!("{bad}The strategy has failed{bad:#}: {loss}"),
            (None, Stage::FirstStone) => format!("Maker needs at most {}", counted(self.height(), "claim")),
            (None, Stage::Cards(game)) => against_cards::summary(game, good),
            (None, Stage::Defender(defender)) => against_breaker::summary(defender, good),
        }
    }

    pub(crate) fn picture(&self) -> String {
        let (diagram, history, referee) = (self.diagram(), self.history(), self.referee());
        let (free_mark, free_entry) = self.free_marks();
        let board = draw(diagram.view, |cell| {
            let (letter, style) = match cell {
                _ if diagram.copy.contains(&cell) => ('#', GOOD),
                _ if referee.maker_owns(cell) => ('X', MAKER),
                _ if referee.is_free(cell) => return free_mark(cell),
                _ if referee.is_on_board(cell) || diagram.position.breaker_owns(cell) => ('O', BREAKER),
                _ => return Mark::new(' ', Style::new()),
            };
            let is_recent = history.iter().rev().take(2).any(|&stone| stone == cell);
            Mark::new(letter, if is_recent { style.underline() } else { style })
        });
        let stones = [(Mark::new('X', MAKER), "Maker"), (Mark::new('O', BREAKER), "Breaker")];
        let last = diagram.copy_key().map(|(meaning, _)| (Mark::new('#', GOOD), meaning)).or(free_entry);
        diagram
            .unseen()
            .fold(board + &legend(stones.into_iter().chain(last)), |picture, line| picture + &line + "\n")
    }

    fn free_marks(&self) -> FreeMarks<'_> {
        let envelope: Vec<Cell> = match &self.stage {
            Stage::Defender(defender) => return against_breaker::free_marks(defender),
            Stage::FirstStone => {
                self.openings.as_deref().iter().flat_map(|openings| openings.envelopes()).collect()
            }
            Stage::Cards(_) if self.is_over() => Vec::new(),
            Stage::Cards(game) => game.envelope().collect(),
        };
        let plus = || Mark::new('+', NOTABLE.effects(Effects::new()));
        let mark = move |cell| if envelope.contains(&cell) { plus() } else { Mark::empty() };
        // In a race, any reply can matter.
        let meaning = if self.strategy.game().both_build() {
            "the envelope, where a reply can block"
        } else {
            "the envelope, where a reply can matter"
        };
        (Box::new(mark), Some((plus(), meaning)))
    }

    pub(crate) fn figure(&self, notation: Notation) -> String {
        self.diagram().figure(Some(&self.summary(Style::new(), Style::new())), notation)
    }

    fn diagram(&self) -> Diagram<'_> {
        Diagram {
            position: &self.start.position,
            board: self.start.board.to_string(),
            view: self.view(),
            moves: self.moves(),
            copy: self.winning_copy().unwrap_or_default(),
        }
    }
}
