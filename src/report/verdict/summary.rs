//! A verdict in words: one sentence, and then the figures.

use super::{CheckedCard, Finding, Fit, Verdict};
use crate::catalog;
use crate::certificate::Format;
use crate::grid::{Cell, Placement};
use crate::report::text::{BAD, GOOD, cell_list, columns, counted, grouped, indented, title};

impl Verdict<'_> {
    /// The whole report on the file that messages call `label`.
    pub fn text(&self, label: &str, sha256: &str) -> String {
        let headline = match self.fault() {
            None => format!("{GOOD}{}{GOOD:#}: {}.", self.word(), self.theorem()),
            Some(fault) => {
                let line = fault.line.map_or(String::new(), |line| format!(" (line {line})"));
                format!("{BAD}{}{BAD:#}: {}{line}.", self.word(), fault.message)
            }
        };
        let mut text = format!("{label}: {headline}\n{}", indented(&self.figures(sha256)));
        if let Some(fault) = self.explain(label) {
            text = format!("{text}\n{}", indented(&fault));
        }
        text
    }

    /// What is proved, as a sentence.
    fn theorem(&self) -> String {
        match &self.finding {
            Finding::Card(card) => {
                let shape = title(card.certificate.shape());
                let (height, board) =
                    (card.statement.height as usize, card.statement.envelope.frame().size());
                if self.has_stones() {
                    let moves = counted(height, "more move");
                    format!(
                        "Maker, to move in the given position, builds {shape} within {moves}, by card {}",
                        card.number
                    )
                } else {
                    let moves = counted(height, "move");
                    format!(
                        "Maker builds {shape} within {moves} from the empty board, on {board} or larger, whatever Breaker does"
                    )
                }
            }
            Finding::Pairing(pairing, _) => format!(
                "Breaker wins on every board, because each copy of {} contains a whole domino of the pairing",
                title(pairing.shape())
            ),
        }
    }

    fn figures(&self, sha256: &str) -> String {
        let mut rows = match &self.finding {
            Finding::Card(card) => card.figures(),
            Finding::Pairing(pairing, _) => vec![
                ("format", Format::Pairing.to_string()),
                ("period", pairing.period().to_string()),
                ("dominoes", grouped(pairing.dominoes().len())),
            ],
        };
        rows.push(("SHA-256", sha256.to_owned()));
        rows.push(match catalog::published(sha256) {
            Some(file) => ("published", format!("yes, as {} in {}", file.name, file.source)),
            None => ("published", "no known published file has this hash".to_owned()),
        });
        let rows: Vec<_> = rows.into_iter().map(|(name, value)| [name.to_owned(), value]).collect();
        columns(&rows, [false; 2])
    }
}

impl CheckedCard<'_> {
    fn figures(&self) -> Vec<(&'static str, String)> {
        let (figures, envelope) = (self.certificate.figures(), &self.statement.envelope);
        let mut rows = vec![
            ("format", self.certificate.format().to_string()),
            ("cards", grouped(figures.cards)),
            ("combinations", grouped(figures.combinations)),
            ("references", grouped(figures.references)),
            ("reply classes", grouped(figures.reply_classes)),
            ("height", self.statement.height.to_string()),
            ("envelope", format!("{} in {}", counted(envelope.len(), "cell"), envelope.frame().size())),
            ("requirement", cell_list(self.statement.requirement.iter())),
        ];
        if let Fit::Moved(placement) = self.fit {
            rows.push(("placement", formula(placement)));
        }
        rows
    }
}

/// `(x, y) -> (-y + 3, x)`.
fn formula(Placement { symmetry, shift }: Placement) -> String {
    // The image of (1, 2) shows where each variable goes, and with which sign.
    let image = symmetry.apply(Cell::new(1, 2));
    let [x, y] = [(image.x, shift.x), (image.y, shift.y)].map(|(term, shift)| {
        let term = ["-y", "-x", "", "x", "y"][(term + 2) as usize];
        match shift {
            0 => term.to_owned(),
            ..0 => format!("{term} - {}", -shift),
            _ => format!("{term} + {shift}"),
        }
    });
    format!("(x, y) -> ({x}, {y})")
}
