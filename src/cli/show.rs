//! `snaky show`.

use std::iter::once;

use super::common::input::{FileArgs, Input, label};
use super::common::outcome::Outcome;
use super::common::output::{self, Drawing};
use crate::certificate::{Certificate, Pairing, Strategy};
use crate::report::card::{self, ShownCard};
use crate::report::{pairing, text};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: FileArgs,
    /// The card to draw [default: the last]
    #[arg(long, value_name = "N")]
    card: Option<usize>,
    /// Draw every numbered card
    #[arg(long, conflicts_with = "card")]
    all: bool,
    /// The form of the result [default: text]
    #[arg(long = "as", value_name = "FORM")]
    form: Option<Drawing>,
    /// Save the result here
    #[arg(short, long, value_name = "PATH")]
    output: Option<std::path::PathBuf>,
}

pub(super) fn run(args: Args, json: bool) -> Outcome {
    let input = args.input.load_any()?;
    let card = args.card.map(|number| input.card_number(number)).transpose()?;
    let draw = |form: Drawing| match &input.strategy {
        Strategy::Breaker(pairing) => Box::new(once(draw_pairing(&input, pairing, form))),
        Strategy::Maker(certificate) => {
            let numbered = |number: usize| Some(ShownCard::new(number, certificate.card(number)?));
            let cards: Box<dyn Iterator<Item = ShownCard>> = match card {
                _ if args.all => Box::new((0..).map_while(numbered)),
                Some(number) => Box::new(numbered(number).into_iter()),
                None => Box::new(once(ShownCard::new(certificate.root_number(), certificate.conclusion()))),
            };
            draw_cards(&input, certificate, cards, form)
        }
    };
    output::present(args.form, json.then_some(Drawing::Json), args.output.as_deref(), draw)
}

/// A piece for each card, because all the sets of a large file may not fit in memory as text.
fn draw_cards<'a>(
    input: &Input,
    certificate: &Certificate,
    cards: impl Iterator<Item = ShownCard<'a>> + 'a,
    form: Drawing,
) -> Box<dyn Iterator<Item = String> + 'a> {
    let after_first = |separator: &'static str| once("").chain(std::iter::repeat(separator));
    match form {
        Drawing::Text => {
            let label = label(&input.name);
            Box::new(
                cards.zip(after_first("\n")).map(move |(card, gap)| format!("{gap}{}", card.text(&label))),
            )
        }
        Drawing::Svg => {
            Box::new(once(card::sheet(&format!("Cards for {}", text::title(certificate.shape())), cards)))
        }
        Drawing::Json => {
            let head = format!("{{\"file\":{},\"cards\":[", output::to_json(&input.name));
            let cards =
                cards.zip(after_first(",")).map(|(card, gap)| format!("{gap}{}", output::to_json(&card)));
            Box::new(once(head).chain(cards).chain(once("]}\n".to_owned())))
        }
    }
}

fn draw_pairing(input: &Input, pairing: &Pairing, form: Drawing) -> String {
    let escape = pairing.verify().err();
    let cells = escape.as_deref().unwrap_or_default();
    match form {
        Drawing::Text => {
            let (label, summary) = (label(&input.name), pairing::summary(pairing));
            format!("{label}: a pairing, {summary}\n\n{}", pairing::text(pairing, cells))
        }
        Drawing::Svg => pairing::svg(pairing, cells),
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
