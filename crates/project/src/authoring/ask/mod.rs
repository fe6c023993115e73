//! Asks a person for what a request leaves out. Where the host has nobody to ask, it takes a default or fails.

mod chart;
mod preset;
mod rules;
mod team;

use std::fmt::Display;

pub(super) use chart::chart;
pub(super) use preset::{pick_preset, preset_arguments};
pub(super) use rules::rule;
pub(super) use team::team;

use super::AuthoringError;
use crate::{Error, Host, Prompter};

#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub host: &'a dyn Host,
    prompter: Option<&'a dyn Prompter>,
}

impl<'a> Asker<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, prompter: host.prompter() }
    }

    /// Whether there is anybody to ask.
    pub fn is_live(self) -> bool {
        self.prompter.is_some()
    }

    /// Fails where there is nobody to ask, and `option` should have given the answer.
    pub fn need(self, option: &str) -> Result<(), Error> {
        if self.is_live() { Ok(()) } else { Err(AuthoringError::Needs(option.into()).into()) }
    }

    /// Asks until `read` takes the answer. What `read` refuses one with is shown to the person.
    pub fn text<T>(
        self,
        question: &str,
        default: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Error> {
        let Some(prompter) = self.prompter else {
            return Ok(read(default).map_err(AuthoringError::BadDefault)?);
        };
        let mut complaint = None;
        loop {
            match read(&prompter.text(question, default, complaint.as_deref())?) {
                Ok(answer) => return Ok(answer),
                Err(why) => complaint = Some(why),
            }
        }
    }

    pub fn select(
        self,
        question: &str,
        options: impl IntoIterator<Item = impl Display>,
        default: usize,
    ) -> Result<usize, Error> {
        let options: Vec<_> = options.into_iter().map(|option| option.to_string()).collect();
        match (options.len().checked_sub(1), self.prompter) {
            (None, _) => Err(AuthoringError::NothingToChoose(question.into()).into()),
            (_, None) => Ok(default),
            (Some(last), Some(prompter)) => {
                Ok(prompter.select(question, &options, default.min(last))?.min(last))
            }
        }
    }

    /// Those of `chosen` that stay keep their order, ahead of the new ones.
    pub fn several(self, question: &str, options: &[&str], chosen: &[&str]) -> Result<Vec<String>, Error> {
        let Some(prompter) = self.prompter.filter(|_| !options.is_empty()) else {
            return Ok(chosen.iter().map(|&id| id.into()).collect());
        };
        let ticked: Vec<_> = (0..options.len()).filter(|&at| chosen.contains(&options[at])).collect();
        let picked = prompter.several(question, options, &ticked)?;
        let mut ids: Vec<_> = picked.into_iter().filter_map(|at| options.get(at).copied()).collect();
        ids.sort_by_key(|id| chosen.iter().position(|old| old == id).unwrap_or(usize::MAX));
        Ok(ids.into_iter().map(String::from).collect())
    }

    pub fn confirm(self, question: &str, default: bool) -> Result<bool, Error> {
        self.prompter.map_or(Ok(default), |prompter| prompter.confirm(question, default))
    }

    /// A text that has no default.
    pub fn given(self, given: Option<String>, option: &str, question: &str) -> Result<String, Error> {
        let read =
            |text: &str| if text.is_empty() { Err("it cannot be empty".into()) } else { Ok(text.into()) };
        given.map_or_else(|| self.need(option).and_then(|()| self.text(question, "", read)), Ok)
    }

    /// For one step of a menu. `None` if the person went back, or has been shown why the step failed. Only
    /// an interruption or a lost terminal ends the menu.
    pub fn recover<T>(self, step: Result<T, Error>) -> Result<Option<T>, Error> {
        match (step, self.prompter) {
            (Ok(value), _) => Ok(Some(value)),
            (Err(fatal @ (Error::Interrupted | Error::Output(_))), _) | (Err(fatal), None) => Err(fatal),
            (Err(Error::Declined), _) => Ok(None),
            (Err(error), Some(prompter)) => Ok(prompter.show_error(&error).map(|()| None)?),
        }
    }
}
