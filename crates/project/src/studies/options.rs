//! What every study takes.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tiltyard_compile::ast::{MaybeExt, Studies};
use tiltyard_study::Budget;
use tiltyard_study::statistics::Measure;
use tiltyard_syntax::diagnostic::{listed, quoted};

use super::Output;
use crate::setup::{Conditions, Source, Teams};

/// The most threads that a job may ask for.
pub const MAX_THREADS: usize = 1024;

/// What every study takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Study {
    /// The game.
    pub setup: Source,
    /// What its battles are fought under.
    pub conditions: Conditions,
    /// A file of named variants, each several edits, to compare with the setup as it is.
    pub variants: Option<PathBuf>,
    /// How many battles to fight.
    pub size: Size,
    /// What tables lead with, and what a precision is of.
    pub measure: Measure,
    /// No result depends on it. The default is one for each core.
    pub threads: Option<usize>,
    /// The files to write.
    pub output: Output,
}

/// How many battles a study fights.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    /// The count in `tiltyard.toml`, or else about 10,000 for each figure.
    #[default]
    Usual,
    /// In each match-up.
    Count(u64),
    /// Until intervals reach this many points, or turns, to either side. A pilot run fixes the count.
    Precision(f64),
}

/// Who fights, in a study that can take several match-ups.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Matchups {
    /// One match-up.
    pub teams: Teams,
    /// A file of match-ups, each fought on its own dice.
    pub file: Option<PathBuf>,
    /// Keeps team A on the first side. Otherwise battles come in pairs that swap sides.
    pub one_way: bool,
}

/// Why a request's options do not fit together.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum OptionError {
    #[error("a simulation needs at least one battle")]
    NoBattles,
    #[error("`{option}` must be from {} to {}", .allowed.start(), .allowed.end())]
    OutOfRange { option: &'static str, allowed: RangeInclusive<f64> },
    #[error("in the variant {}: {error}", quoted(.name))]
    Variant { name: String, error: Box<tiltyard_study::Error> },
    #[error("name one of the campaigns: {}", listed(.0.iter().map(String::as_str)))]
    WhichCampaign(Vec<String>),
    #[error("a party is one team; `+` joins the members of one that is written inline")]
    SeveralParties,
    #[error("a refereed match is one battle, so it cannot be a campaign")]
    OrdersInCampaign,
    #[error("a bout always swaps the sides")]
    OneWayBout,
    #[error("coverage has no interval; give it a `--count`")]
    CoveragePrecision,
    #[error("a learning curve takes a `--count`, and no `--precision`")]
    TrainingPrecision,
    #[error("`diff` needs an old setup, a revision, edits or variants to compare with")]
    NothingToCompare,
    #[error("`tune` needs a value to vary and a target")]
    NothingToTune,
    #[error("there is no baseline to update; name one")]
    NoBaseline,
    #[error("every rule that is selected is also ignored, so nothing would be checked")]
    NoRules,
    #[error("a target needs a lower or an upper end, in that order")]
    EmptyTarget,
    #[error("a git revision needs a setup in a folder")]
    RevisionOfSnapshot,
    #[error("`--format lcov` is for the coverage of one setup, without variants or match-ups")]
    NoLcov,
    #[error("only `exploit`, without variants, finds one team to print as text")]
    NoTeam,
    #[error("rows of monsters and of moves are for one match-up, without variants or shards")]
    NoDetailedRows,
    #[error("cannot write {}: its name must end in .{}", .path.display(), .allowed.join(", ."))]
    UnknownEnding { path: PathBuf, allowed: Vec<&'static str> },
    #[error("two outputs cannot both be written to {}", .0.display())]
    SameFile(PathBuf),
}

impl OptionError {
    pub(crate) fn check(option: &'static str, value: f64, allowed: RangeInclusive<f64>) -> Result<(), Self> {
        if allowed.contains(&value) { Ok(()) } else { Err(Self::OutOfRange { option, allowed }) }
    }

    pub(crate) fn check_threads(threads: Option<usize>) -> Result<(), Self> {
        Self::check("threads", threads.unwrap_or(1) as f64, 1.0..=MAX_THREADS as f64)
    }
}

impl Size {
    /// What [`Size::Precision`] may be.
    pub const PRECISIONS: RangeInclusive<f64> = 0.01..=1000.0;
}

impl Study {
    /// Of that setup, with the usual value for all else.
    pub fn of(setup: impl Into<Source>) -> Self {
        Self { setup: setup.into(), ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<(), OptionError> {
        match self.size {
            Size::Usual => {}
            Size::Count(0) => return Err(OptionError::NoBattles),
            Size::Count(count) => OptionError::check("count", count as f64, 1.0..=i64::MAX as f64)?,
            Size::Precision(points) => OptionError::check("precision", points, Size::PRECISIONS)?,
        }
        OptionError::check_threads(self.threads)
    }

    pub(super) fn budget(&self, defaults: &Studies) -> Budget {
        match self.size {
            Size::Count(count) => Budget::Count(count),
            Size::Precision(points) => Budget::Precision(points * self.measure.unit(), self.measure),
            Size::Usual => defaults.count.value().map_or(Budget::Usual, |count| Budget::Count(count as u64)),
        }
    }
}

impl From<Teams> for Matchups {
    fn from(teams: Teams) -> Self {
        Self { teams, ..Self::default() }
    }
}
