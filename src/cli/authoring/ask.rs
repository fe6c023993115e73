//! Asks for what is missing on a terminal. In a script it takes a default, or names the flag that it needs.

use std::fmt::Display;
use std::io::IsTerminal;

use inquire::ui::RenderConfig;
use inquire::{Confirm, InquireError, MultiSelect, Select, Text};
use tiltyard_report::printable;

use crate::cli::Failure;

/// Room for the whole of `edit`'s first menu.
const PAGE: usize = 17;

#[derive(Clone, Copy)]
pub struct Asker {
    pub is_live: bool,
}

impl From<InquireError> for Failure {
    fn from(error: InquireError) -> Self {
        match error {
            InquireError::OperationCanceled => Self::Cancelled,
            InquireError::OperationInterrupted => Self::Interrupted,
            InquireError::IO(error) => Self::Output(error),
            other => Self::usage(other.to_string()),
        }
    }
}

/// Typing narrows a list to the options that hold the text, with those that begin with it first.
fn score(typed: &str, _: &String, option: &str, place: usize) -> Option<i64> {
    let at = option.to_lowercase().find(&typed.to_lowercase())?;
    Some(-(i64::from(at > 0) << 32) - place as i64)
}

fn shown(options: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    options.into_iter().map(|it| printable(&it.to_string())).collect()
}

impl Asker {
    /// `takes_defaults` is what `--yes` asks for.
    pub fn new(takes_defaults: bool) -> Self {
        if anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never {
            inquire::set_global_render_config(RenderConfig::empty());
        }
        Self { is_live: !takes_defaults && std::io::stdin().is_terminal() && std::io::stderr().is_terminal() }
    }

    /// Fails in a script, where `flag` should have given the answer.
    pub fn need(self, flag: &str) -> Result<(), Failure> {
        if self.is_live { Ok(()) } else { Err(Failure::usage(format!("this needs {flag}"))) }
    }

    /// Asks until `read` takes the answer.
    pub fn text<T>(
        self,
        question: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Failure> {
        let (question, mut complaint) = (printable(question), None::<String>);
        if !self.is_live {
            return Ok(read(default)?);
        }
        loop {
            let (shown, mut prompt) = (printable(default), Text::new(&question));
            (prompt.default, prompt.help_message) =
                (Some(&*shown).filter(|it| !it.is_empty()), complaint.as_deref());
            let typed = prompt.prompt()?;
            match read(if typed == shown { default } else { typed.trim() }) {
                Ok(answer) => return Ok(answer),
                Err(why) => complaint = Some(printable(&why)),
            }
        }
    }

    pub fn select(
        self,
        question: &str,
        options: impl IntoIterator<Item = impl Display>,
        default: usize,
    ) -> Result<usize, Failure> {
        let (question, options) = (printable(question), shown(options));
        match options.len() {
            0 => Err(Failure::usage(format!("{question} There is nothing to choose from yet."))),
            _ if !self.is_live => Ok(default),
            count => Ok(Select::new(&question, options)
                .with_scorer(&score)
                .with_page_size(PAGE)
                .with_starting_cursor(default.min(count - 1))
                .raw_prompt()?
                .index),
        }
    }

    /// Those of `chosen` that stay keep their order, ahead of the new ones.
    pub fn several(self, question: &str, options: &[&str], chosen: &[&str]) -> Result<Vec<String>, Failure> {
        if !self.is_live || options.is_empty() {
            return Ok(chosen.iter().map(|&id| id.into()).collect());
        }
        let ticked: Vec<_> = (0..options.len()).filter(|&at| chosen.contains(&options[at])).collect();
        let picked = MultiSelect::new(&printable(question), shown(options))
            .with_scorer(&score)
            .with_page_size(PAGE)
            .with_keep_filter(false)
            .with_default(&ticked)
            .raw_prompt()?;
        let mut ids: Vec<_> = picked.iter().map(|it| options[it.index]).collect();
        ids.sort_by_key(|id| chosen.iter().position(|old| old == id).unwrap_or(usize::MAX));
        Ok(ids.into_iter().map(String::from).collect())
    }

    pub fn confirm(self, question: &str, default: bool) -> Result<bool, Failure> {
        if self.is_live {
            Ok(Confirm::new(&printable(question)).with_default(default).prompt()?)
        } else {
            Ok(default)
        }
    }

    /// An argument that has no default.
    pub fn given(self, given: Option<&String>, flag: &str, question: &str) -> Result<String, Failure> {
        let read = |text: &str| {
            Some(text.to_string()).filter(|it| !it.is_empty()).ok_or_else(|| "it cannot be empty".into())
        };
        given.cloned().map_or_else(|| self.need(flag).and_then(|()| self.text(question, "", read)), Ok)
    }
}
