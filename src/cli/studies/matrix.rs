//! `tiltyard matrix`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::{Folder, TeamList};
use tiltyard_project::studies::{Matrix, Ranked};

use super::Invocation;
use super::options::{Loadouts, Options};
use super::output::Output;
use crate::cli::Failure;
use crate::cli::options::list_item;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("file").args(["out", "shard"]).multiple(true)))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Rank these teams, or all the saved ones; the default where there are two or more
    #[arg(long, value_name = "A,B,…", num_args = 0..=1, default_missing_value = "", conflicts_with_all = ["monsters", "tier", "loadouts"])]
    teams: Option<String>,
    /// Rank these monsters, or all, in duels
    #[arg(long, value_name = "ID,…", num_args = 0..=1, value_delimiter = ',', value_parser = list_item)]
    monsters: Option<Vec<String>>,
    /// Rank the monsters of one tier, in duels
    #[arg(long, conflicts_with = "monsters")]
    tier: Option<String>,
    /// What each monster brings [default: sample]
    #[arg(long, value_enum)]
    loadouts: Option<Loadouts>,
    /// Write the table with a row for each entry and a column for each opponent
    #[arg(long, requires = "file")]
    wide: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        let loadouts = self.loadouts.unwrap_or_default().into();
        let of = match (self.teams, self.tier, self.monsters) {
            (Some(text), ..) => Ranked::Teams(TeamList::Text(text)),
            (_, Some(tier), _) => Ranked::Tier(tier, loadouts),
            (.., None) if self.loadouts.is_none() => Ranked::Usual,
            (.., ids) => Ranked::Monsters(ids.unwrap_or_default(), loadouts),
        };
        self.options.invocation(Folder { path: self.folder, dialect }, &self.output, |study| Matrix {
            study,
            of,
            wide: self.wide,
        })
    }
}
