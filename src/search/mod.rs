//! Finding and shrinking certificates. Nothing here is trusted: verify what it returns.

mod board;
mod guide;
mod maker;
mod minimize;
mod pairing;
mod training;
mod tuning;

use std::time::Duration;

pub(crate) use guide::Guide;
pub(crate) use maker::campaign::{Observer, Question, Stage};
pub(crate) use maker::prover::{Prover, Stop};
pub(crate) use minimize::Minimizer;
pub(crate) use pairing::find_pairing;
pub(crate) use training::Trainer;

use crate::certificate::Certificate;
use crate::certificate::Claim;
use crate::grid::Shape;

/// What a search may spend.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The time after which it stops.
    pub time: Duration,
    /// The memory for its cards and positions.
    pub memory_bytes: usize,
    /// The number of threads, or 0 for one on each core.
    pub threads: usize,
    /// With one thread, the same seed gives the same certificate.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { time: Duration::from_secs(60), memory_bytes: 2 << 30, threads: 0, seed: 0 }
    }
}

/// The end of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finish {
    /// The best `cards` file found. That there is none disproves nothing.
    pub certificate: Option<String>,
    /// The number of positions looked at.
    pub nodes: u64,
}

/// Keeps the latest file.
impl Observer for Option<String> {
    fn found(&mut self, text: String) -> Result<(), Stop> {
        *self = Some(text);
        Ok(())
    }
}

/// Searches for cards by which Maker builds `shape`, starting from the bases and from those of
/// `known` that are for this shape. If the claim sets no number of moves, it seeks ever fewer until
/// the time is up.
pub fn prove(shape: &Shape, claim: &Claim, known: &[Certificate], settings: &Settings) -> Finish {
    let (mut prover, mut certificate) = (Prover::new(shape, Guide::built_in(), settings), None);
    if known.iter().filter(|known| known.shape() == shape).try_for_each(|known| prover.import(known)).is_ok()
    {
        // Why it stopped adds nothing to what it found.
        let _ = prover.answer(&Question { claim, first_replies: &[] }, &mut certificate);
    }
    Finish { certificate, nodes: prover.nodes() }
}

/// One `cards` file with every card of the given ones, less those that another makes needless.
/// `None` if they are for different shapes, hold only bases, or pass a limit together.
pub fn merge(certificates: &[Certificate]) -> Option<String> {
    let shape = certificates.first()?.shape();
    let settings = Settings { threads: 1, ..Settings::default() };
    let mut prover = Prover::new(shape, Guide::built_in(), &settings);
    for certificate in certificates {
        (certificate.shape() == shape).then(|| prover.import(certificate).ok()).flatten()?;
    }
    prover.checkpoint()
}
