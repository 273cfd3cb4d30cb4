//! Printing: results on standard output, and all else on standard error.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde::Serialize;

use super::{memory, signals};
use crate::commands::{Failure, Fault, Form, Observer, Outcome, Pieces, ReportOptions, Status, plain};
use crate::report::text::NOTABLE;
use crate::store::Writer;

/// Between two lines of progress on a terminal,
const BAR_INTERVAL: Duration = Duration::from_millis(200);
/// and in a log.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// The standard streams of one command.
pub(super) struct Terminal {
    /// Whether standard output is for JSON objects alone.
    pub json: bool,
    bar: OnceLock<ProgressBar>,
    last_progress: Mutex<Instant>,
}

impl Terminal {
    pub fn new(json: bool) -> Self {
        Self { json, bar: OnceLock::new(), last_progress: Mutex::new(Instant::now()) }
    }

    /// Colour survives only on a terminal, and a closed pipe is no error.
    fn write(&self, write: Writer) -> Result<(), Fault> {
        self.bar.get().iter().for_each(|bar| bar.finish_and_clear());
        let mut stream = io::BufWriter::new(anstream::stdout().lock());
        match write(&mut stream).and_then(|()| stream.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Fault::cannot_write(Path::new("to standard output"), &error))
            }
            _ => Ok(()),
        }
    }

    pub fn print(&self, text: &str) -> Result<(), Fault> {
        self.write(&|stream| stream.write_all(text.as_bytes()))
    }

    pub fn print_json(&self, object: &impl Serialize) -> Result<(), Fault> {
        self.write(&|stream| {
            serde_json::to_writer(&mut *stream, object)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(stream))
        })
    }

    /// Ends a command with its object, or else its words.
    pub fn tell(&self, result: &impl Outcome) -> Result<Status, Failure> {
        self.present(result, &ReportOptions::default())
    }

    /// Ends a command that has `--as`, and has saved its result if `-o` says so. Under `--json` the object
    /// is printed in any case, and carries any other form that was not saved.
    pub fn present<Report: Outcome>(
        &self,
        result: &Report,
        options: &ReportOptions,
    ) -> Result<Status, Failure> {
        #[derive(Serialize)]
        struct WithText<'a, Report> {
            #[serde(flatten)]
            result: &'a Report,
            text: Streamed<'a>,
        }
        let form = options.form.unwrap_or(if self.json { Form::Json } else { Form::Text });
        let pieces = || result.pieces(form);
        match (self.json, options.saved_to()) {
            (false, Some(_)) => {}
            (_, None) if form == Form::Json => self.print_json(result)?,
            (true, Some(_)) => self.print_json(result)?,
            (true, None) => self.print_json(&WithText { result, text: Streamed(&pieces) })?,
            (false, None) => {
                self.write(&|stream| pieces().try_for_each(|piece| stream.write_all(piece.as_bytes())))?
            }
        }
        Ok(result.status())
    }

    /// Ends a command that reports in words, and can draw its result too. The words are told unless
    /// they are the result, or the object says it all.
    pub fn present_with_words(
        &self,
        result: &impl Outcome,
        options: &ReportOptions,
    ) -> Result<Status, Failure> {
        let (status, words) =
            (self.present(result, options), || String::from_iter(result.pieces(Form::Text)));
        match (self.json, options.saved_to()) {
            (false, Some(_)) => self.print(&words())?,
            (false, None) if options.form.is_some_and(|form| form != Form::Text) => self.note(&words()),
            _ => {}
        }
        status
    }

    /// Under `--json`, a report that is saved is that object too, unless `--as` names another form.
    pub fn default_form(&self, options: &mut ReportOptions) {
        options.form = options.form.or(self.json.then_some(Form::Json));
    }

    pub fn fail(&self, failure: &Failure) -> Status {
        self.bar.get().iter().for_each(|bar| bar.finish_and_clear());
        self.note(&failure.coloured());
        if self.json {
            // The exit code already tells of a failure, so a second one adds nothing.
            let _ = self.print_json(failure);
        }
        failure.status()
    }
}

impl Observer for Terminal {
    fn should_stop(&self) -> bool {
        signals::any_has_come()
    }

    fn progress(&self, line: &dyn Fn() -> String) {
        let bar = self.bar.get_or_init(ProgressBar::new_spinner);
        let mut last = self.last_progress.lock().unwrap_or_else(PoisonError::into_inner);
        if last.elapsed() >= if bar.is_hidden() { LOG_INTERVAL } else { BAR_INTERVAL } {
            if bar.is_hidden() {
                self.note(&line())
            } else {
                bar.set_message(line())
            }
            *last = Instant::now();
        }
    }

    fn milestone(&self, line: &str) {
        self.note(line);
    }

    fn unsaved(&self, certificate: Option<&dyn Fn() -> String>) {
        memory::set_last_words(self.json, certificate.map(|text| text()));
    }

    fn note(&self, text: &str) {
        // There is nowhere left to report a failure of standard error.
        let write = || _ = writeln!(anstream::stderr(), "{}", text.trim_end());
        self.bar.get().map_or_else(write, |bar| bar.suspend(write));
    }

    fn warn(&self, text: &str) {
        self.note(&format!("{NOTABLE}warning{NOTABLE:#}: {text}"));
    }
}

/// A JSON string that may be too large for memory.
struct Streamed<'a>(&'a dyn Fn() -> Pieces<'a>);

impl fmt::Display for Streamed<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0().try_for_each(|piece| formatter.write_str(&plain(&piece)))
    }
}

impl Serialize for Streamed<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
