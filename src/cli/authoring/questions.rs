//! The questions of the rule templates, as flags.

use std::collections::BTreeMap;

use clap::{Arg, ArgMatches, Command};
use tiltyard_author::templates::QUESTIONS;

/// By flag.
#[derive(Default)]
pub struct Answers(pub BTreeMap<String, String>);

impl clap::FromArgMatches for Answers {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(
            QUESTIONS
                .iter()
                .filter_map(|question| {
                    Some((question.flag.clone(), matches.get_one::<String>(&question.flag)?.clone()))
                })
                .collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| self.0.extend(new.0))
    }
}

impl clap::Args for Answers {
    fn augment_args(command: Command) -> Command {
        command.args(QUESTIONS.iter().map(|question| {
            let ids: Vec<_> = question
                .alternatives
                .iter()
                .map(|alternative| &*alternative.id)
                .chain(question.takes_list().then_some("HP,ATTACK,DEFENCE,SPEED,…"))
                .collect();
            let (value, help) = if ids.is_empty() {
                ("N", question.ask.clone())
            } else {
                ("ANSWER", format!("{} {}", question.ask, ids.join(", ")))
            };
            Arg::new(question.flag.as_str())
                .long(question.flag.as_str())
                .value_name(value)
                .help(help)
                .help_heading("Rules")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
