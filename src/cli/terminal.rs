//! The terminal as the host of a request: its notes and its progress bar.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use tiltyard_project::authoring::Use;
use tiltyard_project::{Host, Progress, Prompter};
use tiltyard_report::findings::write_full;
use tiltyard_report::tests::TestRun;
use tiltyard_report::{printable, short};
use tiltyard_syntax::diagnostic::Diagnostic;
use tiltyard_syntax::source::Sources;

use super::prompts::Prompts;
use super::{signals, streams};

#[derive(Default)]
pub struct Terminal {
    pub prompts: Option<Prompts>,
    /// Whether each setup's tests are listed as soon as they are done.
    pub lists_tests: bool,
    /// It shows only on a terminal, and is cleared when it is dropped.
    pub bar: Mutex<Option<ProgressBar>>,
    /// It shows below that one while a player is trained.
    pub training_bar: Mutex<Option<ProgressBar>>,
    pub bars: MultiProgress,
}

/// Tells the user something on stderr.
pub fn notice(message: &str) {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    writeln!(streams::stderr(), "{style}note:{style:#} {}", printable(message)).ok();
}

impl Terminal {
    /// One that asks for what a command leaves out, if a person is there. `takes_defaults` is what `--yes` asks for.
    pub fn asking(takes_defaults: bool) -> Self {
        Self { prompts: Prompts::if_anybody_is_there().filter(|_| !takes_defaults), ..Self::default() }
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(&self, bar: ProgressBar, template: &str, stage: &str) {
        *self.bar() = Some(self.styled(bar, template).with_message(printable(stage)));
    }

    fn training_bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.training_bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn styled(&self, bar: ProgressBar, template: &str) -> ProgressBar {
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        self.bars.add(bar.with_style(style).with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Terminal {
    fn begin(&self, stage: &str, battles: u64) {
        self.show(
            ProgressBar::new(battles),
            "{bar:40} {msg}: {human_pos}/{human_len} battles, {eta} left",
            stage,
        );
    }

    fn begin_open_ended(&self, stage: &str) {
        self.show(ProgressBar::no_length(), "{spinner} {msg}: {human_pos} battles", stage);
    }

    fn advance(&self, battles: u64) {
        self.bar().iter().for_each(|bar| bar.inc(battles));
    }

    fn train(&self, share: f64) {
        const STEPS: u64 = 1000;
        let mut training_bar = self.training_bar();
        let bar = training_bar.get_or_insert_with(|| {
            self.styled(
                ProgressBar::new(STEPS),
                "{bar:40} training the expert player: {percent}%, at most {eta} left",
            )
        });
        let position = (share * STEPS as f64) as u64;
        if position < bar.position() {
            bar.reset();
        }
        bar.set_position(position);
    }

    fn end_training(&self) {
        *self.training_bar() = None;
    }

    fn end(&self) {
        *self.bar() = None;
    }

    fn is_cancelled(&self) -> bool {
        signals::has_come()
    }
}

// With stderr gone there is nobody to tell, so a failure to write to it stops nothing.
impl Host for Terminal {
    fn note(&self, message: &str) {
        self.bars.suspend(|| notice(message));
    }

    fn findings(&self, findings: &[Diagnostic], sources: &Sources) {
        write_full(&mut streams::stderr(), findings.iter().map(|finding| (finding, sources)), findings.len())
            .ok();
    }

    fn uses(&self, uses: &[Use]) {
        let mut out = streams::stderr();
        for Use { file, line, column, text, can_be_dropped, loss, .. } in uses {
            let remark = if *can_be_dropped { loss.as_deref() } else { Some("cannot simply be dropped") };
            let remark = remark.map(|words| format!("  ({})", printable(words))).unwrap_or_default();
            writeln!(out, "{}:{line}:{column}: {}{remark}", printable(file), short(text)).ok();
        }
    }

    fn tested(&self, run: &TestRun) -> io::Result<()> {
        let mut out = streams::stdout();
        if self.lists_tests {
            run.write_list(&mut out)?;
        }
        out.flush()
    }

    fn stream(&self) -> Option<Box<dyn Write + '_>> {
        Some(Box::new(streams::stdout()))
    }

    fn before_writing(&self) -> io::Result<()> {
        signals::hold()
    }

    fn after_writing(&self, is_written: bool) {
        signals::release(|| {
            notice(if is_written {
                "interrupted, but every file was written"
            } else {
                "interrupted; no file was written"
            })
        });
    }

    fn prompter(&self) -> Option<&dyn Prompter> {
        self.prompts.as_ref().map(|prompts| prompts as &dyn Prompter)
    }
}
