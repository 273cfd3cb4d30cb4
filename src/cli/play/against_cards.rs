//! The user as Breaker, against the policy of a certificate.

use anstyle::{Effects, Style};
use serde_json::{Value, json};

use super::table::Table;
use crate::grid::{Bounds, Cell};
use crate::kernel::{Player, Position};
use crate::play::{Board, Game, IllegalMove, Loss, Step};
use crate::report::board::Mark;
use crate::report::text::title;
use crate::report::text::{BREAKER, GOOD, MAKER, NOTABLE, cell_list, counted};

/// The most cells that a hint names.
const HINTED_CELLS: usize = 6;

impl Table for Game<'_> {
    fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.reply(cell)
    }

    fn undo(&mut self) -> bool {
        Game::undo(self)
    }

    fn position(&self) -> &Position {
        self.policy().position()
    }

    fn history(&self) -> &[Cell] {
        Game::history(self)
    }

    fn is_over(&self) -> bool {
        Game::is_over(self)
    }

    fn loss(&self) -> Option<Loss> {
        Game::loss(self)
    }

    fn winning_copy(&self) -> Option<Vec<Cell>> {
        Game::winning_copy(self)
    }

    fn layout(&self) -> (Board, Bounds, Bounds) {
        (self.policy().board(), self.policy().bounds(), self.policy().home())
    }

    fn user(&self) -> Player {
        Player::Breaker
    }

    fn introduction(&self, name: &str) -> String {
        let (certificate, board) = (self.policy().certificate(), self.policy().board());
        let (shape, claims) = (title(certificate.game().shape()), self.policy().height());
        format!(
            "{name}: Maker builds {shape} on {board} within {}. You are Breaker.",
            counted(claims, "claim")
        )
    }

    fn reasons(&self) -> Vec<String> {
        Game::steps(self).enumerate().map(|(round, step)| reason(self, round, step)).collect()
    }

    fn status(&self) -> String {
        match Game::winning_copy(self) {
            Some(copy) => {
                let claims = counted(Game::steps(self).len(), "claim");
                format!("{GOOD}Maker has won{GOOD:#} in {claims}, with {}.", cell_list(copy))
            }
            None => {
                let left = Game::steps(self).next_back().map_or(0, |step| step.height as usize - 1);
                format!("Maker needs at most {}.", counted(left, "more claim"))
            }
        }
    }

    fn hint(&self) -> String {
        // A card's height is only a bound: the next claim may complete some other copy.
        let claims_left = |reply: Cell| {
            let mut game = self.clone();
            self.height_after(reply)
                .map(|height| if game.reply(reply).is_ok() && game.is_over() { 1 } else { height })
        };
        let replies: Vec<_> = self.reply_classes().map(|reply| (claims_left(reply), reply)).collect();
        let Some(height) = replies.iter().filter_map(|&(height, _)| height).max() else {
            return "No reply is left.".to_owned();
        };
        let mut best: Vec<Cell> =
            replies.iter().filter(|reply| reply.0 == Some(height)).map(|reply| reply.1).collect();
        let left = counted(height as usize, "more claim");
        if best.len() == replies.len() {
            return format!("Whatever you reply, Maker needs at most {left}.");
        }
        best.sort_by_key(|&cell| self.remoteness(cell));
        let others = if best.len() > HINTED_CELLS { " and others" } else { "" };
        best.truncate(HINTED_CELLS);
        format!(
            "The cards' bound is greatest after {}{others}: Maker then needs at most {left}.",
            cell_list(best)
        )
    }

    fn free_mark(&self, cell: Cell) -> Mark {
        if !self.is_on_board(cell) {
            Mark::new(' ', Style::new())
        } else if !Game::is_over(self) && self.envelope_holds(cell) {
            envelope_mark()
        } else {
            Mark::empty()
        }
    }

    fn free_legend(&self) -> Vec<(Mark, &'static str)> {
        vec![(envelope_mark(), "the envelope, where a reply can matter")]
    }

    fn steps(&self) -> Vec<Value> {
        let step = |step: Step| {
            json!({
                "card": step.card,
                "height": step.height,
                "replacement": step.replacement,
                "inline": step.inline,
                "pivot": step.pivot,
                "symmetry": step.placement.symmetry.number(),
                "shift": step.placement.shift,
            })
        };
        Game::steps(self).map(step).collect()
    }
}

pub(super) fn envelope_mark() -> Mark {
    Mark::new('+', NOTABLE.effects(Effects::new()))
}

fn reason(game: &Game, round: usize, step: Step) -> String {
    let claim = format!("{:>2}. {MAKER}Maker {}{MAKER:#}", round + 1, step.cell);
    let certificate = game.policy().certificate();
    let card = match (step.inline, step.height) {
        (true, _) => format!("a combination inside card {}", step.card),
        (false, 1) => format!("base {}", step.card),
        (false, _) => format!("card {}", step.card),
    };
    let line =
        certificate.numbered()[step.card].line.map_or_else(String::new, |line| format!("line {line}, "));
    let card = format!("{card} ({line}height {})", step.height);
    let Some(before) = round.checked_sub(1) else { return format!("{claim}: the pivot of {card}.") };

    let (reply, (survivors, children)) = (game.history()[2 * before + 1], game.survivors(before));
    let reply = format!("{BREAKER}{reply}{BREAKER:#}");
    let effect = match children - survivors {
        0 => format!("{reply} hit no child, and the first is"),
        hit if survivors == 1 => format!("{reply} hit {hit} of {children} children, and the one left is"),
        hit => format!("{reply} hit {hit} of {children} children, and the first left is"),
    };
    if step.replacement {
        format!("{claim}, a replacement: {effect} {card}, whose pivot {} Maker already owns.", step.pivot)
    } else {
        format!("{claim}: {effect} {card}.")
    }
}
