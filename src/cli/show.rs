//! `snaky show`.

use std::fmt::Display;
use std::iter::{once, repeat};
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Task;
use super::common::files::{Files, Product};
use super::common::input::{FileArgs, Input};
use super::common::outcome::{Exit, Failure, Outcome, label};
use super::common::output::{self, Drawing, OutputArgs};
use super::common::position::PositionArgs;
use crate::certificate::BreakerCertificate;
use crate::certificate::{CardName, Certificate, Defence, Pairing, Strategy, needed_cards};
use crate::grid::Shape;
use crate::kernel::{NodeId, PlacedCard, Player, Position, Question, Rejection, Verdict};
use crate::report::card::{self, ShownCard};
use crate::report::defence::ShownNode;
use crate::report::diagram::Diagram;
use crate::report::{pairing, text};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// The card or the node to draw, such as 708, or 708.2 for the second combination inside its line [default: the last]
    #[arg(long, value_name = "N")]
    card: Option<CardName>,
    /// Draw every numbered card or node
    #[arg(long, conflicts_with = "card")]
    all: bool,
    /// Draw only the position that the flags give, and no file
    #[arg(long = "position", conflicts_with_all = ["file", "format", "card", "all"])]
    only_position: bool,
    /// The form of the result [default: text]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<Drawing>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Task for Args {
    fn files(&self, _: bool) -> Files<'_> {
        self.input.files().writing("-o", self.output.output.clone(), Product::Report)
    }

    fn run(&self, json: bool) -> Outcome {
        let json = json.then_some(Drawing::Json);
        if self.only_position {
            let position =
                self.position.position(&self.input.read.shape.clone().unwrap_or_else(Shape::snaky))?;
            return self.output.present(self.form, json, |form| [draw_position(&position, form)]);
        }
        let input = self.input.load()?;
        let question = Question::new(self.position.position(input.game().shape())?);
        let (position, verdict) = (&question.position, input.warn_unless_proof(&question));
        let chosen = match (&input.strategy, self.card) {
            (Strategy::Breaker(BreakerCertificate::Defence(defence)), _) => {
                let numbers = self.nodes(&input, defence)?;
                let nodes = || numbers.clone().filter_map(|number| ShownNode::new(defence, number, position));
                return self
                    .output
                    .present(self.form, json, |form| draw_nodes(&input, defence, &nodes, form));
            }
            (Strategy::Breaker(BreakerCertificate::Pairing(pairing)), None) => {
                return self
                    .output
                    .present(self.form, json, |form| [draw_pairing(&input, pairing, &question, form)]);
            }
            (Strategy::Maker(certificate), None) => concluding_cards(certificate, verdict.as_ref(), position),
            (_, Some(name)) => vec![named_card(&input, name, position)?],
        };
        let certificate = input.certificate()?;
        let cards = Cards { input: &input, certificate, position, chosen: (!self.all).then_some(chosen) };
        self.output.present(self.form, json, |form| cards.draw(form))
    }
}

impl Args {
    /// The nodes of a defence to draw.
    fn nodes(&self, input: &Input, defence: &Defence) -> Result<RangeInclusive<u32>, Failure> {
        let last = defence.last_node();
        match self.card {
            None => Ok(if self.all { 0 } else { last }..=last),
            Some(CardName { card, inline: None }) if card <= last as usize => Ok(card as u32..=card as u32),
            Some(_) => {
                let message = format!("{} has no such node: its nodes are 0 to {last}", label(&input.name));
                Err(Failure::new(Exit::Usage, "no-such-card", message).about(&input.name))
            }
        }
    }
}

fn named_card<'a>(input: &Input, name: CardName, position: &'a Position) -> Result<ShownCard<'a>, Failure> {
    let (certificate, number) = (input.certificate()?, input.card_number(name.card)?);
    let inside = certificate.inline_nodes(number);
    let node = name
        .inline
        .map_or(Some(&certificate.numbered()[number].node), |inline| inside.get(inline.wrapping_sub(1)));
    let &node = node.ok_or_else(|| {
        let count = text::counted(inside.len(), "inline combination");
        let message = format!("{} has no card {name}: that line has {count}", label(&input.name));
        Failure::new(Exit::Usage, "no-such-card", message).about(&input.name)
    })?;
    Ok(ShownCard { name, placed: certificate.written(number, node), position })
}

