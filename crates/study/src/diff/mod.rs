//! What edits did to a game: to each match-up, on the same dice, and to battles that are made to contain each change.

mod additions;
mod adventures;
mod fight;
mod gate;
mod in_play;
mod meaning;
mod plan;
mod subjects;
mod trial;
mod unmeasured;
mod versions;
mod ways;

pub use gate::{Direction, Directions, Gate, GateError};
pub use plan::DiffPlan;
pub(crate) use plan::MAX_TRIALS;
use serde::Serialize;
use tiltyard_compile::edit::Change;
use tiltyard_game::vocabulary::Kind;
pub use unmeasured::{Reason, Unmeasured};

use crate::Conditions;
use crate::metagame::Shift;
use crate::statistics::{Differences, Figures};
use crate::teams::TeamSpec;

#[derive(Debug, Serialize)]
pub struct Diff {
    pub conditions: Conditions,
    pub changes: Vec<Changed>,
    /// The usual ones or those that were asked for, and then those that were made to contain a change.
    pub matchups: Vec<Comparison>,
    /// Each new entry beside one that the old version has too, whose figures stand as the old.
    pub additions: Vec<Comparison>,
    pub renamed: Vec<Renamed>,
    pub unmeasured: Vec<Unmeasured>,
    /// Each species' usage, if the metagames were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metagame: Option<Vec<Shift>>,
    pub gates: Vec<Gate>,
    /// Whether nothing fails the gates.
    pub passed: bool,
}

#[derive(Debug, Serialize)]
pub struct Changed {
    pub variant: Option<String>,
    #[serde(flatten)]
    pub change: Change,
}

/// An entry or a team that is taken for the same under another id.
#[derive(Debug, Serialize)]
pub struct Renamed {
    pub variant: Option<String>,
    pub kind: Kind,
    pub old: String,
    pub new: String,
}

#[derive(Debug, Serialize)]
pub struct Comparison {
    pub variant: Option<String>,
    pub matchup: String,
    /// Two, or none if no command can name them.
    #[serde(serialize_with = "TeamSpec::serialize_texts")]
    pub teams: Vec<TeamSpec>,
    pub seed: i64,
    /// The new less the old.
    #[serde(flatten)]
    pub differences: Differences,
    pub old: Figures,
    pub new: Figures,
    /// Set by a [`Gate`] that it fails.
    pub fails: bool,
    /// Whether it fails only because its battles cannot tell its change from a gate's limit.
    pub undecided: bool,
    /// The change that it was made to contain.
    pub subject: Option<String>,
    /// What a new entry is set beside.
    pub beside: Option<String>,
    /// Which way each figure must move to count against a gate.
    #[serde(serialize_with = "by_measure")]
    pub directions: Directions,
}

fn by_measure<S: serde::Serializer>(directions: &Directions, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(crate::statistics::Measure::ALL.iter().zip(directions))
}
