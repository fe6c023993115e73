//! `tiltyard diff`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_project::files;
use tiltyard_study::diff::{Gate, diff, usual_matchups};

use super::{Delivery, Fixtures, Inquiry, Options};
use crate::cli::setup::{admit, build, mention_broken_teams, only_setup};
use crate::cli::{Exit, Failure, shard};

#[derive(clap::Args)]
#[command(mut_arg("set", |it| it.help("Change a value of the new setup, as in `moves.snap.power=50`")))]
pub struct Arguments {
    /// The old setup's folder; with --base, --set or --variants, the only one needed
    #[arg(value_name = "OLD", default_value = ".")]
    old: PathBuf,
    /// The new setup's folder
    #[arg(value_name = "NEW", conflicts_with = "base", required_unless_present_any = ["base", "set", "variants"])]
    new: Option<PathBuf>,
    /// Compare the folder with what it held in this git revision
    #[arg(long, value_name = "GIT_REF")]
    base: Option<String>,
    /// Exit 1 if a score surely moves by more than this many points; also draws=POINTS and turns=TURNS
    #[arg(long, value_name = "POINTS")]
    fail_over: Vec<Gate>,
    #[command(flatten)]
    fixtures: Fixtures,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    delivery: Delivery,
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    it.options.conditions.one_seed()?;
    let (inquiry, mut fixtures) =
        Inquiry::with_fixtures(it.new.as_ref().unwrap_or(&it.old), &it.options, &it.fixtures, false)?;
    let folder = only_setup(&it.old)?;
    let input = it.base.as_ref().map_or_else(
        || files::Finder::default().read_setup(&folder),
        |revision| files::Finder::default().read_revision(&folder, revision),
    )?;
    let teams = || fixtures.iter().flat_map(|it| &it.spec.teams);
    let old = admit(build(input, &[], &teams().map(String::as_str).collect::<Vec<_>>())?, teams())?;
    shard::depends_on("the old setup", || old.digest().into())?;

    let mut new: Vec<_> =
        inquiry.variants()?.into_iter().map(|(name, version)| (Some(name), version)).collect();
    if it.new.is_some() || it.base.is_some() || !it.options.conditions.set.is_empty() {
        new.insert(0, ((!new.is_empty()).then(|| super::plans::BASE.into()), inquiry.version.clone()));
    }
    if fixtures.is_empty() {
        mention_broken_teams(&old);
        fixtures = usual_matchups(
            &old,
            &new.iter().map(|(_, version)| version).collect::<Vec<_>>(),
            &inquiry.place.spec,
        )?;
    }
    inquiry.deliver(&it.delivery, None, out, |runner, writer| {
        let mut diff = diff(runner, &old, &new, &fixtures, it.options.budget(&inquiry.place))?;
        diff.matchups
            .iter_mut()
            .for_each(|row| row.fails = it.fail_over.iter().any(|gate| gate.stops(&row.differences)));
        Ok(writer.diff(&diff, &it.fail_over))
    })
}
