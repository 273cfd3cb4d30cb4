//! Driving `solve`, `minimize` and `train`.

use std::path::{Path, PathBuf};

use super::checkpoint::Checkpoint;
use super::defence_checkpoint::DefenceCheckpoint;
use super::{Deliver, Driver, Finish};
use crate::certificate::{Certificate, Defence};
use crate::common::fault::Fault;
use crate::common::threads::discard;
use crate::common::words::counted;
use crate::grid::Cell;
use crate::kernel::{Game, Player, Position, Question, Verdict};
use crate::search::solving::defending::minimize_defence;
use crate::search::{Guide, Minimizer, Proof, Solution, Stop, Study, Trainer};

/// Each valued cell, with what is proved once it is claimed.
type AfterMoves = Vec<(Cell, Solution)>;

/// Under `solve`, Breaker's checkpoint is named after Maker's.
pub(crate) fn breaker_checkpoint(path: &Path) -> PathBuf {
    path.with_added_extension("defence")
}

impl<'a> Driver<'a> {
    /// Runs both players' searches until their bounds meet, and with `each_move` also after each move.
    /// It starts from the `known` bounds, and `describe` words the bounds so far.
    pub fn solve(
        &'a self,
        (position, max_moves, each_move): (&Position, Option<u32>, bool),
        known: Vec<Proof>,
        describe: &(dyn Fn(&Solution) -> String + Sync),
        deliver: Deliver,
    ) -> Result<(Solution, AfterMoves, Finish), Fault> {
        let mut study =
            Study::new(position, max_moves, each_move, self.guide(position.game()), self.limits.clone());
        known.into_iter().for_each(|proof| study.whole.solution.improve(proof));
        let (mut for_maker, cards) =
            Checkpoint::open(self.checkpoint, position.game(), Player::Maker, self.observer)?;
        let (mut for_breaker, defence) =
            DefenceCheckpoint::open(self, self.checkpoint.map(breaker_checkpoint).as_deref(), position)?;
        if let Some(cards) = cards {
            let resumed = study.prover.resume(cards.cards()?, &for_maker.marks.finished);
            resumed.map_err(|stop| stop.fault(". Nothing is decided."))?;
        }
        defence.into_iter().for_each(|defence| study.whole.resume(defence));
        let mut save = |study: &Study| {
            for_maker.save_cards(&study.prover, self.observer.should_stop());
            for_breaker.save(study.whole.solution.breaker.as_ref(), &mut study.whole.checkpoints());
        };
        let (mut delivered, mut refusal): ([Option<Verdict>; 2], _) = (Default::default(), None);
        let stop = self.on_threads(|| {
            let ended = study.run(&|| self.check_interrupt(), &mut |study| {
                let found = &study.whole.solution;
                for (last, proof) in delivered.iter_mut().zip([&found.maker, &found.breaker]) {
                    if let Some(proof) = proof.as_ref().filter(|proof| last.as_ref() != Some(&proof.verdict))
                    {
                        *last = Some(proof.verdict.clone());
                        refusal = refusal.take().or(self.found(proof, deliver).err());
                    }
                }
                self.tick(study.nodes(), &|| describe(found), &mut || save(study));
                if refusal.is_some() { Err(Stop::Unverified) } else { Ok(()) }
            });
            save(&study);
            ended.err()
        });
        let checkpoint_error = for_maker.error.take().or(for_breaker.error());
        let finish = Finish { nodes: study.nodes(), stop, checkpoint_error, ..Finish::default() };
        let solved = (study.whole.solution.clone(), study.moves(), finish);
        discard(study);
        refusal.map_or(Ok(solved), Err)
    }

    /// Shrinks the cards that have given this verdict on the question. Whatever stops it, the smallest
    /// file so far is the result.
    pub fn minimize_cards(&self, cards: &Certificate, verdict: &Verdict, question: &Question) -> Finish {
        let mut minimizer = match Minimizer::new(
            cards,
            verdict,
            question,
            self.guide(cards.game()),
            self.limits.settings.seed,
        ) {
            Ok(minimizer) => minimizer,
            Err(error) => return Finish { stop: Some(error.into()), ..Finish::default() },
        };
        let report = |size| self.tick(0, &|| counted(size, "combination"), &mut || ());
        let stop = self.on_threads(|| minimizer.settle(&|nodes| self.check(nodes), report)).err();
        let proof = minimizer.proof();
        let stop = proof.as_ref().err().copied().or(stop);
        Finish { nodes: minimizer.nodes, proof: proof.ok(), stop, ..Finish::default() }
    }

    pub fn minimize_defence(&self, defence: &Defence, verdict: &Verdict) -> Finish {
        let proof = self.on_threads(|| minimize_defence(defence, verdict, &|| self.check(0)));
        Finish { stop: proof.as_ref().err().copied(), proof: proof.ok(), ..Finish::default() }
    }

    /// Trains the guide, or random weights, until the time is up or after about `samples`, and returns the
    /// new guide and its samples. `save` gets it now and then on the way.
    pub fn train(
        &self,
        game: &Game,
        samples: Option<usize>,
        save: &mut (dyn FnMut(Guide) + Send),
    ) -> (Guide, usize) {
        self.on_threads(|| {
            let mut trainer = Trainer::new(game, self.guide.clone(), self.limits.settings.seed);
            let is_over = || self.check(0).is_err();
            while trainer.samples == 0 || samples.is_none_or(|most| trainer.samples < most) && !is_over() {
                let done = match samples {
                    Some(most) => trainer.samples as f32 / most as f32,
                    None => (self.limits.seconds() / self.limits.settings.time.as_secs_f64()).min(1.0) as f32,
                };
                let [value, policy] = trainer.round(done, &is_over);
                let samples = counted(trainer.samples, "sample");
                let line = || format!("{samples}, value loss {value:.3}, policy loss {policy:.3}");
                self.tick(0, &line, &mut || save(trainer.guide()));
            }
            (trainer.guide(), trainer.samples)
        })
    }
}
