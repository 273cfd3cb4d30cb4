//! `snaky._native`: runs a command of the library inside Python. All else is in the package.

use std::ffi::OsString;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use snaky::cli::{self, Event};

#[global_allocator]
static ALLOCATOR: cli::Allocator = cli::Allocator;

/// How long Python may go without noticing Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

/// A command that runs on threads of its own.
#[pyclass(frozen, module = "snaky._native")]
struct Job(cli::Job);

#[pymethods]
impl Job {
    #[new]
    fn new(arguments: Vec<OsString>, inputs: Vec<PyBackedBytes>) -> PyResult<Self> {
        Ok(Self(cli::Job::start(arguments, inputs.iter().map(|input| input.to_vec()).collect())?))
    }

    /// Waits a moment, without the GIL, and appends the kind and the bytes of any event to `events`.
    /// A returned value would be lost to a `KeyboardInterrupt` that is raised just then.
    fn wait(&self, events: &Bound<'_, pyo3::types::PyList>) -> PyResult<()> {
        events.append(match events.py().detach(|| self.0.next(PATIENCE)) {
            Ok(Event::Printed(bytes)) => ("printed", bytes),
            Ok(Event::Note(text)) => ("note", text.into_bytes()),
            Ok(Event::Progress(text)) => ("progress", text.into_bytes()),
            Ok(Event::Ended(code)) => ("ended", vec![code]),
            Err(RecvTimeoutError::Timeout) => return Ok(()),
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("snaky has panicked")),
        })
    }

    fn interrupt(&self) {
        self.0.interrupt();
    }
}

/// Runs the command line on the process's own streams, and gives its exit code.
#[pyfunction]
fn main(python: Python<'_>, words: Vec<OsString>) -> u8 {
    python.detach(|| cli::run_with(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Job>()?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
