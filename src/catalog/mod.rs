//! The built-in certificates, and the manifest of those and the published ones.

use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::certificate::Strategy;
use crate::format::{Error, MAX_FILE_BYTES, opening};
use crate::grid::{Shapes, Size, read_cells};
use crate::kernel::{Game, Player, Position, Question, Rules};

/// Every file of `certificates/` with its bytes, listed by the build script.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/certificates.rs"));

const MANIFEST: &str = include_str!("../../certificates/manifest.json");

static BUILT_IN: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| section("built_in"));
static PUBLISHED: LazyLock<Vec<Published>> = LazyLock::new(|| section("published"));

/// One list of the manifest. Reading all of it would add a twentieth to the time that `verify` takes.
fn section<Entry: DeserializeOwned>(name: &str) -> Vec<Entry> {
    let (_, rest) = MANIFEST.split_once(&format!("\n  \"{name}\":")).expect("the manifest has the list");
    Vec::deserialize(&mut serde_json::Deserializer::from_str(rest)).expect("the manifest is well formed")
}

/// A certificate that ships with the program. Like any other, it proves nothing until verified.
#[derive(Debug, Deserialize)]
pub struct BuiltIn {
    name: String,
    file: String,
    shape: String,
    #[serde(default)]
    game: Rules,
    /// For strong cards, the board that they are for, unless that is the plane.
    board: Option<Size>,
    about: String,
    /// For cards that need stones: Maker's, and how many of Breaker's may be anywhere.
    position: Option<(String, u32)>,
    /// A second name for a file has none.
    figures: Option<Stated>,
    /// The text of a gzipped file, once it has been asked for.
    #[serde(skip)]
    unpacked: OnceLock<&'static str>,
}

/// What the manifest says that `verify` reports. `tests/catalog.rs` holds it to that.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Stated {
    pub winner: Option<Player>,
    pub height: Option<u32>,
    pub survives: Option<u32>,
    pub board: Option<Size>,
    pub cards: Option<usize>,
}

/// A file that others have published. The project holds its hash, and no copy.
#[derive(Debug, Deserialize)]
pub(crate) struct Published {
    pub name: String,
    pub source: String,
    pub sha256: String,
}

/// Every built-in certificate: Snaky's, the smaller winners' and the losers' pairings.
pub fn all() -> &'static [BuiltIn] {
    &BUILT_IN
}

/// The built-in certificate with this name, without the `@`, in either letter case.
/// `best` is the one for Snaky with the fewest moves.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    all().iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}

/// The files that may prove something of a game, each once. Breaker's weak ones hold in the strong game too, and
/// Maker's strong ones in the weak game, though they are no better there.
pub(crate) fn for_game(game: &Game) -> impl Iterator<Item = &'static BuiltIn> {
    all().iter().filter(move |entry| {
        let carries_over = game.both_build() && entry.figures.is_some_and(|figures| figures.cards.is_none());
        entry.figures.is_some()
            && entry.game().shapes() == game.shapes()
            && (entry.game == game.rules() || carries_over)
    })
}

pub(crate) fn published(sha256: &str) -> Option<&'static Published> {
    PUBLISHED.iter().find(|entry| entry.sha256 == sha256)
}

impl BuiltIn {
    /// The name, without the `@`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what it is.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The game that it is for.
    pub fn game(&self) -> Game {
        let Shapes(shapes) = self.shape.parse().expect("the manifest's shapes are well formed");
        Game::new(&shapes, self.game).expect("the manifest's targets are within the limits")
    }

    /// Its figures, unless it is a second name for a file.
    pub(crate) fn figures(&self) -> Option<Stated> {
        self.figures
    }

    /// Only a pairing wins on the plane for Breaker.
    pub(crate) fn is_pairing(&self) -> bool {
        self.figures.is_some_and(|stated| stated.winner == Some(Player::Breaker) && stated.board.is_none())
    }

    /// Whether it takes most of a second to check.
    pub(crate) fn is_large(&self) -> bool {
        // Their gains make strong cards slow for their bytes.
        let strong_cards =
            self.figures.and_then(|stated| stated.cards).filter(|_| self.game == Rules::Strong);
        self.bytes().len() > 1 << 20 || strong_cards > Some(1000)
    }

    pub(crate) fn is_large_defence(&self) -> bool {
        self.is_large() && self.figures.is_some_and(|stated| stated.cards.is_none())
    }

    /// For strong cards, whether they win on this board: their own, or if that is the plane, any that holds them.
    pub(crate) fn is_for(&self, board: Option<Size>) -> bool {
        let envelope = self.figures.and_then(|stated| stated.board);
        let holds_envelope = board.zip(envelope).is_some_and(|(board, envelope)| board.holds(envelope));
        self.board == board || (self.board.is_none() && holds_envelope)
    }

    /// Its figures, if they are those of the empty board.
    pub(crate) fn stated(&self) -> Option<Stated> {
        let of_its_file = all().iter().filter(|entry| entry.file == self.file && entry.position.is_none());
        of_its_file.filter_map(|entry| entry.figures).next()
    }

    /// What its `@name` asks by default: whatever it proves of its own position and board.
    pub(crate) fn question(&self, strategy: &Strategy) -> Question {
        let (stones, extra_breaker_stones) = self.position.clone().unwrap_or_default();
        let stones = read_cells(&stones).ok();
        let empty = Position::empty(strategy.game()).with_board(self.board).ok();
        let position = stones.zip(empty).and_then(|(stones, empty)| empty.with_stones(&stones, &[]).ok());
        let question = Question::new(position.expect("the manifest's positions are well formed"));
        strategy.on_own_board(&Question { extra_breaker_stones, ..question })
    }

    /// The file's contents, unpacked.
    pub fn text(&self) -> &'static str {
        self.unpacked.get_or_init(|| {
            str::from_utf8(self.bytes()).unwrap_or_else(|_| opening(self.bytes(), MAX_FILE_BYTES).leak())
        })
    }

    /// The file as it is stored, which may be gzipped.
    pub(crate) fn bytes(&self) -> &'static [u8] {
        FILES.iter().find(|(file, _)| *file == self.file).expect("the manifest's files exist").1
    }

    /// Reads the file for its own game.
    pub fn read(&self) -> Result<Strategy, Error> {
        self.read_for(&self.game())
    }

    pub(crate) fn read_for(&self, game: &Game) -> Result<Strategy, Error> {
        Strategy::read_in(None, self.bytes(), game, None)
    }
}
