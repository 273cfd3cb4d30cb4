//! Saving never destroys a proof: whatever may be one is kept beside the file that replaces it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::paths::{folder_of, follow_links, name_of};
use super::replace::{Writer, replace, write_all};
use super::{Destination, Input, cited_by, read_bytes};
use crate::certificate::{DefenceSyntax, Strategy};
use crate::common::fault::{Fault, label};
use crate::common::observer::Observer;
use crate::format::{gzip, is_part_of, opening, sha256, stated_game};
use crate::kernel::Question;

/// How figures, pages, tables, Lean files, JSON and lists of jobs begin,
const REPORT_STARTS: [&str; 14] = [
    "<svg",
    "<!doctype html",
    "\\begin{",
    "% ",
    "| Card",
    "card,",
    "/-",
    "{\"file\"",
    "{\"shape",
    "{\"game\"",
    "{\"winner\"",
    "--as-job",
    "solved: ",
    "no win within ",
];
/// and what the first line of a report in words holds.
const REPORT_PHRASES: [&str; 8] =
    [": card ", ": base ", ": node ", ": a pairing", "not solved: ", ". You are ", " to move", ": 1 shape, "];

/// One run's saves to one destination.
pub(crate) struct Saver<'a> {
    destination: Destination,
    observer: &'a dyn Observer,
    /// The hash of what this run has saved last, which needs no copy.
    own: Option<String>,
}

impl<'a> Saver<'a> {
    pub fn new(destination: &Destination, observer: &'a dyn Observer) -> Self {
        Self { destination: destination.clone(), observer, own: None }
    }

    /// Saves a table, a figure, a page or the like, gzipped if its name says so.
    pub fn report(&mut self, write: Writer) -> Result<(), Fault> {
        let gzipped = |stream: &mut dyn io::Write| {
            let mut encoder = GzEncoder::new(stream, Compression::default());
            write_all(&mut encoder, write).and_then(|()| encoder.try_finish())
        };
        let keep = self.displaces(&|_| false);
        self.write(if self.destination.path().is_some_and(is_gzipped) { &gzipped } else { write }, keep)
    }

    /// Saves a guide, or cards that answer no question.
    pub fn text(&mut self, text: &str) -> Result<(), Fault> {
        self.bytes(&stored_form(&self.destination, text), &|_| false)
    }

    /// Saves a certificate that answers a question. The old one needs no copy if it answers it no better.
    pub fn certificate(&mut self, new: &Input, question: &Question) -> Result<(), Fault> {
        let path = self.destination.file().map(Path::to_owned);
        self.bytes(&new.bytes, &|old| supersedes(&new.strategy, question, old, path.as_deref()))
    }

    /// Saves a checkpoint. The old one needs no copy unless the new one has had to leave something out.
    pub fn checkpoint(&mut self, bytes: &[u8], has_shrunk: bool) -> Result<(), Fault> {
        self.bytes(bytes, &|_| !has_shrunk)
    }

    /// The file that is to hold a defence, once any parts that it cites have been saved beside it.
    pub fn parts(&self, defence: &DefenceSyntax) -> Result<Vec<u8>, Fault> {
        let Some(path) = self.destination.file() else {
            return Ok(stored_form(&self.destination, &defence.text()));
        };
        let mut files = defence.files(&name_of(path));
        let (_, root) = files.pop().expect("the last file cites the others");
        for (name, bytes) in files {
            let part = folder_of(&follow_links(path)).join(name);
            // Its name holds its hash, so it replaces nothing else.
            let saved = replace(&part, &|stream| stream.write_all(&bytes), false);
            saved.map_err(|error| Fault::cannot_write(&part, &error))?;
        }
        Ok(root)
    }

    fn bytes(&mut self, bytes: &[u8], is_needless: &dyn Fn(&[u8]) -> bool) -> Result<(), Fault> {
        let keep = self.displaces(&|old| old == bytes || is_needless(old));
        self.write(&|stream| stream.write_all(bytes), keep)?;
        self.own = Some(sha256(bytes));
        Ok(())
    }

