//! Driving `solve`, `minimize` and `train`.

use std::path::{Path, PathBuf};

use super::checkpoint::Checkpoint;
use super::defence_checkpoint::DefenceCheckpoint;
use super::{Deliver, Driver, Finish};
use crate::certificate::{Certificate, Defence};
use crate::common::fault::Fault;
use crate::common::threads::discard;
use crate::common::words::counted;
use crate::kernel::{Game, Player, Position, Question, Verdict};
use crate::search::solving::defending::minimize_defence;
use crate::search::tuning::training::MAKERS_SHARE;
use crate::search::{
    AfterMove, Goal, Guides, Minimizer, Proof, Settings, Solution, Stop, Study, Trainer, breaker,
};
use crate::store::Input;

/// Under `solve`, Breaker's checkpoint is named after Maker's.
pub(crate) fn breaker_checkpoint(path: &Path) -> PathBuf {
    path.with_added_extension("defence")
}

impl<'a> Driver<'a> {
    /// Runs both players' searches until the goal is met. It starts from the `files`, which are for the position's
    /// game, and perhaps from the built-in certificates. `describe` words the bounds so far.
    pub fn solve(
        &'a self,
        (position, goal): (&Position, Goal),
        (files, built_ins): (Vec<Input>, bool),
        describe: &(dyn Fn(&Solution) -> String + Sync),
        deliver: Deliver,
    ) -> Result<(Solution, Vec<AfterMove>, Finish), Fault> {
        let mut study = Study::new(position, goal, &self.guides, self.limits.clone());
        let (mut for_maker, cards) =
            Checkpoint::open(self.checkpoint, position.game(), Player::Maker, self.observer)?;
        let (mut for_breaker, defence) =
            DefenceCheckpoint::open(self, self.checkpoint.map(breaker_checkpoint).as_deref(), position)?;
        if let Some(cards) = cards {
            let resumed = study.prover.resume(cards.cards()?, &for_maker.marks.finished);
            resumed.map_err(|stop| stop.fault(". Nothing is decided."))?;
        }
        if let Some(defence) = defence {
            study.lend(defence.syntax());
            // The first file may be for a box on the plane, and the board's nodes are then beside it.
            let board = position.board().filter(|&size| size != defence.syntax().header.size);
            board
                .map(|size| for_breaker.known(size))
                .transpose()?
                .flatten()
                .into_iter()
                .for_each(|nodes| study.lend(nodes));
            Proof::of_defence(defence, position)
                .into_iter()
                .for_each(|proof| study.whole.solution.improve(proof));
        }
        for file in files {
            let name = file.label();
            if !study.learn(file) {
                self.observer.warn(&format!("{name} proves nothing of this position, and is not used"));
            }
        }
        if built_ins {
            self.on_threads(|| study.learn_built_ins(&|| self.check_interrupt()));
        }
        let taken = study.whole.solution.maker.as_ref().filter(|_| self.checkpoint.is_some());
        if let Some(cards) = taken.and_then(|proof| proof.strategy.cards()) {
            study.prover.adopt(cards).map_err(|stop| stop.fault(". Nothing is decided."))?;
        }
        let mut save = |study: &Study| {
            for_maker.save_cards(&study.prover, self.observer.should_stop());
            // A file for a larger board would make the checkpoint one for that board.
            let is_for_other_board = |proof: &Proof| {
                let board = proof.strategy.defence().and_then(Defence::board);
                proof.source.is_some() && board.is_some() && board != position.board()
            };
            let found = study.whole.solution.breaker.as_ref().filter(|proof| !is_for_other_board(proof));
            for_breaker.save(found, &mut study.whole.checkpoints());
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
            self.guides.for_maker(cards.game()),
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

    /// Trains the guides of some players, from those that it has or from random weights, until the time is up or
    /// each has had about `samples`. Maker's learns the `root`, if there is one. Returns the guides, their samples, and
    /// Maker's chance at the root. `save` gets the guides now and then on the way.
    pub fn train(
        &self,
        (game, root): (&Game, Option<&Position>),
        player: Option<Player>,
        samples: Option<usize>,
        save: &mut (dyn FnMut(&Guides) + Send),
    ) -> (Guides, [usize; 2], Option<f32>) {
        let (mut guides, mut counts, Settings { seed, time, .. }) =
            (self.guides.clone(), [0; 2], self.limits.settings.clone());
        let wants_more = |count: usize| samples.is_none_or(|most| count < most);
        let mut chance = None;
        self.on_threads(|| {
            if player != Some(Player::Breaker) {
                let seconds = time.as_secs_f64() * if player.is_some() { 1.0 } else { MAKERS_SHARE };
                let is_over = || self.check(0).is_err() || self.limits.seconds() >= seconds;
                let mut trainer = Trainer::new(game, root, guides.maker.clone(), seed);
                while trainer.samples == 0 || wants_more(trainer.samples) && !is_over() {
                    let done = match samples {
                        Some(most) => trainer.samples as f32 / most as f32,
                        None => (self.limits.seconds() / seconds).min(1.0) as f32,
                    };
                    let [value, policy] = trainer.round(done, &is_over);
                    (guides.maker, counts[0], chance) =
                        (Some(trainer.guide()), trainer.samples, trainer.chance());
                    let samples = counted(trainer.samples, "sample");
                    let outlook =
                        chance.map_or_else(String::new, |chance| format!(", Maker's chance {chance:.2}"));
                    let line =
                        || format!("{samples}, value loss {value:.3}, policy loss {policy:.3}{outlook}");
                    self.tick(0, &line, &mut || save(&guides));
                }
            }
            if player != Some(Player::Maker) {
                let is_over = || self.check(0).is_err();
                let mut trainer = breaker::Trainer::new(game, guides.breaker.clone(), seed);
                while guides.breaker.is_none() || wants_more(trainer.samples) && !is_over() {
                    trainer.round(&is_over);
                    (guides.breaker, counts[1]) = (Some(trainer.guide()), trainer.samples);
                    let line = || format!("{} for Breaker", counted(trainer.samples, "sample"));
                    self.tick(0, &line, &mut || save(&guides));
                }
            }
        });
        (guides, counts, chance)
    }
}
