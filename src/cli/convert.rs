//! `snaky convert`.

use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::json;

use super::common::input::{FileArgs, label};
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::{output, values};
use crate::format::harmless;
use crate::grid::Size;
use crate::report::lean;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// The board in the header of cards-txt-v1 [default: the box of the envelope]
    #[arg(long, value_name = "N|WxH", value_parser = values::board_size)]
    board: Option<Size>,
    /// Save to this file, in place of standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum Target {
    /// The format of the 21-move certificate
    Cards,
    /// The community format, in which each card declares its sets
    CardsTxtV1,
    /// A self-contained proof for Lean 4
    Lean,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    if args.board.is_some() && args.to != Target::CardsTxtV1 {
        return Err(Failure::usage("--board sets the header of cards-txt-v1, and no other format has one"));
    }
    let input = args.input.load()?;
    input.warn_unless_proof(&input.plain_question());
    let certificate = input.certificate()?;
    let text = match args.to {
        Target::Cards => certificate.to_cards(),
        Target::CardsTxtV1 => certificate.to_cards_txt_v1(args.board),
        Target::Lean => lean::export(certificate),
    };
    let text = text.map_err(|error| Failure::in_file(&input.name, &error))?;

    let path = args.output.filter(|path| path.as_os_str() != "-");
    let mut object = input.report(&input.plain_question()).json(&input.name, &input.sha256());
    object["to"] = json!(args.to);
    object["output"] = json!(path.as_ref().map(|path| path.to_string_lossy()));
    match &path {
        Some(path) => {
            output::save(path, &text)?;
            output::note(&format!(
                "Converted {} to {}.",
                label(&input.name),
                harmless(&path.to_string_lossy())
            ));
        }
        None if json => object["text"] = text.into(),
        None => output::print(&text)?,
    }
    if json {
        output::print_json(&object)?;
    }
    Ok(Exit::Success)
}
