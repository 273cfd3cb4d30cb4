//! Finding and shrinking certificates. Nothing here is trusted: every [`Proof`] carries
//! the kernel's verdict.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use snaky::search::{Settings, Stop, find};
//! use snaky::{Position, Question};
//!
//! let position = Position::new(&"L4".parse()?).with_board(Some("4x4".parse()?))?;
//! let mut question = Question::new(position);
//! question.max_moves = Some(4);
//! let finish = find(&question, &[], &Settings::default(), |_| ControlFlow::Continue(()));
//! assert_eq!(finish.proof.expect("there is one").verdict.at_most(), Some(4));
//!
//! // The closure follows the search, and may cancel it.
//! let question = Question::new(Position::new(&snaky::Shape::snaky()));
//! let finish = find(&question, &[], &Settings::default(), |progress| {
//!     if progress.nodes < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
//! });
//! assert_eq!(finish.stop, Some(Stop::Interrupted));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub(crate) mod breaker;
mod cpu;
mod guide;
mod maker;
mod minimize;
mod running;
mod solving;
mod training;
mod tuning;

use std::ops::ControlFlow;
use std::sync::Mutex;

pub(crate) use guide::Guide;
pub(crate) use maker::campaign::{Errand, Observer, Stage};
pub(crate) use maker::prover::Prover;
pub(crate) use minimize::Minimizer;
pub(crate) use running::jobs::{Job, Setback};
pub(crate) use running::limits::Limits;
pub use running::limits::{Settings, Stop};
pub use running::proof::Proof;
pub(crate) use running::trivial::answer_at_once;
pub use solving::Solution;
pub(crate) use solving::Study;
pub(crate) use solving::defending::{Defending, minimize_defence};
pub(crate) use training::Trainer;

use crate::certificate::Certificate;
use crate::kernel::{Player, Position, Question, Rejection};
use crate::threads::with_threads;

/// The end of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finish {
    /// The number of positions looked at.
    pub nodes: u64,
    /// The best certificate found, verified. If a pairing stops the shape, it is that pairing.
    pub proof: Option<Proof>,
    /// Why the search stopped. `None` if it had answered the question.
    pub stop: Option<Stop>,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The number of positions looked at.
    pub nodes: u64,
    /// The time since it began.
    pub seconds: f64,
    /// The best certificate so far.
    pub best: Option<&'a Proof>,
}

/// Keeps the latest proof, and asks a closure whether to go on.
struct Follower<Watch> {
    best: Option<Proof>,
    watch: Watch,
}

impl<Watch: FnMut(Progress) -> ControlFlow<()>> Follower<Watch> {
    fn ask(&mut self, nodes: u64, limits: &Limits) -> Result<(), Stop> {
        let progress = Progress { nodes, seconds: limits.seconds(), best: self.best.as_ref() };
        (self.watch)(progress).continue_value().ok_or(Stop::Interrupted)
    }
}

impl<Watch: FnMut(Progress) -> ControlFlow<()>> Observer for Follower<Watch> {
    fn tick(&mut self, prover: &Prover, _: &dyn Fn() -> Stage) -> Result<(), Stop> {
        self.ask(prover.nodes(), &prover.limits)
    }

    fn found(&mut self, _: &Prover, proof: Proof) -> Result<(), Stop> {
        self.best = Some(proof);
        Ok(())
    }
}

