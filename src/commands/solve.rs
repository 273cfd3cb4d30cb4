//! `snaky solve`.

use std::path::PathBuf;

use serde::Serialize;

use super::common::delivery::{Delivery, Effort, Proved};
use super::common::failure::Failure;
use super::common::files::{Files, Product};
use super::common::options::{Budget, GameOptions, PositionOptions, load_guide};
use super::common::outcome::{Form, Outcome, Pieces, ReportOptions, one_piece};
use crate::common::fault::{Fault, Status};
use crate::common::observer::Observer;
use crate::grid::{Cell, Size};
use crate::kernel::{Player, Position, Question, Rules};
use crate::report::solution::{self, MoveValue, Value};
use crate::report::verdict::suggestion;
use crate::search::{Driver, Proof, Solution, breaker_checkpoint};
use crate::store::Destination;

/// What [`solve`] is asked, and how it searches.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// What is played.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: GameOptions,
    /// The position.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub position: PositionOptions,
    /// Seek no win for Maker in more than N moves, and no bound beyond that
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_moves: Option<u32>,
    /// Do not start from the built-in certificates
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_built_ins: bool,
    /// Also value every move, and draw the values on the board
    #[cfg_attr(feature = "cli", arg(long))]
    pub each_move: bool,
    /// What it may spend.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub budget: Budget,
    /// Save what is known twice a minute and at the end, here and in PATH.defence, and resume from there
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub checkpoint: Option<Destination>,
    /// Steer by this file from `snaky train` [default: the built-in guide]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub guide: Option<PathBuf>,
    /// Save the certificate of the upper bound here
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub maker_proof: Option<Destination>,
    /// Save the certificate of the lower bound, or of Breaker's win, here
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub breaker_proof: Option<Destination>,
    /// The form of the result, and where to save it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub report: ReportOptions,
}

/// The bounds on a position. Each is the kernel's verdict on one of the two certificates.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// The winner, and Maker's moves.
    #[serde(flatten)]
    pub value: Value,
    /// Whether Breaker wins, or the bounds meet.
    pub exact: bool,
    /// What the player to move should claim, to keep that player's bound.
    #[serde(rename = "move")]
    pub first_move: Option<Cell>,
    /// The target.
    pub shape: String,
    /// The pictures of its shapes.
    pub shapes: Vec<String>,
    /// Whether both players build it.
    pub game: Rules,
    /// `None` is the plane.
    pub board: Option<Size>,
    /// The player to move.
    pub to_move: Player,
    /// With `each_move`, the value of each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveValue>>,
    /// The text of Maker's certificate, if it could not be saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maker_certificate: Option<String>,
    /// The same for Breaker's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breaker_certificate: Option<String>,
    /// What the searches have spent.
    #[serde(flatten)]
    pub effort: Effort,
    /// Why it stopped short of all that was asked, or could not save it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Fault>,
    /// The certificate of the upper bound.
    #[serde(skip)]
    pub maker_proof: Option<Proved>,
    /// The certificate of the lower bound, or of Breaker's win.
    #[serde(skip)]
    pub breaker_proof: Option<Proved>,
    #[serde(skip)]
    found: (Solution, Position),
}

/// Finds who wins a position and in how many moves. If something stops it, the bounds so far are the result.
pub fn solve(options: &SolveOptions, observer: &dyn Observer) -> Result<Solved, Failure> {
    let mut driver = Driver::new(&options.budget.settings(60)?, observer);
    driver.checkpoint = options.checkpoint.as_ref().and_then(Destination::file);
    let for_breaker = driver.checkpoint.map(|path| Destination::from(breaker_checkpoint(path)));
    let proof = |player| Product::Certificate { player: Some(player), partial: true };
    Files::default()
        .guided_by(options.guide.as_deref())
        .writing("--maker-proof", options.maker_proof.as_ref(), proof(Player::Maker))
        .writing("--breaker-proof", options.breaker_proof.as_ref(), proof(Player::Breaker))
        .writing("--checkpoint", options.checkpoint.as_ref(), Product::Checkpoint(Player::Maker))
        .writing("Breaker's checkpoint", for_breaker.as_ref(), Product::Checkpoint(Player::Breaker))
        .also_printing(true)
        .check_with_report(&options.report, Form::DRAWINGS)?;
    let position = options.position.position(&options.game.game()?)?;
    driver.guide = load_guide(options.guide.as_deref())?;

    // Nobody has asked for a certificate without a destination, so nothing need rescue it.
    let mut deliveries = [&options.maker_proof, &options.breaker_proof].map(|destination| {
        Delivery::new(destination.as_ref(), if destination.is_some() { observer } else { &() })
    });
    let mut deliver = |proof: &Proof| {
        let question = Question { position: position.clone(), ..proof.verdict.restated() };
        deliveries[usize::from(proof.strategy.player() == Player::Breaker)].offer(proof, &question)
    };
    let known = if options.no_built_ins { Vec::new() } else { Proof::built_in(&position) };
    let describe = |found: &Solution| solution::conclusion(found, &position);
    let (found, moves, finish) =
        driver.solve((&position, options.max_moves, options.each_move), known, &describe, &mut deliver)?;
    let effort = Effort::of(&finish, &driver);
    let proofs = deliveries.map(|delivery| delivery.finish(Effort::default()));
    let unsaved = |side: usize| proofs[side].as_ref().filter(|proof| proof.verification.error.is_some());
    let stopped = finish.stop.map(|stop| stop.fault(", so these are only the bounds so far"));
    let error = unsaved(1).or(unsaved(0)).and_then(|proof| proof.verification.error.clone()).or(stopped);
    let [maker_certificate, breaker_certificate] = [0, 1].map(|side| unsaved(side)?.certificate.clone());
    let [maker_proof, breaker_proof] = proofs;
    let mut solved = Solved {
        value: Value::of(&found, 0),
        exact: found.is_exact(),
        first_move: found.first_move(),
        shape: position.game().to_string(),
        shapes: position.game().pictures(),
        game: position.game().rules(),
        board: position.board(),
        to_move: position.to_move(),
        moves: options.each_move.then(|| solution::move_values(&position, &moves)),
        maker_certificate,
        breaker_certificate,
        effort,
        error,
        maker_proof,
        breaker_proof,
        found: (found, position),
    };
    solved.error = options.report.save(&solved, observer).err().or(solved.error.take());
    Ok(solved)
}

impl Outcome for Solved {
    fn pieces(&self, form: Form) -> Pieces<'_> {
        let ((found, position), moves) = (&self.found, self.moves.as_deref().unwrap_or_default());
        if let Some(notation) = form.notation() {
            return one_piece(solution::figure(found, position, moves, notation));
        }
        let mut words = solution::text(found, position, moves);
        for proof in self.maker_proof.iter().chain(&self.breaker_proof) {
            match (&proof.certificate, proof.verification.proved()) {
                (Some(text), _) if proof.verification.error.is_some() => words += &format!("\n{text}"),
                (None, Some(verdict)) => {
                    words +=
                        &format!("To check it again: {}\n", suggestion::command_for(&proof.input, verdict));
                }
                _ => {}
            }
        }
        one_piece(words)
    }

    fn status(&self) -> Status {
        self.error.as_ref().map_or(Status::Success, |fault| fault.status)
    }
}
