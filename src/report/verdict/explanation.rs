//! Why a well-formed file is no proof: the cells at fault, drawn, and a game that it loses.

use anstyle::Style;

use super::card::misfits;
use super::{CheckedCard, Fit, GameEnd, LostGame, Report, trace};
use crate::certificate::BreakerCertificate;
use crate::certificate::Strategy;
use crate::grid::{Bounds, Cell};
use crate::kernel::{PlacedCard, Position, Rejection};
use crate::play::{self, Loss, Refutation};
use crate::report::board::{self, MAX_DRAWN_SIDE, Mark};
use crate::report::pairing;
use crate::report::text::{BAD, BREAKER, MAKER, cell_list, command, file_word};

const OPENING: &str = include_str!("../../../certificates/snaky-35-opening.txt");

impl Report<'_> {
    /// `None` if there is no fault, or the verdict's own sentence says all.
    pub(super) fn explain(&self, lost_game: Option<&Refutation>) -> Option<String> {
        let (paragraphs, still_open) = match (self.strategy, &self.card, self.answer.as_ref().err()?) {
            (Strategy::Breaker(BreakerCertificate::Pairing(pairing)), _, Rejection::ShapeEscapes(copy)) => (
                vec![pairing::text(pairing, &self.question.position, copy)],
                "another pairing may still stop the shape",
            ),
            (
                Strategy::Breaker(BreakerCertificate::Defence(_)),
                _,
                Rejection::ShapeEscapes(_)
                | Rejection::BeyondDefence(_)
                | Rejection::BreakerLacks(_)
                | Rejection::ThreatsSpoilt(_),
            ) => {
                let text = self.defence_explanation().map(|explanation| explanation.text());
                (
                    text.into_iter().filter(|text| !text.is_empty()).collect(),
                    "another defence may still stop the shape",
                )
            }
            (_, Some(card), _) if misfits(&self.answer) => {
                let picture =
                    (card.fit != Fit::Nowhere).then(|| draw_misfit(&card.placed, &self.question.position));
                let game = lost_game.map(describe);
                let paragraphs = [picture, trace::words(&self.required_cells()), game, self.advice(card)];
                (paragraphs.into_iter().flatten().collect(), "Maker may still have a win")
            }
            (_, Some(card), Rejection::BreakerBuildsFirst(copy)) => {
                let paragraphs =
                    [Some(draw_race(&card.placed, copy, &self.question.position)), lost_game.map(describe)];
                (paragraphs.into_iter().flatten().collect(), "Maker may still have a win")
            }
            (.., Rejection::OtherPlayer(_) | Rejection::TooMuchWork) => return None,
            _ => (Vec::new(), "a better strategy may exist"),
        };
        let caveat = format!("This faults the certificate, not the theorem: {still_open}.\n");
        let compare = self.may_be_damaged().then(|| {
            let diff = command(["diff".to_owned(), "COPY".to_owned(), file_word(&self.input.name)]);
            format!("If you have a good copy, `{diff}` names the first place where they differ.\n")
        });
        Some(paragraphs.into_iter().chain(compare).chain([caveat]).collect::<Vec<_>>().join("\n"))
    }

    /// Whether the file fails as a proof with a changed character would.
    pub fn may_be_damaged(&self) -> bool {
        match self.strategy {
            Strategy::Maker(_) => self.unfinished_proof().is_some_and(|card| !card.lacks_opening()),
            Strategy::Breaker(BreakerCertificate::Pairing(_)) => {
                self.escape().is_some() && !self.question.position.has_stones()
            }
            Strategy::Breaker(BreakerCertificate::Defence(defence)) => {
                self.escape().is_some() && !defence.proves_its_header()
            }
        }
    }

    /// The last card, if the claim is that it wins from the empty board and it does not.
    fn unfinished_proof(&self) -> Option<&CheckedCard<'_>> {
        self.card
            .as_ref()
            .filter(|card| misfits(&self.answer) && !self.question.pins_cards() && card.is_conclusion())
    }

    pub(super) fn refutation(&self) -> Option<Refutation> {
        if let (Some(card), Err(Rejection::BreakerBuildsFirst(copy))) = (&self.card, &self.answer) {
            return play::lost_race(card.certificate, &card.placed, self.question, copy);
        }
        play::refutation(self.unfinished_proof()?.certificate)
    }

    fn advice(&self, card: &CheckedCard) -> Option<String> {
        let label = self.input.label();
        if card.lacks_opening() && self.unfinished_proof().is_some() {
            Some(format!(
                "Two more rows state that opening. Append them to {label}, and it verifies in 35 moves.\n\
                 They are certificates/snaky-35-opening.txt in this program's source:\n\n{OPENING}"
            ))
        } else if self.unfinished_proof().is_some() {
            let causes = "lost lines, has a character changed, or is for another --shape";
            Some(format!("Every card in the file is true. A proof ends this way if it has {causes}.\n"))
        } else if self.question.pins_cards() && !self.is_named() {
            (card.fit != Fit::Nowhere)
                .then(|| "No other card of the file fits either, in any placement.\n".to_owned())
        } else if self.question.position.has_stones() && !self.choice.any_placement {
            Some(
                "The card was checked where it lies. --any-placement also turns, mirrors and shifts it.\n"
                    .to_owned(),
            )
        } else {
            None
        }
    }
}

