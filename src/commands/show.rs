//! `snaky show`.

use std::iter::{once, repeat};

use serde::Serialize;

use super::common::failure::Failure;
use super::common::options::{FileOptions, PositionOptions};
use super::common::outcome::{Form, Outcome, Pieces, ReportOptions, one_piece};
use crate::certificate::{BreakerCertificate, CardName, Defence, Pairing, Strategy, needed_cards};
use crate::common::fault::{Fault, Status, label};
use crate::common::observer::Observer;
use crate::grid::{Cell, Size};
use crate::kernel::{Player, Position, Question, Rejection, Rules, Verdict};
use crate::report::card::{CardList, Selection};
use crate::report::defence::NodeList;
use crate::report::diagram::Diagram;
use crate::report::text::{in_strong_game, target};
use crate::report::{figure, pairing};
use crate::store::Input;

/// What a cell or another small value takes as an object of a language such as Python.
const BYTES_FOR_A_VALUE: usize = 128;

/// What [`show`] draws.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", command(mut_arg("card", |card| card.help(
    "The card or the node to draw, such as 708, or 708.2 for the second combination inside its line [default: the last]"
))))]
pub struct ShowOptions {
    /// The file.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub input: FileOptions,
    /// The stones to draw with it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub position: PositionOptions,
    /// Draw every numbered card or node
    #[cfg_attr(feature = "cli", arg(long))]
    pub all: bool,
    /// Draw only the position that the flags give, and no file
    #[cfg_attr(feature = "cli", arg(long = "position"))]
    #[serde(rename = "position")]
    pub only_position: bool,
    /// The form, and where to save it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub report: ReportOptions,
}

/// What [`show`] gives.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Shown {
    /// Cards of Maker's.
    #[non_exhaustive]
    Cards {
        /// The argument that named the file.
        file: String,
        /// Those that are drawn.
        cards: CardList,
        /// If all cards are asked for, the rest of the proof's graph.
        #[serde(skip_serializing_if = "Option::is_none")]
        inline_combinations: Option<Box<CardList>>,
    },
    /// Nodes of a defence.
    #[non_exhaustive]
    Nodes {
        /// The argument that named the file.
        file: String,
        /// The board that it was made for. `None` is the plane.
        board: Option<Size>,
        /// Those that are drawn.
        nodes: NodeList,
    },
    /// A pairing.
    #[non_exhaustive]
    Pairing {
        /// The argument that named the file.
        file: String,
        /// The block that repeats.
        period: Size,
        /// The dominoes in it.
        pairs: Vec<[Cell; 2]>,
        /// A copy that holds no whole domino.
        escape: Option<Vec<Cell>>,
        /// What is drawn.
        #[serde(skip)]
        drawn: (Pairing, Position),
    },
    /// A position alone.
    #[serde(serialize_with = "serialize_position")]
    Position(Position),
}

fn serialize_position<S: serde::Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Object<'a> {
        shape: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<Rules>,
        board: Option<Size>,
        maker_stones: &'a [Cell],
        breaker_stones: &'a [Cell],
        to_move: Player,
    }
    let (shape, board, to_move) = (position.game().to_string(), position.board(), position.to_move());
    let (maker_stones, breaker_stones) = (position.maker_stones(), position.breaker_stones());
    let game = position.game().both_build().then_some(Rules::Strong);
    Object { shape, game, board, maker_stones, breaker_stones, to_move }.serialize(serializer)
}

/// Draws cards, a pairing, nodes of a defence, or a position. The result takes little memory, whatever it
/// stands for: see [`Shown::check_memory`].
pub fn show(options: &ShowOptions, observer: &dyn Observer) -> Result<Shown, Failure> {
    let ShowOptions { input, position, all, only_position, report } = options;
    let card = input.card;
    input.files().check_with_report(report, Form::DRAWINGS)?;
    if *all && card.is_some() {
        return Err(Fault::usage("--card cannot be used with --all").into());
    } else if *only_position
        && (input.file.is_some() || input.read.format.is_some() || *all || card.is_some())
    {
        return Err(Fault::usage("--position cannot be used with a file, --format, --card or --all").into());
    }
    let shown = if *only_position {
        Shown::Position(position.position(&input.read.game.game()?)?)
    } else {
        let (input, question) = position.put_to(input.load_whole(observer)?)?;
        let verdict = input.warn_unless_proof(&question, observer);
        match (input.strategy(), card) {
            (Strategy::Breaker(BreakerCertificate::Defence(defence)), _) => {
                options.nodes(&input, defence, question)?
            }
            (Strategy::Breaker(BreakerCertificate::Pairing(pairing)), None) => {
                of_pairing(&input, pairing, question)
            }
            _ => options.cards(&input, &question, verdict)?,
        }
    };
    report.save(&shown, observer)?;
    Ok(shown)
}

