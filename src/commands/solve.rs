//! `snaky solve`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::common::delivery::{Delivery, Effort, Proved};
use super::common::failure::Failure;
use super::common::files::{Files, Product};
use super::common::options::{Budget, GameOptions, PositionOptions, ReadOptions, load_guides};
use super::common::outcome::{Form, Outcome, Pieces, ReportOptions, one_piece};
use crate::common::fault::{Fault, Status, label};
use crate::common::observer::Observer;
use crate::common::words::counted;
use crate::grid::{Cell, Size};
use crate::kernel::{Game, Player, Position, Question, Rules};
use crate::report::solution::{self, MoveValue, Value};
use crate::report::verdict::suggestion;
use crate::search::{
    AfterMove, Driver, Goal, Proof, Solution, Stop, beyond_defences, breaker_checkpoint, carried,
};
use crate::store::{Destination, Input, Source, prepare};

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
    /// Stop once the winner is known
    #[cfg_attr(feature = "cli", arg(long))]
    pub winner_only: bool,
    /// Start from these certificates of either player, as well as from the built-in ones
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", num_args = 1.., value_hint = clap::ValueHint::FilePath))]
    #[serde(skip)]
    pub from: Vec<Source>,
    /// Do not start from the built-in certificates
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_built_ins: bool,
    /// Also value every move, and draw the values on the board
    #[cfg_attr(feature = "cli", arg(long))]
    pub each_move: bool,
    /// With --each-move, save both certificates of every move here, as maker_X,Y.txt and breaker_X,Y.txt
    #[cfg_attr(feature = "cli", arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath))]
    pub move_proofs: Option<PathBuf>,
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
    /// The file that gave the upper bound, unless a search has found it.
    pub maker_source: Option<String>,
    /// The same for the lower bound, or for Breaker's win.
    pub breaker_source: Option<String>,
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
    found: (Solution, Position, Goal),
    /// Says where the certificates of the moves are.
    #[serde(skip)]
    saved_moves: String,
}

/// Finds who wins a position and in how many moves. If something stops it, the bounds so far are the result.
pub fn solve(options: &SolveOptions, observer: &dyn Observer) -> Result<Solved, Failure> {
    let mut driver = Driver::new(&options.budget.settings(60)?, observer);
    driver.checkpoint = options.checkpoint.as_ref().and_then(Destination::file);
    let for_breaker = driver.checkpoint.map(|path| Destination::from(breaker_checkpoint(path)));
    let proof = |player| Product::Certificate { player: Some(player), partial: true };
    let read = ReadOptions { game: options.game.clone(), format: None };
    Files::default()
        .reading(&options.from, &read)
        .guided_by(options.guide.as_deref())
        .writing("--maker-proof", options.maker_proof.as_ref(), proof(Player::Maker))
        .writing("--breaker-proof", options.breaker_proof.as_ref(), proof(Player::Breaker))
        .writing("--checkpoint", options.checkpoint.as_ref(), Product::Checkpoint(Player::Maker))
        .writing("Breaker's checkpoint", for_breaker.as_ref(), Product::Checkpoint(Player::Breaker))
        .also_printing(true)
        .check_with_report(&options.report, Form::DRAWINGS)?;
    let position = options.position.position(&options.game.game()?)?;
    let goal =
        Goal { max_moves: options.max_moves, winner_only: options.winner_only, each_move: options.each_move };
    if let Some(folder) = &options.move_proofs {
        if !options.each_move {
            return Err(Fault::usage("--move-proofs needs --each-move").into());
        }
        std::fs::create_dir_all(folder).map_err(|error| Fault::cannot_write(folder, &error))?;
        prepare(&folder.join("maker_0,0.txt"))?;
    }
    let files =
        options.from.iter().map(|source| load_known(source, position.game())).collect::<Result<_, _>>()?;
    driver.guides = load_guides(options.guide.as_deref(), None)?;

    // Nobody has asked for a certificate without a destination, so nothing need rescue it.
    let mut deliveries = [&options.maker_proof, &options.breaker_proof].map(|destination| {
        Delivery::new(destination.as_ref(), if destination.is_some() { observer } else { &() })
    });
    let mut deliver = |proof: &Proof| {
        let question = Question { position: position.clone(), ..proof.verdict.restated() };
        deliveries[usize::from(proof.strategy.player() == Player::Breaker)].offer(proof, &question)
    };
    let describe = |found: &Solution| solution::conclusion(found, &position);
    let (found, moves, finish) =
        driver.solve((&position, goal), (files, !options.no_built_ins), &describe, &mut deliver)?;
    let effort = Effort::of(&finish, &driver);
    let proofs = deliveries.map(|delivery| delivery.finish(Effort::default()));
    let unsaved = |side: usize| proofs[side].as_ref().filter(|proof| proof.verification.error.is_some());
    let stopped = finish.stop.map(|stop| why_stopped(stop, &found, &position, goal));
    let saved_moves =
        options.move_proofs.as_ref().map(|folder| save_moves(folder, &moves, observer)).transpose();
    let error = unsaved(1).or(unsaved(0)).and_then(|proof| proof.verification.error.clone());
    let error = error.or(saved_moves.clone().err()).or(stopped);
    let [maker_certificate, breaker_certificate] = [0, 1].map(|side| unsaved(side)?.certificate.clone());
    let [maker_proof, breaker_proof] = proofs;
    let mut solved = Solved {
        value: Value::of(&found, 0),
        exact: found.is_exact(),
        first_move: found.first_move(),
        maker_source: found.maker.as_ref().and_then(|proof| proof.source.clone()),
        breaker_source: found.breaker.as_ref().and_then(|proof| proof.source.clone()),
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
        found: (found, position, goal),
        saved_moves: saved_moves.ok().flatten().unwrap_or_default(),
    };
    solved.error = options.report.save(&solved, observer).err().or(solved.error.take());
    Ok(solved)
}

