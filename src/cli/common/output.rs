//! Writing to the terminal, and presenting a result in one of several forms.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;

use super::disk::{Destination, cannot_write};
use super::host::{self, Event, Host};
use super::outcome::{Exit, Failure, Outcome};
use crate::report::figure::Notation;

/// The forms of a command that draws.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Drawing {
    #[default]
    Text,
    Svg,
    Tikz,
    Json,
}

impl Drawing {
    /// For the two forms that are figures.
    pub fn notation(self) -> Notation {
        if self == Self::Tikz { Notation::Tikz } else { Notation::Svg }
    }
}

// The flag of a command that prints its result unless it is told where to save it.
#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// Save the result here [default: print it]
    #[arg(short, long, value_name = "PATH", value_hint = clap::ValueHint::FilePath, default_value = "-", hide_default_value = true)]
    pub output: Destination,
}

/// Prints a result. Colour survives only on a terminal, and a closed pipe is no error.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    print_pieces([text])
}

fn print_pieces(pieces: impl IntoIterator<Item: AsRef<str>>) -> Result<(), Failure> {
    let mut stream = io::BufWriter::new(host::stdout(|| anstream::stdout().lock()));
    match pieces
        .into_iter()
        .try_for_each(|piece| stream.write_all(piece.as_ref().as_bytes()))
        .and_then(|()| stream.flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(cannot_write(Path::new("to standard output"), &error))
        }
        _ => Ok(()),
    }
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// The text without its colours.
pub(crate) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// An object with one more key, `text`. Both are in pieces, since either may be too large for memory.
pub(crate) fn with_text(
    object: impl IntoIterator<Item = String>,
    text: impl Iterator<Item = String>,
) -> impl Iterator<Item = String> {
    let mut object = object.into_iter().peekable();
    let reopened = std::iter::from_fn(move || {
        let piece = object.next()?;
        let open = piece.trim_end().strip_suffix('}').filter(|_| object.peek().is_none());
        Some(open.map(|open| format!("{open},\"text\":\"")).unwrap_or(piece))
    });
    let inside = |json: String| json[1..json.len() - 1].to_owned();
    reopened.chain(text.map(move |piece| inside(to_json(&piece)))).chain(["\"}\n".into()])
}

impl OutputArgs {
    /// The destination of `-o`, unless that is standard output.
    pub fn saved_to(&self) -> Option<Destination> {
        Some(self.output.clone()).filter(|output| *output != Destination::Stdout)
    }

    /// Ends a command that has `--as`. Under `--json`, `json` is the form that prints the object: it
    /// goes to standard output whatever is saved, and carries any other form that is not.
    pub fn present<Form: Copy + Default + PartialEq, Pieces: IntoIterator<Item = String>>(
        &self,
        form: Option<Form>,
        json: Option<Form>,
        render: impl Fn(Form) -> Pieces,
    ) -> Outcome {
        let (form, saved_to) = (form.or(json).unwrap_or_default(), self.saved_to());
        let without_colours = || render(form).into_iter().map(|piece| plain(&piece));
        if let Some(destination) = &saved_to {
            destination.save(without_colours())?;
        }
        match (json, saved_to) {
            (Some(json), None) if json != form => print_pieces(with_text(render(json), without_colours()))?,
            (Some(json), _) => print_pieces(render(json))?,
            (None, None) => print_pieces(render(form))?,
            (None, Some(_)) => {}
        }
        Ok(Exit::Success)
    }
}

// The flags of a command that reports in words, and can draw its result too.
#[derive(clap::Args)]
pub(crate) struct FigureArgs {
    /// The form of the result [default: text]
    #[arg(long = "as", value_name = "FORM")]
    pub form: Option<Drawing>,
    #[command(flatten)]
    pub output: OutputArgs,
}

/// The result of such a command.
pub(crate) struct Forms<'a> {
    pub words: &'a str,
    pub object: &'a Value,
    pub figure: &'a dyn Fn(Notation) -> String,
}

impl Forms<'_> {
    pub fn render(&self, form: Drawing) -> String {
        match form {
            Drawing::Text => self.words.to_owned(),
            Drawing::Svg | Drawing::Tikz => (self.figure)(form.notation()),
            Drawing::Json => format!("{}\n", self.object),
        }
    }
}

impl FigureArgs {
    /// Whether standard output carries something else than the report in words.
    pub fn takes_stdout(&self, json: bool) -> bool {
        json || self.output.saved_to().is_none() && self.form.is_some_and(|form| form != Drawing::Text)
    }

    /// Ends the command. The words are told too, unless they are the result or the object says it all.
    pub fn present(&self, json: bool, result: &Forms) -> Outcome {
        let outcome =
            self.output.present(self.form, json.then_some(Drawing::Json), |form| [result.render(form)]);
        match (self.takes_stdout(json), self.output.saved_to()) {
            (false, Some(_)) => print(result.words)?,
            (true, _) if !json || outcome.is_err() => note(result.words),
            _ => {}
        }
        outcome
    }
}

pub(crate) fn print_json(value: &Value) -> Result<(), Failure> {
    print(&format!("{value}\n"))
}

/// Prints a line of diagnostics.
pub(crate) fn note(line: &str) {
    match Host::current() {
        Some(host) => host.tell(Event::Note(plain(line.trim_end()))),
        // There is nowhere left to report a failure of standard error.
        None => _ = writeln!(anstream::stderr(), "{}", line.trim_end()),
    }
}

impl Failure {
    pub fn report(&self, json: bool) -> Exit {
        note(&self.text);
        if json {
            // The exit code already tells of a failure, so a second one adds nothing.
            let _ = print_json(&self.json);
        }
        self.exit
    }
}

/// Prints clap's help or its error. Under `--json`, wrong usage also prints an object.
pub(crate) fn refuse_arguments(error: &clap::Error, words: &[OsString]) -> Exit {
    if error.use_stderr() && words.iter().take_while(|&word| word != "--").any(|word| word == "--json") {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        let _ = print_json(&Failure::usage(cause.split_whitespace().collect::<Vec<_>>().join(" ")).json);
    }
    if Host::current().is_none() {
        let _ = error.print();
    }
    if error.use_stderr() { Exit::Usage } else { Exit::Success }
}
