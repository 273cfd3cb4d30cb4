//! `snaky explore`.

use std::path::Path;

use serde::Serialize;

use super::common::failure::Failure;
use super::common::files::Product;
use super::common::options::{FileOptions, PositionOptions};
use super::common::outcome::{Form, Outcome, Pieces, one_piece};
use crate::catalog;
use crate::common::fault::{Fault, Status, label};
use crate::common::observer::Observer;
use crate::report::page::{self, Offer, Subject};
use crate::report::text::counted;
use crate::report::verdict::{Choice, Report};
use crate::store::{Destination, Input, Saver};

/// What [`explore`] makes a page of.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct ExploreOptions {
    /// The file.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub input: FileOptions,
    /// The position that the game starts from.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub position: PositionOptions,
    /// The page to write, or - for standard output
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "PAGE.html", value_hint = clap::ValueHint::FilePath))]
    pub output: Destination,
}

/// What [`explore`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Page {
    /// The argument that named the certificate.
    pub file: String,
    /// Where the page went.
    pub output: String,
    /// Whether the file proves that Maker wins the position.
    pub is_proof: bool,
    /// The size of the page.
    pub bytes: usize,
    /// The hash of the certificate.
    pub sha256: String,
    /// The hash of the file that the page offers, if that is not the certificate's own bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offered_sha256: Option<String>,
    /// How many comments that file then lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comments_left_out: Option<usize>,
    /// The page itself.
    #[serde(skip)]
    pub html: String,
}

/// Makes a self-contained web page that explains and plays a proof, or shows where a file fails to be one. It holds none of the file's comments.
pub fn explore(options: &ExploreOptions, observer: &dyn Observer) -> Result<Page, Failure> {
    options.input.files().writing("-o", Some(&options.output), Product::Report).check()?;
    let (input, question) = options.position.put_to(options.input.load(observer)?)?;
    let (name, sha256) = (input.label(), input.sha256());
    let certificate = input.strategy.cards().ok_or_else(|| {
        let message = format!(
            "{name} is a certificate for Breaker, and the page explains Maker's cards: \
             `snaky show` draws a pairing or a defence, and `snaky play` plays against it"
        );
        Fault::usage(message).about(&input.name)
    })?;
    let (file_name, about) = provenance(&input, &sha256);
    let offer = Offer::new(certificate, &file_name, about, &input.bytes);
    let verification = Report::new(&input, &question, Choice::default()).verification();
    match &verification.error {
        Some(fault) if fault.status != Status::Rejected => {
            return Err(Failure::Rejected(verification.into()));
        }
        Some(fault) => observer.warn(&format!("{name} is not a proof, and its page says so: {fault}")),
        None => {}
    }
    let html = page::render(&Subject { certificate, asked: &question, verification: &verification }, &offer);
    if options.output != Destination::Stdout {
        Saver::new(&options.output, observer).report(&|stream| stream.write_all(html.as_bytes()))?;
    }
    let changed = (offer.sha256 != sha256).then_some((offer.sha256, offer.comments_left_out));
    if let Some((_, comments)) = changed {
        let comments = counted(comments, "comment");
        observer.note(&format!("The page offers {name} as plain text, with {comments} left out."));
    }
    let ((offered_sha256, comments_left_out), output) = (changed.unzip(), options.output.name());
    let is_proof = verification.proved().is_some();
    Ok(Page {
        file: input.name,
        output,
        is_proof,
        bytes: html.len(),
        sha256,
        offered_sha256,
        comments_left_out,
        html,
    })
}

/// What the page calls the file, and what is known of it. A page is published, so it names no folder.
fn provenance(input: &Input, sha256: &str) -> (String, Option<&'static str>) {
    if let Some(built_in) =
        input.name.strip_prefix('@').and_then(catalog::find).filter(|entry| entry.bytes() == *input.bytes)
    {
        return (format!("{}.txt", built_in.name()), Some(built_in.about()));
    }
    let published = catalog::published(sha256);
    let name = match Path::new(&input.name).file_name().filter(|name| *name != "-") {
        Some(name) => name.to_string_lossy().into_owned(),
        None => published.map_or("certificate.txt", |file| &file.name).to_owned(),
    };
    (name, published.map(|file| file.source.as_str()))
}

impl Outcome for Page {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        let (path, name, size) = (label(&self.output), label(&self.file), counted(self.bytes, "byte"));
        one_piece(format!("Wrote {path} for {name} ({size}). Open it in a browser.\n"))
    }
}
