//! `tiltyard weigh`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_study::Matchup;
use tiltyard_study::weigh::WeighPlan;

use super::inquiry::each_fixture;
use super::{Delivery, Fixtures, Inquiry, Options};
use crate::cli::{Exit, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    fixtures: Fixtures,
    /// The percent by which each stat is raised
    #[arg(long, value_name = "PERCENT", default_value_t = 10, allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-99..=1000))]
    nudge: i32,
    /// Weigh only moves, abilities and items
    #[arg(long, conflicts_with = "nudge")]
    no_stats: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    delivery: Delivery,
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    it.options.conditions.one_seed()?;
    let (inquiry, fixtures) = Inquiry::with_fixtures(&it.folder, &it.options, &it.fixtures, true)?;
    let scales = WeighPlan { nudge: (!it.no_stats).then_some(f64::from(it.nudge) / 100.0), only: None };
    inquiry.conduct(&it.delivery, None, out, |runner, writer, version| {
        each_fixture(&fixtures, |spec| {
            Ok(writer.weighing(&scales.run(
                runner,
                &Matchup::new(version, spec)?,
                it.options.budget(&inquiry.place),
            )?))
        })
    })
}
