//! A card's intersection table: how its children leave Breaker ever fewer replies that stop them all.

use std::iter::once;

use serde::Serialize;

use super::text::{aligned, cell_list, column_widths, counted};
use crate::certificate::Certificate;
use crate::common::fault::Fault;
use crate::grid::{Cell, CellSet};
use crate::kernel::{Child, Statement};
use crate::store::Input;

/// A card's intersection table. A card may have millions of children, so it is made row by row.
#[derive(Clone, Debug)]
pub struct Table {
    input: Input,
    card: usize,
    /// Those of one node are together, in order of first appearance.
    children: Vec<Child>,
    /// For each node, the card that it is or that it is inline in.
    owners: Vec<usize>,
    counts_free_cells: bool,
}

/// All the placements of one child.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The child's number. An inline combination has none.
    pub card: Option<usize>,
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
}

impl Serialize for Table {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Object<'a> {
            file: &'a str,
            card: usize,
            pivot: Cell,
            #[serde(serialize_with = "rows")]
            rows: &'a Table,
        }
        fn rows<S: serde::Serializer>(table: &Table, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(table.rows())
        }
        Object { file: &self.input.name, card: self.card, pivot: self.parent().pivot, rows: self }
            .serialize(serializer)
    }
}

impl Table {
    /// `counts_free_cells` leaves the requirement out of each envelope's count.
    pub(crate) fn new(input: Input, card: usize, counts_free_cells: bool) -> Result<Self, Fault> {
        let certificate = input.cards()?;
        let mut children = certificate.deck().children(certificate.numbered()[card].node).to_vec();
        let mut first_place = vec![0; certificate.deck().nodes().len()];
        (0..children.len() as u32)
            .zip(&children)
            .rev()
            .for_each(|(place, child)| first_place[child.node as usize] = place);
        children.sort_unstable_by_key(|child| first_place[child.node as usize]);
        Ok(Self { card, children, owners: certificate.owners(), counts_free_cells, input })
    }

    fn certificate(&self) -> &Certificate {
        self.input.cards().expect("a table is made of cards")
    }

    fn parent(&self) -> &Statement {
        self.certificate().card(self.card).expect("the card has a node")
    }

    /// A row for each child, in order of first appearance.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let (certificate, mut common) = (self.certificate(), self.parent().envelope.clone());
        common.set(self.parent().pivot, false);
        self.children.chunk_by(|one, other| one.node == other.node).map(move |group| {
            let node = group[0].node;
            let card =
                Some(self.owners[node as usize]).filter(|&card| certificate.numbered()[card].node == node);
            // A format may declare less of a card than its node proves, and the table follows the file.
            let statement =
                card.and_then(|card| certificate.card(card)).unwrap_or(certificate.deck().statement(node));
            for child in group {
                common = common.intersection(
                    &statement.envelope.placed(child.placement).expect("it lies in the parent's envelope"),
                );
            }
            Row {
                card,
                requirement: &statement.requirement,
                envelope_cells: statement.envelope.len(),
                free_cells: self
                    .counts_free_cells
                    .then(|| statement.envelope.difference(&statement.requirement).len()),
                height: statement.height,
                placements: group.len(),
                remaining: common.len(),
            }
        })
    }

    /// What the rows come to, and what the card therefore requires.
    fn ending(&self) -> String {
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
        let title = format!("{}: card {}, pivot {}\n", self.input.label(), self.card, self.parent().pivot);
        let lines = || once(self.headings()).chain(self.entries());
        let widths = column_widths(lines());
        let body = once("\n".to_owned())
            .chain(lines().map(move |line| aligned(&line, widths, [true, false, true, true, true, true])));
        once(title).chain(body.filter(|_| !self.children.is_empty())).chain([self.ending()])
    }

    pub(crate) fn markdown(&self) -> impl Iterator<Item = String> {
        let line = |entries: [String; 6]| format!("| {} |\n", entries.join(" | "));
        once(line(self.headings()) + "|---:|:---|---:|---:|---:|---:|\n").chain(self.entries().map(line))
    }

    pub(crate) fn csv(&self) -> impl Iterator<Item = String> {
        let cells = if self.counts_free_cells { "free_cells" } else { "envelope_cells" };
        let quote = |entry: String| if entry.contains(',') { format!("\"{entry}\"") } else { entry };
        once(format!("card,requirement,{cells},height,placements,remaining\n"))
            .chain(self.entries().map(move |entries| entries.map(quote).join(",") + "\n"))
    }

    /// A `tabular` that needs no package.
    pub(crate) fn latex(&self) -> impl Iterator<Item = String> {
        let line = |entries: [String; 6]| format!("{} \\\\\n", entries.join(" & "));
        let body = self.rows().map(move |row| {
            let mut entries = row.entries();
            entries[1] = if row.requirement.is_empty() {
                "$\\emptyset$".to_owned()
            } else {
                format!("$\\{{{}\\}}$", entries[1].replace(' ', ", "))
            };
            line(entries)
        });
        let head = format!("\\begin{{tabular}}{{rlrrrr}}\n\\hline\n{}\\hline\n", line(self.headings()));
        once(head).chain(body).chain(["\\hline\n\\end{tabular}\n".to_owned()])
    }

    fn headings(&self) -> [String; 6] {
        let cells = if self.counts_free_cells { "Free cells" } else { "Envelope" };
        ["Card", "Requirement", cells, "Height", "Placements", "Remaining"].map(str::to_owned)
    }

    fn entries(&self) -> impl Iterator<Item = [String; 6]> {
        self.rows().map(|row| row.entries())
    }
}

impl Row<'_> {
    fn entries(&self) -> [String; 6] {
        [
            self.card.map_or("inline".to_owned(), |number| number.to_string()),
            cell_list(self.requirement.iter()),
            self.free_cells.unwrap_or(self.envelope_cells).to_string(),
            self.height.to_string(),
            self.placements.to_string(),
            self.remaining.to_string(),
        ]
    }
}
