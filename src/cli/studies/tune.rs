//! `tiltyard tune`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::{Folder, TeamList};
use tiltyard_project::studies::{Ranked, Tune, TuneScope};
use tiltyard_study::Axis;
use tiltyard_study::tune::Target;

use super::Invocation;
use super::options::{Loadouts, Matchups, Options};
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
#[command(mut_arg("count", |option| option.help("How many battles in each match-up, for each setting tried")))]
#[command(mut_arg("shard", |option| option.hide(true)))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// A value that may change: PATH=FROM..TO, with an optional :STEP, PATH=-20%..+20%, or a list; a step of the path may be *; may be repeated
    #[arg(long, value_name = "PATH=FROM..TO", required = true)]
    vary: Vec<Axis>,
    /// What to aim at: 0.5, 45%..55%, 'draws<0.02' or turns=20..30; may be repeated
    #[arg(long, default_value = "0.5")]
    target: Vec<Target>,
    /// The points by which a target of one value may be missed [default: 2, or 5 for several match-ups]
    #[arg(long, value_name = "POINTS", value_parser = tolerance)]
    tolerance: Option<f64>,
    #[command(flatten)]
    matchups: Matchups,
    /// Hold the monster to the target against each opponent, instead of against them all together
    #[arg(long, requires = "monster")]
    each: bool,
    /// Hold each team, or each monster, to the target against the rest; the default without --teams
    #[arg(long, value_enum, num_args = 0..=1, conflicts_with_all = ["teams", "monster", "campaign", "matchups", "one_way"])]
    matrix: Option<Option<Of>>,
    /// Change as little as will leave no monster strong or weak in the metagame
    #[arg(long, conflicts_with_all = ["target", "tolerance", "teams", "monster", "campaign", "matchups", "one_way", "matrix", "loadouts"])]
    meta: bool,
    /// What each monster brings, with --each or in a matrix of monsters [default: sample]
    #[arg(long, value_enum, conflicts_with_all = ["teams", "campaign", "matchups"])]
    loadouts: Option<Loadouts>,
    /// Apply the patch, if the target is reached
    #[arg(long, conflicts_with_all = ["set", "variants"])]
    write: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Of {
    Teams,
    Monsters,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|points| Tune::TOLERANCES.contains(points))
        .ok_or("it must be a number from 0 to 100")
}

impl Arguments {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        let (matchups, loadouts) = (self.matchups.asked(), self.loadouts.unwrap_or_default().into());
        let scope = match (self.matchups.teams.monster, self.matrix.flatten()) {
            _ if self.meta => TuneScope::Metagame,
            (Some(species), _) if self.each => {
                TuneScope::EachOpponent { species, loadouts, one_way: matchups.one_way }
            }
            (Some(_), _) if self.loadouts.is_some() => {
                return Err(Failure::usage("with `--monster`, `--loadouts` needs `--each`"));
            }
            (_, Some(Of::Teams)) if self.loadouts.is_some() => {
                return Err(Failure::usage(
                    "`--loadouts` is for a matrix of monsters, since teams have their own",
                ));
            }
            (None, None) if self.loadouts.is_some() && matchups.one_way => {
                return Err(Failure::usage(
                    "a matrix always swaps the sides, so it does not take `--one-way`",
                ));
            }
            (_, Some(Of::Teams)) => TuneScope::Ranking(Ranked::Teams(TeamList::default())),
            (_, None) if self.loadouts.is_none() => TuneScope::Matchups(matchups),
            _ => TuneScope::Ranking(Ranked::Monsters(Vec::new(), loadouts)),
        };
        let invocation =
            self.options.invocation(Folder { path: self.folder, dialect }, &self.output, |study| Tune {
                study,
                vary: self.vary,
                targets: self.target,
                tolerance: self.tolerance,
                scope,
                keeps_formulas: self.write,
            })?;
        Ok(Invocation { saves_tuning: self.write, ..invocation })
    }
}
