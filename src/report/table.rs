//! A card's intersection table: how its children leave Breaker ever fewer replies that stop them all.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::text::{cell_list, columns, counted};
use crate::certificate::Certificate;
use crate::grid::{Cell, CellSet, Placement};
use crate::kernel::NodeId;

#[derive(Serialize)]
pub(crate) struct Table<'a> {
    card: usize,
    pivot: Cell,
    rows: Vec<Row<'a>>,
    #[serde(skip)]
    counts_free_cells: bool,
}

/// All the placements of one child.
#[derive(Serialize)]
struct Row<'a> {
    /// An inline combination has no number.
    card: Option<usize>,
    requirement: &'a CellSet,
    envelope_cells: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    free_cells: Option<usize>,
    height: u32,
    placements: usize,
    /// The cells, other than the pivot, that lie in every envelope so far.
    remaining: usize,
}

impl<'a> Table<'a> {
    /// `counts_free_cells` leaves the requirement out of each envelope's count.
    pub fn new(certificate: &'a Certificate, card: usize, counts_free_cells: bool) -> Self {
        let (deck, numbered) = (certificate.deck(), certificate.numbered());
        let node = numbered[card].node;
        let mut groups: IndexMap<NodeId, Vec<Placement>> = IndexMap::new();
        for child in deck.children(node) {
            groups.entry(child.node).or_default().push(child.placement);
        }
        let numbers: FxHashMap<NodeId, usize> = (numbered.iter().enumerate())
            .filter(|(_, numbered)| groups.contains_key(&numbered.node))
            .map(|(number, numbered)| (numbered.node, number))
            .collect();

        // A format may declare less of a card than its node proves, and the table follows the file.
        let statement = |node: NodeId| {
            numbers.get(&node).and_then(|&number| certificate.card(number)).unwrap_or(deck.statement(node))
        };
        let parent = certificate.card(card).expect("the card has a node");
        let (pivot, mut common) = (parent.pivot, parent.envelope.clone());
        common.set(pivot, false);
        let rows = groups.into_iter().map(|(child, placements)| {
            let statement = statement(child);
            for &placement in &placements {
                let envelope =
                    statement.envelope.placed(placement).expect("it lies in the parent's envelope");
                common = common.intersection(&envelope);
            }
            Row {
                card: numbers.get(&child).copied(),
                requirement: &statement.requirement,
                envelope_cells: statement.envelope.len(),
                free_cells: counts_free_cells
                    .then(|| statement.envelope.difference(&statement.requirement).len()),
                height: statement.height,
                placements: placements.len(),
                remaining: common.len(),
            }
        });
        Self { card, pivot, rows: rows.collect(), counts_free_cells }
    }

    pub fn text(&self, label: &str) -> String {
        let title = format!("{label}: card {}, pivot {}", self.card, self.pivot);
        let Some(last) = self.rows.last() else {
            return format!("{title}\nThe pivot completes the shape, so the card has no children.\n");
        };
        let ending = match last.remaining {
            0 => "No cell remains, so every reply leaves Maker a child.".to_owned(),
            cells => format!("The card must require the {} common to all envelopes.", counted(cells, "cell")),
        };
        let rows: Vec<_> = [self.headings()].into_iter().chain(self.entries()).collect();
        format!("{title}\n\n{}\n{ending}\n", columns(&rows, [true, false, true, true, true, true]))
    }

    pub fn markdown(&self) -> String {
        let line = |entries: [String; 6]| format!("| {} |\n", entries.join(" | "));
        let body: String = self.entries().map(line).collect();
        format!("{}|---:|:---|---:|---:|---:|---:|\n{body}", line(self.headings()))
    }

    pub fn csv(&self) -> String {
        let cells = if self.counts_free_cells { "free_cells" } else { "envelope_cells" };
        let quote = |entry: String| if entry.contains(',') { format!("\"{entry}\"") } else { entry };
        let body: String = self.entries().map(|entries| entries.map(quote).join(",") + "\n").collect();
        format!("card,requirement,{cells},height,placements,remaining\n{body}")
    }

    /// A `tabular` that needs no package.
    pub fn latex(&self) -> String {
        let line = |entries: [String; 6]| format!("{} \\\\\n", entries.join(" & "));
        let body = self.entries().zip(&self.rows).map(|(mut entries, row)| {
            entries[1] = if row.requirement.is_empty() {
                "$\\emptyset$".to_owned()
            } else {
                format!("$\\{{{}\\}}$", entries[1].replace(' ', ", "))
            };
            line(entries)
        });
        let (head, body) = (line(self.headings()), body.collect::<String>());
        format!("\\begin{{tabular}}{{rlrrrr}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n")
    }

    fn headings(&self) -> [String; 6] {
        let cells = if self.counts_free_cells { "Free cells" } else { "Envelope" };
        ["Card", "Requirement", cells, "Height", "Placements", "Remaining"].map(str::to_owned)
    }

    fn entries(&self) -> impl Iterator<Item = [String; 6]> {
        self.rows.iter().map(|row| {
            [
                row.card.map_or("inline".to_owned(), |number| number.to_string()),
                cell_list(row.requirement.iter()),
                row.free_cells.unwrap_or(row.envelope_cells).to_string(),
                row.height.to_string(),
                row.placements.to_string(),
                row.remaining.to_string(),
            ]
        })
    }
}
