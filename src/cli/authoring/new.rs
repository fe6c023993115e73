//! `tiltyard new`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use tiltyard_author::Draft;
use tiltyard_author::templates::{QUESTIONS, SCHEMA_FOLDER};
use tiltyard_compile::Input;
use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_project::files::{self, Finder};
use tiltyard_report::manual::schemas;
use tiltyard_report::shell_line;
use tiltyard_study::testing::{self, STARTER_FILE, starter_goldens};
use tiltyard_study::{Runner, Version};
use tiltyard_syntax::source::Content;

use super::ask::Asker;
use super::questions::{Answers, ask};
use super::{Saving, admit};
use crate::cli::{Exit, Failure, notice};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: Option<String>,
    /// The game's name [default: the folder's]
    #[arg(long)]
    name: Option<String>,
    /// Take the recommended answers, and a starter cast with teams and tests
    #[arg(long, short)]
    yes: bool,
    /// Write only the rules; `check` then lists what is still needed
    #[arg(long)]
    empty: bool,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    answers: Answers,
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let asker = Asker::new(it.yes);
    let folder = PathBuf::from(asker.given(
        it.folder.as_ref(),
        "a folder: `tiltyard new DIR`",
        "Which folder is the game to be in?",
    )?);
    if folder.is_dir() && !files::Finder::default().read_setup(&folder)?.files.is_empty() {
        let help = Some("`tiltyard edit` changes a game that exists".into());
        return Err(Failure::Usage { message: format!("{} holds a setup already", folder.display()), help });
    }
    let usual = files::real(&folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let name = it
        .name
        .clone()
        .map_or_else(|| asker.text("What is the game called?", &usual, |text| Ok(text.into())), Ok)?;
    let mut answers = Vec::new();
    for question in QUESTIONS.iter() {
        let given = it.answers.0.get(&question.flag).cloned();
        answers.extend(if given.is_some() {
            given
        } else {
            ask(asker, question, Some(&question.recommended()))?
        });
    }
    let with_cast = !it.empty && asker.confirm("Start with a small cast, teams and tests?", true)?;
    let mut draft = Draft::new_game(&name, &answers, with_cast)?;
    let recommended: Vec<_> = QUESTIONS.iter().map(|question| question.recommended()).collect();
    admit(&Draft::new_game(&name, &recommended, false)?, &draft)?;

    let mut others = Vec::new();
    if with_cast {
        let plan = starter_goldens(&Runner::new(None, &())?, &Version::new(draft.0.clone(), &[])?)?;
        draft.0.files.push((format!("{TESTS_FOLDER}/{STARTER_FILE}"), Content::Text(plan)));
        let goldens = testing::record(&draft.0, &BTreeMap::new(), None)?.into_iter();
        others.extend(goldens.map(|(stem, text)| {
            (format!("{TESTS_FOLDER}/{}/{stem}.{}", testing::FOLDER, testing::EXTENSION), text)
        }));
    }
    let is_named = |path: &String| {
        draft.0.files.iter().any(|(_, content)| content.text().contains(path))
            || path.contains("/team.")
            || path.contains("/tests.")
    };
    let schemas = schemas().into_iter().map(|schema| {
        (format!("{SCHEMA_FOLDER}/{}.schema.json", schema.name), format!("{:#}\n", schema.to_json()))
    });
    others.extend(schemas.filter(|(path, _)| is_named(path) && !it.saving.dry_run));
    draft.0.files.extend(others.into_iter().map(|(path, text)| (path, Content::Text(text))));
    it.saving.finish(&Finder::default().changes_between(&folder, &Input::default(), &draft.0), false, out)?;
    if !it.saving.dry_run {
        suggest(&folder, with_cast);
    }
    Ok(Exit::Done)
}

fn suggest(folder: &Path, with_cast: bool) {
    let folder = shell_line([&*folder.to_string_lossy()]);
    let (verb, command) = if with_cast { ("try it", "play") } else { ("see what it still needs", "check") };
    notice(&format!(
        "`tiltyard {command} {folder}` to {verb}; `tiltyard edit --setup {folder}` to build on it"
    ));
}
