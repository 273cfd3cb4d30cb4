//! From a `FILE` argument to a strategy.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::disk::folder_of;
use super::outcome::{Exit, Failure, label};
use super::resources::ThreadArgs;
use super::{host, output};
use crate::catalog::{self, BuiltIn};
use crate::certificate::{Certificate, Format, Strategy};
use crate::format::{MAX_FILE_BYTES, cited_paths, sha256, sniff_defence};
use crate::grid::Shape;
use crate::kernel::{Game, Position, Question, Verdict};
use crate::report::text::NOTABLE;
use crate::report::verdict::{Choice, Report};

const DEFAULT_FILE: &str = "@best";

// The flags that say how to read a file.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct ReadArgs {
    /// The shape: a name such as L5, or a picture such as ...##/####. [default: snaky]
    #[arg(long, allow_hyphen_values = true)]
    pub shape: Option<Shape>,
    /// The file's format [default: detected]
    #[arg(long)]
    pub format: Option<Format>,
}

// The one file of a command.
#[derive(clap::Args)]
pub(crate) struct FileArgs {
    /// A path, - for standard input, or @name for a built-in certificate [default: @best]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub read: ReadArgs,
}

/// A well-formed file.
pub(crate) struct Input {
    /// The argument that named it. Messages use its [`label`].
    pub name: String,
    /// Exactly as they were read.
    pub bytes: Vec<u8>,
    pub strategy: Strategy,
}

