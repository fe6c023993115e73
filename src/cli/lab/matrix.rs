//! `tiltyard matrix`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_study::matrix::{Cast, Loadouts, Matrix, Roll};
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
pub fn usual_roll(version: &Version) -> Roll {
    if version.saved_teams().len() > 1 {
        Roll::Teams(Vec::new())
    } else {
        Roll::Monsters(Vec::new(), Loadouts::Sample)
    }
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let inquiry = Inquiry::new(&it.folder, &it.options, it.teams.as_deref().as_slice())?;
    let roll = match (&it.teams, &it.monsters, it.loadouts) {
        (Some(text), ..) => Roll::Teams(split_list(&inquiry.version, text)),
        (_, _, loadouts) if let Some(tier) = &it.tier => {
            Roll::Tier(tier.clone(), loadouts.unwrap_or_default())
        }
        (_, None, None) => usual_roll(&inquiry.version),
        (_, ids, loadouts) => Roll::Monsters(ids.clone().unwrap_or_default(), loadouts.unwrap_or_default()),
    };
    let inquiry = inquiry.admitting(if let Roll::Teams(names) = &roll { names } else { &[] })?;
    if matches!(&roll, Roll::Teams(names) if names.is_empty()) {
        mention_broken_teams(&inquiry.version);
    }
    inquiry.conduct(&it.delivery, None, out, |lab, author, version| {
        let base = inquiry.base(version)?;
        let cast = Cast::call(lab, &base, &roll)?.ranged(lab, &base, None)?;
        Ok(author.matrix(
            &Matrix::fight(lab, &base, cast, it.options.budget(&inquiry.place), DEFAULT_COUNT)?
                .solved(lab)?,
            it.wide,
        ))
    })
}
