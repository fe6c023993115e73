//! Puts questions on the terminal.

use std::io::{self, IsTerminal};

use inquire::ui::RenderConfig;
use inquire::{Confirm, InquireError, MultiSelect, Select, Text};
use tiltyard_project::{Error, Prompter};
use tiltyard_report::printable;

use super::{streams, turn};

/// The options that show at once.
const PAGE: usize = 17;

pub struct Prompts;

fn failure(error: InquireError) -> Error {
    match error {
        InquireError::OperationCanceled => Error::Declined,
        InquireError::OperationInterrupted => Error::Interrupted,
        InquireError::IO(error) => Error::Output(error),
        other => Error::Output(io::Error::other(other.to_string())),
    }
}

/// Typing narrows a list to the options that hold the text, with those that begin with it first.
fn score(typed: &str, _: &String, option: &str, place: usize) -> Option<i64> {
    let at = option.to_lowercase().find(&typed.to_lowercase())?;
    Some(-(i64::from(at > 0) << 32) - place as i64)
}

impl Prompts {
    pub fn if_anybody_is_there() -> Option<Self> {
        if anstream::AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never {
            inquire::set_global_render_config(RenderConfig::empty());
        }
        (io::stdin().is_terminal() && io::stderr().is_terminal()).then_some(Self)
    }
}

impl Prompter for Prompts {
    fn text(&self, question: &str, default: &str, complaint: Option<&str>) -> Result<String, Error> {
        turn::end();
        let (question, shown, complaint) =
            (printable(question), printable(default), complaint.map(printable));
        let mut prompt = Text::new(&question);
        (prompt.default, prompt.help_message) =
            (Some(&*shown).filter(|shown| !shown.is_empty()), complaint.as_deref());
        let typed = prompt.prompt().map_err(failure)?;
        Ok(if typed == shown { default } else { typed.trim() }.into())
    }

    fn select(&self, question: &str, options: &[String], default: usize) -> Result<usize, Error> {
        turn::end();
        let picked =
            Select::new(&printable(question), options.iter().map(|option| printable(option)).collect())
                .with_scorer(&score)
                .with_page_size(PAGE)
                .with_starting_cursor(default)
                .raw_prompt();
        Ok(picked.map_err(failure)?.index)
    }

    fn several(&self, question: &str, options: &[&str], ticked: &[usize]) -> Result<Vec<usize>, Error> {
        turn::end();
        let picked =
            MultiSelect::new(&printable(question), options.iter().map(|option| printable(option)).collect())
                .with_scorer(&score)
                .with_page_size(PAGE)
                .with_keep_filter(false)
                .with_default(ticked)
                .raw_prompt();
        Ok(picked.map_err(failure)?.iter().map(|option| option.index).collect())
    }

    fn confirm(&self, question: &str, default: bool) -> Result<bool, Error> {
        turn::end();
        Confirm::new(&printable(question)).with_default(default).prompt().map_err(failure)
    }

    fn show_error(&self, error: &Error) -> io::Result<()> {
        error.write(&mut streams::stderr())
    }
}
