//! The options that several commands have. They mean the same in each.

use std::num::NonZeroUsize;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

use super::area::Area;
use crate::certificate::{CardName, Format, RootChoice};
use crate::common::fault::{Fault, Status};
use crate::common::observer::Observer;
use crate::common::threads::{plannable_memory, thread_count};
use crate::format::{MAX_FILE_BYTES, opening};
use crate::grid::{Cell, Shape, Shapes, read_cells};
use crate::kernel::{FirstReplies, Game, Player, Position, PositionError, Question, Rules};
use crate::search::{Guides, Settings};
use crate::store::{Input, Source, read_bytes};

const DEFAULT_FILE: &str = "@best";
const DEFAULT_GIBIBYTES: f64 = 2.0;

/// The target, and whether both players build it.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct GameOptions {
    /// A name such as L5, a picture such as ...##/####., or row5 for five in a row. Give it again for further shapes [default: snaky]
    #[cfg_attr(feature = "cli", arg(long = "shape", value_name = "SHAPE", allow_hyphen_values = true))]
    #[serde(alias = "shape", deserialize_with = "one_or_more")]
    pub shapes: Vec<Shapes>,
    /// Whether Breaker only blocks, or also wins by building first [default: weak]
    #[cfg_attr(feature = "cli", arg(long = "game", value_name = "GAME"))]
    #[serde(rename = "game")]
    pub rules: Option<Rules>,
}

/// How to read a file.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// What is played.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: GameOptions,
    /// The file's format [default: detected]
    #[cfg_attr(feature = "cli", arg(long))]
    pub format: Option<Format>,
}

/// The one file of a command.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct FileOptions {
    /// A path, - for standard input, or @name for a built-in certificate. The default is @best
    #[cfg_attr(feature = "cli", arg(value_hint = clap::ValueHint::FilePath))]
    #[serde(skip)]
    pub file: Option<Source>,
    /// How to read it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub read: ReadOptions,
    /// Take this card in place of the last, such as 708, or 708.2 for the second combination inside its line
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub card: Option<CardName>,
}

/// All of a position but its game, which a built-in certificate may bring.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct PositionOptions {
    /// N or WxH with the lower-left cell at 0,0, or plane. For cards also envelope, or a picture such as .##/### [default: the plane]
    #[cfg_attr(feature = "cli", arg(long))]
    pub board: Option<Area>,
    /// The stones on it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub stones: StoneOptions,
}

/// The stones at the start, and who moves.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct StoneOptions {
    /// The cells that Maker owns at the start, such as "0,0 1,0"
    #[cfg_attr(feature = "cli", arg(long, value_name = "CELLS", allow_hyphen_values = true))]
    pub maker_stones: Option<Cells>,
    /// The cells that Breaker owns at the start
    #[cfg_attr(feature = "cli", arg(long, value_name = "CELLS", allow_hyphen_values = true))]
    pub breaker_stones: Option<Cells>,
    /// The player to move [default: maker]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLAYER"))]
    pub to_move: Option<Player>,
}

/// Some of Breaker's replies to Maker's first claim, where a result is not about all.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct ReplyOptions {
    /// Answer only these replies to the first claim, which a search on the plane puts at 8,8
    #[cfg_attr(feature = "cli", arg(long, value_name = "CELLS", allow_hyphen_values = true))]
    pub first_replies: Option<Cells>,
    /// Answer every reply to the first claim but these, the far ones included
    #[cfg_attr(feature = "cli", arg(long, value_name = "CELLS", allow_hyphen_values = true))]
    pub except_first_replies: Option<Cells>,
}

/// How many threads do the work.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct Threads {
    /// Use this many threads [default: one for each core]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub threads: Option<NonZeroUsize>,
}

/// What a search may spend.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct Budget {
    /// Stop after this long [default: 3600 for a stated goal, 60 for an open one, and never with --nodes]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS"))]
    pub time: Option<f64>,
    /// Stop after looking at this many positions, which unlike the time is the same on every machine
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub nodes: Option<u64>,
    /// Keep the whole process within this much memory [default: 2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "GIB"))]
    pub memory: Option<f64>,
    /// The threads.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub threads: Threads,
    /// With one thread, the same seed gives the same file
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    pub seed: u64,
}

/// A list of cells, typed as `7,8 8,6`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells(pub Vec<Cell>);

