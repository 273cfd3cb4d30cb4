//! A card's intersection table: how its children leave Breaker ever fewer replies that stop them all.

use std::iter::once;

use serde::Serialize;
use serde_json::json;

use super::text::{aligned, cell_list, column_widths, counted};
use crate::certificate::Certificate;
use crate::grid::CellSet;
use crate::kernel::{Child, Statement};

/// A card may have millions of children, so each form of the table is made row by row.
pub(crate) struct Table<'a> {
    certificate: &'a Certificate,
    card: usize,
    /// Those of one node are together, in order of first appearance.
    children: Vec<Child>,
    /// For each node, the card that it is or that it is inline in.
    owners: Vec<usize>,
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
        let mut children = certificate.deck().children(certificate.numbered()[card].node).to_vec();
        let mut first_place = vec![0; certificate.deck().nodes().len()];
        (0..children.len() as u32)
            .zip(&children)
            .rev()
            .for_each(|(place, child)| first_place[child.node as usize] = place);
        children.sort_unstable_by_key(|child| first_place[child.node as usize]);
        Self { certificate, card, children, owners: certificate.owners(), counts_free_cells }
    }

    fn parent(&self) -> &'a Statement {
        self.certificate.card(self.card).expect("the card has a node")
    }

    fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        let (certificate, mut common) = (self.certificate, self.parent().envelope.clone());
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

    pub fn text(&self, label: &str) -> impl Iterator<Item = String> {
        let title = format!("{label}: card {}, pivot {}\n", self.card, self.parent().pivot);
        let ending = match self.rows().last().map(|row| row.remaining) {
            None => "The pivot completes the shape, so the card has no children.\n".to_owned(),
            Some(0) => "\nNo cell remains, so every reply leaves Maker a child.\n".to_owned(),
            Some(cells) => {
                format!("\nThe card must require the {} common to all envelopes.\n", counted(cells, "cell"))
            }
        };
        let lines = || once(self.headings()).chain(self.entries());
        let widths = column_widths(lines());
        let body = once("\n".to_owned())
            .chain(lines().map(move |line| aligned(&line, widths, [true, false, true, true, true, true])));
        once(title).chain(body.filter(|_| !self.children.is_empty())).chain([ending])
    }

    pub fn markdown(&self) -> impl Iterator<Item = String> {
        let line = |entries: [String; 6]| format!("| {} |\n", entries.join(" | "));
        once(line(self.headings()) + "|---:|:---|---:|---:|---:|---:|\n").chain(self.entries().map(line))
    }

    pub fn csv(&self) -> impl Iterator<Item = String> {
        let cells = if self.counts_free_cells { "free_cells" } else { "envelope_cells" };
        let quote = |entry: String| if entry.contains(',') { format!("\"{entry}\"") } else { entry };
        once(format!("card,requirement,{cells},height,placements,remaining\n"))
            .chain(self.entries().map(move |entries| entries.map(quote).join(",") + "\n"))
    }

    /// A `tabular` that needs no package.
    pub fn latex(&self) -> impl Iterator<Item = String> {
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

    pub fn json(&self, file: &str) -> impl Iterator<Item = String> {
        let head = format!(
            "{{\"file\":{},\"card\":{},\"pivot\":{},\"rows\":[",
            json!(file),
            self.card,
            json!(self.parent().pivot)
        );
        let rows = self
            .rows()
            .enumerate()
            .map(|(index, row)| format!("{}{}", if index == 0 { "" } else { "," }, json!(row)));
        once(head).chain(rows).chain(["]}\n".to_owned()])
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
