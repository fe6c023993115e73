//! `tiltyard new`.

use std::io::Write;
use std::path::Path;

use tiltyard_author::templates;
use tiltyard_compile::dialect::Dialect;
use tiltyard_project::authoring::New;
use tiltyard_project::authoring::ask::Asker;
use tiltyard_report::shell_line;
use tiltyard_study::testing::STARTER_FILE;

use super::Saving;
use super::questions::Answers;
use crate::cli::{Exit, Failure, Terminal, notice};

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
    /// Start from a whole game of this kind, in place of the questions
    #[arg(long, value_enum, conflicts_with = "empty")]
    template: Option<Template>,
    /// Write only the rules; `check` then lists what is still needed
    #[arg(long)]
    empty: bool,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    answers: Answers,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// A party with MP and potions, and a campaign that ends in a boss
    Dungeon,
}

pub fn run(arguments: Arguments, dialect: Option<Dialect>, out: &mut dyn Write) -> Result<Exit, Failure> {
    let Arguments { folder, name, yes, template, empty, saving, answers: Answers(answers) } = arguments;
    let terminal = Terminal::asking(yes);
    let folder = Asker::new(&terminal).given(
        folder,
        "a folder: `tiltyard new DIR`",
        "Which folder is the game to be in?",
    )?;
    let template = template.map(|Template::Dungeon| templates::Template::Dungeon);
    let request = New {
        folder: folder.into(),
        name,
        answers,
        template,
        empty,
        without_schemas: saving.dry_run,
        dialect,
    };
    let changes = tiltyard_project::run(&request, &terminal)?;
    saving.finish(&changes, false, out)?;
    if !saving.dry_run {
        // Only a cast comes with tests.
        let has_cast = changes.files.iter().any(|file| file.path.ends_with(STARTER_FILE));
        suggest(
            &request.folder,
            match template {
                Some(_) => ("see how hard it is", "campaign"),
                None if has_cast => ("try it", "play"),
                None => ("see what it still needs", "check"),
            },
        );
    }
    Ok(Exit::Done)
}

fn suggest(folder: &Path, (verb, command): (&str, &str)) {
    let folder = shell_line([&*folder.to_string_lossy()]);

    notice(&format!(
        "`tiltyard {command} {folder}` to {verb}; `tiltyard edit --setup {folder}` to build on it"
    ));
}
