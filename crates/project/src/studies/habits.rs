//! `habits`.

use serde::{Deserialize, Serialize};
use tiltyard_study::{Matchup, habits};

use super::session::{Session, WithoutTeams, each_matchup};
use super::{Matchups, Studied, Study};
use crate::{Context, Error, Job};

/// Finds how often an AI chooses each move, and in which situations.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Habits {
    /// What every study takes.
    pub study: Study,
    /// Who fights. If the teams have different AIs, only the first team is watched.
    pub matchups: Matchups,
}

impl Job for Habits {
    type Answer = Studied<habits::Habits>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        let (session, matchups) =
            Session::with_matchups(&self.study, context, &self.matchups, WithoutTeams::Usual)?;
        session.each_variant(None, |runner, writer, version| {
            each_matchup(runner, &matchups, |spec| {
                let habits =
                    habits::Habits::measure(runner, &Matchup::new(version, spec)?, session.budget())?;
                Ok(Studied::new(habits, |habits| writer.habits(habits)))
            })
        })
    }
}
