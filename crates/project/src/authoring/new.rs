//! A new game from the rule templates, and other answers for one that exists.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tiltyard_author::Draft;
use tiltyard_author::templates::{QUESTIONS, SCHEMA_FOLDER, Template};
use tiltyard_compile::Input;
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_game::vocabulary::Kind;
use tiltyard_report::manual::schemas;
use tiltyard_study::testing::{self, STARTER_FILE, starter_goldens};
use tiltyard_study::{Runner, Version};
use tiltyard_syntax::diagnostic::listed;
use tiltyard_syntax::source::Content;

use super::ask::{self, Asker};
use super::changes::edit;
use super::{AuthoringError, Changes, check_draft};
use crate::files::{self, Finder};
use crate::setup::Source;
use crate::{Context, Error, Host, Job};

/// Starts a game. The host is asked for what is left out, or else it gets the recommended answers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct New {
    /// The folder to make.
    pub folder: PathBuf,
    /// The game's name; by default the folder's.
    pub name: Option<String>,
    /// Answers about the rules, by the name of the question, such as `damage`.
    pub answers: BTreeMap<String, String>,
    /// A whole game to start from, in place of the answers and the starter cast.
    pub template: Option<Template>,
    /// Leaves out the starter cast with its teams and tests.
    pub empty: bool,
    /// Leaves out the schemas that the files name.
    pub without_schemas: bool,
    /// The dialect to write. Any but the native one is refused.
    pub dialect: Option<Dialect>,
}

/// Changes a game's rules by answering the questions of [`New`] again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SetRules {
    /// The game.
    pub setup: Source,
    /// By the name of the question.
    pub answers: BTreeMap<String, String>,
    /// Lets an answer replace a rule that was written by hand.
    pub replace: bool,
}

fn check_questions(answers: &BTreeMap<String, String>) -> Result<(), AuthoringError> {
    let unknown = answers.keys().find(|name| !QUESTIONS.iter().any(|question| question.flag == **name));
    unknown.map_or(Ok(()), |name| Err(AuthoringError::UnknownQuestion(name.clone())))
}

impl New {
    /// From the answers, with the goldens of its cast if it has one.
    fn ask_for_game(&self, name: &str, host: &dyn Host) -> Result<Draft, Error> {
        let (asker, mut answers) = (Asker::new(host), Vec::new());
        for question in QUESTIONS.iter() {
            let given = self.answers.get(&question.flag).cloned();
            answers.push(given.map_or_else(|| ask::rule(asker, question), Ok)?);
        }
        let with_cast = !self.empty && asker.confirm("Start with a small cast, teams and tests?", true)?;
        let mut draft = Draft::new_game(name, &answers, with_cast)?;
        let recommended: Vec<_> = QUESTIONS.iter().map(|question| question.recommended()).collect();
        check_draft(&Draft::new_game(name, &recommended, false)?, &draft, host)?;
        if with_cast {
            let runner = Runner::new(None, host)?;
            let plan = starter_goldens(&runner, &Version::new(draft.0.clone(), &[])?)?;
            draft.0.files.push((format!("{TESTS_FOLDER}/{STARTER_FILE}"), Content::Text(plan)));
            let goldens = testing::record(&runner, &draft.0)?.into_iter();
            draft.0.files.extend(goldens.map(|(stem, text)| {
                (
                    format!("{TESTS_FOLDER}/{}/{stem}.{}", testing::FOLDER, testing::EXTENSION),
                    Content::Text(text),
                )
            }));
        }
        Ok(draft)
    }
}

impl Job for New {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        check_questions(&self.answers)?;
        let (asker, folder, finder) = (Asker::new(context.host), &self.folder, Finder::default());
        if let Some(dialect) = self.dialect.filter(|dialect| !dialect.is_native()) {
            return Err(AuthoringError::NoTemplate(dialect).into());
        }
        if let Some(file) = files::file_in_the_way(folder) {
            return Err(AuthoringError::NotAFolder(file.into()).into());
        }
        if folder.is_dir() && !finder.read_setup(folder)?.files.is_empty() {
            return Err(AuthoringError::SetupExists(folder.clone()).into());
        }
        let usual = files::real(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = self
            .name
            .clone()
            .map_or_else(|| asker.text("What is the game called?", &usual, |text| Ok(text.into())), Ok)?;
        let mut draft = match self.template {
            Some(_) if self.empty || !self.answers.is_empty() => {
                return Err(AuthoringError::TemplateWithAnswers.into());
            }
            Some(template) => Draft::from_template(template, &name)?,
            None => self.ask_for_game(&name, context.host)?,
        };
        let is_named = |path: &String| {
            draft.0.files.iter().any(|(_, content)| content.text().contains(path))
                || path.contains("/team.")
                || path.contains("/tests.")
        };
        let schemas = schemas().into_iter().map(|schema| {
            (format!("{SCHEMA_FOLDER}/{}.schema.json", schema.name), format!("{:#}\n", schema.to_json()))
        });
        let schemas: Vec<_> = schemas.filter(|(path, _)| is_named(path) && !self.without_schemas).collect();
        draft.0.files.extend(schemas.into_iter().map(|(path, text)| (path, Content::Text(text))));
        Ok(finder.changes_between(folder, &Input::default(), &draft.0).into())
    }
}

impl Job for SetRules {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        check_questions(&self.answers)?;
        let (setup, asker) = (self.setup.snapshot()?, Asker::new(context.host));
        let draft = edit(&setup, context.host, |draft| {
            draft.require_native()?;
            let before = draft.catalog();
            for question in QUESTIONS.iter() {
                let Some(answer) = self.answers.get(&question.flag) else { continue };
                let ask =
                    format!("the rule that `--{}` sets was written by hand. Replace it?", question.flag);
                if question.current(&before).is_none() && !self.replace && !asker.confirm(&ask, false)? {
                    return Err(AuthoringError::WrittenByHand(question.flag.clone()).into());
                }
                draft.answer(question, answer)?;
            }
            Ok(())
        })?;
        let (before, after) = (setup.draft().catalog(), draft.catalog());
        let stats: Vec<_> = before.ids(Kind::Stat).filter(|id| after.find(Kind::Stat, id).is_err()).collect();
        let teams: Vec<_> = before
            .ids(Kind::Team)
            .filter(|id| before.get(Kind::Team, id) != after.get(Kind::Team, id))
            .collect();
        for (words, ids) in
            [("every monster loses its base values of", stats), ("levels change to fit the rules in", teams)]
        {
            if !ids.is_empty() {
                context.host.note(&format!("{words} {}", listed(ids)));
            }
        }
        Ok(Changes::between(&setup, &draft))
    }
}
