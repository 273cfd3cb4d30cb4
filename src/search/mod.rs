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
//!
//! These are the short forms. [`commands`](crate::commands) runs the same searches, and Breaker's alone, with
//! checkpoints, guides, jobs and files.

mod board;
pub(crate) mod breaker;
mod cpu;
mod driver;
mod guide;
mod maker;
mod minimize;
mod plumbing;
mod solving;
mod training;
mod tuning;

use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use driver::limits::Limits;
pub use driver::limits::{Settings, Stop};
pub use driver::proof::Proof;
pub use driver::rounds::JobOptions;
pub(crate) use driver::{Driver, breaker_checkpoint};
pub use driver::{Finish, Progress};
use guide::Guide;
pub(crate) use guide::file::Guides;
pub(crate) use maker::campaign::Request;
use maker::prover::Prover;
use minimize::Minimizer;
pub use solving::Solution;
use solving::Study;
use solving::defending::Defending;
pub(crate) use solving::defending::beyond_defences;
pub(crate) use solving::known::carried;
pub(crate) use solving::trivial::answer_at_once;
pub(crate) use solving::{AfterMove, Goal};
use training::Trainer;

use crate::certificate::{Certificate, Strategy};
use crate::kernel::{Player, Position, Question, Rejection};
use crate::store::Input;

/// Nothing but a checkpoint or a delivery makes the driver fail, and these functions have neither.
const CANNOT_FAIL: &str = "no file is read or written";

/// Searches for cards that win the question's position, starting from the bases and from those of
/// `known` that are for its shape. If the question sets no `max_moves`, it seeks ever fewer until
/// something stops it. Its other conditions are not looked at.
///
/// `watch` is called many times a second, and cancels the search by returning `Break`.
pub fn find(
    question: &Question,
    known: &[Certificate],
    settings: &Settings,
    mut watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> Finish {
    let request =
        Request { position: &question.position, max_moves: question.max_moves, first_replies: None };
    let mut known = known.iter().filter(|known| known.game() == question.position.game()).map(|cards| {
        let strategy = Arc::new(Strategy::Maker(cards.clone()));
        Ok(Input { name: String::new(), bytes: Arc::default(), strategy, question: None })
    });
    Driver::watched(settings, &mut watch)
        .for_maker(&request, &mut known, None, &mut |_| Ok(()))
        .expect(CANNOT_FAIL)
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
    mut watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> (Solution, Option<Stop>) {
    let driver = Driver::watched(settings, &mut watch);
    let solved =
        driver.solve((position, Goal::default()), (Vec::new(), false), &|_| String::new(), &mut |_| Ok(()));
    let (solution, _, finish) = solved.expect(CANNOT_FAIL);
    (solution, finish.stop)
}

/// Shrinks cards that answer a question, until that gains nothing or something stops it. The board
/// never grows, nor do the moves unless the question's `max_moves` allows more. `watch` is as in [`find`].
pub fn minimize(
    certificate: &Certificate,
    question: &Question,
    settings: &Settings,
    mut watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> Result<Finish, Rejection> {
    let verdict = certificate.verdict(&Question { winner: Some(Player::Maker), ..question.clone() })?;
    Ok(Driver::watched(settings, &mut watch).minimize_cards(certificate, &verdict, question))
}

/// One `cards` file with every card of the given ones, less those that another makes needless.
/// `None` if they are for different shapes, hold only bases, or pass a limit together.
pub fn merge(certificates: &[Certificate]) -> Option<String> {
    let game = certificates.first()?.game();
    let settings = Settings { time: std::time::Duration::MAX, ..Settings::default() };
    let mut prover = Prover::new(game, Guide::built_in(game), Limits::new(&settings));
    for certificate in certificates {
        (certificate.game() == game).then(|| prover.import(certificate).ok()).flatten()?;
    }
    prover.make_room(|_| Ok(())).ok()?;
    prover.checkpoint(false).map(|(text, _)| text)
}

/// What `solve` finds in a moment, for a message.
pub(crate) fn second_opinion(position: &Position, max_moves: Option<u32>) -> Solution {
    let settings = Settings {
        nodes: Some(tuning::solving::SECOND_OPINION_NODES),
        time: std::time::Duration::from_millis(500),
        ..Settings::default()
    };
    let goal = Goal { max_moves, ..Goal::default() };
    let mut study = Study::new(position, goal, &Guides::default(), Limits::new(&settings));
    // The bounds so far are all that is wanted.
    let _ = study.run(&|| Ok(()), &mut |_| Ok(()));
    study.whole.solution
}
