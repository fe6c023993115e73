//! What a job needs from the program that runs it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use tiltyard_frames::Column;
use tiltyard_player::outside::Agent;
use tiltyard_report::tests::TestRun;
use tiltyard_study::Progress;
use tiltyard_syntax::diagnostic::Diagnostic;
use tiltyard_syntax::source::Sources;

use crate::Error;
use crate::authoring::Use;

/// Whoever runs a job. Every method may be left out: `()` is a host that hears nothing, answers no
/// question and never cancels.
pub trait Host: Progress {
    /// Something that the user should know, and that is no part of the answer.
    fn note(&self, _message: &str) {}

    /// Findings in a file that the job reads or changes, which it does not stop at.
    fn findings(&self, _findings: &[Diagnostic], _sources: &Sources) {}

    /// The places that name an entry which is to be removed.
    fn uses(&self, _uses: &[Use]) {}

    /// One setup's tests are done, and others may follow.
    fn tested(&self, _run: &TestRun) -> io::Result<()> {
        Ok(())
    }

    /// Where a battle is written as it is fought. Without one, its text is in the answer.
    fn stream(&self) -> Option<Box<dyn Write + '_>> {
        None
    }

    /// Files are about to be written. Until [`Host::after_writing`], a signal should cancel the job and not end the
    /// process, which would leave the next job to tidy up. At any other time the process may end at once.
    fn before_writing(&self) -> io::Result<()> {
        Ok(())
    }

    /// Every file has been written, or none.
    fn after_writing(&self, _is_written: bool) {}

    /// Where trained players are kept from one job to the next. With `None`, each job trains its own. No result depends
    /// on it. By default it is `TILTYARD_CACHE_DIR`, or else `tiltyard` in the user's cache folder.
    fn cache_folder(&self) -> Option<PathBuf> {
        crate::files::usual_cache_folder()
    }

    /// The agent that the AI `agent:NAME` stands for.
    fn agent(&self, _name: &str) -> Option<Arc<dyn Agent>> {
        None
    }

    /// Some of the rows that a simulation was asked to [tell](crate::studies::Simulate::tells), in order. The first batch is empty.
    fn rows(&self, _batch: &[Column]) {}

    /// Who to ask for what a request leaves out. Without one, a job takes the default or fails.
    fn prompter(&self) -> Option<&dyn Prompter> {
        None
    }
}

impl Host for () {}

/// Puts questions to a person. Each fails with [`Error::Declined`] if they go back, or [`Error::Interrupted`] if they stop.
pub trait Prompter {
    /// `complaint` says what was wrong with the last answer.
    fn text(&self, question: &str, default: &str, complaint: Option<&str>) -> Result<String, Error>;

    /// The position of one of the options, of which there is at least one.
    fn select(&self, question: &str, options: &[String], default: usize) -> Result<usize, Error>;

    /// The positions of any of the options.
    fn several(&self, question: &str, options: &[&str], ticked: &[usize]) -> Result<Vec<usize>, Error>;

    /// Yes or no.
    fn confirm(&self, question: &str, default: bool) -> Result<bool, Error>;

    /// Shows why a step failed, before the questions go on.
    fn show_error(&self, error: &Error) -> io::Result<()>;
}
