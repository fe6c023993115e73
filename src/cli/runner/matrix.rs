//! `tiltyard matrix`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_study::matrix::{Entries, Loadouts, Matrix, Selection};
use tiltyard_study::teams::split_list;
use tiltyard_study::{DEFAULT_COUNT, Version};

use super::{Delivery, Inquiry, Options};
use crate::cli::setup::mention_broken_teams;
use crate::cli::{Exit, Failure, list_item};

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
    delivery: Delivery,
}

/// The saved teams if there are enough, and otherwise the monsters.
pub fn usual_selection(version: &Version) -> Selection {
    if version.saved_teams().len() > 1 {
        Selection::Teams(Vec::new())
    } else {
        Selection::Monsters(Vec::new(), Loadouts::Sample)
    }
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let inquiry = Inquiry::new(&it.folder, &it.options, it.teams.as_deref().as_slice())?;
    let selection = match (&it.teams, &it.monsters, it.loadouts) {
        (Some(text), ..) => Selection::Teams(split_list(&inquiry.version, text)),
        (_, _, loadouts) if let Some(tier) = &it.tier => {
            Selection::Tier(tier.clone(), loadouts.unwrap_or_default())
        }
        (_, None, None) => usual_selection(&inquiry.version),
        (_, ids, loadouts) => {
            Selection::Monsters(ids.clone().unwrap_or_default(), loadouts.unwrap_or_default())
        }
    };
    let inquiry = inquiry.admitting(if let Selection::Teams(names) = &selection { names } else { &[] })?;
    if matches!(&selection, Selection::Teams(names) if names.is_empty()) {
        mention_broken_teams(&inquiry.version);
    }
    inquiry.conduct(&it.delivery, None, out, |runner, writer, version| {
        let base = inquiry.base(version)?;
        let cast = Entries::select(runner, &base, &selection)?.ranged(runner, &base, None)?;
        Ok(writer.matrix(
            &Matrix::fight(runner, &base, cast, it.options.budget(&inquiry.place), DEFAULT_COUNT)?
                .solved(runner)?,
            it.wide,
        ))
    })
}
