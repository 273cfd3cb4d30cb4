//! The user as Maker, against a defence.

use serde_json::{Value, json};

use super::table::Table;
use crate::grid::{Bounds, Cell};
use crate::kernel::{Player, Position};
use crate::play::{Board, DefenderGame, IllegalMove, Loss, Reason, Response};
use crate::report::board::Mark;
use crate::report::defence::{pair_label, promise};
use crate::report::text::{BREAKER, FAINT, GOOD, MAKER, counted};

impl Table for DefenderGame<'_> {
    fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.claim(cell)
    }

    fn undo(&mut self) -> bool {
        DefenderGame::undo(self)
    }

    fn position(&self) -> &Position {
        self.defender().position()
    }

    fn history(&self) -> &[Cell] {
        DefenderGame::history(self)
    }

    fn is_over(&self) -> bool {
        DefenderGame::is_over(self)
    }

    fn loss(&self) -> Option<Loss> {
        DefenderGame::loss(self)
    }

    fn winning_copy(&self) -> Option<Vec<Cell>> {
        DefenderGame::winning_copy(self)
    }

    fn layout(&self) -> (Board, Bounds, Bounds) {
        (self.defender().board(), self.defender().bounds(), self.arena())
    }

    fn user(&self) -> Player {
        Player::Maker
    }

    fn introduction(&self, name: &str) -> String {
        let defender = self.defender();
        let first = defender
            .first_stone()
            .map(|stone| format!(", and Breaker has started at {stone}"))
            .unwrap_or_default();
        let promise = promise(defender.position().game().shape(), defender.survives());
        format!("{name}: Breaker {promise} on {} with a defence. You are Maker{first}.", defender.board())
    }

    fn reasons(&self) -> Vec<String> {
        let reason =
            |(round, (claim, played, Response { reply, reason })): (usize, (Cell, Cell, Response))| {
                let claim = format!("{MAKER}{claim}{MAKER:#}");
                let purpose = match reason {
                    Reason::Opening => format!("the first reply, with the defence shifted onto {claim}"),
                    Reason::Pair { node } => format!("the partner of {claim} in node {node}"),
                    Reason::Answer { node, child } => {
                        format!("the answer of node {node} to {claim}, going on with node {child}")
                    }
                    Reason::Harmless => format!("as {claim} needs no answer"),
                };
                let why = match reply {
                    Some(reply) if reply == played => purpose,
                    Some(reply) => format!("the first free cell, in place of {reply}, {purpose}"),
                    None if reason == Reason::Harmless => format!("the first free cell, {purpose}"),
                    None => format!("the first free cell, in place of a pass, {purpose}"),
                };
                format!("{:>2}. {BREAKER}Breaker {played}{BREAKER:#}: {why}.", round + 1)
            };
        rounds(self).enumerate().map(reason).collect()
    }

    fn status(&self) -> String {
        match self.claims_left() {
            _ if self.is_board_full() => format!(
                "{GOOD}Breaker has won{GOOD:#}: the board is full, and Maker owns no copy of the shape."
            ),
            Some(0) => format!(
                "{GOOD}Breaker has held out{GOOD:#} for as long as the defence promises, and Maker owns no copy of the shape."
            ),
            Some(left) => format!("You cannot build the shape within {}.", counted(left, "more claim")),
            None => "You cannot build the shape, however you play.".to_owned(),
        }
    }

    fn hint(&self) -> String {
        match self.best_try() {
            Some((cell, lacking)) => {
                format!("Try {cell}: a copy through it lacks {}.", counted(lacking, "stone"))
            }
            None => "No copy of the shape is still open in this part of the board.".to_owned(),
        }
    }

    fn free_mark(&self, cell: Cell) -> Mark {
        self.open_pairs()
            .position(|pair| pair.contains(&cell))
            .map_or_else(Mark::empty, |pair| Mark::new(pair_label(pair), FAINT))
    }

    fn free_legend(&self) -> Vec<(Mark, &'static str)> {
        self.open_pairs()
            .take(1)
            .map(|_| (Mark::new("a a", FAINT), "Breaker answers either with the other"))
            .collect()
    }

    fn steps(&self) -> Vec<Value> {
        let step = |(_, played, Response { reply, reason })| {
            let (rule, node, child) = match reason {
                Reason::Opening => ("opening", None, None),
                Reason::Pair { node } => ("pair", Some(node), None),
                Reason::Answer { node, child } => ("answer", Some(node), Some(child)),
                Reason::Harmless => ("none", None, None),
            };
            json!({"rule": rule, "node": node, "child": child, "replacement": reply != Some(played)})
        };
        rounds(self).map(step).collect()
    }
}

/// Each claim that was answered, with the cell that Breaker took and what the defence wanted.
fn rounds(game: &DefenderGame) -> impl Iterator<Item = (Cell, Cell, Response)> {
    let rounds = game.history().as_chunks().0.iter().zip(game.responses());
    rounds.map(|(&[claim, played], &response)| (claim, played, response))
}
