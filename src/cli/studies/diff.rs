//! `tiltyard diff`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Diff;
use tiltyard_study::diff::Gate;

use super::Invocation;
use super::options::{Matchups, Options};
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
#[command(mut_arg("set", |option| option.help("Change a value of the new setup, as in `moves.snap.power=50`")))]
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
    /// Exit 1 if a score moves by more than this many points, or a change cannot be measured; also draws=POINTS and turns=TURNS
    #[arg(long, value_name = "POINTS")]
    fail_over: Vec<Gate>,
    /// Let a change pass that no battle measures; with --teams or --matchups, judge only those
    #[arg(long, requires = "fail_over")]
    allow_unmeasured: bool,
    /// Also show who rises and who falls in the metagame
    #[arg(long)]
    meta: bool,
    #[command(flatten)]
    matchups: Matchups,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        let folder = |path| Folder { path, dialect };
        let (setup, old) = match self.new {
            Some(new) => (folder(new), Some(folder(self.old).into())),
            None => (folder(self.old), None),
        };
        self.options.invocation(setup, &self.output, |study| Diff {
            study,
            old,
            revision: self.base,
            fail_over: self.fail_over,
            allow_unmeasured: self.allow_unmeasured,
            matchups: self.matchups.asked(),
            metagame: self.meta,
        })
    }
}
