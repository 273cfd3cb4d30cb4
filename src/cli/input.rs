//! From a `FILE` argument to a strategy.

use super::outcome::{Exit, Failure};
use crate::format::{Certificate, Format, Strategy};
use crate::grid::Shape;
use crate::kernel::Claim;

/// The flags that say how to read a file.
#[derive(clap::Args, Clone, Default)]
pub(super) struct ReadArgs {
    /// The shape: a name such as L5, or a picture such as ...##/####. [default: snaky]
    #[arg(long)]
    pub shape: Option<Shape>,
    /// The file's format [default: detected]
    #[arg(long)]
    pub format: Option<Format>,
}

/// The one file of a command.
#[derive(clap::Args)]
pub(super) struct FileArgs {
    /// A path, - for standard input, or @name for a built-in certificate [default: @best]
    pub file: Option<String>,
    #[command(flatten)]
    pub read: ReadArgs,
}

/// A well-formed file.
pub(super) struct Input {
    pub name: String,
    /// Exactly as they were read.
    pub bytes: Vec<u8>,
    pub strategy: Strategy,
}

impl ReadArgs {
    pub fn load(&self, name: &str) -> Result<Input, Failure> {
        let bytes = std::fs::read(name).map_err(|error| {
            Failure::new(Exit::Usage, "cannot-read", format!("cannot read {name}: {error}"))
        })?;
        let shape = self.shape.clone().unwrap_or_else(Shape::snaky);
        let strategy =
            Strategy::read(&bytes, &shape, self.format).map_err(|error| Failure::in_file(name, &error))?;
        Ok(Input { name: name.to_owned(), bytes, strategy })
    }
}

impl FileArgs {
    /// Loads the file, and warns if it proves nothing.
    pub fn load_any(&self) -> Result<Input, Failure> {
        self.read.load(self.file.as_deref().unwrap_or("@best"))
    }

    /// Loads the file, and fails with the explanation unless it is a proof, for either player.
    pub fn load_proof(&self) -> Result<Input, Failure> {
        let input = self.load_any()?;
        let proves = match &input.strategy {
            Strategy::Maker(certificate) => certificate.verify(&Claim::default()).is_ok(),
            Strategy::Breaker(pairing) => pairing.verify().is_ok(),
        };
        if proves {
            Ok(input)
        } else {
            Err(Failure::new(Exit::Rejected, "not-a-proof", "the file is not a proof"))
        }
    }
}

impl Input {
    /// The cards, for a command that has no use for a pairing.
    pub fn certificate(&self) -> Result<&Certificate, Failure> {
        match &self.strategy {
            Strategy::Maker(certificate) => Ok(certificate),
            Strategy::Breaker(_) => {
                Err(Failure::usage(format!("{} is a pairing, and this command needs cards", self.name)))
            }
        }
    }

    pub fn sha256(&self) -> String {
        use sha2::Digest;
        sha2::Sha256::digest(&self.bytes).iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
