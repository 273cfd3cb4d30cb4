//! What `verify` says of a well-formed file, as a value.

use serde::Serialize;

use super::{Fit, Report, RequiredCell, Word, explanation};
use crate::catalog;
use crate::certificate::{BreakerCertificate, Certificate, Format, Strategy};
use crate::common::fault::Fault;
use crate::grid::{Cell, Placement, Size};
use crate::kernel::{Player, Rejection, Rules, Verdict};
use crate::report::text::indented;

/// A well-formed file, and whether it proves a claim.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The argument that named the file.
    pub file: String,
    /// Whether the claim is proved.
    pub verdict: Word,
    /// Whom the file shows to win the position that was asked about, whatever the claim was.
    pub winner: Option<Player>,
    /// The target.
    pub shape: String,
    /// The pictures of its shapes.
    pub shapes: Vec<String>,
    /// Whether both players build it.
    pub game: Rules,
    /// The format that the file was read as.
    pub format: Format,
    /// The file's hash.
    pub sha256: String,
    /// The name of the published file with this hash.
    pub published: Option<&'static str>,
    /// For cards, their figures.
    #[serde(flatten)]
    pub cards: Option<CardFigures>,
    /// For a pairing, its figures.
    #[serde(flatten)]
    pub pairing: Option<PairingFigures>,
    /// For any file of Breaker's, what it stops.
    #[serde(flatten)]
    pub breaker: Option<BreakerFigures>,
    /// A game that the file's strategy loses, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refutation: Option<LostGame>,
    /// What the player to move should claim, if the file is that player's and says.
    #[serde(rename = "move")]
    pub first_move: Option<Cell>,
    /// Why the claim is not proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Fault>,
    /// Further stones of Breaker's with which no card fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unanswered: Option<Vec<Cell>>,
    #[serde(skip)]
    pub(crate) proved: Option<Verdict>,
    /// The whole report.
    #[serde(skip)]
    pub(crate) words: String,
}

/// The size of a file of cards, and the card that was checked. If any card may serve, only its height is set.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardFigures {
    /// Numbered cards, with the bases.
    pub cards: usize,
    /// Combinations, with the inline ones.
    pub combinations: usize,
    /// Children that name a card by its number.
    pub references: usize,
    /// The classes of replies, over all combinations.
    pub reply_classes: usize,
    /// The card's number.
    pub card: Option<usize>,
    /// If it is an inline combination, which of that line's it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inline: Option<usize>,
    /// The most claims that Maker needs.
    pub height: Option<u32>,
    /// The size of the card's envelope.
    pub envelope_cells: Option<usize>,
    /// The box of that envelope.
    pub board: Option<Size>,
    /// The cells that Maker must own.
    pub requirement: Option<Vec<Cell>>,
    /// Where each required cell that Maker lacks comes from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub required: Vec<RequiredCell>,
    /// If the board that was judged is a list of cells, how many it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board_cells: Option<usize>,
    /// How the card has been moved, to fit the position or by a comment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placement: Option<Placement>,
}

/// The size of a pairing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PairingFigures {
    /// The block that repeats.
    pub period: Size,
    /// The dominoes in it.
    pub dominoes: usize,
}

/// What a pairing or a defence stops.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BreakerFigures {
    /// The claims that it is shown to stop, unless that is all of them.
    pub survives: Option<u32>,
    /// The board that was judged, or else the file's own. `None` is the plane.
    pub board: Option<Size>,
    /// The size of a defence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<usize>,
    /// A copy that it does not stop.
    pub escape: Option<Vec<Cell>>,
}

/// A game that a file's strategy loses.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LostGame {
    /// Maker's claims.
    pub maker: Vec<Cell>,
    /// Breaker's replies. `None` is a pass.
    pub breaker: Vec<Option<Cell>>,
    #[serde(flatten)]
    pub(crate) end: GameEnd,
}

