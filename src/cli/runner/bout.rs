//! `tiltyard bout`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_player::Level;
use tiltyard_study::bout::bout;
use tiltyard_study::{Matchup, MatchupSpec};

use super::inquiry::each_fixture;
use super::{Delivery, Fixtures, Inquiry, Options};
use crate::cli::{Exit, Failure};

#[derive(clap::Args)]
#[command(mut_arg("ai", |it| it.help("The two AIs, or one to set against first-usable [default: normal,easy]")))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    fixtures: Fixtures,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    delivery: Delivery,
}

pub fn run(
    Arguments { folder, fixtures, options, delivery }: &Arguments,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    options.conditions.one_seed()?;
    if fixtures.teams.one_way {
        return Err(Failure::usage("a bout always swaps the sides"));
    }
    let (inquiry, fixtures) = Inquiry::with_fixtures(folder, options, fixtures, true)?;
    let ai = options.conditions.ai.unwrap_or([Level::Normal, Level::Easy]);
    inquiry.conduct(delivery, None, out, |runner, writer, version| {
        each_fixture(&fixtures, |spec| {
            let ai = if spec.ai == inquiry.place.spec.ai { ai } else { spec.ai };
            Ok(writer.bout(&bout(
                runner,
                &Matchup::new(version, &MatchupSpec { ai, ..spec.clone() })?,
                options.budget(&inquiry.place),
            )?))
        })
    })
}
