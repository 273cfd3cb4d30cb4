//! A verdict in words: one sentence, and then the figures.

use super::{CheckedCard, Fit, Report, Word, theorem};
use crate::catalog;
use crate::certificate::BreakerCertificate;
use crate::certificate::Strategy;
use crate::common::fault::Fault;
use crate::grid::{Cell, Placement};
use crate::kernel::Verdict;
use crate::play::Refutation;
use crate::report::text::{BAD, GOOD, columns, counted, grouped, indented};

impl Report<'_> {
    /// The whole report.
    pub(super) fn words(
        &self,
        word: Word,
        result: Result<&Verdict, &Fault>,
        sha256: &str,
        lost_game: Option<&Refutation>,
    ) -> String {
        let headline = match result {
            Ok(verdict) => format!("{GOOD}{word}{GOOD:#}: {}.", theorem::sentence(verdict)),
            Err(fault) => {
                let line = fault.line.map_or(String::new(), |line| format!(" (line {line})"));
                format!("{BAD}{word}{BAD:#}: {fault}{line}.")
            }
        };
        let explanation = self.explain(lost_game).map(|text| format!("\n{}", indented(&text)));
        let figures = indented(&self.figures(result.ok(), sha256));
        format!("{}: {headline}\n{figures}{}", self.input.label(), explanation.unwrap_or_default())
    }

    fn figures(&self, verdict: Option<&Verdict>, sha256: &str) -> String {
        let mut rows = verdict.map(theorem::rows).unwrap_or_default();
        rows.push(("format", self.strategy.format().to_string()));
        match self.strategy {
            Strategy::Maker(certificate) => {
                let figures = certificate.figures();
                rows.extend([
                    ("cards", grouped(figures.cards)),
                    ("combinations", grouped(figures.combinations)),
                    ("references", grouped(figures.references)),
                    ("reply classes", grouped(figures.reply_classes)),
                ]);
                match (&self.card, verdict) {
                    (Some(card), _) => rows.extend(card.figures()),
                    (None, verdict) => {
                        rows.extend(verdict.map(|verdict| ("placed cards", grouped(verdict.cards().len()))))
                    }
                }
            }
            Strategy::Breaker(BreakerCertificate::Defence(defence)) => {
                rows.push(("nodes", grouped(defence.nodes())))
            }
            Strategy::Breaker(BreakerCertificate::Pairing(pairing)) => rows.extend([
                ("period", pairing.period().to_string()),
                (
                    if pairing.noun() == "domino" { "dominoes" } else { "pairs" },
                    grouped(pairing.dominoes().len()),
                ),
            ]),
        }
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
        let card = &self.placed;
        let mut rows = vec![
            ("height", card.height.to_string()),
            ("envelope", format!("{} in {}", counted(card.envelope.len(), "cell"), card.bounds().size())),
            ("requirement", Cell::list(&card.requirement)),
        ];
        if let Fit::Moved(placement) = self.fit {
            rows.push(("placement", format!("card {}, by {}", self.name, formula(placement))));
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
