//! Cards as text, as SVG and as JSON.

use anstyle::Style;
use serde::Serialize;

use super::board::{self, Mark};
use super::svg::{self, Board, MAKER_INK, MAKER_TINT, MARGIN, Panel};
use super::text::{MAKER, NOTABLE, cell_list, counted};
use crate::grid::{Cell, CellSet};
use crate::kernel::Statement;

/// The width at which a sheet of cards wraps.
const SHEET_WIDTH: i32 = 1600;

#[derive(Serialize)]
pub(crate) struct ShownCard<'a> {
    card: usize,
    pivot: Cell,
    requirement: &'a CellSet,
    envelope: &'a CellSet,
    height: u32,
    #[serde(skip)]
    statement: &'a Statement,
}

impl<'a> ShownCard<'a> {
    pub fn new(card: usize, statement: &'a Statement) -> Self {
        let Statement { requirement, envelope, height, pivot } = statement;
        Self { card, pivot: *pivot, requirement, envelope, height: *height, statement }
    }

    pub fn text(&self, label: &str) -> String {
        let marks = [
            (Mark::new('P', NOTABLE), "pivot"),
            (Mark::new('M', MAKER), "requirement"),
            (Mark::new('+', Style::new()), "rest of the envelope"),
        ];
        let picture = board::draw_marked(board::view(self.statement), &marks, |cell| {
            [cell == self.pivot, self.requirement.contains(cell), self.envelope.contains(cell)]
        });
        let (card, height, pivot) = (self.card, self.height, self.pivot);
        let (requirement, envelope) = (cell_list(self.requirement.iter()), self.envelope_size());
        format!(
            "{label}: card {card}, height {height}, pivot {pivot}\n\
             requirement: {requirement}\nenvelope: {envelope}\n\n{picture}"
        )
    }

    fn envelope_size(&self) -> String {
        format!("{} in {}", counted(self.envelope.len(), "cell"), self.envelope.frame().size())
    }

    fn panel(&self) -> Panel {
        let board = Board(board::view(self.statement));
        let mut stones: String = self
            .requirement
            .iter()
            .filter(|&cell| board.0.contains(cell))
            .map(|cell| stone(board.centre(cell)))
            .collect();
        stones += &ring(board.centre(self.pivot));
        let mut panel = Panel::default();
        panel.write_line(&format!("Card {}, height {}", self.card, self.height), true);
        panel.write_line(&self.envelope_size(), false);
        panel.put(0, panel.height + 6, &board.panel(self.envelope.iter(), MAKER_TINT, &stones));
        panel
    }
}

/// The cards side by side, above one legend.
pub(crate) fn sheet<'a>(title: &str, cards: impl Iterator<Item = ShownCard<'a>>) -> String {
    let mut sheet = Panel::default();
    sheet.flow(cards.map(|card| card.panel()), SHEET_WIDTH, 2 * MARGIN);
    let envelope = |centre| svg::swatch(centre, MAKER_TINT);
    let keys = [svg::key(ring, "pivot"), svg::key(stone, "requirement"), svg::key(envelope, "envelope")];
    sheet.flow(keys, SHEET_WIDTH, MARGIN / 2);
    sheet.document(title)
}

fn stone((x, y): (i32, i32)) -> String {
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"10\" fill=\"{MAKER_INK}\"/>\n")
}

fn ring((x, y): (i32, i32)) -> String {
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"8.5\" fill=\"white\" stroke=\"{MAKER_INK}\" stroke-width=\"3\"/>\n"
    )
}
