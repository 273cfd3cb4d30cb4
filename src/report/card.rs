//! Cards as text, as figures and as JSON.

use anstyle::Style;
use serde_json::{Value, json};

use super::board::{self, Mark};
use super::figure::{self, Board, Ink, Notation, Panel, Part, Point};
use super::text::{BREAKER, MAKER, NOTABLE, counted, title};
use crate::certificate::{CardName, Certificate};
use crate::grid::{Bounds, Cell, Placement};
use crate::kernel::{PlacedCard, Position};

/// A card, and the stones of the position that it is shown in.
#[derive(Clone)]
pub(crate) struct ShownCard<'a> {
    pub name: CardName,
    pub placed: PlacedCard,
    pub position: &'a Position,
}

impl ShownCard<'_> {
    /// `names` has the name of each of the certificate's nodes.
    pub fn json(&self, certificate: &Certificate, names: &[CardName]) -> Value {
        let source = self.placed.source;
        let children = certificate.deck().children(source.node).iter().map(|child| {
            let mut object = json!(names[child.node as usize]);
            object["placement"] = placement_json(source.placement.after(child.placement));
            object
        });
        let PlacedCard { pivot, requirement, envelope, height, .. } = &self.placed;
        let mut object = json!(self.name);
        for (key, value) in [
            ("pivot", json!(pivot)),
            ("requirement", json!(requirement)),
            ("envelope", json!(envelope)),
            ("height", json!(height)),
            ("line", json!(certificate.numbered()[self.name.card].line)),
            ("children", children.collect()),
        ] {
            object[key] = value;
        }
        object
    }

    pub fn text(&self, label: &str) -> String {
        let marks = [
            (Mark::new('B', BREAKER), "Breaker"),
            (Mark::new('P', NOTABLE), "pivot"),
            (Mark::new('M', MAKER), "requirement"),
            (Mark::new('m', MAKER), "Maker, not required"),
            (Mark::new('+', Style::new()), "rest of the envelope"),
        ];
        let (card, PlacedCard { requirement, envelope, height, pivot, .. }) = (self.name, &self.placed);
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
        let marks = (board.squares(self.position))
            .chain(required.map(|&cell| stone(board.centre(cell))))
            .chain([ring(board.centre(self.placed.pivot))]);
        let envelope = self.placed.envelope.iter().copied().take_while(|_| tint);
        let heading = format!("Card {}, height {}", self.name, self.placed.height);
        Panel::headed(&heading, &self.envelope_size(), board.panel(envelope, Ink::MAKER_TINT, marks))
    }
}

pub(crate) fn sheet<'a, Cards: Iterator<Item = ShownCard<'a>> + 'a>(
    position: &Position,
    cards: &dyn Fn() -> Cards,
    notation: Notation,
) -> Box<dyn Iterator<Item = String> + 'a> {
    let keys = [
        figure::key(ring, "pivot"),
        figure::key(stone, "requirement"),
        figure::swatch(Ink::MAKER_TINT, "envelope"),
    ];
    let keys = keys.into_iter().chain(figure::square_keys(position)).collect();
    let panels = |tint| cards().map(move |card| card.panel(tint));
    figure::sheet(format!("Cards for {}", title(position.game().shape())), keys, panels, notation)
}

pub(super) fn placement_json(Placement { symmetry, shift }: Placement) -> Value {
    json!({"symmetry": symmetry.number(), "shift": shift})
}

fn stone(centre: Point) -> Part {
    Part::disc(centre, 10.0, Ink::MAKER)
}

fn ring(centre: Point) -> Part {
    Part::Disc { centre, radius: 8.5, fill: Some(Ink::PAPER), edge: Some((Ink::MAKER, 3)) }
}
