//! `snaky._native`: the library's commands, for the Python package.

mod call;
mod objects;

use std::collections::HashMap;
use std::ffi::OsString;

use call::{Reply, call, options};
use objects::{Certificate, File, Match};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use snaky::commands::{
    self, ClassifyOptions, ConvertOptions, Destination, ExplainOptions, ExploreOptions, Failure, Form,
    MinimizeOptions, Observer, Outcome, ProveOptions, ShowOptions, SolveOptions, Source, StressOptions,
    TableOptions,
};

/// The files of a call, by the names of their arguments.
struct Files(HashMap<String, Vec<File>>);

impl Files {
    fn all(&self, name: &str) -> Vec<Source> {
        self.0.get(name).into_iter().flatten().map(File::source).collect()
    }

    fn one(&self, name: &str) -> Option<Source> {
        self.all(name).pop()
    }

    fn required(&self, name: &str) -> Result<Source, Failure> {
        Ok(self.one(name).ok_or_else(|| commands::Fault::usage(format!("{name} is missing")))?)
    }
}

/// Runs a command, and gives its result with any certificates that it has found.
#[pyfunction]
fn run<'py>(
    command: String,
    flags: &Bound<'py, PyDict>,
    files: HashMap<String, Vec<File>>,
    progress: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (python, flags) = (flags.py(), pythonize::depythonize(flags)?);
    let saves_when_stopped = ["prove", "solve", "minimize", "train"].contains(&command.as_str());
    let work = move |observer: &dyn Observer| dispatch(&command, &flags, &Files(files), observer);
    call(python, progress, saves_when_stopped, work)?.into_python(python)
}

fn dispatch(
    command: &str,
    flags: &call::Flags,
    files: &Files,
    observer: &dyn Observer,
) -> Result<Reply, Failure> {
    Ok(match command {
        "verify" => Reply::of(&commands::verify(&files.required("file")?, &options(flags)?)?, None),
        "diff" => Reply::of(
            &commands::diff(&files.required("file")?, &files.required("other")?, &options(flags)?)?,
            None,
        ),
        "list" => Reply::of(&commands::list(), None),
        "train" => Reply::of(&commands::train(&options(flags)?, observer)?, None),
        "classify" => {
            let options: ClassifyOptions = options(flags)?;
            Reply::drawn(&commands::classify(&options, observer)?, &options.report)
        }
        "explain" => {
            let mut options: ExplainOptions = options(flags)?;
            options.input.file = files.one("file");
            let account = commands::explain(&options, observer)?;
            let mut reply = Reply::drawn(&account, &options.report);
            reply.object["svg"] = account.text(Form::Svg).into();
            reply
        }
        "table" => {
            let mut options: TableOptions = options(flags)?;
            options.input.file = files.one("file");
            Reply::drawn(&commands::table(&options, observer)?, &options.report)
        }
        "show" => {
            let mut options: ShowOptions = options(flags)?;
            options.input.file = files.one("file");
            let shown = commands::show(&options, observer)?;
            shown.check_memory()?;
            Reply::drawn(&shown, &options.report)
        }
        "stress" => {
            let mut options: StressOptions = options(flags)?;
            options.start.input.file = files.one("file");
            Reply::of(&commands::stress(&options, observer)?, None)
        }
        "explore" => {
            let mut options: ExploreOptions = options(flags)?;
            options.input.file = files.one("file");
            Reply::of(&commands::explore(&options, observer)?, None)
        }
        "convert" => {
            let mut options: ConvertOptions = options(flags)?;
            (options.input.file, options.other) = (files.one("file"), files.one("other"));
            let is_returned = options.output.as_ref().is_none_or(|output| *output == Destination::Stdout);
            let converted = commands::convert(&options, observer)?;
            Reply {
                certificate: converted.input.clone(),
                ..Reply::of(&converted, is_returned.then_some(Form::Text))
            }
        }
        "prove" => {
            let mut options: ProveOptions = options(flags)?;
            (options.from, options.goals) = (files.all("from_"), files.one("goals"));
            Reply::proof(&commands::prove(&options, observer)?)
        }
        "minimize" => {
            let mut options: MinimizeOptions = options(flags)?;
            options.input.file = files.one("file");
            Reply::proof(&commands::minimize(&options, observer)?)
        }
        "solve" => {
            let mut options: SolveOptions = options(flags)?;
            options.from = files.all("from_");
            let solved = commands::solve(&options, observer)?;
            let proofs =
                [&solved.maker_proof, &solved.breaker_proof].map(|proof| proof.as_ref().map(Reply::proof));
            Reply { proofs: proofs.into(), ..Reply::drawn(&solved, &options.report) }
        }
        _ => return Err(commands::Fault::usage(format!("there is no command {command}")).into()),
    })
}

/// Runs the command line on the process's own streams, and gives its exit code.
#[pyfunction]
fn main(python: Python<'_>, words: Vec<OsString>) -> u8 {
    snaky::cli::exit_on_abort();
    python.detach(|| snaky::cli::run(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Certificate>()?;
    module.add_class::<Match>()?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
