//! Running Maker's search: its progress, its checkpoint, and each better result.

use serde_json::json;

use super::Args;
use super::jobs::Round;
use crate::certificate::Strategy;
use crate::cli::common::host::discard;
use crate::cli::common::outcome::{Failure, Outcome, label};
use crate::cli::common::searching::budget::{effort, stopped};
use crate::cli::common::searching::checkpoint::Checkpoint;
use crate::cli::common::searching::delivery::{Delivery, Found};
use crate::cli::common::searching::interrupt::check_interrupt;
use crate::cli::common::searching::progress::ProgressLine;
use crate::format::idle_row;
use crate::grid::Cell;
use crate::kernel::{NodeId, Player, Question};
use crate::report::text::{GOOD, counted, grouped, typed_cells};
use crate::report::verdict::theorem;
use crate::search::{Errand, Observer, Proof, Prover, Stage, Stop, answer_at_once};

/// The most open replies that a message lists.
const LISTED_REPLIES: usize = 12;

struct Watcher<'a> {
    errand: &'a Errand<'a>,
    question: &'a Question,
    checkpoint: Checkpoint,
    delivery: Delivery<'a>,
    progress: ProgressLine,
    failure: Option<Failure>,
}

pub(super) fn run(args: &Args, question: &Question, json: bool) -> Outcome {
    let (position, limits) = (&question.position, args.budget.start(args.max_moves.is_some()));
    let errand = Errand {
        position,
        max_moves: args.max_moves,
        first_replies: &args.first_replies.clone().unwrap_or_default().0,
    };
    check_first_replies(&errand)?;
    let round = Round { args: &args.spread, position, player: Player::Maker };
    let mut delivery = Delivery::new(&args.output.output, json);
    if let Some(proof) = answer_at_once(position, args.max_moves) {
        // A pairing refutes a bound on Maker's moves, so under --max-moves it fails the question.
        delivery.offer(proof, question)?;
        return delivery.finish(effort(0, &limits).into_iter().chain(round.save(|_| Vec::new())));
    }
    let mut prover = Prover::new(position.game(), args.guide.load()?, limits);
    let (mut checkpoint, resumed) =
        Checkpoint::open(args.checkpoint.as_ref(), position.game().shape(), Player::Maker)?;
    if let Some(Strategy::Maker(cards)) = resumed {
        prover.resume(&cards).map_err(|stop| undecided(stop, None, &prover, ""))?;
    }
    let own = prover.cards();
    for name in &args.from {
        let input = args.load(name)?;
        checkpoint.take_setbacks(&input.bytes);
        prover.import(input.certificate()?).map_err(|stop| undecided(stop, None, &prover, ""))?;
    }
    if args.spread.as_job && prover.generation == 0 {
        prover.borrowed = own..prover.cards();
    }
    prover.expect(position, &round.setbacks(&checkpoint));
    let goals = args.goals.as_deref().map(|name| args.load(name)?.certificate().cloned()).transpose()?;

    let mut watcher = Watcher {
        errand: &errand,
        question,
        checkpoint,
        delivery,
        progress: ProgressLine::new(),
        failure: None,
    };
    let ended = args.budget.threads.run(|| {
        check_interrupt().map_err(|stop| (stop, None))?;
        if let Some(goals) = goals {
            let (left, count) = (
                prover.prove_goals(&goals, &mut watcher).map_err(|stop| (stop, None))?,
                goals.derived().len(),
            );
            watcher.progress.say(&format!(
                "{:.1} s: proved {} of {}",
                prover.limits.seconds(),
                count - left,
                counted(count, "goal")
            ));
        }
        prover.answer(&errand, &mut watcher).map_err(|(stop, stage)| (stop, Some(stage)))
    });
    let Watcher { mut checkpoint, delivery, progress, failure, .. } = watcher;
    progress.clear();
    let attempt = match &ended {
        Err((stop, Some(Stage::Attempt { moves, .. }))) => Some((*moves, *stop == Stop::Exhausted)),
        _ => None,
    };
    if let Some((moves, is_lost)) = attempt {
        let chance = if is_lost { 0.0 } else { prover.chance(position, moves) };
        round.record_failure(&mut checkpoint, Some(moves), chance, prover.nodes());
    }
    let nothing = || round.shares_checkpoint().then(|| idle_row(position.game()));
    checkpoint.save_cards(|| prover.checkpoint().or_else(nothing));
    let jobs = round.save(|count| match attempt {
        Some((moves, false)) => prover.jobs(position, moves, count),
        _ => Vec::new(),
    });
    let more = checkpoint.trouble().into_iter().chain(jobs);
    let outcome = match ended {
        Err((stop, stage)) if delivery.is_empty() => Err(failure
            .unwrap_or_else(|| undecided(stop, stage, &prover, &args.hint(stop, position)))
            .with(more)),
        _ => delivery.finish(effort(prover.nodes(), &prover.limits).into_iter().chain(more)),
    };
    discard(prover);
    outcome
}

