//! `tiltyard edit`: the workbench at one game, or else answers to the rules' questions.

use std::io::Write;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::Error;
use tiltyard_project::authoring::{AuthoringError, SetRules};
use tiltyard_project::setup::Folder;
use tiltyard_words::Language;

use super::questions::Answers;
use super::{Saving, SetupFolder};
use crate::cli::{Exit, Failure, Format, Terminal, notice, streams, workbench};

#[derive(clap::Args)]
pub struct Arguments {
    /// Let an answer replace a rule that was written by hand
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    setup: SetupFolder,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    answers: Answers,
}

pub fn run(
    arguments: Arguments,
    dialect: Option<Dialect>,
    language: Language,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let Arguments { replace, setup, saving, answers: Answers(answers) } = arguments;
    let folder = Folder { path: setup.setup.clone(), dialect };
    let changes = if !answers.is_empty() {
        tiltyard_project::run(
            &SetRules { setup: setup.read(dialect)?.into(), answers, replace },
            &Terminal::asking(false),
        )?
    } else {
        setup.read_to_show(dialect)?;
        if replace {
            return Err(Error::from(AuthoringError::NothingToReplace).into());
        }
        if !workbench::has_terminal() {
            let needed = "a terminal for its menus, or the answer to a question such as `--damage flat`";
            return Err(Error::from(AuthoringError::Needs(needed.into())).into());
        }
        let defers = saving.dry_run || saving.format == Format::Json;
        match workbench::open(language, |ui| tiltyard_tui::edit(ui, folder, defers))?.transpose()? {
            Some(Some(changes)) => changes,
            Some(None) => return Ok(Exit::Done),
            None => return Ok(Exit::Interrupted),
        }
    };
    saving.finish(&changes, false, out).or_else(|failure| {
        notice("these changes are not saved; `git apply` or `patch -p1` takes them");
        streams::print_exactly(&streams::patch_to_print(&changes), out)?;
        Err(failure)
    })
}