    /// Whether there is an old file that must be kept. When in doubt, there is.
    fn displaces(&self, is_needless: &dyn Fn(&[u8]) -> bool) -> bool {
        let Some(path) = self.destination.file().filter(|path| path.exists()) else { return false };
        let may_go = |old: Vec<u8>| is_report(&old) || self.own == Some(sha256(&old)) || is_needless(&old);
        !read_bytes(path).is_ok_and(may_go)
    }

    fn write(&self, write: Writer, keep: bool) -> Result<(), Fault> {
        let written = match &self.destination {
            Destination::Nowhere => Ok(()),
            Destination::Stdout => write_all(&mut io::stdout().lock(), write),
            Destination::Stream(path) => {
                File::options().write(true).open(path).and_then(|mut stream| write_all(&mut stream, write))
            }
            Destination::File(path) => self.replace(path, write, keep),
        };
        match written {
            // A reader that has gone away has all that it wants.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Fault::cannot_write(
                self.destination.path().unwrap_or(Path::new("to standard output")),
                &error,
            )),
            _ => Ok(()),
        }
    }

    /// A symbolic link stays, and its target is replaced.
    fn replace(&self, path: &Path, write: Writer, keep: bool) -> io::Result<()> {
        let (old_parts, target) = (cited_by(path), follow_links(path));
        match replace(&target, write, keep)? {
            Some(copy) => {
                let [path, copy] = [path, &copy].map(|name| label(&name.to_string_lossy()));
                self.observer.warn(&format!("the old {path} is kept as {copy}"));
            }
            None => remove_uncited(old_parts, [path, &target]),
        }
        Ok(())
    }
}

/// A text as it is saved at a destination: gzipped, if the name ends in `.gz`.
pub(crate) fn stored_form(destination: &Destination, text: &str) -> Vec<u8> {
    if destination.path().is_some_and(is_gzipped) { gzip(text) } else { text.into() }
}

fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn is_report(bytes: &[u8]) -> bool {
    let opening = opening(bytes, 1024);
    let first = opening.lines().next().unwrap_or_default();
    let is_headline = !first.starts_with('#') && REPORT_PHRASES.iter().any(|phrase| first.contains(phrase));
    bytes.is_empty() || is_headline || REPORT_STARTS.iter().any(|start| first.starts_with(start))
}

/// Whether an old file answers the question too, and a new one proves all that it does.
fn supersedes(new: &Strategy, question: &Question, old: &[u8], path: Option<&Path>) -> bool {
    let stated = stated_game(old);
    let Ok(Input { strategy: old, .. }) =
        Input::parse(String::new(), old.to_vec().into(), path, new.game(), None)
    else {
        return false;
    };
    let own = old.own_verdict();
    // Breaker's files, and cards that require stones, may pass for a shape that they were not made for.
    let wins_outright =
        own.as_ref().is_some_and(|own| own.at_most().is_some() && !own.position().has_stones());
    stated.map_or(wins_outright, |stated| stated == *new.game())
        && old.verdict(question).is_ok_and(|asked| new.proves(&asked))
        && own.is_some_and(|own| new.proves(&own))
}

/// Removes the parts of a file that has been replaced, unless a file beside them still cites them.
fn remove_uncited(mut parts: Vec<PathBuf>, names: [&Path; 2]) {
    // Any other part was not written for this file.
    parts.retain(|part| names.iter().any(|name| is_part_of(&name_of(part), &name_of(name))));
    let Some(neighbours) = parts.first().and_then(|part| fs::read_dir(folder_of(part)).ok()) else { return };
    for neighbour in neighbours.flatten().map(|entry| entry.path()) {
        if !parts.contains(&neighbour) {
            let cited: Vec<String> = cited_by(&neighbour).iter().map(|part| name_of(part)).collect();
            parts.retain(|part| !cited.contains(&name_of(part)));
        }
    }
    parts.iter().for_each(|part| _ = fs::remove_file(part));
}
