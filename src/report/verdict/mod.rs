//! The kernel's answer to a question, with the figures of the file. Nothing here decides anything.

mod card;
mod explanation;
mod fault;
pub(crate) mod suggestion;
mod summary;
pub(crate) mod theorem;
mod trace;
mod verification;
mod word;

use card::{CheckedCard, Fit};
pub use trace::{RequiredCell, TraceStep};
pub(crate) use verification::GameEnd;
pub use verification::{BreakerFigures, CardFigures, LostGame, PairingFigures, Verification};
pub use word::Word;

use crate::certificate::{RootChoice, Strategy};
use crate::common::fault::{Fault, Status};
use crate::kernel::{Player, Question, Rejection, Verdict};
use crate::report::defence::Explanation;
use crate::store::Input;

/// A file, a question, and what the kernel said.
pub(crate) struct Report<'a> {
    input: &'a Input,
    strategy: &'a Strategy,
    question: &'a Question,
    choice: Choice<'a>,
    /// The one card that was checked, unless the file has none or any of them may serve.
    card: Option<CheckedCard<'a>>,
    answer: Result<Verdict, Rejection>,
}

/// How the file and its card were chosen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choice<'a> {
    /// Whether the card has been sought in every placement.
    pub any_placement: bool,
    /// The hash that the file must have.
    pub sha256: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub fn new(input: &'a Input, question: &'a Question, choice: Choice<'a>) -> Self {
        let strategy = input.strategy();
        let answer = strategy.verdict(question);
        let cards = strategy.cards().filter(|_| question.unknown_stones() == 0);
        let card = cards.map(|cards| CheckedCard::new(cards, question, choice, &answer));
        // No larger defence would show that Maker wins.
        let asks_for_maker = question.winner == Some(Player::Maker) || question.max_moves.is_some();
        let answer = answer.map_err(|rejection| match rejection {
            Rejection::BeyondDefence(_) if asks_for_maker => Rejection::OtherPlayer(Player::Breaker),
            rejection => rejection,
        });
        Self { input, strategy, question, choice, card, answer }
    }

    /// The one result, from which the word, the JSON and the exit code all follow: the kernel's yes, if
    /// it gave one and the file is the one that was asked for.
    pub fn result(&self) -> Result<&Verdict, Fault> {
        let verdict = self.answer.as_ref().map_err(|rejection| self.fault(rejection))?;
        match self.choice.sha256 {
            Some(hash) if hash != self.input.sha256() => {
                Err(Fault::new(Status::Rejected, "wrong-hash", format!("the file's SHA-256 is not {hash}")))
            }
            _ => Ok(verdict),
        }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.answer.as_ref().ok().and_then(|_| self.result().ok())
    }

    /// What the file shows of the position that was asked about, whatever the claim was.
    fn shown(&self) -> Option<Verdict> {
        match self.answer {
            Ok(ref verdict) => Some(verdict.clone()),
            Err(Rejection::TooManyMoves(_) | Rejection::TooFewMoves(_) | Rejection::OtherPlayer(_)) => {
                let unbounded =
                    Question { winner: None, max_moves: None, min_moves: None, ..self.question.clone() };
                Report::new(self.input, &unbounded, self.choice).answer.ok()
            }
            Err(_) => None,
        }
    }

    fn is_named(&self) -> bool {
        self.strategy.cards().is_some_and(|cards| cards.root_choice() == RootChoice::Named)
    }

    fn defence_explanation(&self) -> Option<Explanation<'_>> {
        Explanation::new(self.strategy.defence()?, self.question, self.answer.as_ref().err()?)
    }

    fn escape(&self) -> Option<&[crate::grid::Cell]> {
        if let Err(Rejection::ShapeEscapes(copy)) = &self.answer { Some(copy) } else { None }
    }
}
