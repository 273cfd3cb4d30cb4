//! The user as Maker, against a pairing.

use serde_json::{Value, json};

use super::table::Table;
use crate::grid::{Bounds, Cell};
use crate::kernel::{Player, Position};
use crate::play::{Board, DefendedGame, IllegalMove, Loss};
use crate::report::board::Mark;
use crate::report::text::title;
use crate::report::text::{BREAKER, FAINT, GOOD, MAKER, counted};

impl Table for DefendedGame<'_> {
    fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.claim(cell)
    }

    fn undo(&mut self) -> bool {
        DefendedGame::undo(self)
    }

    fn position(&self) -> &Position {
        self.defence().position()
    }

    fn history(&self) -> &[Cell] {
        DefendedGame::history(self)
    }

    fn is_over(&self) -> bool {
        DefendedGame::is_over(self)
    }

    fn loss(&self) -> Option<Loss> {
        DefendedGame::loss(self)
    }

    fn winning_copy(&self) -> Option<Vec<Cell>> {
        DefendedGame::winning_copy(self)
    }

    fn layout(&self) -> (Board, Bounds, Bounds) {
        (self.defence().board(), self.defence().bounds(), self.defence().arena())
    }

    fn user(&self) -> Player {
        Player::Maker
    }

    fn introduction(&self, name: &str) -> String {
        let (shape, board) = (title(self.defence().pairing().game().shape()), self.defence().board());
        format!("{name}: Breaker stops {shape} on {board} with a pairing. You are Maker.")
    }

    fn reasons(&self) -> Vec<String> {
        let reason = |(round, (claim, reply, partner)): (usize, (Cell, Cell, Option<Cell>))| {
            let claim = format!("{MAKER}{claim}{MAKER:#}");
            let why = match partner {
                Some(partner) if partner == reply => format!("the partner of {claim}"),
                Some(partner) if self.defence().bounds().contains(partner) => {
                    format!("the first free cell, as the partner of {claim} is taken")
                }
                _ => format!("the first free cell, as {claim} has no partner on the board"),
            };
            format!("{:>2}. {BREAKER}Breaker {reply}{BREAKER:#}: {why}.", round + 1)
        };
        rounds(self).enumerate().map(reason).collect()
    }

    fn status(&self) -> String {
        if self.is_over() {
            format!("{GOOD}Breaker has won{GOOD:#}: the board is full, and Maker owns no copy of the shape.")
        } else {
            "Every open copy of the shape needs both halves of a domino, and you cannot get them.".to_owned()
        }
    }

    fn hint(&self) -> String {
        match self.best_try() {
            Some((cell, lacking)) => {
                let stones = counted(lacking, "stone");
                format!("Try {cell}: a copy through it lacks {stones}, though two of those are partners.")
            }
            None => "No copy of the shape is still open in this part of the board.".to_owned(),
        }
    }

    fn free_mark(&self, cell: Cell) -> Mark {
        let step = self.defence().pairing().partner(cell).map(|to| (to.x - cell.x, to.y - cell.y));
        match step {
            Some((1, _)) => Mark::new('>', FAINT),
            Some((-1, _)) => Mark::new('<', FAINT),
            Some((_, 1)) => Mark::new('^', FAINT),
            Some(_) => Mark::new('v', FAINT),
            None => Mark::empty(),
        }
    }

    fn free_legend(&self) -> Vec<(Mark, &'static str)> {
        vec![(Mark::new("< > ^ v", FAINT), "towards the partner")]
    }

    fn steps(&self) -> Vec<Value> {
        let step = |(_, reply, partner)| json!({"partner": partner, "replacement": partner != Some(reply)});
        rounds(self).map(step).collect()
    }
}

/// Each claim that was answered, with its answer and its partner.
fn rounds(game: &DefendedGame) -> impl Iterator<Item = (Cell, Cell, Option<Cell>)> {
    let pairing = game.defence().pairing();
    game.history().as_chunks().0.iter().map(|&[claim, reply]| (claim, reply, pairing.partner(claim)))
}