impl FromStr for Cells {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        read_cells(text).map(Self)
    }
}

/// Python's `shape` is one text, and its `shapes` a list of them.
fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Shapes>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Texts {
        One(String),
        More(Vec<String>),
    }
    let texts = match Texts::deserialize(deserializer)? {
        Texts::One(text) => vec![text],
        Texts::More(texts) => texts,
    };
    texts.iter().map(|text| text.parse().map_err(de::Error::custom)).collect()
}

/// Values that are deserialised from the text that their flags take.
macro_rules! deserialize_as_typed {
    ($($value:ty),*) => {$(
        impl<'de> Deserialize<'de> for $value {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}
deserialize_as_typed!(Cells, Area, Shape, CardName);

impl GameOptions {
    /// The game that it names, which by default is the weak one for Snaky.
    pub fn game(&self) -> Result<Game, Fault> {
        self.beside(None)
    }

    /// The game that a file brings, in which an option replaces the part that it names.
    pub(crate) fn beside(&self, brought: Option<Game>) -> Result<Game, Fault> {
        let brought = brought.unwrap_or_else(|| Game::weak(&Shape::snaky()));
        let named: Vec<Shape> = self.shapes.iter().flat_map(|shapes| shapes.0.clone()).collect();
        let shapes = if named.is_empty() { brought.shapes() } else { &named };
        Game::new(shapes, self.rules.unwrap_or(brought.rules()))
            .map_err(|error| Fault::usage(error.to_string()))
    }
}

impl ReadOptions {
    /// Reads a file.
    pub fn load(&self, source: &Source) -> Result<Input, Fault> {
        source.load(&self.game.beside(source.game())?, self.format)
    }

    /// One that brings its game gives it to the other.
    pub(crate) fn load_both(&self, [one, other]: [&Source; 2]) -> Result<[Input; 2], Fault> {
        let load = |own: &Source, other: &Source| {
            own.load(&self.game.beside(own.game().or_else(|| other.game()))?, self.format)
        };
        Ok([load(one, other)?, load(other, one)?])
    }
}

impl FileOptions {
    pub(crate) fn load(&self, observer: &dyn Observer) -> Result<Input, Fault> {
        self.load_whole(observer)?.with_card(self.card)
    }

    /// The file with its own last card, whatever `card` says.
    pub(crate) fn load_whole(&self, observer: &dyn Observer) -> Result<Input, Fault> {
        if self.file.is_none() {
            observer.note(&format!(
                "No file given: using {DEFAULT_FILE}, the built-in Snaky certificate with the fewest moves."
            ));
        }
        self.read.load(self.file.as_ref().unwrap_or(&DEFAULT_FILE.into()))
    }
}

impl PositionOptions {
    /// The position on a rectangle or the plane.
    pub(crate) fn position(&self, game: &Game) -> Result<Position, Fault> {
        self.board.as_ref().unwrap_or(&Area::Plane).with(self.stones.position(game)?, None)
    }

    /// The position for a file, by default on the board that strong cards bring. If no stones of Maker's are
    /// given, a named card has those that it requires.
    pub(crate) fn position_for(&self, input: &Input) -> Result<Position, Fault> {
        let (cards, mut stones) = (input.strategy.cards(), self.stones.clone());
        if let Some(named) = cards.filter(|cards| cards.root_choice() == RootChoice::Named) {
            stones.maker_stones.get_or_insert_with(|| Cells(named.placed_root().requirement));
        }
        let board = self.board.clone().unwrap_or(input.strong_board().into());
        board.with(stones.position(input.game())?, cards)
    }

    /// What every command but `verify` asks of a file: that either player's bound holds, and if no board
    /// is named, on a defence's own.
    pub(crate) fn question(&self, input: &Input) -> Result<Question, Fault> {
        let question = Question::new(self.position_for(input)?);
        Ok(if self.board.is_none() { input.strategy.on_own_board(&question) } else { question })
    }

    /// That question, and the file with the card that fits it.
    pub(crate) fn put_to(&self, input: Input) -> Result<(Input, Question), Fault> {
        let question = self.question(&input)?;
        Ok((input.fitted(&question, false), question))
    }
}

impl StoneOptions {
    /// Whether the position is any but the empty board with Maker to move.
    pub(crate) fn are_given(&self) -> bool {
        [&self.maker_stones, &self.breaker_stones].into_iter().flatten().any(|cells| !cells.0.is_empty())
            || self.to_move == Some(Player::Breaker)
    }

    /// The stones on the plane.
    pub(crate) fn position(&self, game: &Game) -> Result<Position, Fault> {
        let [maker, breaker] =
            [&self.maker_stones, &self.breaker_stones].map(|cells| cells.clone().unwrap_or_default().0);
        let empty = Position::empty(game).with_turn(self.to_move.unwrap_or_default());
        empty.with_stones(&maker, &breaker).map_err(|error| Fault::usage(error.to_string()))
    }
}

impl ReplyOptions {
    /// An empty list is as good as none, and so asks about every reply.
    pub(crate) fn named(&self) -> Result<Option<FirstReplies>, Fault> {
        let listed =
            |cells: &Option<Cells>| cells.clone().map(|cells| cells.0).filter(|cells| !cells.is_empty());
        match (listed(&self.first_replies), listed(&self.except_first_replies)) {
            (Some(_), Some(_)) => Err(Fault::usage("--first-replies cannot go with --except-first-replies")),
            (only, except) => Ok(only.map(FirstReplies::Only).or(except.map(FirstReplies::Except))),
        }
    }
}

/// Refuses the parts of a question that do not go together.
pub(crate) fn check_question(question: &Question) -> Result<(), Fault> {
    if question.extra_breaker_stones > 0 && question.position.game().both_build() {
        return Err(Fault::usage(
            "--extra-breaker-stones is for the weak game: in the strong one, name the stones",
        ));
    }
    let Some(FirstReplies::Only(cells) | FirstReplies::Except(cells)) = &question.first_replies else {
        return Ok(());
    };
    if question.unknown_stones() > 0 {
        return Err(Fault::usage(
            "first replies answer Maker's claim, so Maker must be to move, with no extra stones",
        ));
    }
    for &reply in cells {
        match question.position.clone().with_stones(&[], &[reply]) {
            // A reply that wins for Breaker is a legal one.
            Ok(_) | Err(PositionError::BreakerHasCopy(_)) => {}
            Err(error) => return Err(Fault::usage(error.to_string())),
        }
    }
    Ok(())
}

impl Threads {
    /// As many as the options and the system allow.
    pub fn count(&self) -> usize {
        thread_count(self.threads.map_or(0, NonZeroUsize::get))
    }
}

impl Budget {
    /// The memory for the whole process.
    pub fn memory_bytes(&self) -> Result<usize, Fault> {
        let amount =
            Some(self.memory.unwrap_or(DEFAULT_GIBIBYTES)).filter(|amount| (0.05..=1e6).contains(amount));
        let amount = amount.ok_or_else(|| Fault::usage("--memory is a number of GiB, at least 0.05"))?;
        Ok((amount * f64::from(1 << 30)) as usize)
    }

    /// `default_seconds` holds unless the options give a time or a number of nodes.
    pub(crate) fn settings(&self, default_seconds: u64) -> Result<Settings, Fault> {
        let time = match (self.time, self.nodes) {
            (Some(seconds), _) => {
                Duration::try_from_secs_f64(seconds).or(Err(Fault::usage("--time is a number of seconds")))?
            }
            (None, Some(_)) => Duration::MAX,
            (None, None) => Duration::from_secs(default_seconds),
        };
        let threads = self.threads.count();
        let memory_bytes = plannable_memory(self.memory_bytes()?, threads);
        Ok(Settings { time, memory_bytes, threads, seed: self.seed, nodes: self.nodes })
    }
}

/// The guides of a file, which must have one for the `player` if a search needs that.
pub(crate) fn load_guides(path: Option<&Path>, player: Option<Player>) -> Result<Guides, Fault> {
    let Some(path) = path else { return Ok(Guides::default()) };
    let malformed = |cause| {
        Fault::new(Status::Rejected, "bad-guide", format!("{} is not a guide: {cause}", path.display()))
    };
    let guides = Guides::read(&opening(&read_bytes(path)?, MAX_FILE_BYTES)).map_err(malformed)?;
    match (player, &guides) {
        (Some(player @ Player::Maker), Guides { maker: None, .. })
        | (Some(player @ Player::Breaker), Guides { breaker: None, .. }) => Err(Fault::usage(format!(
            "{} has no guide for {player:?}'s search: `snaky train` makes one",
            path.display()
        ))),
        _ => Ok(guides),
    }
}
