//! A card's intersection table: how its children leave Breaker ever fewer replies that stop them all.

use std::iter::once;

use serde::Serialize;

use super::text::{aligned, cell_list, column_widths, counted};
use crate::certificate::{CardName, Certificate};
use crate::common::fault::Fault;
use crate::grid::{Cell, CellSet, Placement};
use crate::kernel::{Child, Deck, NodeId, Statement};
use crate::store::Input;

/// With the guards and the order, which not every table has.
const COLUMNS: usize = 8;

/// A card's intersection table. A card may have millions of children, so it is made row by row.
#[derive(Clone, Debug)]
pub struct Table {
    input: Input,
    /// The children's indices. Unless their order matters, those of one node are together.
    children: Vec<u32>,
    has_guards: bool,
    /// Of each node.
    names: Vec<CardName>,
    counts_free_cells: bool,
}

/// The placements of one child. Where the order matters they are neighbours, and one with guards is alone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The child's number. An inline combination has none.
    pub card: Option<usize>,
    /// The name of an inline combination, as `--card` takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its requirement, before placing.
    pub requirement: &'a CellSet,
    /// The size of its envelope.
    pub envelope_cells: usize,
    /// The same without the requirement, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub free_cells: Option<usize>,
    /// Its height.
    pub height: u32,
    /// How often it is used.
    pub placements: usize,
    /// The cells, other than the pivot, that lie in every envelope so far.
    pub remaining: usize,
    /// Its guards, in the card's frame. They count as part of its envelope for `remaining`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guards: Vec<Cell>,
    /// In the strong game, its order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<u32>,
    /// The remaining cells.
    #[serde(skip)]
    pub(crate) common: CellSet,
}

impl Serialize for Table {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Object<'a> {
            file: &'a str,
            #[serde(flatten)]
            name: CardName,
            pivot: Cell,
            #[serde(skip_serializing_if = "Option::is_none")]
            order: Option<u32>,
            #[serde(serialize_with = "rows")]
            rows: &'a Table,
        }
        fn rows<S: serde::Serializer>(table: &Table, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(table.rows())
        }
        let (pivot, order) = (self.parent().pivot, self.order(self.node()));
        Object { file: &self.input.name, name: self.certificate().root_name(), pivot, order, rows: self }
            .serialize(serializer)
    }
}

impl Table {
    /// `counts_free_cells` leaves the requirement out of each envelope's count.
    pub(crate) fn new(input: Input, counts_free_cells: bool) -> Result<Self, Fault> {
        let certificate = input.cards()?;
        let (deck, node) = (certificate.deck(), certificate.root().node);
        let uses = deck.children(node);
        let has_guards = (0..uses.len()).any(|index| deck.guards(node, index).next().is_some());
        let mut children: Vec<u32> = (0..uses.len() as u32).collect();
        if !has_guards && deck.race().is_none() {
            let mut first_place = vec![0; deck.nodes().len()];
            children.iter().rev().for_each(|&place| first_place[uses[place as usize].node as usize] = place);
            children.sort_unstable_by_key(|&place| first_place[uses[place as usize].node as usize]);
        }
        Ok(Self { children, has_guards, names: certificate.names(), counts_free_cells, input })
    }

    fn deck(&self) -> &Deck {
        self.certificate().deck()
    }

    fn node(&self) -> NodeId {
        self.certificate().root().node
    }

    fn child(&self, index: u32) -> Child {
        self.deck().children(self.node())[index as usize]
    }

    fn guards(&self, index: u32) -> Vec<Cell> {
        Placement::IDENTITY.images(self.deck().guards(self.node(), index as usize))
    }

    fn order(&self, node: NodeId) -> Option<u32> {
        self.deck().race().map(|race| race.order(node))
    }

    /// How many of the columns it has.
    fn columns(&self) -> usize {
        if self.deck().race().is_some() { COLUMNS } else { COLUMNS - 2 + usize::from(self.has_guards) }
    }

    pub(super) fn certificate(&self) -> &Certificate {
        self.input.cards().expect("a table is made of cards")
    }

    fn parent(&self) -> &Statement {
        self.certificate().exhibit().declared.unwrap_or(self.deck().statement(self.node()))
    }

