//! Opens the full-screen workbench.

use std::io::{self, IsTerminal};

use tiltyard_tui::{Step, Ui};
use tiltyard_words::Language;

use super::Failure;

/// Whether a person is there, at a terminal that can be drawn on.
pub fn has_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stderr().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The same for a command whose stdout may be wanted for what it would print.
pub fn has_whole_terminal() -> bool {
    has_terminal() && io::stdout().is_terminal()
}

/// `None` if it was left by Ctrl-C.
pub fn open<T>(language: Language, screens: impl FnOnce(&mut Ui) -> Step<T>) -> Result<Option<T>, Failure> {
    let has_colours = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
    Ok(tiltyard_tui::on_terminal(language, has_colours, screens)?)
}