fn draw_misfit(card: &PlacedCard, position: &Position) -> String {
    let marks = [
        (Mark::new('!', BAD), "required, and not Maker's"),
        (Mark::new('M', MAKER), "Maker"),
        (Mark::new('O', BAD), "Breaker, in the envelope"),
        (Mark::new('B', BREAKER), "Breaker"),
        (Mark::new('~', BAD), "envelope, off the board"),
        (Mark::new('+', Style::new()), "envelope"),
    ];
    board::draw_marked(board::view(card), &marks, |cell| {
        let (maker, breaker) = (position.maker_owns(cell), position.breaker_owns(cell));
        let [required, inside] =
            [&card.requirement, &card.envelope].map(|cells| cells.binary_search(&cell).is_ok());
        let outside =
            (position.has_stones() || position.board_cells().is_some()) && !position.is_on_board(cell);
        [required && !maker && !breaker, maker, breaker && inside, breaker, inside && outside, inside]
    })
}

/// The envelope, with the copy that Breaker might finish if that is near enough to draw.
fn draw_race(card: &PlacedCard, copy: &[Cell], position: &Position) -> String {
    let marks = [
        (Mark::new('M', MAKER), "Maker"),
        (Mark::new('O', BAD), "Breaker, in the copy"),
        (Mark::new('B', BREAKER), "Breaker"),
        (Mark::new('!', BAD), "the rest of the copy"),
        (Mark::new('+', Style::new()), "envelope"),
    ];
    let around_copy = Bounds::around(copy.iter().copied()).unwrap_or(card.bounds());
    let both =
        Some(card.bounds().join(around_copy)).filter(|both| both.size().longer_side() <= MAX_DRAWN_SIDE);
    board::draw_marked(both.unwrap_or(around_copy), &marks, |cell| {
        let (breaker, in_copy) = (position.breaker_owns(cell), copy.contains(&cell));
        [
            position.maker_owns(cell),
            breaker && in_copy,
            breaker,
            in_copy,
            card.envelope.binary_search(&cell).is_ok(),
        ]
    })
}

/// Maker's cells, and Breaker's.
fn sides(game: &Refutation) -> [Vec<Cell>; 2] {
    [0, 1].map(|first| game.history.iter().copied().skip(first).step_by(2).collect())
}

fn describe(game: &Refutation) -> String {
    let card =
        format!("card {}{}", game.card, game.line.map_or(String::new(), |line| format!(" (line {line})")));
    let ending = match (&game.copy, game.loss) {
        (Some(copy), _) => format!("Breaker finishes the copy at {} during {card}", Cell::list(copy)),
        (None, Loss::NoChild(_)) => format!("Breaker's last reply leaves {card} without a child"),
        (None, _) => format!("Maker's last claim is that of {card}, and completes no shape"),
    };
    let [maker, breaker] = sides(game).map(cell_list);
    let picture = board::draw_game(&game.history).map_or(String::new(), |picture| format!("\n{picture}"));
    format!("The policy loses this game. {ending}.\nMaker:   {maker}\nBreaker: {breaker}\n{picture}")
}

pub(super) fn lost_game(game: &Refutation) -> LostGame {
    let ([maker, breaker], end) = (sides(game), GameEnd::Card { card: game.card, line: game.line });
    LostGame { maker, breaker: breaker.into_iter().map(Some).collect(), end }
}
