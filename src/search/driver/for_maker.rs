//! Driving Maker's search.

use super::checkpoint::Checkpoint;
use super::rounds::Round;
use super::{Deliver, Driver, Finish, Known};
use crate::certificate::Certificate;
use crate::common::fault::Fault;
use crate::common::threads::discard;
use crate::common::words::counted;
use crate::kernel::Player;
use crate::search::maker::campaign::{Follower, Request, Stage};
use crate::search::{Proof, Prover, Stop, answer_at_once};

struct Run<'a, 'b> {
    driver: &'a Driver<'a>,
    checkpoint: Checkpoint<'a>,
    deliver: Deliver<'b>,
    best: Option<Proof>,
    refusal: Option<Fault>,
}

impl<'a> Driver<'a> {
    /// Searches for cards, from those that are `known`, and first for the statements of `goals`.
    pub fn for_maker(
        &'a self,
        request: &Request,
        known: Known,
        goals: Option<&Certificate>,
        deliver: Deliver,
    ) -> Result<Finish, Fault> {
        let (position, round) = (request.position, Round::new(self, request.position, Player::Maker));
        // A job that a pairing refutes has only failed, which its search will find and record.
        let settles = |proof: &Proof| !self.jobs.as_job || proof.strategy.cards().is_some();
        if let Some(proof) = answer_at_once(position, request.max_moves).filter(settles) {
            self.found(&proof, deliver)?;
            return Ok(Finish { proof: Some(proof), jobs: round.save(&|_| Vec::new()), ..Finish::default() });
        }
        let mut prover =
            Prover::new(position.game(), self.guides.for_maker(position.game()), self.limits.clone());
        let (mut checkpoint, resumed) =
            Checkpoint::open(self.checkpoint, position.game(), Player::Maker, self.observer)?;
        let mut imported = match resumed {
            Some(resumed) => prover.resume(resumed.cards()?, &checkpoint.marks.finished),
            None => Ok(()),
        };
        let own = prover.cards();
        while let Some(input) = imported.is_ok().then(|| known.next()).flatten().transpose()? {
            checkpoint.learn_from(&input);
            imported = prover.import(input.cards()?);
        }
        if let Err(stop) = imported {
            return Ok(Finish { stop: Some(stop), ..Finish::default() });
        }
        if self.jobs.as_job && prover.generation == 0 {
            prover.borrowed = own..prover.cards();
        }
        prover.expect(position, &round.failed_jobs(&checkpoint));

        let mut run = Run { driver: self, checkpoint, deliver, best: None, refusal: None };
        let (stop, stage) = self.on_threads(|| run.search(&mut prover, request, goals)).err().unzip();
        let Run { mut checkpoint, best, refusal, .. } = run;
        let (sought, open) = match stage.flatten() {
            Some(Stage::Attempt { moves, open }) => (Some(moves), open),
            _ => (None, None),
        };
        let is_lost = stop == Some(Stop::Exhausted);
        if let Some(moves) = sought {
            let chance = if is_lost { 0.0 } else { prover.chance(position, moves) };
            round.record_failure(&mut checkpoint, Some(moves), chance, prover.nodes());
        }
        checkpoint.save_cards(&prover, round.needs_checkpoint());
        let unfinished = sought.filter(|_| !is_lost);
        let jobs = round
            .save(&|count| unfinished.map_or_else(Vec::new, |moves| prover.jobs(position, moves, count)));
        let nodes = prover.nodes();
        discard(prover);
        match refusal.filter(|_| best.is_none()) {
            Some(refusal) => Err(refusal),
            None => Ok(Finish {
                nodes,
                proof: best,
                stop,
                sought,
                open,
                checkpoint_error: checkpoint.error,
                jobs,
            }),
        }
    }
}

impl Run<'_, '_> {
    /// The error comes with the attempt that was under way, if any.
    fn search(
        &mut self,
        prover: &mut Prover,
        request: &Request,
        goals: Option<&Certificate>,
    ) -> Result<(), (Stop, Option<Stage>)> {
        self.driver.check_interrupt().map_err(|stop| (stop, None))?;
        if let Some(goals) = goals {
            let (left, count) =
                (prover.prove_goals(goals, self).map_err(|stop| (stop, None))?, goals.derived().len());
            self.driver.milestone(&format!("proved {} of {}", count - left, counted(count, "goal")));
        }
        prover.answer(request, self).map_err(|(stop, stage)| (stop, Some(stage)))
    }
}

impl Follower for Run<'_, '_> {
    fn tick(&mut self, prover: &Prover, stage: &dyn Fn() -> Stage) -> Result<(), Stop> {
        let line = || {
            let stage = match stage() {
                Stage::Goal { number, of } => format!("goal {number} of {of}"),
                Stage::Attempt { moves, open: Some(open) } => {
                    format!("seeking {moves} moves, open first replies: {}", open.all.len())
                }
                Stage::Attempt { moves, open: None } => format!("seeking {moves} moves"),
            };
            format!(
                "{stage}, {}, {} nodes/s",
                counted(prover.cards(), "card"),
                self.driver.rate(prover.nodes())
            )
        };
        self.driver.tick(prover.nodes(), &line, &mut || self.checkpoint.save_cards(prover, false));
        self.driver.check_interrupt()
    }

    fn found(&mut self, proof: Proof) -> Result<(), Stop> {
        self.refusal = self.driver.found(&proof, self.deliver).err();
        if self.refusal.is_some() {
            return Err(Stop::Unverified);
        }
        let moves = counted(proof.verdict.restated().max_moves.unwrap_or(0) as usize, "move");
        let combinations = proof.strategy.cards().map_or(0, |cards| cards.figures().combinations);
        self.driver.milestone(&format!("found {moves} with {}", counted(combinations, "combination")));
        self.best = Some(proof);
        Ok(())
    }
}
