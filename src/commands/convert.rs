//! `snaky convert`.

use serde::Serialize;

use super::common::area::Area;
use super::common::failure::Failure;
use super::common::files::Product;
use super::common::options::{FileOptions, PositionOptions};
use super::common::outcome::{Form, Outcome, Pieces, one_piece};
use crate::common::fault::{Fault, label};
use crate::common::observer::Observer;
use crate::format::game_comments;
use crate::kernel::{Player, Position, Verdict};
use crate::report::lean::{self, Export};
use crate::report::verdict::{Choice, Report, Verification};
use crate::store::{Destination, Input, Saver, Source, stored_form};

/// What [`convert`] writes.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", command(mut_arg("board", |board| board.help(
    "For lean, the board; for cards-txt-v1, the one in its header [default: the box of the envelope]"
))))]
pub struct ConvertOptions {
    /// The file.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub input: FileOptions,
    /// For lean: the other player's certificate, so that one file states both bounds
    #[cfg_attr(feature = "cli", arg(value_name = "OTHER_FILE", value_hint = clap::ValueHint::FilePath))]
    #[serde(skip)]
    pub other: Option<Source>,
    /// The format to write
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMAT"))]
    pub to: Target,
    /// The position that a Lean file is about.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub position: PositionOptions,
    /// Save the result here [default: print it]
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub output: Option<Destination>,
}

/// A format that [`convert`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Target {
    /// The format of the 21-move certificate
    #[default]
    Cards,
    /// The community format, in which each card declares its sets
    CardsTxtV1,
    /// A self-contained proof for Lean 4
    Lean,
}

/// What [`convert`] gives. Its [text](Outcome::text) is the converted file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Converted {
    /// What `verify` says of the file, or of two files, of Maker's.
    #[serde(flatten)]
    pub verification: Verification,
    /// Of two files, what it says of Breaker's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breaker: Option<Verification>,
    /// The format written.
    pub to: Target,
    /// Where it was saved, if anywhere.
    pub output: Option<String>,
    /// The converted cards, which any command takes as [`Source::Loaded`]. A Lean file has none.
    #[serde(skip)]
    pub input: Option<Input>,
    #[serde(skip)]
    content: Content,
}

/// A Lean file is made as it is written, since it may not fit in memory.
#[derive(Clone, Debug)]
enum Content {
    Cards(String),
    LeanForLastCard(Input),
    LeanForPosition(Position, Vec<(Input, Verdict)>),
}

/// Writes a certificate in another format, or as a Lean proof.
pub fn convert(options: &ConvertOptions, observer: &dyn Observer) -> Result<Converted, Failure> {
    let (to, destination) =
        (options.to, options.output.as_ref().filter(|output| **output != Destination::Stdout));
    let asked = options.load(observer)?.into_iter().map(|input| options.position.put_to(input));
    let (inputs, questions): (Vec<_>, Vec<_>) = asked.collect::<Result<_, _>>()?;
    let (input, question) = (&inputs[0], &questions[0]);
    let is_last_card = inputs.len() == 1
        && input.strategy.cards().is_some()
        && !input.game().both_build()
        && matches!(options.position.board, None | Some(Area::Plane))
        && !options.position.stones.are_given();
    let content = if to == Target::Lean && !is_last_card {
        let proofs = inputs
            .iter()
            .zip(&questions)
            .map(|(input, question)| Ok((input.clone(), input.require(question)?)));
        let (position, proofs) = (question.position.clone(), proofs.collect::<Result<Vec<_>, Failure>>()?);
        export(&position, &proofs)?;
        Content::LeanForPosition(position, proofs)
    } else {
        let (certificate, in_file) = (input.cards()?, |error| Fault::in_file(&input.name, &error));
        input.warn_unless_proof(question, observer);
        match to {
            Target::Cards => {
                // The paper's own checker knows no comments, so what is only printed has none.
                let comments = destination.map(|_| game_comments(input.game()));
                Content::Cards(comments.unwrap_or_default() + &certificate.to_cards().map_err(in_file)?)
            }
            Target::CardsTxtV1 => {
                let board = options.position.position(input.game())?.board();
                Content::Cards(certificate.to_cards_txt_v1(board).map_err(in_file)?)
            }
            Target::Lean => Content::LeanForLastCard(input.clone()),
        }
    };

    let verification =
        |index: usize| Report::new(&inputs[index], &questions[index], Choice::default()).verification();
    let (breaker, output) = ((inputs.len() > 1).then(|| verification(1)), destination.map(Destination::name));
    let cards = if let Content::Cards(text) = &content { Some(text) } else { None };
    let read_back = |text: &String| {
        let destination = destination.cloned().unwrap_or_default();
        Input::parse(destination.name(), stored_form(&destination, text).into(), None, input.game(), None)
    };
    let cards = cards.map(read_back).transpose()?;
    let converted = Converted { verification: verification(0), breaker, to, output, input: cards, content };
    if let Some(destination) = destination {
        let mut saver = Saver::new(destination, observer);
        match &converted.input {
            Some(cards) => saver.certificate(cards, question)?,
            None => saver.report(&|stream| converted.write(Form::Text, stream))?,
        }
        let names: Vec<String> = inputs.iter().map(Input::label).collect();
        observer.note(&format!("Converted {} to {}.", names.join(" and "), label(&destination.name())));
    }
    Ok(converted)
}

