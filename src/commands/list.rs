//! `snaky list`.

use serde::Serialize;

use super::common::outcome::{Form, Outcome, Pieces, one_piece};
use crate::catalog::{self, BuiltIn, Stated};
use crate::grid::Size;
use crate::kernel::{Player, Rules};
use crate::report::text::{columns, grouped};

/// What [`list`] gives.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// In the order of [`catalog::all`].
    pub certificates: Vec<Listed>,
}

/// A built-in certificate, and what it proves from no stones.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// Its name, without the `@`.
    pub name: &'static str,
    /// The target.
    pub shape: String,
    /// Whether both players build it.
    pub game: Rules,
    /// For cards, the height of the last.
    pub height: Option<u32>,
    /// The box of the last card's envelope, or a defence's board.
    pub board: Option<Size>,
    /// For cards, how many are numbered.
    pub cards: Option<usize>,
    /// `None` for a bound on moves, and for cards that hold only in certain positions.
    pub winner: Option<Player>,
    /// One line on what it is.
    pub about: &'static str,
}

/// The built-in certificates, as their manifest describes them. [`verify`](super::verify) checks one.
pub fn list() -> Listing {
    let listed = |entry: &'static BuiltIn| {
        let Stated { winner, height, board, cards, .. } = entry.stated().unwrap_or_else(|| last_card(entry));
        Listed {
            name: entry.name(),
            shape: entry.game().to_string(),
            game: entry.game().rules(),
            height,
            board,
            cards,
            winner,
            about: entry.about(),
        }
    };
    Listing { certificates: catalog::all().iter().map(listed).collect() }
}

/// For cards that need stones, the manifest has the figures of that position, and not those of the last card.
fn last_card(entry: &BuiltIn) -> Stated {
    let strategy = entry.read().expect("a built-in certificate is well formed");
    let figures = strategy.cards().map(|cards| cards.figures());
    Stated {
        winner: None,
        survives: None,
        height: strategy.cards().map(|cards| cards.conclusion().height),
        board: figures.map(|figures| figures.board),
        cards: figures.map(|figures| figures.cards),
    }
}

impl Outcome for Listing {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        let headings =
            ["Name", "Shape", "Game", "Winner", "Moves", "Board", "Cards", "About"].map(str::to_owned);
        let rows: Vec<_> = [headings].into_iter().chain(self.certificates.iter().map(row)).collect();
        one_piece(columns(&rows, [false, false, false, false, true, true, true, false]))
    }
}

fn row(listed: &Listed) -> [String; 8] {
    let entries = [
        Some(format!("@{}", listed.name)),
        Some(listed.shape.clone()),
        Some(listed.game.to_string()),
        listed.winner.map(|winner| format!("{winner:?}").to_lowercase()),
        listed.height.map(|height| height.to_string()),
        listed.board.map(|board| board.to_string()),
        listed.cards.map(grouped),
        Some(listed.about.to_owned()),
    ];
    entries.map(|entry| entry.unwrap_or_else(|| "-".to_owned()))
}