/// Where in the file it ends. A defence may have no answer to one more claim there.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum GameEnd {
    Card { card: usize, line: Option<u32> },
    Node { node: Option<u32>, unanswered: Option<Cell> },
}

impl Verification {
    /// The kernel's verdict, exactly if the claim is proved.
    pub fn proved(&self) -> Option<&Verdict> {
        self.proved.as_ref()
    }

    /// Adds a sentence to a rejection.
    pub(crate) fn advise(&mut self, advice: Option<String>) {
        if let Some((error, advice)) = self.error.as_mut().zip(advice) {
            error.message += &format!(". {advice}");
            self.words += &format!("\n{}", indented(&advice));
        }
    }
}

impl Report<'_> {
    pub fn verification(&self) -> Verification {
        let (result, shown, sha256) = (self.result(), self.shown(), self.input.sha256());
        let (verdict, lost_game) = (Word::of(result.as_ref().copied()), self.refutation());
        let by_defence = self.defence_explanation().and_then(|explanation| explanation.refutation());
        let (pairing, breaker) = match self.strategy {
            Strategy::Maker(_) => (None, None),
            Strategy::Breaker(certificate) => {
                (pairing_figures(certificate), Some(self.breaker_figures(certificate, shown.as_ref())))
            }
        };
        Verification {
            file: self.input.name.clone(),
            verdict,
            winner: shown.as_ref().and_then(Verdict::winner),
            shape: self.question.position.game().to_string(),
            shapes: self.question.position.game().pictures(),
            game: self.question.position.game().rules(),
            format: self.strategy.format(),
            published: catalog::published(&sha256).map(|file| file.name.as_str()),
            cards: self.strategy.cards().map(|cards| self.card_figures(cards, shown.as_ref())),
            pairing,
            breaker,
            refutation: lost_game.as_ref().map(explanation::lost_game).or(by_defence),
            first_move: shown.as_ref().and_then(Verdict::first_move),
            unanswered: if let Err(Rejection::Unanswered(stones)) = &self.answer {
                Some(stones.clone())
            } else {
                None
            },
            words: self.words(verdict, result.as_ref().copied(), &sha256, lost_game.as_ref()),
            sha256,
            proved: result.as_ref().ok().copied().cloned(),
            error: result.err(),
        }
    }

    fn card_figures(&self, certificate: &Certificate, shown: Option<&Verdict>) -> CardFigures {
        let (figures, placed) = (certificate.figures(), self.card.as_ref().map(|card| &card.placed));
        CardFigures {
            cards: figures.cards,
            combinations: figures.combinations,
            references: figures.references,
            reply_classes: figures.reply_classes,
            card: self.card.as_ref().map(|card| card.name.card),
            inline: self.card.as_ref().and_then(|card| card.name.inline),
            required: self.required_cells(),
            board_cells: self.question.position.board_cells().map(<[Cell]>::len),
            height: shown.and_then(|shown| shown.restated().max_moves).or(placed.map(|card| card.height)),
            envelope_cells: placed.map(|card| card.envelope.len()),
            board: placed.map(|card| card.bounds().size()),
            requirement: placed.map(|card| card.requirement.clone()),
            placement: self
                .card
                .as_ref()
                .and_then(|card| if let Fit::Moved(moved) = card.fit { Some(moved) } else { None }),
        }
    }

    fn breaker_figures(&self, certificate: &BreakerCertificate, shown: Option<&Verdict>) -> BreakerFigures {
        BreakerFigures {
            survives: shown.and_then(Verdict::at_least).map(|moves| moves - 1),
            board: shown.map_or(certificate.board(), |verdict| verdict.position().board()),
            nodes: self.strategy.defence().map(|defence| defence.nodes()),
            escape: self.escape().map(Vec::from),
        }
    }
}

fn pairing_figures(certificate: &BreakerCertificate) -> Option<PairingFigures> {
    let BreakerCertificate::Pairing(pairing) = certificate else { return None };
    Some(PairingFigures { period: pairing.period(), dominoes: pairing.dominoes().len() })
}
