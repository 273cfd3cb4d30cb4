//! `snaky list`.

use serde::Serialize;

use super::Task;
use super::common::files::Files;
use super::common::outcome::{Exit, Failure, Outcome};
use super::common::output;
use super::common::resources::ThreadArgs;
use crate::catalog::{self, BuiltIn};
use crate::certificate::Strategy;
use crate::grid::Size;
use crate::kernel::{Player, Position, Question};
use crate::report::text::{columns, grouped};

#[derive(clap::Args)]
pub(super) struct Args {}

/// What a built-in certificate proves, as the kernel finds it now. A pairing has no figures.
#[derive(Serialize)]
struct Listed {
    name: &'static str,
    shape: String,
    height: Option<u32>,
    board: Option<Size>,
    cards: Option<usize>,
    /// `None` for cards that hold only in certain positions.
    winner: Option<Player>,
    about: &'static str,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        Files::default()
    }

    fn run(&self, json: bool) -> Outcome {
        let certificates =
            ThreadArgs::default().run(|| catalog::all().iter().map(check).collect::<Result<Vec<_>, _>>())?;
        if json {
            output::print_json(&serde_json::json!({"certificates": certificates}))?;
        } else {
            let headings = ["Name", "Shape", "Winner", "Moves", "Board", "Cards", "About"].map(str::to_owned);
            let rows: Vec<_> = [headings].into_iter().chain(certificates.iter().map(row)).collect();
            output::print(&columns(&rows, [false, false, false, true, true, true, false]))?;
        }
        Ok(Exit::Success)
    }
}

fn check(entry: &'static BuiltIn) -> Result<Listed, Failure> {
    let strategy = entry.read().map_err(|error| Failure::in_file(&format!("@{}", entry.name()), &error))?;
    let certificate = match &strategy {
        Strategy::Maker(certificate) => Some(certificate),
        _ => None,
    };
    let figures = certificate.map(|certificate| certificate.figures());
    let verdict =
        strategy.verdict(&strategy.on_own_board(&Question::new(Position::empty(strategy.game())))).ok();
    Ok(Listed {
        name: entry.name(),
        shape: entry.game().shape().to_string(),
        height: certificate.map(|certificate| certificate.conclusion().height),
        board: figures.map(|figures| figures.board).or_else(|| verdict.as_ref()?.position().board()),
        cards: figures.map(|figures| figures.cards),
        winner: verdict.and_then(|verdict| verdict.winner()),
        about: entry.about(),
    })
}

fn row(listed: &Listed) -> [String; 7] {
    let entries = [
        Some(format!("@{}", listed.name)),
        Some(listed.shape.clone()),
        listed.winner.map(|winner| format!("{winner:?}").to_lowercase()),
        listed.height.map(|height| height.to_string()),
        listed.board.map(|board| board.to_string()),
        listed.cards.map(grouped),
        Some(listed.about.to_owned()),
    ];
    entries.map(|entry| entry.unwrap_or_else(|| "-".to_owned()))
}
