//! Cards as data, as text and as figures.

use std::collections::BTreeSet;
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
    /// In the strong game, the most replies outside the envelope that one game can hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<u32>,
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
    /// The further cells where a reply does not lead to it, as the parent is shown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guards: Vec<Cell>,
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
            let children =
                certificate.deck().children(node).iter().enumerate().map(|(index, child)| ShownChild {
                    guards: placement.images(certificate.deck().guards(node, index)),
                    name: names[child.node as usize],
                    placement: placement
                        .after(child.placement)
                        .after(on_board(child.node).card.placement.inverse()),
                });
            let name = names[node as usize];
            Some(ShownCard {
                name,
                placed,
                order: certificate.deck().race().map(|race| race.order(node)),
                line: certificate.numbered()[name.card].line,
                children: children.collect(),
            })
        })
    }

    /// About how many cells and other small values they hold.
    pub(crate) fn value_count(&self) -> usize {
        let deck = self.certificate().deck();
        let count = |node: NodeId| {
            let children = (0..deck.children(node).len()).map(|index| 8 + deck.guards(node, index).count());
            16 + deck.statement(node).envelope.len() + children.sum::<usize>()
        };
        match &self.selection {
            Selection::Nodes(nodes) => nodes.iter().copied().map(count).sum(),
            Selection::Placed(cards) => cards.iter().map(|card| count(card.source.node)).sum(),
        }
    }

    /// The legend of their figure.
    pub(crate) fn keys(&self) -> Vec<Panel> {
        let keys = [
            figure::key(ring, "pivot"),
            figure::key(stone, "requirement"),
            figure::swatch(Ink::MAKER_TINT, "envelope"),
        ];
        let has_guards =
            self.certificate().deck().has_guards() && self.iter().any(|card| !card.guards().is_empty());
        let guard = has_guards.then(|| figure::key(cross, "guard of a child"));
        keys.into_iter().chain(guard).chain(figure::square_keys(&self.question.position)).collect()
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
            (Mark::new('g', NOTABLE), "guard of a child"),
            (Mark::new('+', Style::new()), "rest of the envelope"),
        ];
        let (card, PlacedCard { requirement, envelope, pivot, .. }) = (self.name, &self.placed);
        let guards = self.guards();
        let picture = board::draw_marked(self.view(position), &marks, |cell| {
            let [required, guard, inside] =
                [requirement, &guards, envelope].map(|cells| cells.binary_search(&cell).is_ok());
            [position.breaker_owns(cell), cell == *pivot, required, position.maker_owns(cell), guard, inside]
        });
        let (requirement, envelope) = (Cell::list(requirement), self.envelope_size());
        let order_matters = !self.children.is_empty() && (self.order.is_some() || !guards.is_empty());
        let children = if order_matters { self.children_in_order() } else { String::new() };
        format!(
            "{label}: card {card}, {}, pivot {pivot}\n\
             requirement: {requirement}\nenvelope: {envelope}\n\n{picture}{children}",
            self.height_and_order()
        )
    }

    fn children_in_order(&self) -> String {
        let lines = self.children.iter().map(|ShownChild { name, placement, guards }| {
            let guards =
                if guards.is_empty() { String::new() } else { format!(", guards {}", Cell::list(guards)) };
            format!(
                "  card {name}, symmetry {}, shift {}{guards}\n",
                placement.symmetry.number(),
                placement.shift
            )
        });
        "\nA reply goes to the first child whose envelope and guards avoid it:\n".to_owned()
            + &lines.collect::<String>()
    }

    /// Those of any child, in (x, y) order.
    fn guards(&self) -> Vec<Cell> {
        BTreeSet::from_iter(self.children.iter().flat_map(|child| &child.guards))
            .into_iter()
            .copied()
            .collect()
    }

    fn height_and_order(&self) -> String {
        let order = self.order.map(|order| format!(", order {order}"));
        format!("height {}{}", self.placed.height, order.unwrap_or_default())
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
        let marks = (self.guards().into_iter().map(|cell| cross(board.centre(cell))))
            .chain(board.squares(position))
            .chain(required.map(|&cell| stone(board.centre(cell))))
            .chain([ring(board.centre(self.placed.pivot))]);
        let envelope = self.placed.envelope.iter().copied().take_while(|_| tint);
        let heading = format!("Card {}, {}", self.name, self.height_and_order());
        Panel::headed(&heading, &self.envelope_size(), board.panel(envelope, Ink::MAKER_TINT, marks))
    }
}

pub(super) fn cross((x, y): Point) -> Part {
    let ends = [-5, 5].map(|up| [(x - 5, y - up), (x + 5, y + up)]).to_vec();
    Part::Lines { ends, ink: Ink::BREAKER, width: 2, veil: false }
}

pub(super) fn stone(centre: Point) -> Part {
    Part::disc(centre, 10.0, Ink::MAKER)
}

pub(super) fn ring(centre: Point) -> Part {
    Part::Disc { centre, radius: 8.5, fill: Some(Ink::PAPER), edge: Some((Ink::MAKER, 3)) }
}
