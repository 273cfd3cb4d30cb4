//! From a `FILE` argument to a strategy.

use std::fs::File;
use std::io::{self, Read};

use sha2::{Digest, Sha256};

use super::outcome::{Exit, Failure};
use super::output;
use crate::catalog::{self, BuiltIn};
use crate::certificate::{Certificate, Format, Strategy};
use crate::format::{MAX_FILE_BYTES, harmless};
use crate::grid::Shape;
use crate::kernel::{Position, Question, Verdict};
use crate::report::text::NOTABLE;
use crate::report::verdict::{Choice, Report};

const DEFAULT_FILE: &str = "@best";

/// The flags that say how to read a file.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct ReadArgs {
    /// The shape: a name such as L5, or a picture such as ...##/####. [default: snaky]
    #[arg(long, allow_hyphen_values = true)]
    pub shape: Option<Shape>,
    /// The file's format [default: detected]
    #[arg(long)]
    pub format: Option<Format>,
}

/// The one file of a command.
#[derive(clap::Args)]
pub(crate) struct FileArgs {
    /// A path, - for standard input, or @name for a built-in certificate [default: @best]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub file: Option<String>,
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

impl ReadArgs {
    pub fn load(&self, name: &str) -> Result<Input, Failure> {
        let (bytes, shape) = self.fetch(name).map_err(|failure| failure.about(name))?;
        match Strategy::read(&bytes, &shape, self.format) {
            Ok(strategy) => Ok(Input { name: name.to_owned(), bytes, strategy }),
            Err(error) => {
                let mut failure = Failure::in_file(name, &error);
                failure.json["sha256"] = sha256(&bytes).into();
                Err(failure)
            }
        }
    }

    /// The bytes that an argument names, and the shape to read them for.
    fn fetch(&self, name: &str) -> Result<(Vec<u8>, Shape), Failure> {
        let Some(built_in) = name.strip_prefix('@') else {
            return Ok((read_file(name)?, self.shape.clone().unwrap_or_else(Shape::snaky)));
        };
        let entry = find_built_in(built_in)?;
        let shape = entry.shape();
        match &self.shape {
            Some(asked) if !asked.is_congruent(&shape) => {
                Err(Failure::usage(format!("{name} is for the shape {shape}, and --shape says {asked}")))
            }
            _ => Ok((entry.text().as_bytes().to_vec(), shape)),
        }
    }
}

impl FileArgs {
    pub fn load(&self) -> Result<Input, Failure> {
        if self.file.is_none() {
            output::note(&format!(
                "No file given: using {DEFAULT_FILE}, the built-in Snaky certificate with the fewest moves."
            ));
        }
        self.read.load(self.file.as_deref().unwrap_or(DEFAULT_FILE))
    }
}

impl Input {
    /// The cards, for a command that has no use for a pairing.
    pub fn certificate(&self) -> Result<&Certificate, Failure> {
        match &self.strategy {
            Strategy::Maker(certificate) => Ok(certificate),
            Strategy::Breaker(_) => {
                let message = format!("{} is a pairing, and this needs cards", label(&self.name));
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

    pub fn report<'a>(&'a self, question: &'a Question) -> Report<'a> {
        Report::new(&self.strategy, question, Choice::default())
    }

    /// The kernel's yes, for either player, or else the explanation that `verify` gives.
    pub fn require(&self, question: &Question) -> Result<Verdict, Failure> {
        let report = self.report(question);
        report.verdict().cloned().ok_or_else(|| {
            let sha256 = self.sha256();
            let (text, json) = (report.text(&label(&self.name), &sha256), report.json(&self.name, &sha256));
            Failure { exit: Exit::of(&report), text, json }
        })
    }

    /// For a command that also serves a file which proves nothing.
    pub fn warn_unless_proof(&self, question: &Question) -> Option<Verdict> {
        let report = self.report(question);
        if let Some(fault) = report.fault() {
            output::note(&format!(
                "{NOTABLE}warning{NOTABLE:#}: {} is not a proof: {}",
                label(&self.name),
                fault.message
            ));
        }
        report.verdict().cloned()
    }

    pub fn shape(&self) -> &Shape {
        self.strategy.shape()
    }

    /// Who wins on the empty plane?
    pub fn plain_question(&self) -> Question {
        Question::new(Position::new(self.shape()))
    }

    pub fn sha256(&self) -> String {
        sha256(&self.bytes)
    }
}

/// How messages name a `FILE` argument.
pub(crate) fn label(name: &str) -> String {
    if name == "-" { "<stdin>".to_owned() } else { harmless(name) }
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn find_built_in(name: &str) -> Result<&'static BuiltIn, Failure> {
    catalog::find(name).ok_or_else(|| {
        let message = format!(
            "no built-in certificate is named @{name}: `snaky list` names them all, and ./@{name} means a file"
        );
        Failure::new(Exit::Usage, "no-such-certificate", message)
    })
}

fn read_file(name: &str) -> Result<Vec<u8>, Failure> {
    let read = if name == "-" {
        read_within_limit(io::stdin().lock(), 0)
    } else {
        File::open(name).and_then(|file| read_within_limit(&file, file.metadata()?.len()))
    };
    let name = label(name);
    read.map_err(|error| Failure::new(Exit::Usage, "cannot-read", format!("cannot read {name}: {error}")))?
        .ok_or_else(|| {
            let message = format!("{name} is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            Failure::new(Exit::Limit, "file-too-large", message)
        })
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