impl ShowOptions {
    fn cards(&self, input: &Input, question: &Question, verdict: Option<Verdict>) -> Result<Shown, Fault> {
        let certificate = input.cards()?;
        let selection = match (self.input.card, verdict) {
            (name @ Some(_), _) => {
                Selection::Nodes(vec![input.clone().with_card(name)?.cards()?.root().node])
            }
            _ if self.all => Selection::Nodes(certificate.numbered().iter().map(|card| card.node).collect()),
            // If Breaker starts, a few cards answer every first stone.
            (None, Some(verdict)) if question.position.to_move() == Player::Breaker => {
                Selection::Placed(needed_cards(&verdict).into_iter().cloned().collect())
            }
            _ => Selection::Placed(vec![
                certificate.as_written(certificate.on_board(certificate.exhibit(), question)),
            ]),
        };
        let list =
            |selection| CardList { strategy: input.strategy.clone(), question: question.clone(), selection };
        let inline = (0..certificate.numbered().len()).flat_map(|card| certificate.inline_nodes(card));
        let inline_combinations = self.all.then(|| list(Selection::Nodes(inline.collect())).into());
        Ok(Shown::Cards { file: input.name.clone(), cards: list(selection), inline_combinations })
    }

    fn nodes(&self, input: &Input, defence: &Defence, question: Question) -> Result<Shown, Fault> {
        let last = defence.last_node();
        let numbers = match self.input.card {
            None if self.all => 0..=last,
            None => last..=last,
            Some(CardName { card, inline: None }) if card <= last as usize => card as u32..=card as u32,
            Some(_) => return Err(input.lacks(&format!("such node: its nodes are 0 to {last}"))),
        };
        let nodes = NodeList { defence: defence.clone(), numbers, position: question.position };
        Ok(Shown::Nodes { file: input.name.clone(), board: defence.board(), nodes })
    }
}

fn of_pairing(input: &Input, pairing: &Pairing, question: Question) -> Shown {
    let escape =
        if let Err(Rejection::ShapeEscapes(copy)) = pairing.verdict(&question) { Some(copy) } else { None };
    let (period, pairs) = (pairing.period(), pairing.dominoes().to_vec());
    Shown::Pairing {
        file: input.name.clone(),
        period,
        pairs,
        escape,
        drawn: (pairing.clone(), question.position),
    }
}

impl Shown {
    /// Fails with the code `out-of-memory` unless the process could hold all of it at once, as text or as
    /// objects. [Writing](Outcome::write) it needs no such check.
    pub fn check_memory(&self) -> Result<(), Fault> {
        let values = match self {
            Self::Cards { cards, inline_combinations, .. } => {
                cards.value_count() + inline_combinations.as_deref().map_or(0, CardList::value_count)
            }
            Self::Nodes { nodes, .. } => nodes.value_count(),
            Self::Pairing { .. } | Self::Position(_) => 0,
        };
        // The system knows what is left under each of its limits. The memory is never touched.
        let bytes = values.saturating_mul(BYTES_FOR_A_VALUE);
        std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).map_err(|_| {
            let message = format!(
                "the whole result needs about {} MiB, which is more than is left: save it to a file, or ask for one card",
                bytes >> 20
            );
            Fault::new(Status::Limit, "out-of-memory", message)
        })
    }
}

impl Outcome for Shown {
    fn pieces(&self, form: Form) -> Pieces<'_> {
        match (self, form.notation()) {
            (Self::Cards { file, cards, .. }, None) => {
                paragraphs(cards.iter().map(|card| card.text(&label(file), &cards.question.position)))
            }
            (Self::Cards { cards, .. }, Some(notation)) => {
                let position = &cards.question.position;
                let (title, keys) = (
                    format!("Cards for {}{}", target(position.game()), in_strong_game(position.game())),
                    cards.keys(),
                );
                figure::sheet(
                    title,
                    keys,
                    &|tint| Box::new(cards.iter().map(move |card| card.panel(position, tint))),
                    notation,
                )
            }
            (Self::Nodes { file, nodes, .. }, None) => {
                paragraphs(nodes.iter().map(|node| node.text(&label(file))))
            }
            (Self::Nodes { nodes, .. }, Some(notation)) => {
                let title = format!("A defence against {}", target(nodes.defence.game()));
                figure::sheet(
                    title,
                    Vec::new(),
                    &|_| Box::new(nodes.iter().map(|node| node.panel())),
                    notation,
                )
            }
            (Self::Pairing { file, escape, drawn: (dominoes, position), .. }, notation) => {
                let (escape, summary) = (escape.as_deref().unwrap_or_default(), pairing::summary(dominoes));
                one_piece(match notation {
                    Some(notation) => pairing::figure(dominoes, position, escape, notation),
                    None => format!(
                        "{}: a pairing, {summary}\n\n{}",
                        label(file),
                        pairing::text(dominoes, position, escape)
                    ),
                })
            }
            (Self::Position(position), None) => one_piece(Diagram::of(position, &[]).text()),
            (Self::Position(position), Some(notation)) => {
                one_piece(Diagram::of(position, &[]).figure(None, notation))
            }
        }
    }
}

/// The texts, with a blank line between each two.
fn paragraphs<'a>(texts: impl Iterator<Item = String> + 'a) -> Pieces<'a> {
    Box::new(once("").chain(repeat("\n")).zip(texts).map(|(gap, text)| format!("{gap}{text}")))
}
