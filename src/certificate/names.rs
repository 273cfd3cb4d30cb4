//! The names of a file's cards, the inline ones too.

use std::fmt;
use std::str::FromStr;

use super::{Certificate, RootChoice};
use crate::grid::Placement;
use crate::kernel::{Child, Exhibit, NodeId};

/// `708`, or `708.2` for the combination that the second parenthesis of that card's line opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct CardName {
    /// The number of the card, or of the one in whose line it is.
    pub card: usize,
    /// Which of that line's inline combinations it is, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inline: Option<usize>,
}

impl fmt::Display for CardName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.card)?;
        self.inline.map_or(Ok(()), |inline| write!(formatter, ".{inline}"))
    }
}

impl FromStr for CardName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = match text.trim().split_once('.') {
            Some((card, inline)) => card.parse().ok().zip(inline.parse().ok().map(Some)),
            None => text.trim().parse().ok().map(|card| (card, None)),
        };
        name.map(|(card, inline)| Self { card, inline })
            .ok_or("expected a card's number, such as 708, or 708.2 for a combination inside its line")
    }
}

impl Certificate {
    /// The same file with a named card in place of its last, if it has that card. No other card then serves.
    pub fn with_card(&self, name: CardName) -> Option<Self> {
        let numbered = self.numbered().get(name.card)?.node;
        let inline = |inline: usize| self.inline_nodes(name.card).get(inline.checked_sub(1)?).copied();
        let node = name.inline.map_or(Some(numbered), inline)?;
        Some(self.rooted(name, Child { node, placement: Placement::IDENTITY }, RootChoice::Named))
    }

    /// The name of each node.
    pub(crate) fn names(&self) -> Vec<CardName> {
        let mut names = vec![CardName::default(); self.deck().nodes().len()];
        for (card, numbered) in self.numbered().iter().enumerate() {
            names[numbered.node as usize] = CardName { card, inline: None };
            for (inline, node) in (1..).zip(self.inline_nodes(card)) {
                names[node as usize] = CardName { card, inline: Some(inline) };
            }
        }
        names
    }

    /// A node where it lies, with what the file says of it. It is card `number`, or is inline in that.
    pub(crate) fn exhibit_node(&self, number: usize, node: NodeId) -> Exhibit<'_> {
        let exhibit = self.exhibit_card(number).expect("the caller has a card's number");
        Exhibit { card: Child { node, ..exhibit.card }, ..exhibit }
    }
}
