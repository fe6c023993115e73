//! Runs a request, and gives its answer in each form that the command line has.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::channel;

use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use tiltyard_frames::arrow;
use tiltyard_project::battle::{Battle, Start};
use tiltyard_project::studies::Simulated;
use tiltyard_project::{Request, with_columns};
use tiltyard_report::document::Document;
use tiltyard_report::play::write_description;
use tiltyard_report::{calc, summary};

use crate::setup::Setup;
use crate::waiting::{Waiter, locked, spawn};
use crate::{plain, raised, read, refused, written};

#[pyclass(frozen, get_all, module = "tiltyard._native")]
#[derive(Default)]
pub struct Answer {
    json: String,
    text: String,
    page: Option<String>,
    markdown: Option<String>,
    /// A patch, LCOV, a team or a player.
    attachment: Option<String>,
    failed: bool,
    table: Option<Table>,
}

#[pyclass(frozen, module = "tiltyard._native")]
#[derive(Clone)]
pub struct Table(arrow::Table);

#[pymethods]
impl Table {
    fn __len__(&self) -> usize {
        self.0.rows()
    }

    fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        PyCapsule::new_with_value(py, self.0.stream(), c"arrow_array_stream")
    }
}

/// The request has no setup of its own. `old` is that of a `diff`.
#[pyfunction]
pub fn run(
    request: &str,
    setup: &Setup,
    old: Option<&Setup>,
    agents: HashMap<String, Py<PyAny>>,
    display: &Bound<PyAny>,
) -> PyResult<Answer> {
    let (mut request, source): (Request, _) = (read(request)?, setup.0.clone().into());
    match &mut request {
        Request::Calc(calc) => calc.setup = source,
        Request::Show(show) => show.setup = source,
        Request::Battle(Battle { start: Start::New(new), .. }) => new.setup = source,
        Request::Diff(diff) => (diff.study.setup, diff.old) = (source, old.map(|old| old.0.clone().into())),
        other => other.study_mut().ok_or_else(|| refused("that job takes no game"))?.setup = source,
    }
    let (waiter, (tell, mut done)) = (Waiter::new(agents), channel());
    let host = Arc::clone(&waiter);
    spawn(move || _ = tell.send(answer(request, &host)))?;
    waiter.wait(&mut done, display)?
}

fn answer(request: Request, host: &Waiter) -> PyResult<Answer> {
    use tiltyard_project::Answer::{Battle, Calc, Show, Simulate};
    let laid_out = |document: &Document| Answer {
        text: plain(|out| document.write_text(out)),
        page: Some(document.to_html(&format!("game.{}(…)", request.name()))),
        markdown: Some(document.to_markdown()),
        ..Answer::default()
    };
    let answer = tiltyard_project::run(&request, host).map_err(raised)?;
    Ok(match (&answer, answer.writeup()) {
        (_, Some(writeup)) => {
            let mut table = arrow::Table::default();
            with_columns(&writeup.rows, |columns| table.push(columns));
            Answer {
                json: written(&writeup.json)?,
                attachment: writeup.attachment.clone(),
                failed: writeup.failed,
                table: Some(Table(table)),
                ..laid_out(&writeup.document)
            }
        }
        (Simulate(simulated), _) if let Simulated::One(one) = &**simulated => Answer {
            json: written(&one.summary)?,
            text: plain(|out| summary::write(out, &one.game, &one.summary, &one.commands)),
            table: Some(Table(std::mem::take(&mut locked(&host.rows)))),
            ..Answer::default()
        },
        (Calc(calculation), _) => {
            Answer { json: written(calculation)?, ..laid_out(&calc::document(calculation)) }
        }
        (Show(shown), _) => Answer {
            json: written(shown)?,
            text: plain(|out| {
                shown.entries.iter().try_for_each(|entry| write_description(out, &entry.description))
            }),
            ..Answer::default()
        },
        (Battle(fought), _) => {
            Answer { json: fought.text.clone(), text: fought.text.clone(), ..Answer::default() }
        }
        _ => return Err(refused("that job has no answer to show")),
    })
}
