//! The built-in certificates, and the manifest of those and the published ones.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::certificate::Strategy;
use crate::format::Error;
use crate::grid::Shape;

/// Every file of `certificates/` with its text, listed by the build script.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/certificates.rs"));

static MANIFEST: LazyLock<Manifest> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../certificates/manifest.json"))
        .expect("the manifest is well formed")
});

#[derive(Deserialize)]
struct Manifest {
    built_in: Vec<BuiltIn>,
    published: Vec<Published>,
}

/// A certificate that ships with the program. Like any other, it proves nothing until verified.
#[derive(Debug, Deserialize)]
pub struct BuiltIn {
    name: String,
    file: String,
    shape: String,
    about: String,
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
    &MANIFEST.built_in
}

/// The built-in certificate with this name, without the `@`, in either letter case.
/// `best` is the one for Snaky with the fewest moves.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    all().iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}

pub(crate) fn published(sha256: &str) -> Option<&'static Published> {
    MANIFEST.published.iter().find(|entry| entry.sha256 == sha256)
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

    /// The shape that it is for.
    pub fn shape(&self) -> Shape {
        self.shape.parse().expect("the manifest's shapes are well formed")
    }

    /// The file's contents.
    pub fn text(&self) -> &'static str {
        FILES.iter().find(|(file, _)| *file == self.file).expect("the manifest's files exist").1
    }

    /// The file as it is stored, which may be gzipped.
    pub(crate) fn bytes(&self) -> &'static [u8] {
        self.text().as_bytes()
    }

    /// Reads the file for its own shape.
    pub fn read(&self) -> Result<Strategy, Error> {
        Strategy::read(self.text().as_bytes(), &self.shape(), None)
    }
}
