//! A checkpoint's file: locked while it is in use, marked with its game, and never a reason to lose a result.

use std::path::Path;

use crate::certificate::{Certificate, DefenceSyntax, Format, Strategy};
use crate::common::fault::{Fault, Status, label};
use crate::common::observer::Observer;
use crate::format::{Marks, stated_game};
use crate::grid::Shape;
use crate::kernel::{Game, Player, Rules};
use crate::search::Prover;
use crate::store::{Destination, Input, Lock, Saver, read_bytes, stored_form};

/// The lines by which the shape of a file without a mark is judged,
const JUDGED_LINES: usize = 2000;
/// and the most cells of a shape that is compared with all others of its size.
const COMPARED_CELLS: usize = 6;

pub(super) struct Checkpoint<'a> {
    destination: Destination,
    saver: Saver<'a>,
    observer: &'a dyn Observer,
    game: Game,
    pub marks: Marks,
    /// The cards or nodes that the file had at the start.
    resumed_size: usize,
    /// Why the last attempt to save failed, if it did.
    pub error: Option<Fault>,
    _lock: Option<Lock>,
}

impl<'a> Checkpoint<'a> {
    /// Takes the file for this run, and returns what it holds. Without a path it saves nothing.
    pub fn open(
        path: Option<&Path>,
        game: &Game,
        player: Player,
        observer: &'a dyn Observer,
    ) -> Result<(Self, Option<Input>), Fault> {
        let lock = path.map(Lock::on).transpose()?;
        if let Some(error) = lock.as_ref().and_then(|lock| lock.missing.as_ref()) {
            observer.warn(&format!("the checkpoint cannot be locked, so let no other run use it: {error}"));
        }
        let filled = path.filter(|path| path.metadata().is_ok_and(|file| file.len() > 0));
        let resumed = filled.map(|path| resume(path, game, player)).transpose()?;
        let destination = path.map_or(Destination::Nowhere, |path| Destination::File(path.to_owned()));
        let checkpoint = Self {
            saver: Saver::new(&destination, observer),
            destination,
            observer,
            game: game.clone(),
            marks: resumed.as_ref().map(|input| Marks::read(&input.bytes)).unwrap_or_default(),
            resumed_size: resumed.as_ref().map_or(0, |input| size(&input.strategy)),
            error: None,
            _lock: lock,
        };
        Ok((checkpoint, resumed))
    }

    pub fn path(&self) -> Option<&Path> {
        self.destination.file()
    }

    /// Takes over the failed jobs that another file tells of.
    pub fn learn_from(&mut self, input: &Input) {
        for line in Marks::read(&input.bytes).failed_jobs {
            if !self.marks.failed_jobs.contains(&line) {
                self.marks.failed_jobs.push(line);
            }
        }
    }

    /// Saves Maker's cards. Without any, it saves a file of none only if `always`.
    pub fn save_cards(&mut self, prover: &Prover, always: bool) {
        self.save(&|checkpoint| {
            let Some((text, finished)) = prover.checkpoint(always) else { return Ok(()) };
            checkpoint.marks.finished = finished;
            // Gains take long, and cannot fail.
            let read = Strategy::read_in(
                None,
                text.as_bytes(),
                &checkpoint.game.with_rules(Rules::Weak),
                Some(Format::Cards),
            );
            let size = size(&read.map_err(|error| Fault::in_file(&checkpoint.destination.name(), &error))?);
            checkpoint.write(stored_form(&checkpoint.destination, &text), size)
        });
    }

    pub fn save_defence(&mut self, defence: &DefenceSyntax) {
        self.save(&|checkpoint| checkpoint.write(checkpoint.saver.parts(defence)?, defence.nodes.len()));
    }

    /// A failure is only a warning: the search goes on, and the next attempt may succeed.
    fn save(&mut self, write: &dyn Fn(&mut Self) -> Result<(), Fault>) {
        self.error = self.path().is_some().then(|| write(self).err()).flatten();
        if let Some(fault) = &self.error {
            self.observer.warn(&format!("the checkpoint was not saved: {fault}"));
        }
    }

    fn write(&mut self, file: Vec<u8>, size: usize) -> Result<(), Fault> {
        self.saver.checkpoint(&self.marks.on(&self.game, file), size < self.resumed_size)
    }

    /// The file is not one that this search can go on from.
    pub fn refusal(path: &Path, what: &str) -> Fault {
        let name = path.to_string_lossy();
        let message = format!("the checkpoint {} {what}: give --checkpoint another path", label(&name));
        Fault::new(Status::Usage, "other-checkpoint", message).about(&name)
    }
}

fn size(strategy: &Strategy) -> usize {
    match strategy {
        Strategy::Maker(cards) => cards.derived().len(),
        Strategy::Breaker(certificate) => certificate.nodes(),
    }
}

fn resume(path: &Path, game: &Game, player: Player) -> Result<Input, Fault> {
    let for_other = |other: Game| {
        let what = if other.shapes() == game.shapes() {
            format!("is for the {} game, and this search is for the {} one", other.rules(), game.rules())
        } else {
            format!("is for the shape {other}, and this search is for {game}")
        };
        Err(Checkpoint::refusal(path, &what))
    };
    let bytes = read_bytes(path)?;
    let stated = stated_game(&bytes);
    if let Some(other) = stated.clone().filter(|stated| stated != game) {
        return for_other(other);
    }
    let input = Input::parse(path.to_string_lossy().into_owned(), bytes.into(), Some(path), game, None)?;
    match (player, input.strategy.cards(), input.strategy.format()) {
        (Player::Maker, Some(cards), _) => {
            stated.is_none().then(|| likelier_game(cards)).flatten().map_or(Ok(input), for_other)
        }
        (Player::Breaker, _, Format::Defence) => Ok(input),
        (.., format) => {
            let what = format!("is in the format {format}, which {player:?}'s search does not write");
            Err(Checkpoint::refusal(path, &what))
        }
    }
}

/// A game that a file without a mark suits better. Cards are true for any shape of the right size,
/// but require far more stones for one that they were not made for.
fn likelier_game(cards: &Certificate) -> Option<Game> {
    let ([shape], size) = (cards.game().shapes(), cards.game().base_count()) else { return None };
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
    (fewest < required(shape)? * 9 / 10).then(|| Game::weak(&other))
}
