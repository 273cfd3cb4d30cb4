//! Writing to the terminal, and presenting a result in one of several forms.

use std::io::{self, Write};
use std::path::Path;

use super::disk::{Destination, cannot_write};
use super::outcome::{Exit, Failure, Outcome};

/// The forms of a command that draws.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum Drawing {
    #[default]
    Text,
    Svg,
    Json,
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
    let mut stream = io::BufWriter::new(anstream::stdout().lock());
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

impl OutputArgs {
    /// Ends a command that has `--as`. Under `--json`, `json` is the form that prints the object: it
    /// goes to standard output whatever is saved.
    pub fn present<Form: Copy + Default, Pieces: IntoIterator<Item = String>>(
        &self,
        form: Option<Form>,
        json: Option<Form>,
        render: impl Fn(Form) -> Pieces,
    ) -> Outcome {
        let (form, saves) = (form.or(json).unwrap_or_default(), self.output != Destination::Stdout);
        if saves {
            self.output.save(
                render(form).into_iter().map(|piece| anstream::adapter::strip_str(&piece).to_string()),
            )?;
        }
        if let Some(printed) = json.or((!saves).then_some(form)) {
            print_pieces(render(printed))?;
        }
        Ok(Exit::Success)
    }
}

pub(crate) fn print_json(value: &serde_json::Value) -> Result<(), Failure> {
    print(&format!("{value}\n"))
}

/// Prints a line of diagnostics.
pub(crate) fn note(line: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(anstream::stderr(), "{}", line.trim_end());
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

/// Parses the process's arguments, or ends it as clap does. Under `--json`, wrong usage also prints
/// an object.
pub(crate) fn parse_arguments<Arguments: clap::Parser>() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let mut flags = std::env::args_os().take_while(|argument| argument != "--");
        if error.use_stderr() && flags.any(|argument| argument == "--json") {
            let text = error.to_string();
            let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            let failure = Failure::usage(cause.split_whitespace().collect::<Vec<_>>().join(" "));
            let _ = print_json(&failure.json);
        }
        error.exit()
    })
}
