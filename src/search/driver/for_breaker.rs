//! Driving Breaker's search.

use super::defence_checkpoint::DefenceCheckpoint;
use super::rounds::Round;
use super::{Deliver, Driver, Finish, Known, OpenMoves};
use crate::common::fault::{Fault, Status};
use crate::common::threads::discard;
use crate::common::words::{counted, grouped};
use crate::kernel::{Player, Position};
use crate::search::breaker::Spent;
use crate::search::solving::defending::Means;
use crate::search::{Defending, Proof, Settings, Stop, answer_at_once, beyond_defences};

/// The positions between two looks at the progress. A count, so that the clock never changes the search.
const SLICE_NODES: u64 = 4096;

impl<'a> Driver<'a> {
    /// Searches for a certificate that stops `moves`, or any number, from the nodes that are `known`.
    pub fn for_breaker(
        &'a self,
        position: &Position,
        moves: Option<u32>,
        known: Known,
        deliver: Deliver,
    ) -> Result<Finish, Fault> {
        let round = Round::new(self, position, Player::Breaker);
        if let Some(pairing) = answer_at_once(position, None).filter(|proof| proof.strategy.cards().is_none())
        {
            self.found(&pairing, deliver)?;
            return Ok(Finish {
                proof: Some(pairing),
                jobs: round.save(&|_| Vec::new()),
                ..Finish::default()
            });
        }
        let Settings { memory_bytes, seed, .. } = self.limits.settings;
        let means = Means { memory_bytes, seed, guide: self.guides.breaker.clone() };
        let mut search = Defending::new(position, moves, &means).ok_or_else(|| {
            let cure = if position.board().is_some() { "a shorter --board" } else { "--board" };
            let message = format!(
                "no pairing was found, and {}: give {cure}, or a smaller --max-moves",
                beyond_defences(position).unwrap_or_default()
            );
            Fault::new(Status::Limit, "beyond-defences", message)
        })?;
        if self.jobs.jobs.is_some() && !search.has_whole_board() {
            return Err(Fault::usage("Breaker's jobs need a --board of at most 32×32"));
        }
        let (mut checkpoint, _) = DefenceCheckpoint::open(self, self.checkpoint, position)?;
        checkpoint.known(search.size())?.into_iter().for_each(|known| _ = search.import(known));
        let own = search.defender.known_nodes();
        for input in known {
            let input = input?;
            checkpoint.named().learn_from(&input);
            if !input.strategy.defence().is_some_and(|defence| search.import(defence.syntax())) {
                return Err(Fault::usage(format!("{} is no defence for this search's board", input.label())));
            }
        }
        if self.jobs.as_job {
            search.defender.borrow_from(own);
        }
        if search.has_whole_board() {
            round.earlier().iter().for_each(|job| search.defender.follow(job));
            round
                .failed_jobs(checkpoint.named())
                .iter()
                .for_each(|failed| search.defender.give_up(&failed.job));
        }

        let (ended, delivered) = self.on_threads(|| {
            let ended = self.defend(&mut search, &mut checkpoint);
            if matches!(ended, Err(Stop::Exhausted)) {
                round.record_failure(checkpoint.named(), moves, 0.0, search.nodes());
            }
            let delivered = ended.as_ref().map_or(Ok(()), |proof| self.found(proof, deliver));
            let searched = std::iter::once_with(|| search.checkpoint(round.needs_checkpoint()));
            checkpoint.save(ended.as_ref().ok(), &mut searched.flatten());
            (ended, delivered)
        });
        let stop = ended.as_ref().err().copied();
        let is_unfinished = stop.is_some_and(|stop| stop != Stop::Exhausted);
        let open = stop.map(|_| search.open_claims());
        let finish = Finish {
            nodes: search.nodes(),
            proof: ended.ok(),
            stop,
            sought: None,
            open: open.map(|claims| OpenMoves { all: claims.clone(), distinct: claims }),
            checkpoint_error: checkpoint.error(),
            jobs: round
                .save(&|count| if is_unfinished { search.defender.jobs(moves, count) } else { Vec::new() }),
        };
        discard(search);
        delivered.map(|()| finish)
    }

    fn defend(&self, search: &mut Defending, checkpoint: &mut DefenceCheckpoint) -> Result<Proof, Stop> {
        loop {
            let until = search.nodes() + SLICE_NODES;
            match search.search(&|Spent { nodes, .. }| {
                if nodes < until { self.check(nodes) } else { Err(Stop::Nodes) }
            }) {
                Err(Stop::Nodes) if self.limits.settings.nodes.is_none_or(|most| search.nodes() < most) => {}
                ended => break ended?,
            }
            let line = || {
                format!(
                    "open first claims: {}, {} known, perhaps {} to go, {} positions/s",
                    search.open_claims().len(),
                    counted(search.defender.known_nodes(), "node"),
                    grouped(search.defender.estimate() as usize),
                    self.rate(search.nodes()),
                )
            };
            let searched = || std::iter::once_with(|| search.checkpoint(false)).flatten();
            self.tick(search.nodes(), &line, &mut || checkpoint.save(None, &mut searched()));
        }
        search.proof(&|| {
            self.tick(search.nodes(), &|| "found a defence, and shrinking it".into(), &mut || ());
            self.check(0).is_err_and(|stop| stop != Stop::Nodes)
        })
    }
}
