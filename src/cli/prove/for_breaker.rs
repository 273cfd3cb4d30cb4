//! Running Breaker's search: its progress, its checkpoint, and its result.

use serde_json::json;

use super::Args;
use super::jobs::Round;
use crate::certificate::BreakerCertificate;
use crate::certificate::{Defence, Strategy};
use crate::cli::common::host::discard;
use crate::cli::common::outcome::{Exit, Failure, Outcome, label};
use crate::cli::common::searching::budget::{effort, stopped};
use crate::cli::common::searching::checkpoint::Checkpoint;
use crate::cli::common::searching::delivery::Delivery;
use crate::cli::common::searching::interrupt::check_interrupt;
use crate::cli::common::searching::progress::ProgressLine;
use crate::kernel::{Player, Question};
use crate::report::text::{counted, grouped, typed_cells};
use crate::search::{Defending, Limits, Proof, Stop, answer_at_once};

/// The positions between two looks at the progress. A count, so that the clock never changes the search.
const SLICE_NODES: u64 = 4096;

pub(super) fn run(args: &Args, question: &Question, json: bool) -> Outcome {
    let (position, limits) = (&question.position, args.budget.start(true));
    let round = Round { args: &args.spread, position, player: Player::Breaker };
    let mut delivery = Delivery::new(&args.output.output, json);
    if let Some(pairing) =
        answer_at_once(position, None).filter(|proof| proof.strategy.player() == Player::Breaker)
    {
        delivery.offer(pairing, question)?;
        return delivery.finish(effort(0, &limits).into_iter().chain(round.save(|_| Vec::new())));
    }
    let Some(mut search) =
        Defending::new(position, args.max_moves, limits.settings.memory_bytes, limits.settings.seed)
    else {
        let message = "on the plane, and on a board of more than 32×32, a defence stops only a few moves: give --board, or a smaller --max-moves";
        return Err(Failure::new(
            Exit::Limit,
            "beyond-defences",
            format!("{message}{}", args.hint(Stop::Exhausted, position)),
        ));
    };
    if args.spread.jobs.is_some() && !search.has_whole_board() {
        return Err(Failure::usage("Breaker's jobs need a --board of at most 32×32"));
    }
    let (mut checkpoint, resumed) =
        Checkpoint::open(args.checkpoint.as_ref(), position.game().shape(), Player::Breaker)?;
    let import = |search: &mut Defending, name: &str, strategy: Strategy| match strategy {
        Strategy::Breaker(BreakerCertificate::Defence(defence)) if search.import(&defence) => Ok(defence),
        _ => Err(Failure::usage(format!("{} is no defence for this search's board", label(name)))),
    };
    // Only a checkpoint that is a proof has a last node worth keeping.
    let mut claim = resumed
        .map(|strategy| import(&mut search, "the checkpoint", strategy))
        .transpose()?
        .filter(Defence::proves_its_header);
    let own = search.defender.lines();
    for name in &args.from {
        let input = args.load(name)?;
        checkpoint.take_setbacks(&input.bytes);
        import(&mut search, &input.name, input.strategy)?;
    }
    if args.spread.as_job {
        search.defender.borrow_from(own);
    }
    if search.has_whole_board() {
        round.earlier().iter().for_each(|job| search.defender.follow(job));
        round.setbacks(&checkpoint).iter().for_each(|setback| search.defender.give_up(&setback.job));
    }

    let ended = args.budget.threads.run(|| {
        let ended = search_on(&mut search, &limits, |search| {
            checkpoint.save_defence(|| search.checkpoint(claim.as_ref()))
        });
        if let Ok(Proof { strategy: Strategy::Breaker(BreakerCertificate::Defence(defence)), .. }) = &ended {
            claim = Some(defence.clone());
        }
        if matches!(ended, Err(Stop::Exhausted)) {
            round.record_failure(&mut checkpoint, args.max_moves, 0.0, search.nodes());
        }
        let offered = ended.map(|proof| delivery.offer(proof, question).map(drop));
        let nothing = || round.shares_checkpoint().then(|| search.empty_checkpoint());
        checkpoint.save_defence(|| search.checkpoint(claim.as_ref()).or_else(nothing));
        offered
    });
    let [(_, positions), seconds] = effort(search.nodes(), &limits);
    let jobs = round.save(|count| match ended {
        Ok(_) | Err(Stop::Exhausted) => Vec::new(),
        Err(_) => search.defender.jobs(args.max_moves, count),
    });
    // For a defence, `nodes` is its size.
    let more = [("positions", positions), seconds].into_iter().chain(checkpoint.trouble()).chain(jobs);
    let outcome = match ended {
        Ok(offered) => offered.and_then(|()| delivery.finish(more)),
        Err(stop) => {
            let open = search.open_claims();
            let listed = if open.is_empty() {
                String::new()
            } else {
                format!("\nFirst claims still open, up to symmetry: {}", typed_cells(open.iter().copied()))
            };
            let failure = stopped(
                stop,
                &format!(
                    ", and no defence was found. Nothing is decided.{listed}{}",
                    args.hint(stop, position)
                ),
            );
            Err(failure.with([("open_claims", json!(open))]).with(more))
        }
    };
    discard(search);
    outcome
}

fn search_on(
    search: &mut Defending,
    limits: &Limits,
    mut save: impl FnMut(&Defending),
) -> Result<Proof, Stop> {
    let (mut progress, check) =
        (ProgressLine::new(), |nodes| check_interrupt().and_then(|()| limits.check(nodes)));
    let ended = loop {
        let until = search.nodes() + SLICE_NODES;
        match search.advance(&|nodes| if nodes < until { check(nodes) } else { Err(Stop::Nodes) }) {
            Err(Stop::Nodes) if limits.settings.nodes.is_none_or(|most| search.nodes() < most) => {}
            ended => break ended,
        }
        let line = || {
            let (open, speed) =
                (search.open_claims().len(), grouped((search.nodes() as f64 / limits.seconds()) as usize));
            format!(
                "{:.0} s: open first claims: {open}, {} known, perhaps {} to go, {speed} positions/s",
                limits.seconds(),
                counted(search.defender.lines(), "node"),
                grouped(search.defender.estimate() as usize)
            )
        };
        progress.tick(line, || save(search));
    };
    progress.clear();
    ended
}
