//! The one place that decides what a command may read and write. It goes by the identity of a file,
//! not by its spelling, and acts before any work starts.

use std::path::{Path, PathBuf};

use super::disk::{Destination, Identity, prepare};
use super::host::Host;
use super::input::{FileArgs, ReadArgs, Source};
use super::outcome::Failure;
use crate::format::harmless;
use crate::kernel::Player;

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
    certificates: Vec<(&'a Path, &'a ReadArgs)>,
    guide: Option<&'a Path>,
    outputs: Vec<(&'static str, Destination, Product)>,
    /// Standard output carries something else, whatever the files are.
    prints: bool,
}

impl FileArgs {
    pub fn files(&self) -> Files<'_> {
        Files::default().reading(&self.file, &self.read)
    }
}

impl<'a> Files<'a> {
    pub fn reading(mut self, names: impl IntoIterator<Item = &'a PathBuf>, read: &'a ReadArgs) -> Self {
        self.certificates.extend(names.into_iter().map(|name| (name.as_path(), read)));
        self
    }

    pub fn guided_by(self, guide: Option<&'a Path>) -> Self {
        Self { guide, ..self }
    }

    pub fn writing(
        mut self,
        flag: &'static str,
        destination: impl Into<Option<Destination>>,
        product: Product,
    ) -> Self {
        self.outputs.extend(destination.into().map(|destination| (flag, destination, product)));
        self
    }

    pub fn also_printing(self, prints: bool) -> Self {
        Self { prints, ..self }
    }

    pub fn check(&self) -> Result<(), Failure> {
        let piped = self.certificates.iter().filter(|(name, _)| Source::of(name) == Source::Stdin);
        if piped.count() > 1 && Host::current().is_none() {
            return Err(Failure::usage("standard input can be read only once"));
        }
        for (index, (flag, destination, product)) in self.outputs.iter().enumerate() {
            match (destination, product) {
                (Destination::Nowhere, _) => continue,
                (Destination::Stdout | Destination::Stream(_), Product::Checkpoint(_)) => {
                    return Err(Failure::usage(format!(
                        "{flag} is read again and replaced, so it must be an ordinary file"
                    )));
                }
                (Destination::Stdout, _) if self.prints => {
                    return Err(Failure::usage(format!(
                        "{flag} and the command's own report would both write to standard output"
                    )));
                }
                _ => {}
            }
            let identity = destination.identity();
            if let Some((other, ..)) =
                self.outputs[..index].iter().find(|(_, other, _)| other.identity() == identity)
            {
                return Err(Failure::usage(format!("{other} and {flag} must be different files")));
            }
            if let Destination::File(path) = destination {
                if Some(&identity) == Identity::of_standard_error().as_ref() {
                    return Err(Failure::usage(format!("{flag} names the file that messages go to")));
                }
                self.check_inputs(flag, &identity, *product)?;
                prepare(path)?;
            }
        }
        Ok(())
    }

    /// An input is never replaced by something of another kind, nor a proof by something less.
    fn check_inputs(&self, flag: &str, output: &Identity, product: Product) -> Result<(), Failure> {
        let refuse = |name: &Path, why: &str| {
            let name = harmless(&name.to_string_lossy());
            Err(Failure::usage(format!("{flag} would replace the input {name}{why}: give it another path")))
        };
        if let Some(guide) =
            self.guide.filter(|guide| product != Product::Guide && Identity::of(guide) == *output)
        {
            return refuse(guide, "");
        }
        for &(name, read) in &self.certificates {
            let source = Source::of(name);
            if let Some(part) = source.cited_paths().iter().find(|part| Identity::of(part) == *output) {
                return refuse(part, "");
            }
            let (player, partial) = match (source, product) {
                (Source::Stdin, _) if Identity::of_standard_input().as_ref() == Some(output) => {
                    return refuse(Path::new("<stdin>"), "");
                }
                (Source::File(path), _) if Identity::of(path) != *output => continue,
                (Source::Stdin | Source::BuiltIn(_), _) => continue,
                (_, Product::Report | Product::Guide) => return refuse(name, ""),
                (_, Product::Certificate { player, partial }) => (player, partial),
                (_, Product::Checkpoint(player)) => (Some(player), false),
            };
            let input = read.load(name)?;
            if player.is_some_and(|player| player != input.strategy.player()) {
                return refuse(name, " by a certificate for the other player");
            }
            if partial
                && input
                    .strategy
                    .verdict(&input.plain_question())
                    .is_ok_and(|verdict| verdict.winner().is_some())
            {
                return refuse(name, ", which is a proof, by something less");
            }
        }
        Ok(())
    }
}
