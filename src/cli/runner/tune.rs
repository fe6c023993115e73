//! `tiltyard tune`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_compile::Input;
use tiltyard_project::files::{FileChange, Finder};
use tiltyard_study::matrix::{Loadouts, Selection};
use tiltyard_study::tune::{Subject, Target, TunePlan, TuningStatus};
use tiltyard_study::{Axis, Version};

use super::delivery::Attachment;
use super::matrix::usual_selection;
use super::{Delivery, Fixtures, Inquiry, Options};
use crate::cli::authoring::{patch_of, save};
use crate::cli::{Exit, Failure, notice};

#[derive(clap::Args)]
#[command(mut_arg("count", |it| it.help("How many battles in each match-up, for each setting tried")))]
#[command(mut_arg("shard", |it| it.hide(true)))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// A value that may change: PATH=FROM..TO, with an optional :STEP, or a list; may be repeated
    #[arg(long, value_name = "PATH=FROM..TO", required = true)]
    vary: Vec<Axis>,
    /// What to aim at: 0.5, 45%..55%, 'draws<0.02' or turns=20..30; may be repeated
    #[arg(long, default_value = "0.5")]
    target: Vec<Target>,
    /// The points by which a target of one value may be missed [default: 2, or 5 for several match-ups]
    #[arg(long, value_name = "POINTS", value_parser = tolerance)]
    tolerance: Option<f64>,
    #[command(flatten)]
    fixtures: Fixtures,
    /// Hold the monster to the target against each opponent, instead of against them all together
    #[arg(long, requires = "monster")]
    each: bool,
    /// Hold each team, or each monster, to the target against the rest; the default without --teams
    #[arg(long, value_enum, num_args = 0..=1, conflicts_with_all = ["teams", "monster", "matchups", "one_way"])]
    matrix: Option<Option<Of>>,
    /// What each monster brings, with --each or in a matrix of monsters [default: sample]
    #[arg(long, value_enum, conflicts_with_all = ["teams", "matchups"])]
    loadouts: Option<Loadouts>,
    /// Apply the patch, if the target is reached
    #[arg(long, conflicts_with_all = ["set", "variants"])]
    write: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    delivery: Delivery,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Of {
    Teams,
    Monsters,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|points| (0.0..=100.0).contains(points))
        .ok_or("it must be a number from 0 to 100")
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    it.options.conditions.one_seed()?;
    let (inquiry, fixtures) = Inquiry::with_fixtures(&it.folder, &it.options, &it.fixtures, false)?;
    let monsters = Selection::Monsters(Vec::new(), it.loadouts.unwrap_or_default());
    let subject = match (&it.fixtures.teams.monster, it.matrix.flatten()) {
        (Some(species), _) if it.each => Subject::Monster(species.clone(), monsters),
        (Some(_), _) if it.loadouts.is_some() => {
            return Err(Failure::usage("with `--monster`, `--loadouts` needs `--each`"));
        }
        _ if !fixtures.is_empty() => Subject::Fixtures(fixtures),
        (_, Some(Of::Teams)) => Subject::Matrix(Selection::Teams(Vec::new())),
        (_, None) if it.loadouts.is_none() => Subject::Matrix(usual_selection(&inquiry.version)),
        _ => Subject::Matrix(monsters),
    };
    let brief = TunePlan {
        axes: &it.vary,
        targets: &it.target,
        tolerance: it.tolerance,
        subject,
        spec: inquiry.place.spec.clone(),
    };
    let mut to_write = None;
    let exit = inquiry.conduct(&it.delivery, Some(Attachment::Patch), out, |runner, writer, version| {
        let tuning = brief.tune(runner, version, it.options.budget(&inquiry.place))?;
        let files = changed_files(&inquiry, version, &version.edited(&tuning.changes)?);

        let writeup = writer.tuning(&tuning, patch_of(&files));
        to_write = (tuning.verdict == TuningStatus::Reached).then_some(files);
        Ok(writeup)
    })?;
    match to_write {
        Some(files) if it.write => save(&files)?,
        None if it.write => notice("nothing was written, as the target was not reached"),
        _ => {}
    }
    Ok(exit)
}

fn changed_files(inquiry: &Inquiry, old: &Version, new: &Version) -> Vec<FileChange> {
    let [old_guests, new_guests] =
        [old, new].map(|it| Input { files: it.input.outside_teams.clone(), ..Input::default() });
    [
        Finder::default().changes_between(&inquiry.place.folder, &old.input, &new.input),
        Finder::default().changes_between("".as_ref(), &old_guests, &new_guests),
    ]
    .concat()
}
