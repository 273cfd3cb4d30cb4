//! `snaky solve`.

use super::Task;
use super::common::disk::Destination;
use super::common::files::{Files, Product};
use super::common::host::discard;
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output::{self, FigureArgs, Forms};
use super::common::position::PositionArgs;
use super::common::searching::budget::{BudgetArgs, effort, stopped};
use super::common::searching::checkpoint::Checkpoint;
use super::common::searching::delivery::Delivery;
use super::common::searching::guide::GuideArgs;
use super::common::searching::interrupt::check_interrupt;
use super::common::searching::progress::ProgressLine;
use crate::certificate::BreakerCertificate;
use crate::certificate::Strategy;
use crate::grid::Shape;
use crate::kernel::{Player, Question};
use crate::report::solution;
use crate::search::{Stop, Study};

/// Breaker's checkpoint is named after Maker's.
const BREAKER_SUFFIX: &str = ".defence";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shape: a name such as L5, or a picture such as ...##/####.
    #[arg(long, default_value = "snaky", allow_hyphen_values = true)]
    shape: Shape,
    #[command(flatten)]
    position: PositionArgs,
    /// Seek no win for Maker in more than N moves, and no bound beyond that
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Also value every move, and draw the values on the board
    #[arg(long)]
    each_move: bool,
    #[command(flatten)]
    budget: BudgetArgs,
    /// Save what is known twice a minute and at the end, here and in PATH.defence, and resume from there
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    checkpoint: Option<Destination>,
    #[command(flatten)]
    guide: GuideArgs,
    /// Save the certificate of the upper bound here
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    maker_proof: Option<Destination>,
    /// Save the certificate of the lower bound, or of Breaker's win, here
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    breaker_proof: Option<Destination>,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        let proof = |player| Product::Certificate { player: Some(player), partial: true };
        Files::default()
            .guided_by(self.guide.guide.as_deref())
            .writing("--maker-proof", self.maker_proof.clone(), proof(Player::Maker))
            .writing("--breaker-proof", self.breaker_proof.clone(), proof(Player::Breaker))
            .writing("--checkpoint", self.checkpoint.clone(), Product::Checkpoint(Player::Maker))
            .writing("Breaker's checkpoint", self.breaker_checkpoint(), Product::Checkpoint(Player::Breaker))
            .writing("-o", self.figure.output.saved_to(), Product::Report)
            .also_printing(true)
    }

    fn run(&self, json: bool) -> Outcome {
        let (position, limits) = (self.position.position(&self.shape)?, self.budget.start(false));
        let mut study =
            Study::new(&position, self.max_moves, self.each_move, self.guide.load()?, limits.clone());
        let mut checkpoints = self.resume(&mut study)?;
        let mut deliveries = [&self.maker_proof, &self.breaker_proof]
            .map(|destination| destination.as_ref().map(|destination| Delivery::new(destination, json)));
        let (question, mut progress, mut failure) =
            (Question::new(position.clone()), ProgressLine::new(), None);
        let ended = self.budget.threads.run(|| {
            let ended = study.run(&check_interrupt, |study| {
                let found = &study.whole.solution;
                for (delivery, proof) in deliveries.iter_mut().zip([&found.maker, &found.breaker]) {
                    if let (Some(delivery), Some(proof)) = (delivery, proof)
                        && !delivery.has(proof)
                        && let Err(fault) = delivery.offer(proof.clone(), &question)
                    {
                        failure = Some(fault);
                        return Err(Stop::Unverified);
                    }
                }
                progress.tick(
                    || format!("{:.0} s: {}", limits.seconds(), solution::conclusion(found, &position)),
                    || save(&mut checkpoints, study),
                );
                Ok(())
            });
            progress.clear();
            save(&mut checkpoints, &study);
            ended
        });

        let (found, moves) = (&study.whole.solution, study.moves());
        let mut object = solution::json(found, &position, self.each_move.then_some(&moves));
        let mut text = solution::text(found, &position, &moves);
        failure = failure.or(ended.err().map(|stop| stopped(stop, ", so these are only the bounds so far")));
        failure.iter().for_each(|failure| output::note(&failure.text));
        for (key, delivery) in ["maker_certificate", "breaker_certificate"].into_iter().zip(&mut deliveries) {
            if let Some((fault, certificate)) = delivery.as_mut().and_then(Delivery::settle) {
                text = format!("{text}\n{certificate}");
                (object[key], failure) = (certificate.into(), Some(fault));
            }
        }
        let error = failure.as_ref().map(|failure| ("error", failure.json["error"].clone()));
        let more = effort(study.nodes(), &limits)
            .into_iter()
            .chain(error)
            .chain(checkpoints.iter().find_map(Checkpoint::trouble));
        more.for_each(|(key, value)| object[key] = value);
        let figure = |notation| solution::figure(found, &position, &moves, notation);
        self.figure.present(json, &Forms { words: &text, object: &object, figure: &figure })?;
        discard(study);
        Ok(failure.map_or(Exit::Success, |failure| failure.exit))
    }
}

impl Args {
    fn breaker_checkpoint(&self) -> Option<Destination> {
        let Some(Destination::File(path)) = &self.checkpoint else { return None };
        let mut name = path.clone().into_os_string();
        name.push(BREAKER_SUFFIX);
        Some(name.into())
    }

    fn resume(&self, study: &mut Study) -> Result<[Checkpoint; 2], Failure> {
        let (for_maker, cards) = Checkpoint::open(self.checkpoint.as_ref(), &self.shape, Player::Maker)?;
        let (for_breaker, defence) =
            Checkpoint::open(self.breaker_checkpoint().as_ref(), &self.shape, Player::Breaker)?;
        if let Some(Strategy::Maker(cards)) = cards {
            study.prover.resume(&cards).map_err(|stop| stopped(stop, ". Nothing is decided."))?;
        }
        if let Some(Strategy::Breaker(BreakerCertificate::Defence(defence))) = defence {
            if defence.board().is_some_and(|board| Some(board) != self.position.board) {
                return Err(Failure::new(
                    Exit::Usage,
                    "other-checkpoint",
                    "Breaker's checkpoint is for another board: give --checkpoint another path",
                ));
            }
            study.whole.resume(defence);
        }
        Ok([for_maker, for_breaker])
    }
}

fn save([for_maker, for_breaker]: &mut [Checkpoint; 2], study: &Study) {
    for_maker.save_cards(|| study.prover.checkpoint());
    for_breaker.save_defence(|| study.whole.checkpoint());
}
