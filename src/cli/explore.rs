//! `snaky explore`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::common::input::{FileArgs, Input, label};
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output;
use crate::catalog;
use crate::certificate::Strategy;
use crate::format::harmless;
use crate::report::page::{self, Origin};
use crate::report::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    /// The page to write, or - for standard output
    #[arg(short, long, value_name = "PAGE.html")]
    output: PathBuf,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let piped = args.output == Path::new("-");
    if piped && json {
        return Err(Failure::usage("--json and -o - would both write to standard output"));
    }
    let input = args.input.load()?;
    let verdict = input.require(&input.plain_question())?;
    let name = label(&input.name);
    let Strategy::Maker(certificate) = &input.strategy else {
        let message = format!(
            "{name} is a pairing for Breaker, and the page explains Maker's cards: \
             `snaky show` draws a pairing, and `snaky play` plays against it"
        );
        return Err(Failure::usage(message).about(&input.name));
    };
    if is_same_file(Path::new(&input.name), &args.output) {
        return Err(Failure::usage(format!(
            "the page would replace the certificate {name}: give -o another path"
        )));
    }
    let sha256 = input.sha256();
    let (file_name, about) = provenance(&input, &sha256);
    let origin = Origin { name: &file_name, about, bytes: &input.bytes, sha256: &sha256 };
    let page = page::render(certificate, &verdict, &origin);
    output::save(&args.output, &page)?;
    let path = args.output.to_string_lossy();
    if json {
        output::print_json(
            &json!({"file": input.name, "output": path, "bytes": page.len(), "sha256": sha256}),
        )?;
    } else if !piped {
        let size = counted(page.len(), "byte");
        output::print(&format!("Wrote {} for {name} ({size}). Open it in a browser.\n", harmless(&path)))?;
    }
    Ok(Exit::Success)
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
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