fn check_first_replies(errand: &Errand) -> Result<(), Failure> {
    if errand.first_replies.is_empty() {
        return Ok(());
    }
    let unfixed = "the first claim is fixed only on a roomy, empty board with Maker to move, so --first-replies has no meaning here";
    let claim = errand
        .first_claim()
        .filter(|_| errand.position.to_move() == Player::Maker)
        .ok_or_else(|| Failure::usage(unfixed))?;
    if errand.first_replies.contains(&claim) {
        return Err(Failure::usage(format!("{claim} is Maker's first claim, so it is no reply")));
    }
    errand
        .position
        .clone()
        .with_stones(&[], errand.first_replies)
        .map(drop)
        .map_err(|error| Failure::usage(error.to_string()))
}

impl Observer for Watcher<'_> {
    fn tick(&mut self, prover: &Prover, stage: &dyn Fn() -> Stage) -> Result<(), Stop> {
        self.progress
            .tick(|| progress_line(prover, stage()), || self.checkpoint.save_cards(|| prover.checkpoint()));
        check_interrupt()
    }

    fn found(&mut self, prover: &Prover, proof: Proof) -> Result<(), Stop> {
        let question = Question {
            position: if self.errand.first_replies.is_empty() {
                self.question.position.clone()
            } else {
                proof.verdict.position().clone()
            },
            ..self.question.clone()
        };
        let found = self.delivery.offer(proof, &question).map_err(|failure| {
            self.failure = Some(failure);
            Stop::Unverified
        })?;
        if !self.errand.first_replies.is_empty() {
            describe_replies(found, self.errand).ok_or(Stop::Unverified)?;
        }
        let [height, combinations] =
            ["height", "combinations"].map(|key| found.json[key].as_u64().unwrap_or(0) as usize);
        self.progress.say(&format!(
            "{:.1} s: found {} with {}",
            prover.limits.seconds(),
            counted(height, "move"),
            counted(combinations, "combination")
        ));
        Ok(())
    }
}

/// Puts what the kernel says of each first reply in place of the report's headline.
fn describe_replies(found: &mut Found, errand: &Errand) -> Option<()> {
    let (Strategy::Maker(cards), claim) = (&found.proof.strategy, errand.first_claim()?) else { return None };
    let answer = |&reply: &Cell| {
        let question = Question::new(errand.position.clone().with_stones(&[claim], &[reply]).ok()?);
        cards.verdict_anywhere(&question, 0..cards.deck().nodes().len() as NodeId).ok()
    };
    let verdicts: Vec<_> = errand.first_replies.iter().map(answer).collect::<Option<_>>()?;
    let open = found.proof.verdict.position().maker_stones();
    (found.json["answered_replies"], found.json["open_replies"]) = (json!(errand.first_replies), json!(open));
    let mut lines = vec![format!(
        "{}: {GOOD}holds{GOOD:#} for the first replies {} to {claim}, and leaves {} open.",
        label(found.json["file"].as_str()?),
        Cell::list(errand.first_replies),
        counted(open.len(), "other"),
    )];
    lines.extend(verdicts.iter().map(|verdict| {
        format!(
            "  After {}: {}.",
            Cell::list(verdict.position().breaker_stones()),
            theorem::sentence(verdict)
        )
    }));
    found.summary = lines.join("\n") + "\n";
    Some(())
}

fn progress_line(prover: &Prover, stage: Stage) -> String {
    let stage = match stage {
        Stage::Goal { number, of } => format!("goal {number} of {of}"),
        Stage::Attempt { moves, open: Some(open) } => {
            format!("seeking {moves} moves, open first replies: {}", open.all.len())
        }
        Stage::Attempt { moves, open: None } => format!("seeking {moves} moves"),
    };
    let seconds = prover.limits.seconds();
    let speed = grouped((prover.nodes() as f64 / seconds) as usize);
    format!("{seconds:.0} s: {stage}, {}, {speed} nodes/s", counted(prover.cards(), "card"))
}

fn undecided(stop: Stop, stage: Option<Stage>, prover: &Prover, hint: &str) -> Failure {
    let (within, open) = match stage {
        Some(Stage::Attempt { moves, open }) => {
            (format!(" within {}", counted(moves as usize, "move")), open)
        }
        _ => (String::new(), None),
    };
    let mut message = format!(", and no certificate was found{within}. Nothing is decided.");
    if let Some(open) = &open {
        let nearest = typed_cells(open.distinct.iter().copied().take(LISTED_REPLIES));
        message += &format!(
            "\nFirst replies still open: {}. The nearest, up to symmetry: {nearest}",
            grouped(open.all.len())
        );
    }
    stopped(stop, &(message + hint))
        .with([("open_replies", json!(open.map(|open| open.all)))])
        .with(effort(prover.nodes(), &prover.limits))
}
