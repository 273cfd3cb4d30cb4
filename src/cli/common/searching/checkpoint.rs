//! A checkpoint: locked while it is in use, marked with its shape, and never a reason to lose a result.

use std::path::Path;

use indexmap::IndexSet;

use super::storing::{replace_root, store_parts};
use crate::certificate::BreakerCertificate;
use crate::certificate::{Certificate, DefenceSyntax, Format, Strategy};
use crate::cli::common::disk::Destination;
use crate::cli::common::disk::lock::Lock;
use crate::cli::common::input::Input;
use crate::cli::common::outcome::{Exit, Failure, label};
use crate::cli::common::output;
use crate::format::{marked, stated_setbacks, stated_shape};
use crate::grid::Shape;
use crate::kernel::Player;
use crate::report::text::NOTABLE;

/// The lines by which the shape of a file without a mark is judged,
const JUDGED_LINES: usize = 2000;
/// and the most cells of a shape that is compared with all others of its size.
const COMPARED_CELLS: usize = 6;

pub(crate) struct Checkpoint {
    destination: Destination,
    shape: Shape,
    /// A line for each job that has failed, which the file keeps as a comment.
    pub setbacks: IndexSet<String>,
    _lock: Option<Lock>,
    /// Why the last attempt to save failed, if it did.
    failure: Option<Failure>,
}

impl Checkpoint {
    /// Takes the file for this run, and returns what it holds. Without a file it saves nothing.
    pub fn open(
        destination: Option<&Destination>,
        shape: &Shape,
        player: Player,
    ) -> Result<(Self, Option<Strategy>), Failure> {
        let mut checkpoint = Self {
            destination: Destination::Nowhere,
            shape: shape.clone(),
            setbacks: IndexSet::new(),
            _lock: None,
            failure: None,
        };
        let Some(Destination::File(path)) = destination else { return Ok((checkpoint, None)) };
        (checkpoint.destination, checkpoint._lock) = (Destination::File(path.clone()), Some(Lock::on(path)?));
        if !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok((checkpoint, None));
        }
        let bytes = Input::bytes_of(path)?;
        checkpoint.take_setbacks(&bytes);
        Ok((checkpoint, Some(resume(path, bytes, shape, player)?)))
    }

    pub fn take_setbacks(&mut self, file: &[u8]) {
        self.setbacks.extend(stated_setbacks(file));
    }

    /// Saves Maker's cards, if there are any.
    pub fn save_cards(&mut self, cards: impl FnOnce() -> Option<String>) {
        self.save(|Self { shape, destination, setbacks, .. }| {
            let Some(text) = cards().map(|text| marked(shape, setbacks.iter(), text.into())) else {
                return Ok(());
            };
            Strategy::read(&text, shape, Some(Format::Cards))
                .map_err(|error| Failure::in_file(&destination.name(), &error))?;
            destination.save([text])
        });
    }

    /// Saves Breaker's nodes, if there are any.
    pub fn save_defence(&mut self, defence: impl FnOnce() -> Option<DefenceSyntax>) {
        self.save(|Self { shape, destination, setbacks, .. }| {
            let (Some(defence), Some(path)) = (defence(), destination.path()) else { return Ok(()) };
            replace_root(path, &marked(shape, setbacks.iter(), store_parts(&defence, path)?))
        });
    }

    /// A failure is only a warning: the search goes on, and the next attempt may succeed.
    fn save(&mut self, write: impl FnOnce(&Self) -> Result<(), Failure>) {
        if self.destination != Destination::Nowhere {
            self.failure = write(self).err();
        }
        if let Some(failure) = &self.failure {
            output::note(&format!(
                "{NOTABLE}warning{NOTABLE:#}: the checkpoint was not saved: {}",
                failure.message()
            ));
        }
    }

    /// The JSON key for a checkpoint that could not be saved at the end.
    pub fn trouble(&self) -> Option<(&'static str, serde_json::Value)> {
        Some(("checkpoint_error", self.failure.as_ref()?.json["error"].clone()))
    }
}

fn resume(path: &Path, bytes: Vec<u8>, shape: &Shape, player: Player) -> Result<Strategy, Failure> {
    let name = path.to_string_lossy();
    let refuse = |what: String| {
        Failure::new(
            Exit::Usage,
            "other-checkpoint",
            format!("the checkpoint {} {what}: give --checkpoint another path", label(&name)),
        )
        .about(&name)
    };
    let for_shape =
        |other: Shape| refuse(format!("is for the shape {other}, and this search is for {shape}"));
    let stated = stated_shape(&bytes);
    if let Some(other) = stated.clone().filter(|stated| stated != shape) {
        return Err(for_shape(other));
    }
    let strategy = Input::parse(name.to_string(), bytes, Some(path), shape, None)?.strategy;
    match &strategy {
        Strategy::Maker(cards) if player == Player::Maker => {
            match stated.is_none().then(|| likelier_shape(cards)).flatten() {
                Some(other) => Err(for_shape(other)),
                None => Ok(strategy),
            }
        }
        Strategy::Breaker(BreakerCertificate::Defence(defence))
            if player == Player::Breaker && defence.format() == Format::Defence =>
        {
            Ok(strategy)
        }
        _ => Err(refuse(format!(
            "is in the format {}, which {player:?}'s search does not write",
            strategy.format()
        ))),
    }
}

/// A shape that a file without a mark suits better. Cards are true for any shape of the right size,
/// but require far more stones for one that they were not made for.
fn likelier_shape(cards: &Certificate) -> Option<Shape> {
    let (shape, size) = (cards.game().shape(), cards.game().shape().cells().len());
    if cards.conclusion().requirement.is_empty() {
        return None;
    }
    let rows = (0..cards.numbered().len()).filter_map(|number| cards.source_line(number));
    let text: String = rows.take(JUDGED_LINES).flat_map(|row| [row, "\n"]).collect();
    let required = |shape: &Shape| {
        let cards = Certificate::read(text.as_bytes(), shape).ok()?;
        Some(cards.derived().skip(size).map(|card| card.requirement.len()).sum::<usize>())
    };
    let mut others = if size <= COMPARED_CELLS { Shape::all_up_to(size) } else { vec![shape.clone()] };
    others.retain(|other| other.cells().len() == size);
    let turned = others.iter().flat_map(Shape::orientations);
    let (fewest, other) = turned.filter_map(|other| Some((required(&other)?, other))).min()?;
    (fewest < required(shape)? * 9 / 10).then_some(other)
}
