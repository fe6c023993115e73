//! The questions of the rule templates, as flags and as prompts.

use std::collections::HashMap;

use clap::{Arg, ArgMatches, Command};
use tiltyard_author::templates::{QUESTIONS, Question};

use super::ask::Asker;
use crate::cli::Failure;

/// By flag.
#[derive(Default)]
pub struct Answers(pub HashMap<String, String>);

impl clap::FromArgMatches for Answers {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(
            QUESTIONS
                .iter()
                .filter_map(|it| Some((it.flag.clone(), matches.get_one::<String>(&it.flag)?.clone())))
                .collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| self.0.extend(new.0))
    }
}

impl clap::Args for Answers {
    fn augment_args(command: Command) -> Command {
        command.args(QUESTIONS.iter().map(|it| {
            let ids: Vec<_> = it
                .alternatives
                .iter()
                .map(|it| &*it.id)
                .chain(it.takes_list().then_some("HP,ATTACK,DEFENCE,SPEED,…"))
                .collect();
            let (value, help) = if ids.is_empty() {
                ("N", it.ask.clone())
            } else {
                ("ANSWER", format!("{} {}", it.ask, ids.join(", ")))
            };
            Arg::new(it.flag.as_str())
                .long(it.flag.as_str())
                .value_name(value)
                .help(help)
                .help_heading("Rules")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// `current` is the default. Without one the rule was written by hand, and `None` keeps it.
pub fn ask(asker: Asker, question: &Question, current: Option<&str>) -> Result<Option<String>, Failure> {
    if question.alternatives.is_empty() {
        let read = |text: &str| {
            text.parse::<u16>()
                .ok()
                .filter(|&it| it > 0)
                .map(|it| Some(it.to_string()))
                .ok_or_else(|| "give a number from 1".into())
        };
        return asker.text(&question.ask, current.unwrap_or_default(), read);
    }
    let mut options: Vec<_> =
        question.alternatives.iter().map(|it| format!("{}: {}", it.id, it.help)).collect();
    options.extend(question.takes_list().then(|| "a list of my own".into()));
    let own = options.len();
    options.extend(current.is_none().then(|| "keep what was written by hand".into()));
    let default = question.alternatives.iter().position(|it| Some(&*it.id) == current).unwrap_or(own);
    match asker.select(&question.ask, &options, default)? {
        at if at == own => Ok(None),
        at if at < question.alternatives.len() => Ok(Some(question.alternatives[at].id.clone())),
        _ => asker.text("The ids of HP, attack, defence, speed and any others, with commas:", "", |text| {
            question.keys(text).map(|_| Some(text.into())).map_err(|why| why.to_string())
        }),
    }
}
