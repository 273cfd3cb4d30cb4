//! `snaky explain`.

use super::common::failure::Failure;
use super::common::options::{FileOptions, PositionOptions};
use super::common::outcome::{Form, Outcome, Pieces, ReportOptions, one_piece};
use crate::common::fault::Fault;
use crate::common::observer::Observer;
use crate::kernel::Player;
use crate::report::account::{Account, Figure, Markup};

/// What [`explain`] gives an account of.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", command(mut_arg("form", |form| form.value_parser(Form::among(Form::ACCOUNTS)))))]
pub struct ExplainOptions {
    /// The file, and the card.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub input: FileOptions,
    /// The position that it is to win.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub position: PositionOptions,
    /// With --as svg or --as tikz, draw only this figure [default: all four]
    #[cfg_attr(feature = "cli", arg(long))]
    pub figure: Option<Figure>,
    /// The form, and where to save it.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub report: ReportOptions,
}

/// The account of a proof, or of one card: its lemmas, the answer to each reply, and its main line.
pub fn explain(options: &ExplainOptions, observer: &dyn Observer) -> Result<Account, Failure> {
    options.input.files().check_with_report(&options.report, Form::ACCOUNTS)?;
    if options.figure.is_some() && options.report.form.and_then(Form::notation).is_none() {
        return Err(Fault::usage("--figure needs --as svg or --as tikz").into());
    } else if options.position.stones.to_move == Some(Player::Breaker) {
        return Err(Fault::usage("an account starts with Maker's move: give Breaker's first stone").into());
    }
    let (input, question) = options.position.put_to(options.input.load(observer)?)?;
    input.cards()?;
    let verdict = input.warn_unless_proof(&question, observer);
    let account = Account::new(input, verdict.map(|verdict| (question.position, verdict)), options.figure)?;
    options.report.save(&account, observer)?;
    Ok(account)
}

impl Outcome for Account {
    fn pieces(&self, form: Form) -> Pieces<'_> {
        match (form, form.notation()) {
            (_, Some(notation)) => self.figures(notation),
            (Form::Markdown, _) => one_piece(self.words(Markup::Markdown)),
            (Form::Latex, _) => one_piece(self.words(Markup::Latex)),
            _ => one_piece(self.words(Markup::Text)),
        }
    }
}