fn load_known(source: &Source, game: &Game) -> Result<Input, Fault> {
    let input = source.load_as_made(game)?;
    let (name, own) = (input.label(), input.game().clone());
    carried(input, game).ok_or_else(|| {
        let games = [&own, game].map(|game| format!("{game} in the {} game", game.rules()));
        Fault::usage(format!("{name} is for {}, and does not carry over to {}", games[0], games[1]))
    })
}

/// Says what is still open, and why.
fn why_stopped(stop: Stop, found: &Solution, position: &Position, goal: Goal) -> Fault {
    let mut fault = stop.fault(if goal.is_met_by(found) {
        ". The position itself is solved, and some of its moves are not"
    } else {
        ", so these are only the bounds so far"
    });
    if stop == Stop::Exhausted && !goal.is_met_by(found) {
        if let Some(most) = goal.refuted_by(found) {
            fault.message = format!(
                "Maker has no win within {}, and --max-moves keeps it from seeking a longer one",
                counted(most as usize, "move")
            );
        } else if let Some(limit) = beyond_defences(position) {
            fault.message += &format!(": {limit}");
        }
    }
    fault
}

/// Saves the certificates of each move, and says how to check one.
fn save_moves(folder: &Path, moves: &[AfterMove], observer: &dyn Observer) -> Result<String, Fault> {
    let (mut count, mut example) = (0, String::new());
    for after in moves {
        for proof in after.proofs() {
            let proof = proof.map_err(|stop| stop.fault(&format!(" for the move {}", after.cell)))?;
            let name = format!("{:?}_{},{}.txt", proof.strategy.player(), after.cell.x, after.cell.y);
            let mut delivery = Delivery::new(Some(&folder.join(name.to_lowercase()).into()), observer);
            delivery.offer(&proof, &proof.verdict.restated())?;
            let saved = delivery.finish(Effort::default()).expect("a proof has been offered");
            saved.verification.error.map_or(Ok(()), Err)?;
            (count, example) = (
                count + 1,
                format!("To check one: {}\n", suggestion::command_for(&saved.input, &proof.verdict)),
            );
        }
    }
    Ok(format!(
        "Saved {} for the moves in {}.\n{example}",
        counted(count, "certificate"),
        label(&folder.to_string_lossy())
    ))
}

impl Outcome for Solved {
    fn pieces(&self, form: Form) -> Pieces<'_> {
        let ((found, position, goal), moves) = (&self.found, self.moves.as_deref().unwrap_or_default());
        if let Some(notation) = form.notation() {
            return one_piece(solution::figure(found, position, moves, notation));
        }
        let mut words = solution::text(found, position, *goal, moves);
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
        one_piece(words + &self.saved_moves)
    }

    fn status(&self) -> Status {
        self.error.as_ref().map_or(Status::Success, |fault| fault.status)
    }
}
