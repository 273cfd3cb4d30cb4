//! One call: its options, its work on a thread of its own while Python stays awake, and its result.

use std::ffi::CString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyUserWarning};
use pyo3::prelude::*;
use pythonize::pythonize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use snaky::commands::{Failure, Fault, Form, Input, Observer, Outcome, Proved, ReportOptions, Status};

use crate::objects::Certificate;

/// How long Python may go without noticing a signal.
const PATIENCE: Duration = Duration::from_millis(50);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;
/// From the package's `call`, by way of a command's function, to the user's line.
const WARNING_LEVEL: i32 = 3;

/// Keyword arguments.
pub type Flags = Map<String, Value>;

/// The error names the first argument that is wrong by itself.
pub fn options<Options: DeserializeOwned>(flags: &Flags) -> Result<Options, Fault> {
    let read = |flags: Flags| serde_json::from_value(flags.into());
    read(flags.clone()).map_err(|error| {
        let wrong = flags
            .iter()
            .find(|&(key, value)| read(Flags::from_iter([(key.clone(), value.clone())])).is_err());
        Fault::usage(format!("{}: {error}", wrong.map_or("an argument", |(key, _)| key)))
    })
}

/// A result, on its way to Python.
pub struct Reply {
    pub object: Value,
    pub status: Status,
    pub certificate: Option<Input>,
    pub proofs: Vec<Option<Reply>>,
}

impl Reply {
    /// With a form, the object has it as its key `text`.
    pub fn of(result: &impl Outcome, form: Option<Form>) -> Self {
        let mut object = serde_json::to_value(result).expect("every key is a string");
        form.into_iter().for_each(|form| object["text"] = result.text(form).into());
        Self { object, status: result.status(), certificate: None, proofs: Vec::new() }
    }

    pub fn drawn(result: &impl Outcome, report: &ReportOptions) -> Self {
        Self::of(result, report.form.filter(|&form| form != Form::Json && report.saved_to().is_none()))
    }

    pub fn proof(proved: &Proved) -> Self {
        Self { certificate: Some(proved.input.clone()), ..Self::of(proved, None) }
    }

    /// `(object, exit code, certificate, proofs)`.
    pub fn into_python(self, python: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let proofs =
            self.proofs.into_iter().map(|proof| proof.map(|proof| proof.into_python(python)).transpose());
        let (object, proofs) = (pythonize(python, &self.object)?, proofs.collect::<PyResult<Vec<_>>>()?);
        (object, self.status as u8, self.certificate.map(Certificate), proofs).into_bound_py_any(python)
    }
}

/// The package's exception for a failure.
pub fn exception(python: Python<'_>, failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let made = || {
        let object = pythonize(python, &serde_json::to_value(&failure).expect("every key is a string"))?;
        let kind =
            python.import("snaky._errors")?.getattr("BY_EXIT_CODE")?.get_item(failure.status() as u8)?;
        kind.call1((failure.to_string(), object))
    };
    made().map_or_else(|error: PyErr| error, PyErr::from_value)
}

enum Event<Output> {
    Progress(String),
    Warning(String),
    Ended(Result<Output, Failure>),
}

/// Tells Python's thread of the work.
struct Relay<Output> {
    events: Sender<Event<Output>>,
    stop: Arc<AtomicBool>,
    last_progress: Mutex<Instant>,
}

impl<Output: Send> Observer for Relay<Output> {
    fn should_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn progress(&self, line: &dyn Fn() -> String) {
        let mut last = self.last_progress.lock().unwrap_or_else(PoisonError::into_inner);
        if last.elapsed() >= PROGRESS_INTERVAL {
            self.milestone(&line());
            *last = Instant::now();
        }
    }

    fn milestone(&self, line: &str) {
        // If Python no longer listens, it has asked the work to stop.
        let _ = self.events.send(Event::Progress(line.to_owned()));
    }

    fn warn(&self, text: &str) {
        let _ = self.events.send(Event::Warning(text.to_owned()));
    }
}

/// Does the work without the GIL. An exception meanwhile, such as Ctrl-C's, stops it. Work that
/// `saves_when_stopped` is waited for, until a second exception, and after Ctrl-C gives its best result.
pub fn call<Output: Send + 'static>(
    python: Python<'_>,
    progress: Option<&Bound<'_, PyAny>>,
    saves_when_stopped: bool,
    work: impl FnOnce(&dyn Observer) -> Result<Output, Failure> + Send + 'static,
) -> PyResult<Output> {
    let ((sender, mut events), stop) = (channel(), Arc::<AtomicBool>::default());
    let relay = Relay { events: sender, stop: stop.clone(), last_progress: Mutex::new(Instant::now()) };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || drop(relay.events.send(Event::Ended(work(&relay)))))?;
    let (mut raised, mut warnings): (Option<PyErr>, _) = (None, Vec::new());
    let result = loop {
        let receiver = &mut events;
        let handled = match python.detach(move || receiver.recv_timeout(PATIENCE)) {
            Ok(Event::Ended(result)) => break result,
            Ok(Event::Warning(text)) => {
                warnings.push(text);
                Ok(())
            }
            Ok(Event::Progress(line)) => progress
                .filter(|_| raised.is_none())
                .map_or(Ok(()), |progress| progress.call1((line,)).map(drop)),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("snaky has panicked")),
        };
        if let Err(error) = handled.and_then(|()| python.check_signals()) {
            stop.store(true, Ordering::Relaxed);
            if !saves_when_stopped || raised.is_some() {
                return Err(error);
            }
            raised = Some(error);
        }
    };
    for text in warnings {
        PyErr::warn(python, &python.get_type::<PyUserWarning>(), &CString::new(text)?, WARNING_LEVEL)?;
    }
    match (result, raised) {
        (Ok(output), Some(error)) if error.is_instance_of::<PyKeyboardInterrupt>(python) => Ok(output),
        (_, Some(error)) => Err(error),
        (result, None) => result.map_err(|failure| exception(python, failure)),
    }
}
