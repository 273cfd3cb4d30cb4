//! From a `FILE` argument to a strategy.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{folder_of, follow_links};
use crate::catalog;
use crate::certificate::{CardName, Certificate, Format, Strategy};
use crate::common::fault::{Fault, Status, label};
use crate::common::threads::with_threads;
use crate::common::words::counted;
use crate::format::{
    MAX_FILE_BYTES, cited_paths, game_comments, opening, sha256, sniff_defence, stated_game,
};
use crate::grid::Size;
use crate::kernel::{Game, Question};

/// Where a certificate comes from. Make one from `-`, `@name` or a path with [`From`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// Standard input.
    Stdin,
    /// A built-in certificate, by its name without the `@`. It brings its own game and question.
    BuiltIn(String),
    /// A file.
    File(PathBuf),
    /// A file's contents.
    Bytes(Arc<Vec<u8>>),
    /// What has been read or found before. It brings its own game.
    Loaded(Input),
}

/// A well-formed file. A clone costs next to nothing.
#[derive(Clone, Debug)]
pub struct Input {
    /// The argument that named it.
    pub(crate) name: String,
    /// Exactly as they are stored.
    pub(crate) bytes: Arc<Vec<u8>>,
    pub(crate) strategy: Arc<Strategy>,
    /// What a built-in certificate or the result of a search is for. A file never brings one.
    pub(crate) question: Option<Question>,
}

impl From<OsString> for Source {
    fn from(argument: OsString) -> Self {
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(name) if name.starts_with('@') => Self::BuiltIn(name[1..].to_owned()),
            _ => Self::File(argument.into()),
        }
    }
}

impl From<&str> for Source {
    fn from(argument: &str) -> Self {
        OsString::from(argument).into()
    }
}

impl Source {
    /// Reads it for a game. If it brings a target, that must be the game's, though it may lie otherwise.
    pub fn load(&self, game: &Game, format: Option<Format>) -> Result<Input, Fault> {
        let (name, asked) = (self.name(), game);
        let game = self.game().map_or(asked.clone(), |own| own.with_rules(asked.rules()));
        if !game.is_congruent(asked) {
            let message = format!("{} is for the shape {game}, and --shape says {asked}", label(&name));
            return Err(Fault::usage(message).about(&name));
        }
        let parse = |bytes: Arc<Vec<u8>>, path| Input::parse(name.clone(), bytes, path, &game, format);
        match self {
            Self::Stdin => parse(read_within_limit(&name, &mut io::stdin().lock(), 0)?.into(), None),
            Self::File(path) => parse(read_bytes(path)?.into(), Some(path)),
            Self::Bytes(bytes) => parse(bytes.clone(), None),
            Self::Loaded(input) if *input.game() == game => Ok(input.clone()),
            Self::Loaded(input) => {
                // The parts that a defence cites may be gone by now.
                let bytes = input
                    .strategy
                    .defence()
                    .map_or(input.bytes.clone(), |_| input.text().into_bytes().into());
                let question = input.question.clone().and_then(|question| {
                    Some(Question { position: question.position.with_game(&game).ok()?, ..question })
                });
                Ok(Input { question, bytes: input.bytes.clone(), ..parse(bytes, None)? })
            }
            Self::BuiltIn(built_in) => {
                let entry = catalog::find(built_in).ok_or_else(|| {
                    let cure = format!("`snaky list` names them all, and ./{name} means a file");
                    let message = format!("no built-in certificate is named {name}: {cure}");
                    Fault::new(Status::Usage, "no-such-certificate", message).about(&name)
                })?;
                let input = parse(entry.bytes().to_vec().into(), None)?;
                Ok(Input { question: Some(entry.question(&input.strategy)), ..input })
            }
        }
    }

    /// Reads it for the game that it brings or that its comments name, and otherwise for this one.
    pub(crate) fn load_as_made(&self, otherwise: &Game) -> Result<Input, Fault> {
        let (bytes, path) = match self {
            Self::Stdin => (read_within_limit(&self.name(), &mut io::stdin().lock(), 0)?.into(), None),
            Self::File(path) => (read_bytes(path)?.into(), Some(path.as_path())),
            Self::Bytes(bytes) => (bytes.clone(), None),
            Self::BuiltIn(_) | Self::Loaded(_) => {
                return self.load(self.game().as_ref().unwrap_or(otherwise), None);
            }
        };
        let stated = stated_game(&bytes);
        Input::parse(self.name(), bytes, path, stated.as_ref().unwrap_or(otherwise), None)
    }

    /// The game that it brings, if any.
    pub(crate) fn game(&self) -> Option<Game> {
        match self {
            Self::BuiltIn(name) => catalog::find(name).map(catalog::BuiltIn::game),
            Self::Loaded(input) => Some(input.game().clone()),
            Self::Stdin | Self::File(_) | Self::Bytes(_) => None,
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Stdin | Self::Bytes(_) => "-".to_owned(),
            Self::BuiltIn(name) => format!("@{name}"),
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::Loaded(input) => input.name.clone(),
        }
    }
}

