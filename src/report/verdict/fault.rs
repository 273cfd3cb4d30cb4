//! A rejection, as a stable code and a sentence.

use super::{Fit, Report};
use crate::common::fault::{Fault, Status};
use crate::grid::Cell;
use crate::kernel::{Player, Rejection};
use crate::report::text::{board_name, counted, target};

/// The most cells that a sentence lists.
const LISTED_CELLS: usize = 12;

impl Report<'_> {
    pub(super) fn fault(&self, rejection: &Rejection) -> Fault {
        let status = if *rejection == Rejection::TooMuchWork { Status::Limit } else { Status::Rejected };
        let (code, message) = self.describe(rejection);
        let message = self.defence_explanation().map_or(message, |explanation| explanation.message());
        let line = self.card.as_ref().and_then(|card| card.line()).map(|line| line as usize);
        Fault { line, column: line.map(|_| 1), ..Fault::new(status, code, message).about(&self.input.name) }
    }

    fn describe(&self, rejection: &Rejection) -> (&'static str, String) {
        let (question, position) = (self.question, &self.question.position);
        let card = self.card.as_ref().map_or("the file".to_owned(), |card| format!("card {}", card.name));
        let (shape, moves) = (target(position.game()), |moves: u32| counted(moves as usize, "move"));
        let board = position.board().map(|size| size.to_string()).unwrap_or_default();
        match rejection {
            _ if self.card.as_ref().is_some_and(|card| card.fit == Fit::Nowhere) => {
                let card = if self.is_named() { &card } else { "any card" };
                ("no-placement", format!("no placement of {card} fits the position"))
            }
            Rejection::MissingStones(cells) if position.maker_stones().is_empty() => {
                let cause = if self.card.as_ref().is_some_and(|card| card.lacks_opening()) {
                    ", because the paper gives the opening of this strategy in prose, not in the file"
                } else {
                    ""
                };
                ("missing-stones", format!("{card} still requires Maker to own {}{cause}", listed(cells)))
            }
            Rejection::MissingStones(cells) => {
                ("missing-stones", format!("{card} requires {}, which Maker does not own", listed(cells)))
            }
            Rejection::BlockedEnvelope(cells) => {
                ("blocked-envelope", format!("Breaker owns {} in the envelope of {card}", listed(cells)))
            }
            Rejection::OffBoard(cells) => {
                ("off-board", format!("the envelope of {card} reaches off {}, at {}", board_name(position), listed(cells)))
            }
            Rejection::TooManyMoves(height) => {
                let allowed = question.max_moves.unwrap_or(0);
                ("too-many-moves", format!("{card} needs up to {}, and the claim allows {allowed}", moves(*height)))
            }
            Rejection::BoardTooSmall(size) => {
                ("board-too-small", format!("the envelope of {card} spans {size}, and the board is {board}"))
            }
            Rejection::BreakerBuildsFirst(copy) => {
                ("breaker-builds-first", format!("Breaker might finish the copy at {} before {card} has won", Cell::list(copy)))
            }
            Rejection::Unanswered(cells) if cells.is_empty() => ("no-placement", "no placement of a card fits the position".to_owned()),
            Rejection::Unanswered(cells) => {
                ("unanswered-stones", format!("no card fits the position once Breaker has {}", listed(cells)))
            }
            Rejection::ShapeEscapes(copy) => {
                let free = if position.maker_stones().is_empty() { "whole" } else { "free" };
                ("shape-escapes", format!("the copy of {shape} at {} contains no {free} pair", Cell::list(copy)))
            }
            Rejection::TooFewMoves(stopped) => {
                let asked = question.min_moves.filter(|_| question.winner.is_none());
                let asked = asked.map_or("Breaker wins".to_owned(), |least| format!("Maker needs {least}"));
                ("too-few-moves", format!("the file stops only {}, and the claim is that {asked}", moves(*stopped)))
            }
            Rejection::OtherPlayer(Player::Breaker) => {
                let asked = question.max_moves.map_or(String::new(), |most| format!(" in {}", moves(most)));
                ("breaker-wins", format!("this is Breaker's certificate, and the claim is that Maker builds {shape}{asked}"))
            }
            Rejection::OtherPlayer(Player::Maker) => {
                ("maker-wins", "these are Maker's cards, and only a certificate for Breaker shows that Maker is slow or loses".to_owned())
            }
            Rejection::BeyondDefence(_) => ("board-too-large", rejection.to_string()),
            Rejection::BreakerLacks(_) => ("missing-stones", rejection.to_string()),
            Rejection::ThreatsSpoilt(_) | Rejection::ThreatsFromOpening => ("spoilt-threats", rejection.to_string()),
            Rejection::OtherShape => ("other-shape", rejection.to_string()),
            Rejection::TooMuchWork => ("too-much-work", rejection.to_string()),
        }
    }
}

fn listed(cells: &[Cell]) -> String {
    match cells.split_at_checked(LISTED_CELLS) {
        Some((first, others @ [_, ..])) => format!("{} and {} more", Cell::list(first), others.len()),
        _ => Cell::list(cells),
    }
}
