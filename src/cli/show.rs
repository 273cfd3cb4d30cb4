//! `snaky show`.

use std::fmt::Display;
use std::iter::{once, repeat};
use std::ops::RangeInclusive;

use super::Task;
use super::common::files::{Files, Product};
use super::common::input::{FileArgs, Input};
use super::common::outcome::{Exit, Failure, Outcome, label};
use super::common::output::{self, Drawing, OutputArgs};
use super::common::position::PositionArgs;
use crate::certificate::{BreakerCertificate, Certificate, Pairing, Strategy, needed_cards};
use crate::kernel::{PlacedCard, Player, Position, Question, Rejection, Verdict};
use crate::report::card::{self, ShownCard};
use crate::report::defence::ShownNode;
use crate::report::{pairing, text};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// The card or the node to draw, such as 708, or 708.2 for the second combination inside its line [default: the last]
    #[arg(long, value_name = "N", value_parser = card_name)]
    card: Option<CardName>,
    /// Draw every numbered card or node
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
        if let Strategy::Defence(defence) = &input.strategy {
            let numbers = self.nodes(&input, defence)?;
            let nodes = || numbers.clone().filter_map(|number| ShownNode::new(defence, number, position));
            let draw = |form| draw_nodes(&input, defence, &nodes, form);
            return self.output.present(self.form, json.then_some(Drawing::Json), draw);
        }
        let chosen = match (self.card, &input.strategy) {
            (Some(name), _) => vec![named_card(&input, name, position)?],
            (None, Strategy::Maker(certificate)) => concluding_cards(certificate, verdict.as_ref(), position),
            (None, _) => Vec::new(),
        };
        let draw = |form: Drawing| match &input.strategy {
            Strategy::Breaker(pairing) => Box::new(once(draw_pairing(&input, pairing, &question, form))),
            Strategy::Defence(_) => unreachable!("it has been drawn"),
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

impl Args {
    /// The nodes of a defence to draw.
    fn nodes(&self, input: &Input, defence: &BreakerCertificate) -> Result<RangeInclusive<u32>, Failure> {
        let last = defence.last_node();
        match self.card {
            None => Ok(if self.all { 0 } else { last }..=last),
            Some((number, None)) if number <= last as usize => Ok(number as u32..=number as u32),
            Some(_) => {
                let message = format!("{} has no such node: its nodes are 0 to {last}", label(&input.name));
                Err(Failure::new(Exit::Usage, "no-such-card", message).about(&input.name))
            }
        }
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
    match form {
        Drawing::Text => {
            let label = label(&input.name);
            Box::new(separated(cards().map(move |card| card.text(&label)), "\n"))
        }
        Drawing::Svg => {
            Box::new(card::sheet(&format!("Cards for {}", text::title(position.shape())), position, cards))
        }
        Drawing::Json => {
            let head = format!("{{\"file\":{},\"cards\":[", output::to_json(&input.name));
            Box::new(json_list(head, cards().map(|card| output::to_json(&card))))
        }
    }
}

fn draw_nodes<'a, Nodes: Iterator<Item = ShownNode<'a>> + 'a>(
    input: &Input,
    defence: &BreakerCertificate,
    nodes: &dyn Fn() -> Nodes,
    form: Drawing,
) -> Box<dyn Iterator<Item = String> + 'a> {
    match form {
        Drawing::Text => {
            let label = label(&input.name);
            Box::new(separated(nodes().map(move |node| node.text(&label)), "\n"))
        }
        Drawing::Svg => {
            Box::new(ShownNode::sheet(&format!("A defence against {}", text::title(defence.shape())), nodes))
        }
        Drawing::Json => {
            let (file, board) = (output::to_json(&input.name), output::to_json(&defence.board()));
            let head = format!("{{\"file\":{file},\"board\":{board},\"nodes\":[");
            Box::new(json_list(head, nodes().map(|node| node.json())))
        }
    }
}

/// A piece for each item, with the separator before all but the first.
fn separated(items: impl Iterator<Item: Display>, separator: &'static str) -> impl Iterator<Item = String> {
    once("").chain(repeat(separator)).zip(items).map(|(gap, item)| format!("{gap}{item}"))
}

/// An object whose `head` ends in the `[` of its last value.
fn json_list(head: String, items: impl Iterator<Item: Display>) -> impl Iterator<Item = String> {
    once(head).chain(separated(items, ",")).chain(once("]}\n".to_owned()))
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
