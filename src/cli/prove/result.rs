//! What a search wrote, read back and verified like any other file.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use crate::cli::input::Input;
use crate::cli::outcome::{Exit, Failure, Outcome};
use crate::cli::{output, verify};
use crate::format::Strategy;
use crate::grid::Shape;
use crate::kernel::Claim;

/// A file that has passed its claim.
pub(in crate::cli) struct Checked {
    text: String,
    summary: String,
    json: Value,
}

pub(in crate::cli) fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds".to_owned())
}

pub(super) fn read_back(text: &str, shape: &Shape, path: Option<&Path>) -> Result<Input, Failure> {
    let name = path.map_or("<stdout>".to_owned(), |path| path.display().to_string());
    let strategy =
        Strategy::read(text.as_bytes(), shape, None).map_err(|error| Failure::in_file(&name, &error))?;
    Ok(Input { name, bytes: text.into(), strategy })
}

impl Checked {
    /// Verifies the file, and only then saves it.
    pub fn new(text: String, shape: &Shape, claim: &Claim, path: Option<&Path>) -> Result<Self, Failure> {
        let input = read_back(&text, shape, path)?;
        let (summary, json) = (verify::text(&input, claim), verify::json(&input, claim));
        if input.verdict(claim).fault().is_some() {
            return Err(Failure { exit: Exit::Rejected, text: summary, json });
        }
        path.map_or(Ok(()), |path| output::save(path, &text))?;
        Ok(Self { text, summary, json })
    }

    pub fn pairing(
        text: String,
        shape: &Shape,
        max_moves: Option<u32>,
        path: Option<&Path>,
    ) -> Result<Self, Failure> {
        Self::new(text, shape, &Claim { max_moves, ..Claim::default() }, path)
    }

    pub fn figure(&self, key: &str) -> &Value {
        &self.json[key]
    }

    /// Says what is proved. A file that has no path is printed, or is part of the JSON object.
    pub fn finish(
        mut self,
        path: Option<&Path>,
        json: bool,
        more: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Outcome {
        if json {
            more.into_iter().for_each(|(key, value)| self.json[key] = value);
            if path.is_none() {
                self.json["certificate"] = self.text.into();
            }
            output::print_json(&self.json)?;
        } else if path.is_some() {
            output::print(&self.summary)?;
        } else {
            output::note(&self.summary);
            output::print(&self.text)?;
        }
        Ok(Exit::Success)
    }
}

/// Fails now, not after hours of search, if nothing can be saved at this path.
pub(in crate::cli) fn check_writable(path: &Path) -> Result<(), Failure> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let tried = match path.metadata() {
        Ok(old) if old.is_dir() => Err(std::io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(()),
        _ => tempfile::tempfile_in(folder).map(drop),
    };
    tried.map_err(|error| {
        Failure::new(Exit::Usage, "cannot-write", format!("cannot write {}: {error}", path.display()))
    })
}
