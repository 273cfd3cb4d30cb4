//! The one place that decides what a command may read and write. It goes by the identity of a file,
//! not by its spelling, and acts before any work starts.

use std::path::Path;

use same_file::Handle;

use super::options::{FileOptions, ReadOptions};
use super::outcome::{Form, ReportOptions};
use crate::common::fault::{Fault, label};
use crate::kernel::{Player, Position, Question};
use crate::store::{Destination, Source, cited_by, is_open_as, is_same_file, prepare};

/// What a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Product {
    /// A table, a picture, a page or a Lean file.
    Report,
    Guide,
    /// A certificate, for the input's player if none is named. It is `partial` if it may prove less
    /// than a win from the empty board.
    Certificate {
        player: Option<Player>,
        partial: bool,
    },
    /// It is read too, and keeps any proof that it held.
    Checkpoint(Player),
}

/// Every file that a command names.
#[derive(Default)]
pub(crate) struct Files<'a> {
    certificates: Vec<(&'a Source, &'a ReadOptions)>,
    guide: Option<&'a Path>,
    outputs: Vec<(&'static str, &'a Destination, Product)>,
    /// Standard output carries the command's report, whatever the files are.
    prints: bool,
}

impl FileOptions {
    pub(crate) fn files(&self) -> Files<'_> {
        Files::default().reading(&self.file, &self.read)
    }
}

impl<'a> Files<'a> {
    pub fn reading(mut self, sources: impl IntoIterator<Item = &'a Source>, read: &'a ReadOptions) -> Self {
        self.certificates.extend(sources.into_iter().map(|source| (source, read)));
        self
    }

    pub fn guided_by(self, guide: Option<&'a Path>) -> Self {
        Self { guide, ..self }
    }

    pub fn writing(
        mut self,
        flag: &'static str,
        destination: Option<&'a Destination>,
        product: Product,
    ) -> Self {
        self.outputs.extend(destination.map(|destination| (flag, destination, product)));
        self
    }

    pub fn also_printing(self, prints: bool) -> Self {
        Self { prints, ..self }
    }

    /// The check for a command that writes a report in one of these forms.
    pub fn check_with_report(self, report: &'a ReportOptions, forms: &[Form]) -> Result<(), Fault> {
        report.form.unwrap_or_default().check(forms)?;
        self.writing("-o", report.saved_to(), Product::Report).check()
    }

    pub fn check(&self) -> Result<(), Fault> {
        if self.certificates.iter().filter(|(source, _)| matches!(source, Source::Stdin)).count() > 1 {
            return Err(Fault::usage("standard input can be read only once"));
        }
        for (index, &(flag, destination, product)) in self.outputs.iter().enumerate() {
            let refuse = |why: &str| Err(Fault::usage(format!("{flag} {why}")));
            let is_same = |other: &Destination| match (destination.path(), other.path()) {
                (Some(path), Some(other)) => is_same_file(path, other),
                _ => destination == other,
            };
            match (destination, product) {
                (Destination::Nowhere, _) => continue,
                (Destination::Stdout | Destination::Stream(_), Product::Checkpoint(_)) => {
                    return refuse("is read again and replaced, so it must be an ordinary file");
                }
                (Destination::Stdout, _) if self.prints => {
                    return refuse("and the command's own report would both write to standard output");
                }
                (Destination::File(path), _) if is_open_as(path, Handle::stderr) => {
                    return refuse("names the file that messages go to");
                }
                _ => {}
            }
            if let Some((other, ..)) = self.outputs[..index].iter().find(|(_, other, _)| is_same(other)) {
                return Err(Fault::usage(format!("{other} and {flag} must be different files")));
            }
            if let Some(path) = destination.file() {
                self.check_inputs(flag, path, product)?;
                prepare(path)?;
            }
        }
        Ok(())
    }

    /// An input is never replaced by something of another kind, nor a proof by something less.
    fn check_inputs(&self, flag: &str, output: &Path, product: Product) -> Result<(), Fault> {
        let refuse = |name: &Path, why: &str| {
            let name = label(&name.to_string_lossy());
            Err(Fault::usage(format!("{flag} would replace the input {name}{why}: give it another path")))
        };
        if let Some(guide) =
            self.guide.filter(|guide| product != Product::Guide && is_same_file(guide, output))
        {
            return refuse(guide, "");
        }
        for &(source, read) in &self.certificates {
            let path = match source {
                Source::File(path) => path,
                Source::Stdin if is_open_as(output, Handle::stdin) => return refuse(Path::new("-"), ""),
                _ => continue,
            };
            if let Some(part) = cited_by(path).iter().find(|part| is_same_file(part, output)) {
                return refuse(part, "");
            }
            let (player, partial) = match product {
                _ if !is_same_file(path, output) => continue,
                Product::Report | Product::Guide => return refuse(path, ""),
                Product::Certificate { player, partial } => (player, partial),
                Product::Checkpoint(player) => (Some(player), false),
            };
            let strategy = read.load(source)?.strategy;
            if player.is_some_and(|player| player != strategy.player()) {
                return refuse(path, " by a certificate for the other player");
            }
            let from_empty_board = strategy.on_own_board(&Question::new(Position::empty(strategy.game())));
            if partial && strategy.verdict(&from_empty_board).is_ok_and(|verdict| verdict.winner().is_some())
            {
                return refuse(path, ", which is a proof, by something less");
            }
        }
        Ok(())
    }
}