/// Searches for cards that win the question's position, starting from the bases and from those of
/// `known` that are for its shape. If the question sets no `max_moves`, it seeks ever fewer until
/// something stops it. Its other conditions are not looked at.
///
/// `watch` is called many times a second, and cancels the search by returning `Break`.
pub fn find(
    question: &Question,
    known: &[Certificate],
    settings: &Settings,
    watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> Finish {
    let errand = Errand { position: &question.position, max_moves: question.max_moves, first_replies: &[] };
    if let Some(proof) = answer_at_once(errand.position, errand.max_moves) {
        return Finish { proof: Some(proof), nodes: 0, stop: None };
    }
    let shape = errand.position.game();
    let (mut prover, mut follower) =
        (Prover::new(shape, Guide::built_in(), Limits::new(settings)), Follower { best: None, watch });
    let ended = with_threads(settings.threads, || {
        known.iter().filter(|known| known.game() == shape).try_for_each(|known| prover.import(known))?;
        prover.answer(&errand, &mut follower).map_err(|(stop, _)| stop)
    });
    Finish { proof: follower.best, nodes: prover.nodes(), stop: ended.err() }
}

/// Runs the searches of both players until their bounds on a position meet. If something stops them
/// first, it is returned beside the bounds so far. `watch` is as in [`find`].
///
/// ```
/// use snaky::search::{Settings, solve};
///
/// let position = snaky::Position::new(&"S4".parse()?).with_board(Some("3".parse()?))?;
/// let (solution, stop) = solve(&position, &Settings::default(), |_| std::ops::ControlFlow::Continue(()));
/// assert_eq!((solution.at_least(), solution.at_most(), stop), (Some(5), Some(5), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(
    position: &Position,
    settings: &Settings,
    watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> (Solution, Option<Stop>) {
    let limits = Limits::new(settings);
    let mut study = Study::new(position, None, false, Guide::built_in(), limits.clone());
    let follower = Mutex::new((Follower { best: None, watch }, 0));
    let ask = |study: Option<&Study>| {
        let (follower, nodes) = &mut *follower.lock().or(Err(Stop::Interrupted))?;
        if let Some(study) = study {
            let Solution { maker, breaker } = &study.whole.solution;
            let best = maker.as_ref().or(breaker.as_ref());
            if best.map(|best| &best.verdict) != follower.best.as_ref().map(|best| &best.verdict) {
                follower.best = best.cloned();
            }
            *nodes = study.nodes();
        }
        follower.ask(*nodes, &limits)
    };
    let stop = with_threads(settings.threads, || study.run(&|| ask(None), |study| ask(Some(study)))).err();
    (study.whole.solution, stop)
}

/// Shrinks cards that answer a question, until that gains nothing or something stops it. The board
/// never grows, nor do the moves unless the question's `max_moves` allows more. `watch` is as in [`find`].
pub fn minimize(
    certificate: &Certificate,
    question: &Question,
    settings: &Settings,
    watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> Result<Finish, Rejection> {
    let verdict = certificate.verdict(&Question { winner: Some(Player::Maker), ..question.clone() })?;
    let (limits, follower) = (Limits::new(settings), Mutex::new(Follower { best: None, watch }));
    let Ok(mut minimizer) = Minimizer::new(certificate, &verdict, question, Guide::built_in(), settings.seed)
    else {
        return Ok(Finish { proof: None, nodes: 0, stop: Some(Stop::Memory) });
    };
    let check = |nodes| {
        limits.check(nodes).and_then(|()| {
            follower.lock().map_or(Err(Stop::Interrupted), |mut follower| follower.ask(nodes, &limits))
        })
    };
    let stop = with_threads(settings.threads, || minimizer.settle(&check, |_| ())).err();
    Ok(match minimizer.proof() {
        Ok(proof) => Finish { proof: Some(proof), nodes: minimizer.nodes, stop },
        Err(stop) => Finish { proof: None, nodes: minimizer.nodes, stop: Some(stop) },
    })
}

/// One `cards` file with every card of the given ones, less those that another makes needless.
/// `None` if they are for different shapes, hold only bases, or pass a limit together.
pub fn merge(certificates: &[Certificate]) -> Option<String> {
    let shape = certificates.first()?.game();
    let settings = Settings { time: std::time::Duration::MAX, ..Settings::default() };
    let mut prover = Prover::new(shape, Guide::built_in(), Limits::new(&settings));
    for certificate in certificates {
        (certificate.game() == shape).then(|| prover.import(certificate).ok()).flatten()?;
    }
    prover.make_room(|_| Ok(())).ok()?;
    prover.checkpoint()
}

/// What `solve` finds in a moment, for a message.
pub(crate) fn second_opinion(position: &Position, max_moves: Option<u32>) -> Solution {
    let settings = Settings {
        nodes: Some(tuning::solving::SECOND_OPINION_NODES),
        time: std::time::Duration::from_millis(500),
        ..Settings::default()
    };
    let mut study = Study::new(position, max_moves, false, Guide::built_in(), Limits::new(&settings));
    // The bounds so far are all that is wanted.
    let _ = study.run(&|| Ok(()), |_| Ok(()));
    study.whole.solution
}
