//! Waits for work on another thread, and meanwhile shows its progress and listens for Ctrl-C.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tiltyard_frames::Column;
use tiltyard_frames::arrow::Table;
use tiltyard_player::outside::Agent;
use tiltyard_project::arena::STACK_BYTES;
use tiltyard_project::{Host, Progress};
use tiltyard_report::findings::write_full;
use tiltyard_report::{grouped, printable};
use tiltyard_syntax::diagnostic::Diagnostic;
use tiltyard_syntax::source::Sources;

const INTERVAL: Duration = Duration::from_millis(100);

/// The host of one job. Only its agents touch Python from the job's threads.
#[derive(Default)]
pub struct Waiter {
    agents: HashMap<String, Arc<dyn Agent>>,
    stop: Arc<Stop>,
    /// With its battles, if they are known.
    stage: Mutex<Option<(String, Option<u64>)>>,
    fought: AtomicU64,
    trained: Mutex<Option<f64>>,
    notes: Mutex<Vec<String>>,
    pub rows: Mutex<Table>,
}

/// The first exception, which cancels the job.
#[derive(Debug, Default)]
struct Stop {
    has_come: AtomicBool,
    exception: Mutex<Option<PyErr>>,
}

#[derive(Debug)]
struct PythonAgent {
    /// Takes the bytes of an observation and of a mask.
    act: Py<PyAny>,
    stop: Arc<Stop>,
}

pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    Ok(std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop)?)
}

/// Some lists joined, as NumPy reads them.
pub fn joined<'py, 'a, T: Copy + 'a, const N: usize>(
    py: Python<'py>,
    lists: impl IntoIterator<Item = &'a [T]> + Clone,
    bytes_of: impl Fn(T) -> [u8; N],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, N * lists.clone().into_iter().map(<[T]>::len).sum::<usize>(), |bytes| {
        let mut rest = bytes.as_chunks_mut().0;
        for list in lists {
            let (own, later) = rest.split_at_mut(list.len());
            own.iter_mut().zip(list).for_each(|(bytes, &item)| *bytes = bytes_of(item));
            rest = later;
        }
        Ok(())
    })
}

pub fn flag_byte(flag: bool) -> [u8; 1] {
    [flag.into()]
}

impl Stop {
    fn raise(&self, exception: PyErr) {
        locked(&self.exception).get_or_insert(exception);
        self.has_come.store(true, Relaxed);
    }
}

impl Agent for PythonAgent {
    fn act(&self, observation: &[f32], mask: &[bool]) -> Option<usize> {
        if self.stop.has_come.load(Relaxed) {
            return None;
        }
        let act = |py: Python| {
            self.act
                .call1(py, (joined(py, [observation], f32::to_ne_bytes)?, joined(py, [mask], flag_byte)?))?
                .extract(py)
        };
        Python::attach(|py| act(py).map_err(|exception| self.stop.raise(exception)).ok())
    }
}

impl Waiter {
    pub fn new(agents: HashMap<String, Py<PyAny>>) -> Arc<Self> {
        let stop = Arc::<Stop>::default();
        let agent = |act| Arc::new(PythonAgent { act, stop: Arc::clone(&stop) }) as Arc<dyn Agent>;
        let agents = agents.into_iter().map(|(name, act)| (name, agent(act))).collect();
        Self { agents, stop, ..Self::default() }.into()
    }

    /// `display` has the methods `progress` and `note`. An exception is raised once the work has stopped.
    pub fn wait<T: Send>(&self, done: &mut Receiver<T>, display: &Bound<PyAny>) -> PyResult<T> {
        let py = display.py();
        loop {
            let waiting = &mut *done;
            let result = py.detach(move || waiting.recv_timeout(INTERVAL));
            let is_over = !matches!(result, Err(RecvTimeoutError::Timeout));
            if let Err(exception) = py.check_signals().and_then(|()| self.show(display, is_over)) {
                self.stop.raise(exception);
            }
            if is_over {
                let exception = locked(&self.stop.exception).take();
                return exception.map_or_else(
                    || result.map_err(|_| PyRuntimeError::new_err("tiltyard has crashed")),
                    Err,
                );
            }
        }
    }

    fn show(&self, display: &Bound<PyAny>, is_over: bool) -> PyResult<()> {
        let notes = std::mem::take(&mut *locked(&self.notes));
        notes.into_iter().try_for_each(|note| display.call_method1("note", (note,)).map(drop))?;
        let fought = grouped(self.fought.load(Relaxed));
        let line = match (*locked(&self.trained), &*locked(&self.stage)) {
            _ if is_over => String::new(),
            (Some(share), _) => format!("training the expert player: {:.0}%", 100.0 * share),
            (_, Some((stage, Some(battles)))) => format!("{stage}: {fought}/{} battles", grouped(*battles)),
            (_, Some((stage, None))) => format!("{stage}: {fought} battles"),
            (None, None) => String::new(),
        };
        display.call_method1("progress", (line,)).map(drop)
    }

    fn enter(&self, stage: &str, battles: Option<u64>) {
        *locked(&self.stage) = Some((printable(stage), battles));
        self.fought.store(0, Relaxed);
    }
}

impl Progress for Waiter {
    fn begin(&self, stage: &str, battles: u64) {
        self.enter(stage, Some(battles));
    }

    fn begin_open_ended(&self, stage: &str) {
        self.enter(stage, None);
    }

    fn advance(&self, battles: u64) {
        self.fought.fetch_add(battles, Relaxed);
    }

    fn train(&self, share: f64) {
        *locked(&self.trained) = Some(share);
    }

    fn end_training(&self) {
        *locked(&self.trained) = None;
    }

    fn is_cancelled(&self) -> bool {
        self.stop.has_come.load(Relaxed)
    }
}

impl Host for Waiter {
    fn note(&self, message: &str) {
        locked(&self.notes).push(format!("note: {}", printable(message)));
    }

    fn findings(&self, findings: &[Diagnostic], sources: &Sources) {
        let text =
            crate::plain(|out| write_full(out, findings.iter().map(|own| (own, sources)), findings.len()));
        locked(&self.notes).extend(Some(text).filter(|text| !text.is_empty()));
    }

    fn agent(&self, name: &str) -> Option<Arc<dyn Agent>> {
        self.agents.get(name).cloned()
    }

    fn rows(&self, batch: &[Column]) {
        locked(&self.rows).push(batch);
    }
}
