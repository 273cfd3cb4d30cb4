//! The objects that last between calls: a certificate, and a game against one.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use pythonize::{depythonize, pythonize};
use snaky::commands::{
    self, Cells, Fault, Form, Input, Outcome, PlayOptions, ReportOptions, Source, VerifyOptions,
};
use snaky::play;

use crate::call::{Reply, call, exception, options};

/// What Python passes for a file. The package has made `./@name` of a path that starts with `@`.
#[derive(FromPyObject)]
pub enum File {
    Loaded(Certificate),
    Bytes(PyBackedBytes),
    Named(PathBuf),
}

impl File {
    pub fn source(&self) -> Source {
        match self {
            Self::Loaded(certificate) => Source::Loaded(certificate.0.clone()),
            Self::Bytes(bytes) => Source::Bytes(bytes.to_vec().into()),
            Self::Named(name) => name.clone().into_os_string().into(),
        }
    }
}

/// A file that has been read and evaluated.
#[derive(Clone)]
#[pyclass(frozen, from_py_object, module = "snaky._native")]
pub struct Certificate(pub Input);

#[pymethods]
impl Certificate {
    /// `flags` are those of `verify`. If they ask anything, it brings that question from now on.
    #[new]
    fn new(file: File, flags: &Bound<'_, PyDict>) -> PyResult<Self> {
        let (python, flags) = (flags.py(), depythonize(flags)?);
        call(python, None, false, move |_| Ok(Self(options::<VerifyOptions>(&flags)?.load(&file.source())?)))
    }

    #[getter]
    fn text(&self) -> String {
        self.0.text()
    }

    #[getter]
    fn shape(&self) -> String {
        self.0.game().to_string()
    }

    /// For `pickle`.
    fn __getnewargs__<'py>(&self, python: Python<'py>) -> PyResult<(Vec<u8>, Bound<'py, PyDict>)> {
        let flags = PyDict::new(python);
        for (flag, value) in self.0.flags() {
            let key = if flag == "for" { "for_".to_owned() } else { flag.replace('-', "_") };
            match value.parse::<u32>() {
                Ok(number) => flags.set_item(key, number)?,
                Err(_) => flags.set_item(key, value)?,
            }
        }
        Ok((self.0.text().into(), flags))
    }
}

/// A game in progress, and where it is saved after each move.
#[pyclass(module = "snaky._native")]
pub struct Match(play::Match, ReportOptions);

#[pymethods]
impl Match {
    #[new]
    fn new(file: File, flags: &Bound<'_, PyDict>) -> PyResult<Self> {
        let (python, flags) = (flags.py(), depythonize(flags)?);
        call(python, None, false, move |observer| {
            let mut options: PlayOptions = options(&flags)?;
            options.start.input.file = Some(file.source());
            Ok(Self(commands::play(&options, observer)?, options.report))
        })
    }

    fn play(&mut self, python: Python<'_>, cell: &str) -> PyResult<()> {
        self.change(python, &|game| match &cell.parse().map_err(Fault::usage)? {
            Cells(cells) if cells.len() == 1 => Ok(game.play(cells[0]).map(drop)?),
            _ => Err(Fault::usage("a move is one cell")),
        })
    }

    fn undo(&mut self, python: Python<'_>) -> PyResult<()> {
        self.change(python, &|game| Ok(game.undo()?))
    }

    /// One that is saved nowhere.
    fn copy(&self) -> Self {
        Self(self.0.clone(), ReportOptions::default())
    }

    fn state<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Reply::of(&self.0, None).into_python(python)
    }

    fn draw(&self, form: &Bound<'_, PyAny>) -> PyResult<String> {
        let read = depythonize::<Form>(form).map_err(|error| Fault::usage(format!("as_: {error}")));
        let checked = read.and_then(|form| form.check(Form::DRAWINGS));
        checked.map(|form| self.0.text(form)).map_err(|fault| exception(form.py(), fault))
    }

    fn free_cells(&self) -> Vec<(i32, i32)> {
        self.0.free_cells().into_iter().map(|cell| (cell.x, cell.y)).collect()
    }

    fn active_card<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(python, &serde_json::json!(self.0.active_card()))?)
    }

    fn hint(&self) -> String {
        self.0.hint()
    }
}

impl Match {
    /// A change that is refused, or cannot be saved, is not made.
    fn change(
        &mut self,
        python: Python<'_>,
        make: &dyn Fn(&mut play::Match) -> Result<(), Fault>,
    ) -> PyResult<()> {
        let mut game = self.0.clone();
        make(&mut game).and_then(|()| self.1.save(&game, &())).map_err(|fault| exception(python, fault))?;
        self.0 = game;
        Ok(())
    }
}