/// What a `FILE` argument means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source<'a> {
    Stdin,
    BuiltIn(&'a str),
    File(&'a Path),
}

impl<'a> Source<'a> {
    pub fn of(argument: &'a Path) -> Self {
        match argument.to_str() {
            Some("-") => Self::Stdin,
            name => name.and_then(|name| name.strip_prefix('@')).map_or(Self::File(argument), Self::BuiltIn),
        }
    }

    /// The other files that an ordinary file cites. Anything else could be read only once.
    pub fn cited_paths(self) -> Vec<PathBuf> {
        let Self::File(path) = self else { return Vec::new() };
        let bytes = path.is_file().then(|| Input::bytes_of(path).ok()).flatten();
        bytes.map_or_else(Vec::new, |bytes| cited_paths(&bytes, folder_of(path)))
    }
}

impl ReadArgs {
    pub fn load(&self, argument: &Path) -> Result<Input, Failure> {
        let (name, shape) = (argument.to_string_lossy(), self.shape.clone().unwrap_or_else(Shape::snaky));
        let (bytes, path, shape) = match Source::of(argument) {
            Source::Stdin => (within_limit(&name, read_within_limit(host::stdin(), 0))?, None, shape),
            Source::File(path) => (Input::bytes_of(path)?, Some(path), shape),
            Source::BuiltIn(built_in) => {
                let entry = find_built_in(built_in).map_err(|failure| failure.about(&name))?;
                if self.shape.is_some() && !shape.is_congruent(&entry.game().shape()) {
                    return Err(Failure::usage(format!(
                        "{name} is for the shape {}, and --shape says {shape}",
                        entry.game().shape()
                    ))
                    .about(&name));
                }
                (entry.bytes().to_vec(), None, entry.game().shape().clone())
            }
        };
        Input::parse(name.into_owned(), bytes, path, &shape, self.format)
    }

    /// A built-in certificate gives the other file its shape.
    pub fn load_both(&self, arguments: [&Path; 2]) -> Result<[Input; 2], Failure> {
        let shape_of = |argument: &Path| match Source::of(argument) {
            Source::BuiltIn(name) => catalog::find(name).map(|entry| entry.game().shape().clone()),
            _ => None,
        };
        let load = |own: &Path, other: &Path| {
            let shape = self.shape.clone().or_else(|| shape_of(own)).or_else(|| shape_of(other));
            Self { shape, ..*self }.load(own)
        };
        Ok([load(arguments[0], arguments[1])?, load(arguments[1], arguments[0])?])
    }
}

impl FileArgs {
    pub fn load(&self) -> Result<Input, Failure> {
        if self.file.is_none() {
            output::note(&format!(
                "No file given: using {DEFAULT_FILE}, the built-in Snaky certificate with the fewest moves."
            ));
        }
        self.read.load(self.file.as_deref().unwrap_or(Path::new(DEFAULT_FILE)))
    }
}

impl Input {
    pub fn bytes_of(path: &Path) -> Result<Vec<u8>, Failure> {
        within_limit(
            &path.to_string_lossy(),
            File::open(path).and_then(|file| read_within_limit(&file, file.metadata()?.len())),
        )
    }

    /// The files that it cites are sought beside `path`.
    pub fn parse(
        name: String,
        bytes: Vec<u8>,
        path: Option<&Path>,
        shape: &Shape,
        format: Option<Format>,
    ) -> Result<Self, Failure> {
        let read = || Strategy::read_in(path.map(folder_of), &bytes, &Game::weak(shape), format);
        // Only a defence is checked on several threads.
        match if sniff_defence(&bytes).is_some() { ThreadArgs::default().run(read) } else { read() } {
            Ok(strategy) => Ok(Self { name, bytes, strategy }),
            Err(error) => {
                let mut failure = Failure::in_file(&name, &error);
                failure.json["sha256"] = sha256(&bytes).into();
                Err(failure)
            }
        }
    }

    /// The cards, for a command that has no use for a certificate of Breaker's.
    pub fn certificate(&self) -> Result<&Certificate, Failure> {
        match &self.strategy {
            Strategy::Maker(certificate) => Ok(certificate),
            _ => {
                let message =
                    format!("{} is Breaker's certificate, and this needs Maker's cards", label(&self.name));
                Err(Failure::usage(message).about(&self.name))
            }
        }
    }

    /// Checks the argument of `--card`.
    pub fn card_number(&self, number: usize) -> Result<usize, Failure> {
        let last = self.certificate()?.numbered().len() - 1;
        if number <= last {
            return Ok(number);
        }
        let message = format!("{} has no card {number}: its cards are 0 to {last}", label(&self.name));
        Err(Failure::new(Exit::Usage, "no-such-card", message).about(&self.name))
    }

    fn modern(&self, question: &Question) -> (crate::store::Input, Question) {
        let (bytes, strategy) = (self.bytes.clone().into(), self.strategy.clone().into());
        let input = crate::store::Input { name: self.name.clone(), bytes, strategy, question: None };
        (input, self.strategy.on_own_board(question))
    }

    pub fn report(&self, question: &Question) -> crate::commands::Verification {
        let (input, question) = self.modern(question);
        Report::new(&input, &question, Choice::default()).verification()
    }

    pub fn require(&self, question: &Question) -> Result<Verdict, Failure> {
        let (input, question) = self.modern(question);
        input.require(&question).map_err(|failure| Failure {
            exit: Exit::Rejected,
            text: failure.coloured(),
            json: serde_json::json!(failure),
        })
    }

    pub fn warn_unless_proof(&self, question: &Question) -> Option<Verdict> {
        let (input, question) = self.modern(question);
        input.warn_unless_proof(&question, &crate::cli::Terminal::new(false))
    }

    pub fn game(&self) -> &Game {
        self.strategy.game()
    }

    /// Who wins on the empty plane?
    pub fn plain_question(&self) -> Question {
        Question::new(Position::empty(self.game()))
    }

    pub fn sha256(&self) -> String {
        sha256(&self.bytes)
    }
}

fn find_built_in(name: &str) -> Result<&'static BuiltIn, Failure> {
    catalog::find(name).ok_or_else(|| {
        let message = format!(
            "no built-in certificate is named @{name}: `snaky list` names them all, and ./@{name} means a file"
        );
        Failure::new(Exit::Usage, "no-such-certificate", message)
    })
}

fn within_limit(name: &str, read: io::Result<Option<Vec<u8>>>) -> Result<Vec<u8>, Failure> {
    let too_large = || {
        Failure::new(
            Exit::Limit,
            "file-too-large",
            format!("{} is larger than the limit of {} MiB", label(name), MAX_FILE_BYTES >> 20),
        )
    };
    let unreadable =
        |error| Failure::new(Exit::Usage, "cannot-read", format!("cannot read {}: {error}", label(name)));
    read.map_err(unreadable)
        .and_then(|bytes| bytes.ok_or_else(too_large))
        .map_err(|failure| failure.about(name))
}

/// `None` past the limit. A pipe or a device has no stated size, and may have no end.
fn read_within_limit(source: impl Read, stated_size: u64) -> io::Result<Option<Vec<u8>>> {
    let limit = MAX_FILE_BYTES as u64;
    if stated_size > limit {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(stated_size as usize);
    source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= MAX_FILE_BYTES).then_some(bytes))
}

impl crate::commands::Verification {
    pub(crate) fn json(&self, _: &str, _: &str) -> serde_json::Value {
        serde_json::json!(self)
    }
}
