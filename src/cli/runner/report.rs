//! `tiltyard report`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_study::Matchup;
use tiltyard_study::search::{Exploration, USUAL_GENERATIONS};
use tiltyard_study::survey::BalanceReport;

use super::{Delivery, Inquiry, Options};
use crate::cli::setup::mention_broken_teams;
use crate::cli::{Exit, Failure, check};

#[derive(clap::Args)]
#[command(mut_arg("count", |it| it.help("How many battles in each pairing of the rankings [default: enough for 1.4 points]")))]
#[command(mut_arg("shard", |it| it.hide(true)))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Also search for the team that best beats the field
    #[arg(long)]
    exploit: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    delivery: Delivery,
}

pub fn run(
    Arguments { folder, exploit, options, delivery }: &Arguments,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let inquiry = Inquiry::new(folder, options, &[])?;
    mention_broken_teams(&inquiry.version);
    let (spec, exploration) =
        (&inquiry.place.spec, Exploration { against: Vec::new(), generations: USUAL_GENERATIONS });
    inquiry.conduct(delivery, None, out, |runner, writer, version| {
        let survey = BalanceReport::take(
            runner,
            &Matchup::new(version, spec)?,
            spec,
            options.budget(&inquiry.place),
            exploit.then_some(&exploration),
        )?;
        Ok(writer.report(&survey, &check::findings_of(&inquiry.place.folder, version.input.clone())?))
    })
}
