//! Cards as data, as text and as figures.

use std::sync::Arc;

use anstyle::Style;
use serde::Serialize;

use super::board::{self, Mark};
use super::figure::{self, Board, Ink, Panel, Part, Point};
use super::text::{BREAKER, MAKER, NOTABLE, counted};
use crate::certificate::{CardName, Certificate, Strategy};
use crate::grid::{Bounds, Cell, Placement};
use crate::kernel::{Child, NodeId, PlacedCard, Position, Question};

/// A card of a file, and how it is made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownCard {
    /// Its name.
    #[serde(flatten)]
    pub name: CardName,
    /// What it says.
    #[serde(flatten)]
    pub placed: PlacedCard,
    /// Its line in the file. A base that the format leaves out has none.
    pub line: Option<u32>,
    /// In printed order. A base has none.
    pub children: Vec<ShownChild>,
}

/// A child of a card.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShownChild {
    /// Its name.
    #[serde(flatten)]
    pub name: CardName,
    /// From its cells, as it is shown itself, to its parent's.
    pub placement: Placement,
}

/// Some cards of a file. Each is made as it is asked for, since all of them may not fit in memory.
#[derive(Clone, Debug)]
pub struct CardList {
    /// It holds cards.
    pub(crate) strategy: Arc<Strategy>,
    pub(crate) question: Question,
    pub(crate) selection: Selection,
}

#[derive(Clone, Debug)]
pub(crate) enum Selection {
    /// On an empty board, each lies where `verify` would check it.
    Nodes(Vec<NodeId>),
    Placed(Vec<PlacedCard>),
}

impl Serialize for CardList {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl CardList {
    /// The cards, in order.
    pub fn iter(&self) -> impl Iterator<Item = ShownCard> {
        let (certificate, names) = (self.certificate(), self.certificate().names());
        (0..).map_while(move |index| {
            let on_board = |node: NodeId| {
                certificate
                    .on_board(certificate.exhibit_node(names[node as usize].card, node), &self.question)
            };
            let placed = match &self.selection {
                Selection::Nodes(nodes) => certificate.as_written(on_board(*nodes.get(index)?)),
                Selection::Placed(cards) => cards.get(index)?.clone(),
            };
            let Child { node, placement } = placed.source;
            let children = certificate.deck().children(node).iter().map(|child| ShownChild {
                name: names[child.node as usize],
                placement: placement
                    .after(child.placement)
                    .after(on_board(child.node).card.placement.inverse()),
            });
            let name = names[node as usize];
            Some(ShownCard {
                name,
                placed,
                line: certificate.numbered()[name.card].line,
                children: children.collect(),
            })
        })
    }

    /// About how many cells and other small values they hold.
    pub(crate) fn value_count(&self) -> usize {
        let deck = self.certificate().deck();
        let count = |node: NodeId| 16 + deck.statement(node).envelope.len() + 8 * deck.children(node).len();
        match &self.selection {
            Selection::Nodes(nodes) => nodes.iter().copied().map(count).sum(),
            Selection::Placed(cards) => cards.iter().map(|card| count(card.source.node)).sum(),
        }
    }

    fn certificate(&self) -> &Certificate {
        self.strategy.cards().expect("the list is of a file of cards")
    }
}

impl ShownCard {
    pub(crate) fn text(&self, label: &str, position: &Position) -> String {
        let marks = [
            (Mark::new('B', BREAKER), "Breaker"),
            (Mark::new('P', NOTABLE), "pivot"),
            (Mark::new('M', MAKER), "requirement"),
            (Mark::new('m', MAKER), "Maker, not required"),
            (Mark::new('+', Style::new()), "rest of the envelope"),
        ];
        let (card, PlacedCard { requirement, envelope, height, pivot, .. }) = (self.name, &self.placed);
        let picture = board::draw_marked(self.view(position), &marks, |cell| {
            let [required, inside] = [requirement, envelope].map(|cells| cells.binary_search(&cell).is_ok());
            [position.breaker_owns(cell), cell == *pivot, required, position.maker_owns(cell), inside]
        });
        let (requirement, envelope) = (Cell::list(requirement), self.envelope_size());
        format!(
            "{label}: card {card}, height {height}, pivot {pivot}\n\
             requirement: {requirement}\nenvelope: {envelope}\n\n{picture}"
        )
    }

    fn view(&self, position: &Position) -> Bounds {
        board::with_stones(board::view(&self.placed), position)
    }

    fn envelope_size(&self) -> String {
        format!("{} in {}", counted(self.placed.envelope.len(), "cell"), self.placed.bounds().size())
    }

    /// Without `tint` it has the same size, and is much quicker to make.
    pub(crate) fn panel(&self, position: &Position, tint: bool) -> Panel {
        let board = Board(self.view(position));
        let required = self.placed.requirement.iter().filter(|&&cell| board.0.contains(cell));
        let marks = (board.squares(position))
            .chain(required.map(|&cell| stone(board.centre(cell))))
            .chain([ring(board.centre(self.placed.pivot))]);
        let envelope = self.placed.envelope.iter().copied().take_while(|_| tint);
        let heading = format!("Card {}, height {}", self.name, self.placed.height);
        Panel::headed(&heading, &self.envelope_size(), board.panel(envelope, Ink::MAKER_TINT, marks))
    }
}

/// The legend of a figure of cards.
pub(crate) fn keys(position: &Position) -> Vec<Panel> {
    let keys = [
        figure::key(ring, "pivot"),
        figure::key(stone, "requirement"),
        figure::swatch(Ink::MAKER_TINT, "envelope"),
    ];
    keys.into_iter().chain(figure::square_keys(position)).collect()
}

fn stone(centre: Point) -> Part {
    Part::disc(centre, 10.0, Ink::MAKER)
}

fn ring(centre: Point) -> Part {
    Part::Disc { centre, radius: 8.5, fill: Some(Ink::PAPER), edge: Some((Ink::MAKER, 3)) }
}