impl Input {
    /// The files that it cites are sought beside `path`.
    pub(crate) fn parse(
        name: String,
        bytes: Arc<Vec<u8>>,
        path: Option<&Path>,
        game: &Game,
        format: Option<Format>,
    ) -> Result<Self, Fault> {
        let folder = path.map(|path| folder_of_parts(path, &bytes));
        let read = || Strategy::read_in(folder.as_deref(), &bytes, game, format);
        // Only a defence is checked on several threads.
        match if sniff_defence(&bytes).is_some() { with_threads(0, read) } else { read() } {
            Ok(strategy) => Ok(Self { name, bytes, strategy: strategy.into(), question: None }),
            Err(error) => {
                let mut fault = Fault::in_file(&name, &error);
                fault.file.sha256 = Some(sha256(&bytes));
                if let Some(stated) = stated_game(&bytes).filter(|stated| stated.shapes() != game.shapes()) {
                    let hint =
                        format!("\nIt was read for {game}, and its first lines say that it is for {stated}.");
                    fault.file.excerpt.iter_mut().chain([&mut fault.message]).for_each(|text| *text += &hint);
                }
                Err(fault)
            }
        }
    }

    /// Its cards, its pairing or its defence.
    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// The game that it was read for.
    pub fn game(&self) -> &Game {
        self.strategy.game()
    }

    /// The file as one text. A defence is written anew, with any parts that it cites.
    pub fn text(&self) -> String {
        match self.strategy.defence() {
            Some(defence) => game_comments(self.game()) + &defence.syntax().text(),
            None => opening(&self.bytes, MAX_FILE_BYTES),
        }
    }

    /// The hash of the file, in hexadecimal.
    pub fn sha256(&self) -> String {
        sha256(&self.bytes)
    }

    /// The board that strong cards bring. Weak cards win on any board that holds them, so they bring none.
    pub(crate) fn strong_board(&self) -> Option<Size> {
        let is_strong = self.strategy.cards().is_some() && self.game().both_build();
        self.question.as_ref().filter(|_| is_strong)?.position.board()
    }

    /// How messages name it.
    pub(crate) fn label(&self) -> String {
        label(&self.name)
    }

    /// The cards, for a command that has no use for a certificate of Breaker's.
    pub(crate) fn cards(&self) -> Result<&Certificate, Fault> {
        self.strategy.cards().ok_or_else(|| {
            let message = format!("{} is Breaker's certificate, and this needs Maker's cards", self.label());
            Fault::usage(message).about(&self.name)
        })
    }

    /// The file with the card of `--card` in place of its last.
    pub(crate) fn with_card(self, name: Option<CardName>) -> Result<Self, Fault> {
        let Some(name) = name else { return Ok(self) };
        let cards = self.cards()?;
        let chosen = cards.with_card(name).ok_or_else(|| {
            let cause = match cards.numbered().len() - 1 {
                last if name.card > last => format!("its cards are 0 to {last}"),
                _ => format!(
                    "that line has {}",
                    counted(cards.inline_nodes(name.card).len(), "inline combination")
                ),
            };
            self.lacks(&format!("card {name}: {cause}"))
        })?;
        Ok(Self { strategy: Strategy::Maker(chosen).into(), ..self })
    }

    pub(crate) fn lacks(&self, card: &str) -> Fault {
        Fault::new(Status::Usage, "no-such-card", format!("{} has no {card}", self.label())).about(&self.name)
    }

    /// See [`Certificate::fitted`].
    pub(crate) fn fitted(self, question: &Question, any_placement: bool) -> Self {
        let Some(cards) = self.strategy.cards() else { return self };
        Self { strategy: Strategy::Maker(cards.fitted(question, any_placement)).into(), ..self }
    }
}

/// A defence's parts lie beside the file itself, unless all of them lie beside a link that leads to it.
fn folder_of_parts(path: &Path, bytes: &[u8]) -> PathBuf {
    let is_beside_link = || cited_paths(bytes, folder_of(path)).iter().all(|part| part.exists());
    folder_of(&if !path.is_symlink() || is_beside_link() { path.to_owned() } else { follow_links(path) })
        .to_owned()
}

/// The other files that an ordinary file cites. Anything else could be read only once.
pub(crate) fn cited_by(path: &Path) -> Vec<PathBuf> {
    let bytes = path.is_file().then(|| read_bytes(path).ok()).flatten();
    bytes.map_or_else(Vec::new, |bytes| cited_paths(&bytes, &folder_of_parts(path, &bytes)))
}

/// A file's bytes, if they are within the limit.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Fault> {
    let name = path.to_string_lossy();
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let (size, mut file) = opened.map_err(|error| Fault::cannot_read(&name, &error).about(&name))?;
    read_within_limit(&name, &mut file, size)
}

/// A pipe or a device has no stated size, and may have no end.
fn read_within_limit(name: &str, source: &mut dyn Read, stated_size: u64) -> Result<Vec<u8>, Fault> {
    let limit = MAX_FILE_BYTES as u64;
    if stated_size <= limit {
        let mut bytes = Vec::with_capacity(stated_size as usize);
        let read = source.take(limit + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Fault::cannot_read(name, &error).about(name))? <= MAX_FILE_BYTES {
            return Ok(bytes);
        }
    }
    let message = format!("{} is larger than the limit of {} MiB", label(name), MAX_FILE_BYTES >> 20);
    Err(Fault::new(Status::Limit, "file-too-large", message).about(name))
}
