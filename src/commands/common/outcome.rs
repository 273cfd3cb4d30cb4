//! What every result can do: end a command, and be written in several forms.

use std::io::{self, Write};

use serde::Serialize;

use crate::common::fault::{Fault, Status};
use crate::common::observer::Observer;
use crate::report::figure::Notation;
use crate::store::{Destination, Saver};

/// A form in which a result is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is its name, and a comment would become a line of --help")]
pub enum Form {
    #[default]
    Text,
    #[cfg_attr(feature = "cli", value(alias = "md"))]
    #[serde(alias = "md")]
    Markdown,
    Csv,
    #[cfg_attr(feature = "cli", value(alias = "tex"))]
    #[serde(alias = "tex")]
    Latex,
    Svg,
    Tikz,
    Json,
}

/// Text that may be too large for memory. It may hold a terminal's colours.
pub type Pieces<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// The result of a command.
pub trait Outcome: Serialize {
    /// The result in one of its command's forms. Any other gives its words.
    fn pieces(&self, form: Form) -> Pieces<'_>;

    /// How the command ends.
    fn status(&self) -> Status {
        Status::Success
    }

    /// Writes it in any form, JSON too, piece by piece and without colours.
    fn write(&self, form: Form, stream: &mut dyn Write) -> io::Result<()> {
        if form == Form::Json {
            serde_json::to_writer(&mut *stream, self)?;
            return stream.write_all(b"\n");
        }
        write_plain(self.pieces(form), stream)
    }

    /// The same as one string.
    fn text(&self, form: Form) -> String {
        let mut bytes = Vec::new();
        self.write(form, &mut bytes).expect("memory takes any text");
        String::from_utf8(bytes).expect("every piece is text")
    }
}

/// The form of a report, and where it is saved.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// The form of the result [default: text]
    #[cfg_attr(feature = "cli", arg(long = "as", value_name = "FORM", value_parser = Form::among(Form::DRAWINGS)))]
    #[serde(rename = "as_")]
    pub form: Option<Form>,
    /// Save the result here [default: print it]
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::FilePath))]
    pub output: Option<Destination>,
}

impl Form {
    /// The forms of a command that draws,
    pub const DRAWINGS: &[Self] = &[Self::Text, Self::Svg, Self::Tikz, Self::Json];
    /// those of an account,
    pub const ACCOUNTS: &[Self] =
        &[Self::Text, Self::Markdown, Self::Latex, Self::Svg, Self::Tikz, Self::Json];
    /// and those of a table.
    pub const TABLES: &[Self] = &[Self::Text, Self::Markdown, Self::Csv, Self::Latex, Self::Json];

    /// `None` unless it is a figure.
    pub(crate) fn notation(self) -> Option<Notation> {
        match self {
            Self::Svg => Some(Notation::Svg),
            Self::Tikz => Some(Notation::Tikz),
            _ => None,
        }
    }

    /// Fails unless it is one of a command's forms.
    pub fn check(self, forms: &[Self]) -> Result<Self, Fault> {
        let message = || format!("the form is {self:?}, and must be one of {forms:?}").to_lowercase();
        forms.contains(&self).then_some(self).ok_or_else(|| Fault::usage(message()))
    }

    /// Reads `--as`, so that its help and its errors list only these forms.
    #[cfg(feature = "cli")]
    pub(crate) fn among(forms: &[Self]) -> impl clap::builder::TypedValueParser<Value = Self> + use<> {
        use clap::ValueEnum;
        use clap::builder::{PossibleValuesParser, TypedValueParser};
        PossibleValuesParser::new(forms.iter().filter_map(Self::to_possible_value))
            .try_map(|name| Self::from_str(&name, true))
    }
}

impl ReportOptions {
    /// Where the report is saved, unless it is left to the caller to print.
    pub fn saved_to(&self) -> Option<&Destination> {
        self.output.as_ref().filter(|output| **output != Destination::Stdout)
    }

    /// Saves a result, if it is to be saved.
    pub fn save(&self, result: &impl Outcome, observer: &dyn Observer) -> Result<(), Fault> {
        let Some(destination) = self.saved_to() else { return Ok(()) };
        Saver::new(destination, observer)
            .report(&|stream| result.write(self.form.unwrap_or_default(), stream))
    }
}

fn write_plain(mut pieces: Pieces, stream: &mut dyn Write) -> io::Result<()> {
    pieces.try_for_each(|piece| stream.write_all(plain(&piece).as_bytes()))
}

/// The text without its colours.
pub(crate) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// A text that fits in memory.
pub(crate) fn one_piece(text: String) -> Pieces<'static> {
    Box::new(std::iter::once(text))
}
