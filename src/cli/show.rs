//! `snaky show`.

use std::iter::once;

use super::Task;
use super::common::files::{Files, Product};
use super::common::input::{FileArgs, Input};
use super::common::outcome::{Exit, Failure, Outcome, label};
use super::common::output::{self, Drawing, OutputArgs};
use super::common::position::PositionArgs;
use crate::certificate::{Certificate, Pairing, Strategy, needed_cards};
use crate::kernel::{PlacedCard, Player, Position, Question, Rejection, Verdict};
use crate::report::card::{self, ShownCard};
use crate::report::{pairing, text};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// The card to draw, such as 708, or 708.2 for the second combination inside its line [default: the last]
    #[arg(long, value_name = "N", value_parser = card_name)]
    card: Option<CardName>,
    /// Draw every numbered card
    #[arg(long, conflicts_with = "card")]
    all: bool,
    /// The form of the result [default: text]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<Drawing>,
    #[command(flatten)]
    output: OutputArgs,
}

/// A card's number, and which parenthesis of its line opens the combination, from 1.
type CardName = (usize, Option<usize>);

fn card_name(text: &str) -> Result<CardName, String> {
    let name = match text.trim().split_once('.') {
        Some((number, inline)) => number.parse().ok().zip(inline.parse().ok().map(Some)),
        None => text.trim().parse().ok().map(|number| (number, None)),
    };
    name.ok_or_else(|| {
        "expected a card's number, such as 708, or 708.2 for a combination inside its line".to_owned()
    })
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        self.input.files().writing("-o", self.output.output.clone(), Product::Report)
    }

    fn run(&self, json: bool) -> Outcome {
        let input = self.input.load()?;
        let question = Question::new(self.position.position(input.shape())?);
        let (position, verdict) = (&question.position, input.warn_unless_proof(&question));
        let chosen = match (self.card, &input.strategy) {
            (Some(name), _) => vec![named_card(&input, name, position)?],
            (None, Strategy::Maker(certificate)) => concluding_cards(certificate, verdict.as_ref(), position),
            (None, _) => Vec::new(),
        };
        let draw = |form: Drawing| match &input.strategy {
            Strategy::Breaker(pairing) => Box::new(once(draw_pairing(&input, pairing, &question, form))),
            Strategy::Defence(_) => Box::new(std::iter::empty()) as Box<dyn Iterator<Item = String>>,
            Strategy::Maker(certificate) if self.all => {
                let numbered = |number| {
                    Some(ShownCard::new(
                        number,
                        certificate.as_written(certificate.exhibit_card(number)?),
                        position,
                    ))
                };
                draw_cards(&input, position, &move || (0..).map_while(numbered), form)
            }
            Strategy::Maker(_) => draw_cards(&input, position, &|| chosen.iter().cloned(), form),
        };
        self.output.present(self.form, json.then_some(Drawing::Json), draw)
    }
}

fn named_card<'a>(
    input: &Input,
    (number, inline): CardName,
    position: &'a Position,
) -> Result<ShownCard<'a>, Failure> {
    let (certificate, number) = (input.certificate()?, input.card_number(number)?);
    let mut exhibit = certificate.exhibit_card(number).expect("the number was checked");
    if let Some(inline) = inline {
        let nodes = certificate.inline_nodes(number);
        exhibit.card.node = *nodes.get(inline.wrapping_sub(1)).ok_or_else(|| {
            let message = format!(
                "{} has no card {number}.{inline}: that line has {}",
                label(&input.name),
                text::counted(nodes.len(), "inline combination")
            );
            Failure::new(Exit::Usage, "no-such-card", message).about(&input.name)
        })?;
    }
    Ok(ShownCard::new(number, certificate.as_written(exhibit), position).inside(inline))
}

/// The last card, or if Breaker starts, the few that answer every first stone.
fn concluding_cards<'a>(
    certificate: &Certificate,
    verdict: Option<&Verdict>,
    position: &'a Position,
) -> Vec<ShownCard<'a>> {
    let Some(verdict) = verdict.filter(|_| position.to_move() == Player::Breaker) else {
        return vec![ShownCard::new(
            certificate.root_number(),
            certificate.as_written(certificate.exhibit()),
            position,
        )];
    };
    let owners = certificate.owners();
    let shown = |card: &PlacedCard| {
        let number = owners[card.source.node as usize];
        let inline = certificate.inline_nodes(number).iter().position(|&node| node == card.source.node);
        ShownCard::new(number, card.clone(), position).inside(inline.map(|index| index + 1))
    };
    needed_cards(verdict).into_iter().map(shown).collect()
}

/// A piece for each card, because all the sets of a large file may not fit in memory as text.
fn draw_cards<'a, Cards: Iterator<Item = ShownCard<'a>> + 'a>(
    input: &Input,
    position: &Position,
    cards: &dyn Fn() -> Cards,
    form: Drawing,
) -> Box<dyn Iterator<Item = String> + 'a> {
    let after_first = |separator: &'static str| once("").chain(std::iter::repeat(separator));
    match form {
        Drawing::Text => {
            let label = label(&input.name);
            Box::new(
                cards().zip(after_first("\n")).map(move |(card, gap)| format!("{gap}{}", card.text(&label))),
            )
        }
        Drawing::Svg => {
            Box::new(card::sheet(&format!("Cards for {}", text::title(position.shape())), position, cards))
        }
        Drawing::Json => {
            let head = format!("{{\"file\":{},\"cards\":[", output::to_json(&input.name));
            let cards =
                cards().zip(after_first(",")).map(|(card, gap)| format!("{gap}{}", output::to_json(&card)));
            Box::new(once(head).chain(cards).chain(once("]}\n".to_owned())))
        }
    }
}

fn draw_pairing(input: &Input, pairing: &Pairing, question: &Question, form: Drawing) -> String {
    let escape = match pairing.verdict(question) {
        Err(Rejection::ShapeEscapes(copy)) => Some(copy),
        _ => None,
    };
    let cells = escape.as_deref().unwrap_or_default();
    match form {
        Drawing::Text => {
            let (label, summary) = (label(&input.name), pairing::summary(pairing));
            format!("{label}: a pairing, {summary}\n\n{}", pairing::text(pairing, &question.position, cells))
        }
        Drawing::Svg => pairing::svg(pairing, &question.position, cells),
        Drawing::Json => {
            let object = serde_json::json!({
                "file": input.name,
                "period": pairing.period(),
                "pairs": pairing.dominoes(),
                "escape": escape,
            });
            format!("{object}\n")
        }
    }
}
