//! Battles that an agent steps.

use std::collections::HashMap;
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tiltyard_battle::TeamId;
use tiltyard_project::arena::{self, Battles};
use tiltyard_study::stepping::Order;

use crate::setup::Setup;
use crate::waiting::{Waiter, flag_byte, joined, locked, spawn};
use crate::{raised, read, written};

/// The bytes of the observations, the masks, the teams that are asked, the winners, and the illegal actions.
type Arrays<'py> = [Bound<'py, PyByteArray>; 5];

#[pyclass(frozen, module = "tiltyard._native")]
pub struct Arena {
    /// As JSON.
    #[pyo3(get)]
    legend: String,
    battles: Mutex<Battles>,
    /// A fork has no copy of their threads.
    process: u32,
}

#[pymethods]
impl Arena {
    #[new]
    fn new(request: &str, setup: &Setup, display: &Bound<PyAny>) -> PyResult<Self> {
        let request = arena::Arena { setup: setup.0.clone().into(), ..read(request)? };
        let (waiter, (tell, mut opened)) = (Waiter::new(HashMap::new()), channel());
        let host = Arc::clone(&waiter);
        spawn(move || _ = tell.send(tiltyard_project::run(&request, &*host).map_err(raised)))?;
        let battles = waiter.wait(&mut opened, display)??;
        Ok(Self { legend: written(&battles.legend)?, battles: battles.into(), process: std::process::id() })
    }

    fn reset<'py>(&self, py: Python<'py>, seed: Option<i64>) -> PyResult<Arrays<'py>> {
        self.order(py, Order::Reset(seed))
    }

    fn step<'py>(&self, py: Python<'py>, actions: Vec<usize>) -> PyResult<Arrays<'py>> {
        self.order(py, Order::Step(actions))
    }

    fn look<'py>(&self, py: Python<'py>, is_b: bool) -> PyResult<Arrays<'py>> {
        self.order(py, Order::Look(TeamId::BOTH[usize::from(is_b)]))
    }
}

impl Arena {
    fn order<'py>(&self, py: Python<'py>, order: Order) -> PyResult<Arrays<'py>> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err(
                "an environment does not survive a fork; make it in the new process",
            ));
        }
        let parts = py.detach(|| locked(&self.battles).obey(order).map_err(raised))?;
        // A is 1, B is −1, and nobody 0.
        let sign = |team: Option<TeamId>| [team.map_or(0, |team| [1, u8::MAX][team as usize])];
        Ok([
            joined(py, parts.iter().map(|part| &*part.observations), f32::to_ne_bytes)?,
            joined(py, parts.iter().map(|part| &*part.masks), flag_byte)?,
            joined(py, parts.iter().map(|part| &*part.asked), sign)?,
            joined(py, parts.iter().map(|part| &*part.winners), sign)?,
            joined(py, parts.iter().map(|part| &*part.were_illegal), flag_byte)?,
        ])
    }
}
