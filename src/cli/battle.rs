//! `tiltyard battle`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::battle::{Battle, NewBattle, Start};
use tiltyard_project::setup::Folder;
use tiltyard_report::LogFormat;
use tiltyard_words::Language;

use super::options::{Conditions, Teams};
use super::{Exit, Failure, Terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder [default: the current one, or that of the battle to continue]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    teams: Teams,
    /// Which battle to show, from 0: the row of a simulation with the same options
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
    /// A JSON file to play instead of the AI: both teams' choices, or their orders for one round
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Go on with a battle that orders left between two rounds
    #[arg(long = "continue", value_name = "LOG", conflicts_with_all = ["who", "conditions", "index"])]
    resume: Option<PathBuf>,
    /// Show each roll, and each hit's damage term by term; a script of orders always does
    #[arg(long)]
    explain: bool,
    /// Also save the battle to this file, for `replay` or `--continue`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// How to print the battle
    #[arg(long, value_enum, default_value_t = LogFormat::Text)]
    format: LogFormat,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(arguments: Arguments, dialect: Option<Dialect>, language: Language) -> Result<Exit, Failure> {
    let Arguments { folder, teams, index, script, resume, explain, log, format, conditions } = arguments;
    let start = match resume {
        Some(log) => Start::Continue { log, setup: folder, dialect },
        None => Start::New(NewBattle {
            setup: Folder { path: folder.unwrap_or(".".into()), dialect }.into(),
            conditions: conditions.with_one_seed()?,
            teams: teams.asked(),
            one_way: teams.one_way,
            index,
        }),
    };
    tiltyard_project::run(&Battle { start, script, explain, log, format, language }, &Terminal::default())?;
    Ok(Exit::Done)
}
