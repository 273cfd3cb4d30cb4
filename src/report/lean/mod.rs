//! The Lean export: the game, the theorems, checkers with their proofs, and certificates as data.
//!
//! Nothing here is trusted beyond the statements that it prints: a wrong datum makes Lean refuse.
//!
//! The fixed parts can be checked by themselves, in the order in which an export joins them:
//!
//! ```sh
//! common="Game.lean Strong.lean Bits.lean Placements.lean"
//! cat $common maker/{Cards,Sets,Checker,Race,Gains,RaceChecker,Placed,Ahead}.lean | lean --stdin
//! cat $common breaker/{Rules,Copies,Race,Statements,Checker,Claim,Plane}.lean | lean --stdin
//! cat $common breaker/{Rules,Copies,Pairing}.lean | lean --stdin
//! ```

mod breaker;
mod maker;
mod source;
mod statement;

use crate::certificate::BreakerCertificate;
use crate::certificate::{Certificate, Strategy};
use crate::format::Error;
use crate::grid::{Bounds, Cell, Placement, Shape, Symmetry};
use crate::kernel::{Game, Player, Position, Verdict};
use source::{Pieces, cell_list, define};
use statement::{Setting, Theorem};

const GAME: &str = include_str!("Game.lean");
const STRONG: &str = include_str!("Strong.lean");
const BITS: &str = include_str!("Bits.lean");
const PLACEMENTS: &str = include_str!("Placements.lean");

/// The symmetries in the order of `Game.lean`.
const TURNS: [Symmetry; 8] = {
    let all = Symmetry::ALL;
    [all[0], all[5], all[6], all[3], all[1], all[2], all[7], all[4]]
};

/// The cell of a shape from which the others are fewest columns or rows away, and that distance.
fn hub(shape: &Shape) -> (Cell, i32) {
    let Bounds { min, max } = shape.bounds();
    let reach = |Cell { x, y }| (x - min.x).max(max.x - x).max(y - min.y).max(max.y - y);
    shape.cells().iter().map(|&cell| (cell, reach(cell))).min_by_key(|hub| hub.1).expect("a shape has cells")
}

/// The copies with their hub on (0,0), by the numbers of their turns in `Placements.lean`. Each is sorted.
fn turns(game: &Game) -> Vec<Vec<Cell>> {
    let turned = |shape: &Shape| {
        let placement = |turn| Placement::carrying(turn, hub(shape).0, Cell::default());
        TURNS.map(|turn| placement(turn).images(shape.cells().iter().copied()))
    };
    game.shapes().iter().flat_map(turned).collect()
}

/// One self-contained Lean file.
pub(crate) struct Export<'a> {
    shapes: &'a [Shape],
    /// What the theorems' statements use beyond the game.
    definitions: String,
    halves: Vec<Box<dyn Half<'a> + 'a>>,
}

/// What one player's certificate proves.
trait Half<'a> {
    fn theorems(&self) -> Vec<Theorem>;
    /// Everything that the theorems' proofs use.
    fn source(self: Box<Self>) -> Pieces<'a>;
}

/// What the last card says. If it requires stones, the theorems assume them, and have other names.
pub(crate) fn export_last_card(certificate: &Certificate) -> Export<'_> {
    let half = maker::LastCard::new(certificate);
    Export {
        shapes: certificate.game().shapes(),
        definitions: half.definitions(),
        halves: vec![Box::new(half)],
    }
}

/// Why a verdict of the strong game with Breaker to move has no export, if it has none.
pub(crate) fn unsupported(verdict: &Verdict) -> Option<&'static str> {
    let position = verdict.position();
    let finishes = |reply| {
        let is_breakers =
            |copy: Vec<_>| copy.iter().all(|&cell| cell == reply || position.breaker_owns(cell));
        position.game().copies_through(reply).any(is_breakers)
    };
    if !position.game().both_build() || position.to_move() == Player::Maker {
        None
    } else if verdict.at_most().is_some() {
        Some("in the strong game, cards go to Lean only with Maker to move: give Breaker's first stone")
    } else {
        verdict
            .first_move()
            .is_some_and(finishes)
            .then_some("Breaker's first stone makes a copy, which the Lean export does not state")
    }
}

/// The verdicts that a question about `position` got, each with the certificate that it came from. There
/// is at most one for each player, and the question has no extra stones of Breaker's. An error comes with the
/// player whose certificate is past a limit.
pub(crate) fn export<'a>(
    position: &'a Position,
    proofs: &[(&'a Strategy, &'a Verdict)],
) -> Result<Export<'a>, (Player, Error)> {
    let setting = Setting(position);
    let half = |&(strategy, verdict): &(&'a Strategy, &'a Verdict)| -> Result<Box<dyn Half<'a> + 'a>, Error> {
        Ok(match strategy {
            Strategy::Maker(certificate) => maker::half(setting, certificate, verdict)?,
            Strategy::Breaker(BreakerCertificate::Defence(defence)) => {
                Box::new(breaker::DefenceExport::new(setting, defence, verdict)?)
            }
            Strategy::Breaker(BreakerCertificate::Pairing(pairing)) => {
                Box::new(breaker::PairingExport::new(setting, pairing, verdict)?)
            }
        })
    };
    let halves = proofs.iter().map(|proof| half(proof).map_err(|error| (proof.0.player(), error)));
    let halves = halves.collect::<Result<_, _>>()?;
    Ok(Export { shapes: position.game().shapes(), definitions: setting.definitions(), halves })
}

impl<'a> Export<'a> {
    /// The text, made as it is read, so that it need never be in memory as a whole.
    pub fn pieces(self) -> Pieces<'a> {
        let theorems: Vec<Theorem> = self.halves.iter().flat_map(|half| half.theorems()).collect();
        let all = |text: fn(&Theorem) -> String| theorems.iter().map(text).collect::<String>();
        let shapes: Vec<String> = self.shapes.iter().map(|shape| cell_list(shape.cells())).collect();
        let hubs: Vec<Cell> = self.shapes.iter().map(|shape| hub(shape).0).collect();
        let game = define(GAME, "def shapes : List (List Cell)", format!("[{}]", shapes.join(",\n  ")));
        let placements = define(PLACEMENTS, "def hubs : List Cell", cell_list(&hubs));
        let opening =
            format!("{game}\n{}{}\n{BITS}\n{placements}\n", self.definitions, all(Theorem::statement));
        let ending = format!("/-! ## The theorems -/\n\n{}{}", all(Theorem::source), all(Theorem::axioms));
        Box::new([opening].into_iter().chain(self.halves.into_iter().flat_map(Half::source)).chain([ending]))
    }
}
