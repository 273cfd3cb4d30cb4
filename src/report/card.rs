//! Cards as text, as SVG and as JSON.

use anstyle::Style;
use serde::Serialize;

use super::board::{self, Mark};
use super::svg::{self, Board, MAKER_INK, MAKER_TINT, MARGIN, Panel};
use super::text::{BREAKER, MAKER, NOTABLE, counted};
use crate::grid::{Bounds, Cell};
use crate::kernel::{PlacedCard, Position};

/// The width at which a sheet of cards wraps.
const SHEET_WIDTH: i32 = 1600;

/// A card, and the stones of the position that it is shown in.
#[derive(Clone, Serialize)]
pub(crate) struct ShownCard<'a> {
    card: usize,
    /// Which parenthesis of the card's line opens it, if it is an inline combination.
    #[serde(skip_serializing_if = "Option::is_none")]
    inline: Option<usize>,
    #[serde(flatten)]
    placed: PlacedCard,
    #[serde(skip)]
    position: &'a Position,
}

impl<'a> ShownCard<'a> {
    pub fn new(card: usize, placed: PlacedCard, position: &'a Position) -> Self {
        Self { card, inline: None, placed, position }
    }

    pub fn inside(self, inline: Option<usize>) -> Self {
        Self { inline, ..self }
    }

    fn name(&self) -> String {
        self.inline.map_or(self.card.to_string(), |inline| format!("{}.{inline}", self.card))
    }

    pub fn text(&self, label: &str) -> String {
        let marks = [
            (Mark::new('B', BREAKER), "Breaker"),
            (Mark::new('P', NOTABLE), "pivot"),
            (Mark::new('M', MAKER), "requirement"),
            (Mark::new('m', MAKER), "Maker, not required"),
            (Mark::new('+', Style::new()), "rest of the envelope"),
        ];
        let (card, PlacedCard { requirement, envelope, height, pivot, .. }) = (self.name(), &self.placed);
        let picture = board::draw_marked(self.view(), &marks, |cell| {
            let [required, inside] = [requirement, envelope].map(|cells| cells.binary_search(&cell).is_ok());
            [
                self.position.breaker_owns(cell),
                cell == *pivot,
                required,
                self.position.maker_owns(cell),
                inside,
            ]
        });
        let (requirement, envelope) = (Cell::list(requirement), self.envelope_size());
        format!(
            "{label}: card {card}, height {height}, pivot {pivot}\n\
             requirement: {requirement}\nenvelope: {envelope}\n\n{picture}"
        )
    }

    fn view(&self) -> Bounds {
        board::with_stones(board::view(&self.placed), self.position)
    }

    fn envelope_size(&self) -> String {
        format!("{} in {}", counted(self.placed.envelope.len(), "cell"), self.placed.bounds().size())
    }

    /// Without `tint` it has the same size, and is much quicker to make.
    fn panel(&self, tint: bool) -> Panel {
        let board = Board(self.view());
        let required = self.placed.requirement.iter().filter(|&&cell| board.0.contains(cell));
        let stones: String = [board.stones(self.position)]
            .into_iter()
            .chain(required.map(|&cell| stone(board.centre(cell))))
            .chain([ring(board.centre(self.placed.pivot))])
            .collect();
        let mut panel = Panel::default();
        panel.write_line(&format!("Card {}, height {}", self.name(), self.placed.height), true);
        panel.write_line(&self.envelope_size(), false);
        panel.put(
            0,
            panel.height + 6,
            &board.panel(self.placed.envelope.iter().copied().take_while(|_| tint), MAKER_TINT, &stones),
        );
        panel
    }
}

/// The cards side by side, above one legend, in pieces. A file's cards may not fit in memory as one
/// text, so they are laid out twice: for the size of the sheet, and to be written.
pub(crate) fn sheet<'a, Cards: Iterator<Item = ShownCard<'a>>>(
    title: &str,
    position: &Position,
    cards: &dyn Fn() -> Cards,
) -> impl Iterator<Item = String> + use<'a, Cards> {
    let (mut sheet, mut row) = (Panel::default(), (0, 0));
    cards().for_each(|card| drop(sheet.place_in_flow(&card.panel(false), &mut row, SHEET_WIDTH, 2 * MARGIN)));
    let envelope = |centre| svg::swatch(centre, MAKER_TINT);
    let keys = [svg::key(ring, "pivot"), svg::key(stone, "requirement"), svg::key(envelope, "envelope")];
    sheet.flow(keys.into_iter().chain(svg::stone_keys(position)), SHEET_WIDTH, MARGIN / 2);
    let (head, tail) = (sheet.head(title), sheet.shapes + svg::TAIL);
    let (mut sheet, mut row) = (Panel::default(), (0, 0));
    let panels =
        cards().map(move |card| sheet.place_in_flow(&card.panel(true), &mut row, SHEET_WIDTH, 2 * MARGIN));
    [head].into_iter().chain(panels).chain([tail])
}

fn stone((x, y): (i32, i32)) -> String {
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"10\" fill=\"{MAKER_INK}\"/>\n")
}

fn ring((x, y): (i32, i32)) -> String {
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"8.5\" fill=\"white\" stroke=\"{MAKER_INK}\" stroke-width=\"3\"/>\n"
    )
}
