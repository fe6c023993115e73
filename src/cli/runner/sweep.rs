//! `tiltyard sweep`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_study::Axis;
use tiltyard_study::sweep::Grid;

use super::{Delivery, Fixtures, Inquiry, Options};
use crate::cli::{Exit, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// A value to vary: PATH=V1,V2,… or PATH=FROM..TO:STEP; several make a grid
    #[arg(long, value_name = "PATH=VALUES", required_unless_present_any = ["variants", "matchups", "seed"])]
    vary: Vec<Axis>,
    #[command(flatten)]
    fixtures: Fixtures,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    delivery: Delivery,
}

pub fn run(
    Arguments { folder, vary, fixtures, options, delivery }: &Arguments,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let (inquiry, fixtures) = Inquiry::with_fixtures(folder, options, fixtures, true)?;
    let seeds = options.conditions.seed.clone().map_or(vec![inquiry.place.spec.seed], |seeds| seeds.0);
    inquiry.conduct(delivery, None, out, |runner, writer, version| {
        let grid = Grid { axes: vary, fixtures: &fixtures, seeds: &seeds };
        let mut sweep = grid.sweep(runner, version, options.exact_budget(&inquiry.place))?;
        sweep.summaries().for_each(|summary| writer.commands.add_replays(summary));
        Ok(writer.sweep(&sweep))
    })
}
