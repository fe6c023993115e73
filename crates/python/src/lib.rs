//! The native part of the Python package. Python writes each request as JSON; this runs it off the GIL.

mod answer;
mod arena;
mod setup;
mod waiting;

use std::io;

use pyo3::prelude::*;
use tiltyard_project::{Error, ErrorKind};

pyo3::import_exception!(tiltyard._errors, GameError);
pyo3::import_exception!(tiltyard._errors, RequestError);

/// What a terminal would be shown, without colours.
fn plain(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> String {
    let mut text = anstream::StripStream::new(Vec::new());
    // Writing to memory does not fail.
    write(&mut text).ok();
    String::from_utf8_lossy(&text.into_inner()).trim_end().into()
}

fn raised(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let text = plain(|out| error.write(out));
    if error.kind() == ErrorKind::Game { GameError::new_err(text) } else { RequestError::new_err(text) }
}

fn refused(why: impl ToString) -> PyErr {
    RequestError::new_err(format!("error: {}", why.to_string()))
}

fn read<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    // By way of a value, so that no message names a place in JSON that the user never saw.
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(refused)
}

fn written(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(refused)
}

#[pymodule(name = "_native")]
mod native {
    use pyo3::prelude::*;
    use tiltyard_study::diff::Gate;
    use tiltyard_study::tune::Target;

    #[pymodule_export]
    use super::answer::{Answer, Table, run};
    #[pymodule_export]
    use super::arena::Arena;
    #[pymodule_export]
    use super::setup::Setup;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// A text of `--target`, as JSON.
    #[pyfunction]
    fn target(text: &str) -> PyResult<String> {
        super::written(&text.parse::<Target>().map_err(super::refused)?)
    }

    /// A word such as `moves`, as JSON.
    #[pyfunction]
    fn kind(text: &str) -> PyResult<String> {
        super::written(&tiltyard_project::authoring::kind_named(text).map_err(super::raised)?)
    }

    /// A text of `--fail-over`, as JSON.
    #[pyfunction]
    fn gate(text: &str) -> PyResult<String> {
        super::written(&text.parse::<Gate>().map_err(super::refused)?)
    }
}
