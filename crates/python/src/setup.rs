//! A game's files, in memory.

use std::path::PathBuf;

use pyo3::prelude::*;
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::edit::Edit;
use tiltyard_project::check::Review;
use tiltyard_project::setup::{Folder, Snapshot, Source};
use tiltyard_report::findings::write_full;
use tiltyard_syntax::diagnostic::Finding;

use crate::{plain, raised, read, refused, written};

#[pyclass(frozen, module = "tiltyard._native")]
pub struct Setup(pub Snapshot);

#[pymethods]
impl Setup {
    /// From JSON, as pickle has it.
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        read(json).map(Self)
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf, dialect: Option<&str>) -> PyResult<Self> {
        let dialect =
            dialect.map(|name| Dialect::named(name).ok_or_else(|| refused("there is no such dialect")));
        let source = Source::from(Folder { path, dialect: dialect.transpose()? });
        py.detach(|| source.snapshot()?.with_config()).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn from_files(files: Vec<(String, Vec<u8>)>) -> Self {
        Self(Snapshot::from_files(files))
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((written(&self.0)?,))
    }

    fn edited(&self, edits: Vec<String>) -> PyResult<Self> {
        let edits =
            edits.iter().map(|edit| edit.parse()).collect::<Result<Vec<Edit>, _>>().map_err(refused)?;
        self.0.edited(&edits).map(Self).map_err(raised)
    }

    fn teams(&self, py: Python) -> Vec<String> {
        py.detach(|| self.0.teams().map(String::from).collect())
    }

    fn files(&self) -> Vec<(&str, &str)> {
        self.0.input().files.iter().map(|(path, content)| (&**path, content.text())).collect()
    }

    /// Its findings as JSON, and as a terminal shows them.
    fn check(&self, py: Python) -> PyResult<(String, String)> {
        py.detach(|| {
            let reviewed =
                tiltyard_project::run(&Review::of_snapshot(self.0.clone()), &()).map_err(raised)?;
            let of_config = reviewed
                .config
                .iter()
                .flat_map(|own| own.findings.iter().map(|finding| (finding, &own.sources)));
            let all: Vec<_> = of_config
                .chain(reviewed.diagnostics.iter().map(|finding| (finding, &reviewed.compiled.sources)))
                .collect();
            let findings: Vec<_> =
                all.iter().map(|(finding, sources)| Finding::new(finding, sources)).collect();
            Ok((written(&findings)?, plain(|out| write_full(out, all.iter().copied(), all.len()))))
        })
    }
}
