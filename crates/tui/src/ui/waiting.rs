//! Long work runs on another thread, while the screen shows its progress and takes keys.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tiltyard_project::arena::STACK_BYTES;
use tiltyard_project::authoring::Use;
use tiltyard_project::{Error, Host, Progress};
use tiltyard_report::grouped;
use tiltyard_words::{Language, say};

use super::{Cursor, Lines, Page, Press, Step, Ui, Wait, dim, line};

const BAR: usize = 40;

/// The host of the workbench's jobs.
#[derive(Default)]
pub struct Watch {
    is_cancelled: AtomicBool,
    planned: AtomicU64,
    fought: AtomicU64,
    trained: Mutex<Option<f64>>,
    notes: Mutex<Vec<String>>,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub fn notes(&self) -> Vec<String> {
        locked(&self.notes).clone()
    }

    fn lines(&self, language: Language) -> Lines {
        let (fought, planned) = (self.fought.load(Relaxed), self.planned.load(Relaxed));
        let (share, words) = match *locked(&self.trained) {
            Some(share) => (share, language.text("bench-training-the-expert-player").into()),
            None => (
                fought as f64 / planned.max(1) as f64,
                say!(language, "bench-battles", battles = grouped(fought)),
            ),
        };
        let full = ((share * BAR as f64) as usize).min(BAR);
        let bar = line(format!("{}{} {words}", "█".repeat(full), "░".repeat(BAR - full)));
        [line(""), bar, line("")].into_iter().chain(self.notes().iter().map(dim)).collect()
    }
}

impl Progress for Watch {
    fn begin(&self, _: &str, battles: u64) {
        self.planned.store(battles, Relaxed);
        self.fought.store(0, Relaxed);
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
        self.is_cancelled.load(Relaxed)
    }
}

impl Host for Watch {
    fn note(&self, message: &str) {
        locked(&self.notes).push(message.into());
    }

    fn uses(&self, uses: &[Use]) {
        locked(&self.notes).extend(uses.iter().map(|own| format!("{}:{}: {}", own.file, own.line, own.text)));
    }
}

impl Ui<'_> {
    /// `None` if the work was stopped, or has been shown to fail.
    pub(crate) fn wait<T: Send>(
        &mut self,
        work: impl FnOnce(&dyn Host) -> Result<T, Error> + Send,
    ) -> Step<Option<T>> {
        let watch = Watch::default();
        let result = std::thread::scope(|scope| {
            let worker = match std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || work(&watch))
            {
                Ok(worker) => worker,
                Err(cause) => return Ok(Err(cause.into())),
            };
            let mut pressed = Ok(Press::Nothing);
            while !worker.is_finished() && pressed.is_ok_and(|press| press != Press::Back) {
                let language = self.language;
                let page = Page {
                    title: language.text("bench-working").into(),
                    details: watch.lines(language),
                    ..Page::default()
                };
                pressed = self.show_for(&mut Cursor::default(), &page, Wait::Idly);
            }
            watch.is_cancelled.store(true, Relaxed);
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            pressed.map(|_| result)
        })?;
        self.or_tell(result)
    }
}