impl ConvertOptions {
    /// Checks the options, and reads one file, or Maker's and then Breaker's.
    fn load(&self, observer: &dyn Observer) -> Result<Vec<Input>, Fault> {
        let product = match self.to {
            Target::Lean => Product::Report,
            _ if self.position.stones.are_given() || self.other.is_some() => {
                return Err(Fault::usage("only --to lean takes stones, --to-move or a second file"));
            }
            Target::Cards if self.position.board.is_some() => {
                return Err(Fault::usage("--board sets the header of cards-txt-v1, and cards has none"));
            }
            _ => Product::Certificate { player: Some(Player::Maker), partial: self.input.card.is_some() },
        };
        self.input
            .files()
            .reading(&self.other, &self.input.read)
            .writing("-o", self.output.as_ref(), product)
            .check()?;
        let [one, other] = match (&self.input.file, &self.other) {
            (_, Some(_)) if self.input.card.is_some() => {
                return Err(Fault::usage("--card cannot be used with a second file"));
            }
            (Some(one), Some(other)) => self.input.read.load_both([one, other])?,
            (None, Some(_)) => return Err(Fault::usage("a second file needs a first")),
            (_, None) => return Ok(vec![self.input.load(observer)?]),
        };
        match [one.strategy.player(), other.strategy.player()] {
            _ if !one.game().is_congruent(other.game()) => Err(Fault::usage(format!(
                "one file is for the shape {}, and the other for {}",
                one.game(),
                other.game()
            ))),
            [Player::Maker, Player::Breaker] => Ok(vec![one, other]),
            [Player::Breaker, Player::Maker] => Ok(vec![other, one]),
            _ => Err(Fault::usage(
                "of two files, one must be Maker's cards and the other Breaker's certificate",
            )),
        }
    }
}

fn export<'a>(position: &'a Position, proofs: &'a [(Input, Verdict)]) -> Result<Export<'a>, Fault> {
    let halves: Vec<_> = proofs.iter().map(|(input, verdict)| (input.strategy(), verdict)).collect();
    if let Some(reason) = halves.iter().find_map(|(_, verdict)| lean::unsupported(verdict)) {
        return Err(Fault::usage(reason));
    }
    lean::export(position, &halves).map_err(|(player, error)| {
        Fault::in_file(&proofs[if player == Player::Maker { 0 } else { proofs.len() - 1 }].0.name, &error)
    })
}

impl Outcome for Converted {
    fn pieces(&self, _: Form) -> Pieces<'_> {
        match &self.content {
            Content::Cards(text) => one_piece(text.clone()),
            Content::LeanForLastCard(input) => {
                lean::export_last_card(input.cards().expect("it holds cards")).pieces()
            }
            Content::LeanForPosition(position, proofs) => {
                export(position, proofs).expect("it is within the limits").pieces()
            }
        }
    }
}