    /// A row for each child, in order of first appearance.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let (certificate, mut common) = (self.certificate(), self.parent().envelope.clone());
        common.set(self.parent().pivot, false);
        let share_a_row = |&one: &u32, &other: &u32| {
            self.child(one).node == self.child(other).node
                && self.guards(one).is_empty()
                && self.guards(other).is_empty()
        };
        self.children.chunk_by(share_a_row).map(move |group| {
            let (node, guards) = (self.child(group[0]).node, self.guards(group[0]));
            let name = self.names[node as usize];
            let card = name.inline.is_none().then_some(name.card);
            // A format may declare less of a card than its node proves, and the table follows the file.
            let statement =
                card.and_then(|card| certificate.card(card)).unwrap_or(certificate.deck().statement(node));
            let guarded: Vec<Cell> = guards.iter().copied().filter(|&cell| common.contains(cell)).collect();
            for &index in group {
                let envelope = statement.envelope.placed(self.child(index).placement);
                common = common.intersection(&envelope.expect("it lies in the parent's envelope"));
            }
            guarded.into_iter().for_each(|cell| common.set(cell, true));
            Row {
                card,
                name: name.inline.map(|_| name.to_string()),
                common: common.clone(),
                requirement: &statement.requirement,
                envelope_cells: statement.envelope.len(),
                free_cells: self
                    .counts_free_cells
                    .then(|| statement.envelope.difference(&statement.requirement).len()),
                height: statement.height,
                placements: group.len(),
                remaining: common.len(),
                guards,
                order: self.order(node),
            }
        })
    }

    /// What the rows come to, and what the card therefore requires.
    pub(super) fn ending(&self) -> String {
        let Some(common) = self.rows().last().map(|row| row.remaining) else {
            return "The pivot completes the shape, so the card has no children.\n".to_owned();
        };
        let required = &self.parent().requirement;
        let listed = format!("{}: {}", counted(required.len(), "cell"), cell_list(required.iter()));
        match common {
            0 if required.is_empty() => {
                "\nNo cell remains, so every reply leaves Maker a child.\n".to_owned()
            }
            0 => {
                format!("\nNo cell is in every envelope, but for its children the card requires {listed}.\n")
            }
            _ => format!(
                "\nAll envelopes have {} in common. With what its children need, the card requires {listed}.\n",
                counted(common, "cell")
            ),
        }
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let order = self.order(self.node()).map(|order| format!(", order {order}")).unwrap_or_default();
        let (name, pivot) = (self.certificate().root_name(), self.parent().pivot);
        let title = format!("{}: card {name}, pivot {pivot}{order}\n", self.input.label());
        let body = once("\n".to_owned()).chain(self.columns_of_text());
        once(title).chain(body.filter(|_| !self.children.is_empty())).chain([self.ending()])
    }

    pub(super) fn columns_of_text(&self) -> impl Iterator<Item = String> {
        let lines = || once(self.headings()).chain(self.entries());
        let (widths, numeric) = (column_widths(lines()), std::array::from_fn(|column| column != 1));
        lines().map(move |line| aligned(&line, widths, numeric))
    }

    pub(crate) fn markdown(&self) -> impl Iterator<Item = String> {
        let line = |entries: [String; COLUMNS]| format!("| {} |\n", entries[..self.columns()].join(" | "));
        let rule = format!("|---:|:---|{}\n", "---:|".repeat(self.columns() - 2));
        once(line(self.headings()) + &rule).chain(self.entries().map(line))
    }

    pub(crate) fn csv(&self) -> impl Iterator<Item = String> {
        let cells = if self.counts_free_cells { "free_cells" } else { "envelope_cells" };
        let quote = |entry: String| if entry.contains(',') { format!("\"{entry}\"") } else { entry };
        let keys = ["card", "requirement", cells, "height", "placements", "remaining", "guards", "order"];
        let lines = once(keys.map(str::to_owned)).chain(self.entries());
        lines.map(move |entries| entries.map(quote)[..self.columns()].join(",") + "\n")
    }

    /// A `tabular` that needs no package.
    pub(crate) fn latex(&self) -> impl Iterator<Item = String> {
        let line = |entries: [String; COLUMNS]| format!("{} \\\\\n", entries[..self.columns()].join(" & "));
        let body = self.rows().map(move |row| {
            let mut entries = row.entries();
            entries[1] = if row.requirement.is_empty() {
                "$\\emptyset$".to_owned()
            } else {
                format!("$\\{{{}\\}}$", entries[1].replace(' ', ", "))
            };
            line(entries)
        });
        let numeric = "r".repeat(self.columns() - 2);
        let head = format!("\\begin{{tabular}}{{rl{numeric}}}\n\\hline\n{}\\hline\n", line(self.headings()));
        once(head).chain(body).chain(["\\hline\n\\end{tabular}\n".to_owned()])
    }

    fn headings(&self) -> [String; COLUMNS] {
        let cells = if self.counts_free_cells { "Free cells" } else { "Envelope" };
        let headings = ["Card", "Requirement", cells, "Height", "Placements", "Remaining", "Guards", "Order"];
        self.trimmed(headings.map(str::to_owned))
    }

    fn entries(&self) -> impl Iterator<Item = [String; COLUMNS]> {
        self.rows().map(|row| self.trimmed(row.entries()))
    }

    /// The line with nothing in the columns that this table lacks.
    fn trimmed(&self, mut line: [String; COLUMNS]) -> [String; COLUMNS] {
        line[self.columns()..].fill(String::new());
        line
    }
}

impl Row<'_> {
    /// The child's number or name.
    pub(super) fn label(&self) -> String {
        self.card.map(|card| card.to_string()).or(self.name.clone()).unwrap_or_default()
    }

    fn entries(&self) -> [String; COLUMNS] {
        [
            self.label(),
            cell_list(self.requirement.iter()),
            self.free_cells.unwrap_or(self.envelope_cells).to_string(),
            self.height.to_string(),
            self.placements.to_string(),
            self.remaining.to_string(),
            self.guards.len().to_string(),
            self.order.unwrap_or_default().to_string(),
        ]
    }
}
