//! `snaky explore`.

use std::path::Path;

use serde_json::json;

use super::Task;
use super::common::disk::Destination;
use super::common::files::{Files, Product};
use super::common::input::{FileArgs, Input};
use super::common::outcome::{Exit, Failure, Outcome, label};
use super::common::output;
use super::common::position::PositionArgs;
use crate::catalog;
use crate::certificate::Strategy;
use crate::format::harmless;
use crate::kernel::Question;
use crate::report::page::{self, Origin};
use crate::report::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// The page to write, or - for standard output
    #[arg(short, long, value_name = "PAGE.html", value_hint = clap::ValueHint::FilePath)]
    output: Destination,
}

impl Task for Args {
    fn files(&self, json: bool) -> Files<'_> {
        self.input.files().writing("-o", self.output.clone(), Product::Report).also_printing(json)
    }

    fn run(&self, json: bool) -> Outcome {
        let input = self.input.load()?;
        let verdict = input.require(&Question::new(self.position.position(input.game().shape())?))?;
        let name = label(&input.name);
        let Strategy::Maker(certificate) = &input.strategy else {
            let message = format!(
                "{name} is a certificate for Breaker, and the page explains Maker's cards: \
             `snaky show` draws a pairing or a defence, and `snaky play` plays against it"
            );
            return Err(Failure::usage(message).about(&input.name));
        };
        let sha256 = input.sha256();
        let (file_name, about) = provenance(&input, &sha256);
        let origin = Origin { name: &file_name, about, bytes: &input.bytes, sha256: &sha256 };
        let page = page::render(certificate, &verdict, &origin);
        self.output.save([&page])?;
        let path = self.output.name();
        if json {
            output::print_json(
                &json!({"file": input.name, "output": path, "bytes": page.len(), "sha256": sha256}),
            )?;
        } else if self.output != Destination::Stdout {
            let size = counted(page.len(), "byte");
            output::print(&format!(
                "Wrote {} for {name} ({size}). Open it in a browser.\n",
                harmless(&path)
            ))?;
        }
        Ok(Exit::Success)
    }
}

/// What the page calls the file, and what is known of it. A page is published, so it names no folder.
fn provenance(input: &Input, sha256: &str) -> (String, Option<&'static str>) {
    if let Some(built_in) = input.name.strip_prefix('@').and_then(catalog::find) {
        return (format!("{}.txt", built_in.name()), Some(built_in.about()));
    }
    let published = catalog::published(sha256);
    let name = match Path::new(&input.name).file_name().filter(|name| *name != "-") {
        Some(name) => name.to_string_lossy().into_owned(),
        None => published.map_or("certificate.txt", |file| &file.name).to_owned(),
    };
    (name, published.map(|file| file.source.as_str()))
}