/// The last card, or if Breaker starts, the few that answer every first stone.
fn concluding_cards<'a>(
    certificate: &Certificate,
    verdict: Option<&Verdict>,
    position: &'a Position,
) -> Vec<ShownCard<'a>> {
    let Some(verdict) = verdict.filter(|_| position.to_move() == Player::Breaker) else {
        let name = CardName { card: certificate.root_number(), inline: None };
        return vec![ShownCard { name, placed: certificate.as_written(certificate.exhibit()), position }];
    };
    let names = certificate.names();
    let shown = |card: &PlacedCard| ShownCard {
        name: names[card.source.node as usize],
        placed: card.clone(),
        position,
    };
    needed_cards(verdict).into_iter().map(shown).collect()
}

struct Cards<'a> {
    input: &'a Input,
    certificate: &'a Certificate,
    position: &'a Position,
    /// `None` is all of them.
    chosen: Option<Vec<ShownCard<'a>>>,
}

impl Cards<'_> {
    fn card(&self, name: CardName, node: NodeId) -> ShownCard<'_> {
        ShownCard { name, placed: self.certificate.written(name.card, node), position: self.position }
    }

    fn shown(&self) -> impl Iterator<Item = ShownCard<'_>> {
        let numbered = self.certificate.numbered().iter().enumerate().take_while(|_| self.chosen.is_none());
        let all = numbered.map(|(card, numbered)| self.card(CardName { card, inline: None }, numbered.node));
        self.chosen.iter().flatten().cloned().chain(all)
    }

    fn inline_combinations(&self) -> impl Iterator<Item = ShownCard<'_>> {
        (0..self.certificate.numbered().len()).flat_map(move |card| {
            let nodes = (1..).zip(self.certificate.inline_nodes(card));
            nodes.map(move |(inline, node)| self.card(CardName { card, inline: Some(inline) }, node))
        })
    }

    /// A piece for each card, because all the sets of a large file may not fit in memory as text.
    fn draw(&self, form: Drawing) -> Box<dyn Iterator<Item = String> + '_> {
        match form {
            Drawing::Text => {
                let label = label(&self.input.name);
                Box::new(separated(self.shown().map(move |card| card.text(&label)), "\n"))
            }
            Drawing::Svg | Drawing::Tikz => card::sheet(self.position, &|| self.shown(), form.notation()),
            Drawing::Json => {
                let names: Rc<[CardName]> = self.certificate.names().into();
                let object = move |card: ShownCard| card.json(self.certificate, &names);
                let head = format!("{{\"file\":{},\"cards\":[", output::to_json(&self.input.name));
                let cards = once(head).chain(separated(self.shown().map(object.clone()), ","));
                let inline = self.chosen.is_none().then(|| {
                    let head = "],\"inline_combinations\":[".to_owned();
                    once(head).chain(separated(self.inline_combinations().map(object), ","))
                });
                Box::new(cards.chain(inline.into_iter().flatten()).chain(once("]}\n".to_owned())))
            }
        }
    }
}

fn draw_nodes<'a, Nodes: Iterator<Item = ShownNode<'a>> + 'a>(
    input: &Input,
    defence: &Defence,
    nodes: &dyn Fn() -> Nodes,
    form: Drawing,
) -> Box<dyn Iterator<Item = String> + 'a> {
    match form {
        Drawing::Text => {
            let label = label(&input.name);
            Box::new(separated(nodes().map(move |node| node.text(&label)), "\n"))
        }
        Drawing::Svg | Drawing::Tikz => ShownNode::sheet(
            format!("A defence against {}", text::title(defence.game().shape())),
            nodes,
            form.notation(),
        ),
        Drawing::Json => {
            let (file, board) = (output::to_json(&input.name), output::to_json(&defence.board()));
            let head = format!("{{\"file\":{file},\"board\":{board},\"nodes\":[");
            Box::new(
                once(head)
                    .chain(separated(nodes().map(|node| node.json()), ","))
                    .chain(once("]}\n".to_owned())),
            )
        }
    }
}

/// A piece for each item, with the separator before all but the first.
fn separated(items: impl Iterator<Item: Display>, separator: &'static str) -> impl Iterator<Item = String> {
    once("").chain(repeat(separator)).zip(items).map(|(gap, item)| format!("{gap}{item}"))
}

fn draw_position(position: &Position, form: Drawing) -> String {
    let diagram = Diagram::of(position, &[]);
    match form {
        Drawing::Text => diagram.text(),
        Drawing::Svg | Drawing::Tikz => diagram.figure(None, form.notation()),
        Drawing::Json => format!("{}\n", diagram.json()),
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
        Drawing::Svg | Drawing::Tikz => pairing::figure(pairing, &question.position, cells, form.notation()),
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
