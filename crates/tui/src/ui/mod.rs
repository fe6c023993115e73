//! What every screen is made of: a page with a list and its details, questions, and waiting.

mod asking;
mod cursor;
mod page;
mod picture;
mod terminal;
mod waiting;

use std::io;

pub use cursor::{Cursor, Press};
pub use page::{Key, Lines, Page, Row, Stage, bold, dim, line, tinted};
pub use picture::Picture;
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
pub use terminal::on_terminal;
use tiltyard_project::Error;
use tiltyard_words::Language;
pub use waiting::Watch;

/// Why the workbench is being left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// By Ctrl-C, which still leaves time to ask about unsaved changes.
    Quit,
    /// By a signal, or the loss of the terminal.
    Gone,
}

pub type Step<T> = Result<T, Stop>;

/// How long to wait for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Always,
    /// For a moment, as a clock is running.
    Briefly,
    /// Likewise, but the screen needs no key to go on.
    Idly,
}

/// A terminal, or a test's stand-in for one.
pub trait Console {
    fn draw(&mut self, paint: &mut dyn FnMut(&mut Frame)) -> Step<()>;

    fn event(&mut self, wait: Wait) -> Step<Option<Event>>;
}

pub struct Ui<'c> {
    console: &'c mut dyn Console,
    pub language: Language,
    has_colours: bool,
    /// It is shown until the next key.
    pub(crate) notice: String,
    /// To be printed once the terminal is given back.
    pub farewell: String,
}

/// What a command would print, without its colours.
pub fn plain(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Lines {
    let mut text = anstream::StripStream::new(Vec::new());
    // Writing to memory does not fail.
    write(&mut text).ok();
    String::from_utf8_lossy(&text.into_inner()).lines().map(line).collect()
}

impl<'c> Ui<'c> {
    pub fn new(console: &'c mut dyn Console, language: Language, has_colours: bool) -> Self {
        Self { console, language, has_colours, notice: String::new(), farewell: String::new() }
    }

    /// Ctrl-C and Ctrl-L mean the same everywhere.
    fn event(&mut self, wait: Wait) -> Step<Option<Event>> {
        Ok(match self.console.event(wait)? {
            Some(Event::Key(key)) if key.kind == KeyEventKind::Release => None,
            Some(Event::Key(key)) => {
                self.notice.clear();
                match (key.code, key.modifiers) {
                    (KeyCode::Char('c'), KeyModifiers::CONTROL) => return Err(Stop::Quit),
                    (KeyCode::Char('l'), KeyModifiers::CONTROL) => {
                        self.language = self.language.next();
                        None
                    }
                    _ => Some(Event::Key(key)),
                }
            }
            other => other.filter(|event| matches!(event, Event::Paste(_))),
        })
    }

    /// Shows a page, and waits for one key.
    pub(crate) fn show(&mut self, cursor: &mut Cursor, page: &Page) -> Step<Press> {
        self.show_for(cursor, page, Wait::Always)
    }

    pub(crate) fn show_for(&mut self, cursor: &mut Cursor, page: &Page, wait: Wait) -> Step<Press> {
        self.paint(cursor, page, None)?;
        Ok(self.event(wait)?.map_or(Press::Nothing, |event| cursor.take(&event, &page.rows)))
    }

    /// Shows why something failed, unless the user has stopped it.
    pub(crate) fn or_tell<T>(&mut self, result: Result<T, impl Into<Error>>) -> Step<Option<T>> {
        match result.map_err(Into::into) {
            Ok(value) => return Ok(Some(value)),
            Err(Error::Interrupted) => {}
            Err(error) => self.read(&|language| {
                (language.text("bench-that-did-not-work").into(), plain(|out| error.write(out)))
            })?,
        }
        Ok(None)
    }
}
